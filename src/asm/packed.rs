//! Packed 32-bit instructions, which do one operation on two values (CDNA3 ISA guide 6.7).
//!
//! Each operand names an aligned pair of registers. `op_sel` says which of the two the low result reads, and
//! `op_sel_hi` which the high one reads. `v_pk_mov_b32` instead has one source for each result.

use smallvec::SmallVec;

use super::{Inst, Operand, Part, Value};
use crate::isa::{Constant, Family, Op, Reg, Regs, Target, errata};

/// A 32-bit source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Reg(Reg),
    Bits(u32),
}

/// An instruction that could be half of a packed one.
#[derive(Clone, Debug)]
pub struct Packable {
    /// The packed operation.
    pub op: Op,
    pub result: Reg,
    /// Each with whether it is negated. An accumulator comes last.
    pub sources: SmallVec<[(Word, bool); 3]>,
}

/// Two halves that fit into one instruction.
pub struct Packing {
    op: Op,
    result: Regs,
    /// What the low and the high result read of each operand.
    sources: SmallVec<[[(Word, bool); 2]; 3]>,
}

/// The other register of an aligned pair.
fn mate(reg: Reg) -> Reg {
    Reg::from_index(reg.index() - usize::from(reg.number()) + usize::from(reg.number() ^ 1))
}

fn pair_of(reg: Reg) -> Regs {
    Regs::new(reg.min(mate(reg)), 2)
}

impl Word {
    fn is_high(self) -> bool {
        matches!(self, Word::Reg(reg) if reg.number() % 2 == 1)
    }

    /// Whether one operand can give both.
    pub fn shares_operand_with(self, other: Word) -> bool {
        self.operand() == other.operand()
    }

    fn operand(self) -> Value {
        match self {
            Word::Reg(reg) => Value::Regs(pair_of(reg)),
            Word::Bits(bits) => Value::Bits(bits.into()),
        }
    }
}

impl Packable {
    pub fn is_move(&self) -> bool {
        self.sources.len() == 1
    }

    /// Its constant that is not inline, if it has one.
    pub fn literal(&self) -> Option<u32> {
        self.sources.iter().find_map(|&(word, _)| match word {
            Word::Bits(bits) if !Constant::B32.is_inline(bits.into()) => Some(bits),
            _ => None,
        })
    }

    /// Reads `reg` in place of its literal.
    pub fn read_literal_from(&mut self, reg: Reg) {
        let literal = self.literal().map(Word::Bits);
        for (word, _) in self.sources.iter_mut().filter(|(word, _)| Some(*word) == literal) {
            *word = Word::Reg(reg);
        }
    }
}

impl Packing {
    /// `None` unless the registers of the two halves stand as the encoding needs them, in either order.
    pub fn of(target: Target, a: &Packable, b: &Packable) -> Option<Packing> {
        let (low, high) = if a.result < b.result { (a, b) } else { (b, a) };
        if low.op != high.op || mate(low.result) != high.result {
            return None;
        }
        let sources = match low.is_move() {
            true => [low, high].iter().map(|half| [half.sources[0]; 2]).collect(),
            false => low.sources.iter().zip(&high.sources).map(|(&low, &high)| [low, high]).collect(),
        };
        let packing = Packing { op: low.op, result: pair_of(low.result), sources };
        let reads_high_for_low = !low.is_move() && low.sources.iter().any(|(word, _)| word.is_high());
        let fits = packing.sources.iter().all(|[(low, _), (high, _)]| low.shares_operand_with(*high))
            && Packing::scalars_fit(target, low, high)
            && !(reads_high_for_low && errata::PACKED_HIGH_HALF.affects(target));
        fits.then_some(packing)
    }

    /// The part of [`Packing::of`] that no choice of VGPRs can change.
    pub fn scalars_fit(target: Target, a: &Packable, b: &Packable) -> bool {
        let words = || a.sources.iter().chain(&b.sources).map(|&(word, _)| word);
        let mut scalars = words().filter(|word| matches!(word, Word::Reg(reg) if !reg.is_vgpr()));
        // gfx125x reads only the low half of a scalar pair.
        let reads_high = target.family == Family::Gfx125x && scalars.clone().any(Word::is_high);
        let first = scalars.next().map(Word::operand);
        !reads_high
            && scalars.all(|other| Some(other.operand()) == first)
            && a.literal().or(b.literal()).is_none()
    }

