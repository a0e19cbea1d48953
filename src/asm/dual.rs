//! VOPD pairs, and their halves as single instructions.

use std::fmt::{self, Write};

use smallvec::SmallVec;

use super::encode::{self, Source};
use super::expression::Cursor;
use super::parse::{self, Written};
use super::scan::{Item, Problem, Raw, Scanner};
use super::{Inst, Part, Value};
use crate::isa::vopd::{self, DualEncoding, Half, Layout, Obstacle, Role};
use crate::isa::{Encoding, Family, Flags, Kind, Op, Takes, Target, spelling};

impl Inst {
    /// Its summary for pairing; `None` where no dual encoding takes it. That of a pair describes X.
    ///
    /// It does not matter whether the instruction is `_e32` or `_e64`. A half may have a literal although
    /// only VOPD3, which takes none, has its opcode.
    pub fn as_half(&self, target: Target) -> Option<Half> {
        let role = Role::of(self.op())?;
        let (mut as_x, mut as_y) = role.places(target);
        if matches!(self.form.encoding, Encoding::Dpp | Encoding::Sdwa) || !self.has_modifiers_of(role.layout)
        {
            return None;
        }
        let (dst, sources) = self.operands.split_first()?;
        let dst = dst.regs()?;
        let mut half =
            Half { op: self.op(), ports: [None; 4], scalars: SmallVec::new(), literal: None, as_x, as_y };
        half.ports[0] = Some(dst);
        let mut needs_vopd3 = false;
        for (at, operand) in sources.iter().enumerate() {
            let spec = self.spec(operand);
            // The assembler would fold a negation into a constant, and then pick another encoding.
            if operand.abs || operand.part != Part::Whole || (operand.neg && operand.regs().is_none()) {
                return None;
            }
            needs_vopd3 |= operand.neg;
            match (&operand.value, role.layout, at) {
                (Value::Bits(0), Layout::AnyLogic, 2) => {}
                (_, Layout::AnyLogic, 2) => return None,
                (_, Layout::Dot, 2) if operand.regs() != Some(dst) => return None,
                (Value::Regs(mask), Layout::Select, 2) => {
                    needs_vopd3 |= *mask != target.vcc();
                    half.scalars.push(mask.first);
                }
                (Value::Regs(regs), ..) if regs.first.is_vgpr() => half.ports[at + 1] = Some(*regs),
                (Value::Regs(regs), _, 0) => half.scalars.extend(regs.iter()),
                (Value::Null, _, 0) => {}
                (Value::Bits(bits), ..) if at == 0 || spec.takes == Takes::LITERAL => {
                    match encode::number(target, self.form, spec, *bits)? {
                        // A pair reads the high half of an inline constant differently (ACO's `get_vopd_info`).
                        Source::Inline if self.is(Flags::DOT) => return None,
                        Source::Inline => {}
                        Source::Literal(bits) if dst.len == 1 => half.literal = Some(bits),
                        _ => return None,
                    }
                }
                _ => return None,
            }
        }
        if role.layout == Layout::Accumulate {
            half.ports[3] = Some(dst);
        }
        if needs_vopd3 {
            (as_x[DualEncoding::Vopd as usize], as_y[DualEncoding::Vopd as usize]) = (false, false);
        }
        (as_x.contains(&true) || as_y.contains(&true)).then_some(Half { as_x, as_y, ..half })
    }

    fn has_modifiers_of(&self, layout: Layout) -> bool {
        self.modifiers.as_deref().is_none_or(|text| {
            layout == Layout::AnyLogic && text.starts_with("bitop3:") && !text.contains(' ')
        })
    }

    /// Two single instructions as one pair, if that passes every check.
    pub fn pair(target: Target, x: &Inst, y: &Inst) -> Result<Inst, Obstacle> {
        if x.dual.is_some() || y.dual.is_some() {
            return Err(Obstacle::Opcode);
        }
        check_pair(target, x, y)?;
        Ok(Inst { dual: Some(Box::new(y.clone())), ..x.clone() })
    }

    /// The encoding of a pair, or the rule that it breaks; `None` for a single instruction.
    pub fn pair_encoding(&self, target: Target) -> Option<Result<DualEncoding, Obstacle>> {
        Some(check_pair(target, self, self.dual.as_deref()?))
    }

    /// The encoding that the assembler picks for a pair.
    pub(super) fn written_pair_encoding(&self, target: Target) -> DualEncoding {
        if target.family != Family::Gfx125x {
            return DualEncoding::Vopd;
        }
        let halves = self.as_half(target).zip(self.dual.as_ref().and_then(|y| y.as_half(target)));
        halves.map_or(DualEncoding::Vopd3, |(x, y)| assemblers_choice(target, &x, &y))
    }

    pub(super) fn write_pair(&self, out: &mut String, target: Target) -> fmt::Result {
        let encoding = self.written_pair_encoding(target);
        for (at, half) in self.halves().enumerate() {
            out.push_str(if at == 0 { "" } else { " :: " });
            out.push_str(spelling::DUAL_PREFIX);
            half.write_half(out, target, encoding)?;
        }
        Ok(())
    }

    fn write_half(&self, out: &mut String, target: Target, encoding: DualEncoding) -> fmt::Result {
        let name = spelling::plain_half(self.form.stem());
        let all = self.operands.len();
        let layout = Role::of(self.op()).map_or(Layout::Plain, |role| role.layout);
        let (name, count) = match (layout, encoding) {
            (Layout::Select, DualEncoding::Vopd) => (name, 3),
            (Layout::Dot, _) if name.ends_with("_bf16") => ("dot2acc_f32_bf16", 3),
            (Layout::Dot, _) => ("dot2acc_f32_f16", 3),
            (Layout::Logic(_) | Layout::AnyLogic, DualEncoding::Vopd3) => ("bitop2_b32", 3),
            _ => (name, all),
        };
        out.push_str(name);
        self.write_operands(out, target, &self.operands[..count])?;
        match (layout, encoding) {
            (Layout::Logic(table), DualEncoding::Vopd3) => write!(out, " bitop3:{table:#x}"),
            _ => self.modifiers.iter().try_for_each(|modifiers| write!(out, " {modifiers}")),
        }
    }
}

fn assemblers_choice(target: Target, x: &Half, y: &Half) -> DualEncoding {
    let has_literal = |half: &Half| half.literal.is_some();
    let stays_vopd = target.family != Family::Gfx125x
        || vopd::check_assembles(target, DualEncoding::Vopd, x, y).is_ok()
        || (x.as_x[0] && y.as_y[0] && (has_literal(x) || has_literal(y)));
    if stays_vopd { DualEncoding::Vopd } else { DualEncoding::Vopd3 }
}

fn check_pair(target: Target, x: &Inst, y: &Inst) -> Result<DualEncoding, Obstacle> {
    let operands_fit = |half: &Inst| {
        half.operands.iter().all(|each| encode::accepts(target, half.form, half.spec(each), each))
    };
    let halves = x.as_half(target).zip(y.as_half(target)).filter(|_| operands_fit(x) && operands_fit(y));
    let (x, y) = halves.ok_or(Obstacle::Opcode)?;
    let encoding = assemblers_choice(target, &x, &y);
    vopd::check(target, encoding, &x, &y).map(|()| encoding)
}

/// Reads a pair whose `::` is at `separator`.
pub(super) fn parse(target: Target, text: &str, separator: usize) -> Result<Inst, Problem> {
    let x = parse_half(target, Cursor::new(&text[..separator], 0))?;
    let y = parse_half(target, Cursor::new(text, separator + 2))?;
    let (x_half, y_half) = x.as_half(target).zip(y.as_half(target)).ok_or(Problem::Unexplained)?;
    let encoding = assemblers_choice(target, &x_half, &y_half);
    // gfx120x lets one VGPR feed both halves, although only assemblers after LLVM 22 know that.
    let mut unshared = y_half;
    for port in [1, 2] {
        if target.family == Family::Gfx120x && unshared.ports[port] == x_half.ports[port] {
            unshared.ports[port] = None;
        }
    }
    match vopd::check_assembles(target, encoding, &x_half, &unshared) {
        Ok(()) => Ok(Inst { dual: Some(Box::new(y)), ..x }),
        Err(obstacle) => Err(Problem::Wrong(separator, format!("these halves cannot be a pair: {obstacle}"))),
    }
}

fn parse_half(target: Target, mut cursor: Cursor) -> Result<Inst, Problem> {
    let (mnemonic, offset) = parse::mnemonic(&mut cursor);
    let name = mnemonic.strip_prefix(spelling::DUAL_PREFIX).ok_or(Problem::Unexplained)?;
    if !vopd::has_pairs(target) {
        let message = format!("{} has no dual issue in wave{}", target.name, target.wave.lanes());
        return Err(Problem::Wrong(offset, message));
    }
    let mut scanner = Scanner { cursor, target };
    let items = scanner.operands(usize::MAX)?;
    let mut written = Written { offset, mnemonic: &mnemonic, items, modifiers: scanner.modifiers()? };
    let op = twin(target, name, &mut written.modifiers).ok_or(Problem::Unexplained)?;
    if let [dst, _, last] = &written.items[..] {
        let unwritten = match Role::of(op).map(|role| role.layout) {
            Some(Layout::Select) => Some(Raw::Regs(target.vcc())),
            Some(Layout::Dot) => Some(dst.raw.clone()),
            Some(Layout::AnyLogic) => Some(Raw::Integer(0)),
            _ => None,
        };
        let offset = last.offset;
        written.items.extend(unwritten.map(|raw| Item::new(raw, "", offset)));
    }
    parse::choose(target, op.forms(target).iter().copied(), &written)
}

/// The single operation behind `v_dual_NAME`. It takes over a truth table that it implies.
fn twin(target: Target, name: &str, modifiers: &mut Option<String>) -> Option<Op> {
    let op = spelling::single_twin(name, target)?;
    if Some(op) != Kind::Bitop3.op() {
        return Some(op);
    }
    let table = modifiers.as_deref().and_then(|text| text.strip_prefix("bitop3:"));
    let table = table.and_then(|text| u8::try_from(Cursor::new(text, 0).expression()??).ok());
    let named = Role::all().find(|(_, role)| Some(role.layout) == table.map(Layout::Logic));
    named.map(|(op, _)| op).inspect(|_| *modifiers = None).or(Some(op))
}