    /// The registers that it names without using their values.
    pub fn bystanders(&self) -> impl Iterator<Item = Reg> + '_ {
        self.sources.iter().filter_map(|&[(low, _), (high, _)]| match low {
            Word::Reg(reg) if low == high => Some(mate(reg)),
            _ => None,
        })
    }

    pub fn inst(&self, target: Target) -> Option<Inst> {
        let sources = self.sources.iter().map(|[(low, _), _]| Operand::new(low.operand()));
        let operands: SmallVec<[Operand; 4]> = std::iter::once(self.result.into()).chain(sources).collect();
        let is_move = self.op.unpacked()?.is_move();
        let column = |of: fn(&[(Word, bool); 2]) -> bool| self.sources.iter().map(of).collect();
        let fields = [
            ("op_sel", column(|source| source[0].0.is_high()), false),
            ("op_sel_hi", column(|source| source[1].0.is_high()), true),
            ("neg_lo", column(|source| source[0].1), false),
            ("neg_hi", column(|source| source[1].1), false),
        ];
        Inst::build_with(target, self.op, &operands, &flag_lists(&fields[..if is_move { 1 } else { 4 }]))
    }
}

/// Modifiers such as `op_sel:[0,1]`, without those in which every flag has the given default.
pub(super) fn flag_lists(fields: &[(&str, SmallVec<[bool; 3]>, bool)]) -> String {
    let written = fields.iter().filter(|(_, flags, default)| flags.iter().any(|flag| flag != default));
    let texts = written.map(|(name, flags, _)| {
        let digits: Vec<&str> = flags.iter().map(|&flag| if flag { "1" } else { "0" }).collect();
        format!("{name}:[{}]", digits.join(","))
    });
    texts.collect::<Vec<_>>().join(" ")
}

impl Inst {
    /// One flag of a modifier such as `op_sel:[0,1]`. `None` if the list is too short or is no plain one.
    pub(super) fn flag(&self, name: &str, at: usize, default: bool) -> Option<bool> {
        let Some(list) = self.modifier(name) else { return Some(default) };
        match list.strip_prefix('[')?.strip_suffix(']')?.split(',').nth(at)? {
            "0" => Some(false),
            "1" => Some(true),
            _ => None,
        }
    }

    pub fn as_packable(&self, target: Target) -> Option<Packable> {
        let op = self.op().packed().filter(|op| !op.forms(target).is_empty())?;
        if !self.is_bare() || self.dual.is_some() || self.frozen {
            return None;
        }
        // VGPRs past v255 would need another `s_set_vgpr_msb`.
        let is_ordinary = |reg: &Reg| reg.is_sgpr() || (reg.is_vgpr() && reg.number() < 256);
        let source = |operand: &Operand| match operand.value {
            _ if operand.abs || operand.part != Part::Whole => None,
            Value::Regs(regs) => Some((Word::Reg(Some(regs.first).filter(is_ordinary)?), operand.neg)),
            Value::Bits(bits) if !operand.neg => Some((Word::Bits(bits as u32), false)),
            _ => None,
        };
        let (result, sources) = self.operands.split_first()?;
        let sources = sources.iter().chain(Some(result).filter(|result| result.access.reads()));
        let result = Some(result.regs()?.first).filter(is_ordinary)?;
        Some(Packable { op, result, sources: sources.map(source).collect::<Option<_>>()? })
    }

    /// The low and the high half of a packed instruction, which both read before either writes.
    pub fn unpacked(&self, target: Target) -> Option<[Inst; 2]> {
        let op = self.op().unpacked()?;
        let known: &[&str] =
            if op.is_move() { &["op_sel"] } else { &["op_sel", "op_sel_hi", "neg_lo", "neg_hi"] };
        if !self.has_only_modifiers(known) {
            return None;
        }
        let (result, sources) = self.operands.split_first()?;
        let source = |at: usize, is_high: bool, neg: bool| {
            let value = match sources[at].value {
                // What gfx125x gives for the high half of a scalar pair is not that register.
                Value::Regs(regs)
                    if is_high && !regs.first.is_vector() && target.family == Family::Gfx125x =>
                {
                    return None;
                }
                Value::Regs(regs) if regs.len == 2 => Value::Regs(regs.first.offset(is_high.into()).into()),
                // The high half of any other constant depends on the chip and on the assembler.
                Value::Bits(bits) if bits == 0 || (!is_high && bits >> 32 == 0) => Value::Bits(bits),
                _ => return None,
            };
            Some(Operand { neg, ..Operand::new(value) })
        };
        let half = |half: usize| {
            let mut operands = SmallVec::<[Operand; 4]>::new();
            operands.push(Regs::from(result.regs()?.first.offset(half as u16)).into());
            if op.is_move() {
                operands.push(source(half, self.flag("op_sel", half, false)?, false)?);
            } else {
                let (select, negate) = [("op_sel", "neg_lo"), ("op_sel_hi", "neg_hi")][half];
                for at in 0..sources.len() {
                    operands.push(source(
                        at,
                        self.flag(select, at, half == 1)?,
                        self.flag(negate, at, false)?,
                    )?);
                }
            }
            Some(Inst { origin: self.origin.clone(), ..Inst::build(target, op, &operands)? })
        };
        half(0).zip(half(1)).map(Into::into)
    }
}
