//! Which operands an encoding takes, and how large the result is.
//!
//! The rules are those of LLVM's AMDGPUAsmParser.cpp: `validateConstantBusLimitations`, `validateVOPLiteral`,
//! `validateSOPLiteral` and `validateVGPRAlign`.

use smallvec::SmallVec;

use super::expression::{Cursor, is_word_byte};
use super::inst::split_modifiers;
use super::{Inst, Operand, Part, Value, misread};
use crate::isa::vopd::DualEncoding;
use crate::isa::{
    Constant, DataType, Encoding, Family, Flags, Form, Kind, Op, OperandSpec, Reg, Regs, Takes, Target, Unit,
};

impl Inst {
    /// The shortest encoding of `op` that takes these operands, in written order, and no modifiers;
    /// `None` where the assembler or the hardware would refuse them all.
    pub fn build(target: Target, op: Op, operands: &[Operand]) -> Option<Inst> {
        Inst::build_with(target, op, operands, "")
    }

    /// The same with `modifiers`, which must suit the operation.
    pub fn build_with(target: Target, op: Op, operands: &[Operand], modifiers: &str) -> Option<Inst> {
        let modifiers = Some(modifiers).filter(|text| !text.is_empty());
        let form = op.forms(target).iter().copied().find(|form| {
            // Without modifiers these mean something else, or nothing.
            let needs_modifiers =
                matches!(form.encoding, Encoding::Dpp | Encoding::Sdwa) || form.unit == Unit::Vmem;
            form.operands.len() == operands.len()
                && !needs_modifiers
                && fits(target, form, operands, modifiers)
        })?;
        let placed = (0..).zip(&form.operands).zip(operands);
        let placed =
            placed.map(|((slot, spec), operand)| Operand { slot, access: spec.access, ..operand.clone() });
        Some(Inst {
            modifiers: modifiers.map(Into::into),
            ..Inst::new(form_for(form, operands), placed.collect())
        })
    }

    /// A plain 4-byte VALU instruction on 32-bit operands, in its 8-byte encoding.
    pub fn lengthened(&self, target: Target) -> Option<Inst> {
        let is_word = |operand: &Operand| matches!(self.spec(operand).data, DataType::B32 | DataType::F32);
        let is_plain =
            self.bytes(target) == 4 && self.is_bare() && !self.frozen && self.operands.iter().all(is_word);
        let is_long =
            |form: &&Form| form.encoding == Encoding::E64 && form.operands.len() == self.operands.len();
        let form = self
            .op()
            .forms(target)
            .iter()
            .copied()
            .find(is_long)
            .filter(|_| is_plain && self.is(Flags::PURE))?;
        Some(Inst { form, ..self.clone() }).filter(|long| long.is_encodable(target))
    }

    /// Whether its own encoding takes its operands, after some were replaced. A pair must pass every check.
    pub fn is_encodable(&self, target: Target) -> bool {
        match self.dual {
            None => fits(target, self.form, &self.operands, self.modifiers.as_deref()),
            Some(_) => self.pair_encoding(target).is_some_and(|encoding| encoding.is_ok()),
        }
    }

    /// Its encoded size. That of an unknown line is a guess, and that of a pseudo-op is 0.
    pub fn bytes(&self, target: Target) -> u32 {
        if self.dual.is_some() {
            let has_literal = self.halves().any(|half| half.literal_bytes(target) > 0);
            return if has_literal || self.written_pair_encoding(target) == DualEncoding::Vopd3 {
                12
            } else {
                8
            };
        }
        let extra_addresses = (self.operands.len() - self.form.operands.len()) as u32;
        match self.unit() {
            Unit::Valu | Unit::Salu | Unit::Control => {
                u32::from(self.form.bytes) + self.literal_bytes(target)
            }
            Unit::Vmem if target.generation() < 12 => {
                u32::from(self.form.bytes) + extra_addresses.div_ceil(4) * 4
            }
            _ => u32::from(self.form.bytes),
        }
    }

    fn literal_bytes(&self, target: Target) -> u32 {
        let sizes = self.operands.iter().map(|operand| {
            match source(target, self.form, self.spec(operand), &operand.value) {
                Some(Source::Literal(_) | Source::Symbol(_)) => 4,
                Some(Source::LongLiteral(_) | Source::LongSymbol(_)) => 8,
                _ => 0,
            }
        });
        sizes.max().unwrap_or(0)
    }

    /// Gives its VGPRs the high bits that this `s_set_vgpr_msb` mode supplies.
    pub fn apply_vgpr_msb(&mut self, mode: u8) {
        for operand in &mut self.operands {
            let field = self.form.operands[usize::from(operand.slot)].msb_field;
            if let (Value::Regs(regs), Some(field)) = (&mut operand.value, field)
                && regs.first.is_vgpr()
            {
                let high = u16::from(mode >> (2 * field) & 3);
                regs.first = Reg::vgpr(high << 8 | regs.first.number() & 0xff);
            }
        }
        if let Some(y) = &mut self.dual {
            y.apply_vgpr_msb(mode);
        }
    }

    /// The `s_set_vgpr_msb` mode that it needs, and a mask of the bits of the mode that matter to it.
    pub fn vgpr_msb(&self) -> (u8, u8) {
        let operands =
            self.halves().flat_map(|half| half.operands.iter().map(|each| (half.spec(each), each)));
        operands.fold((0, 0), |(mode, mask), (spec, operand)| match (operand.regs(), spec.msb_field) {
            (Some(regs), Some(field)) if regs.first.is_vgpr() => {
                (mode | ((regs.first.number() >> 8) as u8) << (2 * field), mask | 3 << (2 * field))
            }
            _ => (mode, mask),
        })
    }
}

/// How a source that is no register of ours reaches the ALU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source<'a> {
    Inline,
    Literal(u32),
    LongLiteral(u64),
    /// A literal that only the assembler or the linker can compute.
    Symbol(&'a str),
    LongSymbol(&'a str),
    /// `src_shared_base` and the like, which travel as SGPRs do.
    Aperture(&'a str),
}

/// How these bits are encoded; `None` where they cannot be.
pub(super) fn number(target: Target, form: &Form, spec: &OperandSpec, bits: u64) -> Option<Source<'static>> {
    let constant = spec.constant?;
    if spec.takes.contains(Takes::INLINE) && constant.is_inline(bits) {
        return Some(Source::Inline);
    }
    if !spec.takes.contains(Takes::LITERAL) {
        return None;
    }
    let has_long_literal = target.family == Family::Gfx125x && form.bytes == 4;
    let (high, low) = ((bits >> 32) as u32, bits as u32);
    match constant {
        Constant::B64 | Constant::F64 if form.unit == Unit::Pseudo => Some(Source::LongLiteral(bits)),
        // These could only be written as numbers that mean something else.
        Constant::F64 if high == 0 || (low == 0 && high <= 64) || (high == u32::MAX && low >> 31 == 1) => {
            None
        }
        Constant::F64 if low == 0 && form.operands.iter().all(|each| each.takes != Takes::LITERAL) => {
            Some(Source::Literal(high))
        }
        Constant::B64 if bits >> 31 == 0 => Some(Source::Literal(low)),
        Constant::B64 | Constant::F64 if has_long_literal => Some(Source::LongLiteral(bits)),
        // Whether bit 31 is extended depends on the operation; LLVM relies on it only for this one.
        Constant::B64 if high == 0 && form.is_a(Kind::ScalarMove64) => Some(Source::Literal(low)),
        Constant::B64 | Constant::F64 => None,
        _ if constant.is_16_bits() && !(-0x8000..=0xffff).contains(&(low as i32)) => None,
        _ => (high == 0).then_some(Source::Literal(low)),
    }
}

fn is_aperture(text: &str) -> bool {
    let name = text.strip_prefix("src_").unwrap_or(text);
    matches!(name, "shared_base" | "shared_limit" | "private_base" | "private_limit")
        || text.starts_with("src_flat_scratch_base")
}

/// How a value that is no register is encoded; `None` for a register, a field, and what cannot be encoded.
pub(super) fn source<'a>(
    target: Target,
    form: &Form,
    spec: &OperandSpec,
    value: &'a Value,
) -> Option<Source<'a>> {
    let text: &str = match value {
        Value::Bits(bits) => return number(target, form, spec, *bits),
        Value::Text(text) => text,
        Value::Regs(_) | Value::Null => return None,
    };
    if is_aperture(text) {
        return spec.takes.contains(Takes::SGPR).then_some(Source::Aperture(text));
    }
    let constant = spec.constant?;
    let float = Cursor::new(text, 0).float().and_then(|value| Constant::B32.float_bits(value));
    let is_inline = float.is_some_and(|bits| Constant::B32.is_inline(bits)) && !constant.is_64_bits();
    if is_inline && spec.takes.contains(Takes::INLINE) {
        return Some(Source::Inline);
    }
    let has_long_literal = target.family == Family::Gfx125x && form.bytes == 4 && constant.is_64_bits();
    let is_long = has_long_literal && !text.starts_with("lit(") && !text.contains("32@");
    let symbol = if is_long { Source::LongSymbol(text) } else { Source::Symbol(text) };
    spec.takes.contains(Takes::LITERAL).then_some(symbol)
}

pub(super) fn is_aligned(target: Target, regs: Regs) -> bool {
    regs.len == 1 || regs.first.number().is_multiple_of(target.alignment(regs.first, regs.len))
}

fn accepts_registers(target: Target, spec: &OperandSpec, regs: Regs, part: Part) -> bool {
    let first = regs.first;
    if (spec.dwords != regs.len && spec.dwords != 0) || !target.has(regs) {
        return false;
    }
    if first.is_vgpr() {
        let limit = match spec.msb_field {
            _ if spec.takes.contains(Takes::LOW_128) => 128,
            Some(_) => 1024,
            None => 256,
        };
        return spec.takes.contains(Takes::VGPR)
            && first.number() < limit
            && spec.takes.contains(Takes::HALF) == (part != Part::Whole)
            && (spec.takes.contains(Takes::UNALIGNED) || is_aligned(target, regs));
    }
    let needs = match first {
        _ if first.is_agpr() => Takes::AGPR,
        _ if first.is_exec() => Takes::EXEC,
        Reg::M0 => Takes::M0,
        Reg::VCC_LO => Takes::SGPR | Takes::VCC_ONLY,
        _ => Takes::SGPR,
    };
    spec.takes.intersects(needs) && part == Part::Whole && is_aligned(target, regs)
}

/// Whether `operand` may stand in this place, whatever the other operands are.
pub(super) fn accepts(target: Target, form: &Form, spec: &OperandSpec, operand: &Operand) -> bool {
    let takes = |what| spec.takes.contains(what);
    let modifiers_fit = (!operand.neg || takes(Takes::NEG))
        && (!operand.abs || takes(Takes::NEG_ABS))
        && (!operand.sext || form.encoding == Encoding::Sdwa);
    modifiers_fit
        && match &operand.value {
            Value::Regs(regs) => accepts_registers(target, spec, *regs, operand.part),
            Value::Null => takes(Takes::NULL) && target.generation() >= 10,
            Value::Text(text) if &**text == "off" => takes(Takes::OFF),
            // The assembler refuses modifiers on the high half of a double.
            Value::Bits(bits) if (operand.neg || operand.abs) && spec.constant == Some(Constant::F64) => {
                takes(Takes::INLINE) && Constant::F64.is_inline(*bits)
            }
            value => takes(Takes::IMMEDIATE) || source(target, form, spec, value).is_some(),
        }
}

/// Each operand with its description. An image's address list is the only operand with several members.
fn described<'a>(
    form: &'a Form,
    operands: &'a [Operand],
) -> impl Iterator<Item = (&'a OperandSpec, &'a Operand)> {
    let has_list = operands.len() > form.operands.len();
    let slots = operands
        .iter()
        .enumerate()
        .map(move |(at, each)| (if has_list { each.slot.into() } else { at }, each));
    slots.map(|(slot, operand): (usize, _)| (&form.operands[slot], operand))
}

/// Whether there is one literal at most, and the constant bus carries all scalar sources.
pub(super) fn scalars_fit(target: Target, form: &Form, operands: &[Operand]) -> bool {
    if !matches!(form.unit, Unit::Valu | Unit::Salu) {
        return true;
    }
    let mut registers: SmallVec<[Regs; 4]> = SmallVec::new();
    let mut others: SmallVec<[(Source, bool); 3]> = SmallVec::new();
    let mut literal = None;
    for (spec, operand) in described(form, operands).filter(|(spec, _)| spec.access.reads()) {
        if let Value::Regs(regs) = operand.value {
            if !regs.first.is_vector() && !registers.contains(&regs) {
                registers.push(regs);
            }
        } else if let Some(source) = source(target, form, spec, &operand.value) {
            match source {
                Source::Inline => continue,
                Source::Aperture(_) => {}
                _ if literal.replace(source).is_some_and(|earlier| earlier != source) => return false,
                _ => {}
            }
            // A literal that is read in two sizes crosses the bus twice.
            if !others.contains(&(source, spec.dwords > 1)) {
                others.push((source, spec.dwords > 1));
            }
        }
    }
    // The assembler takes an implicit VCC for the whole pair, so it differs from an explicit `vcc_lo`.
    let is_counted = |regs: &Regs| registers.contains(regs) && *regs != Reg::VCC_LO.into();
    let implicit = form.implicit_reads.iter().filter(|regs| !regs.first.is_exec() && !is_counted(regs));
    let count = registers.len() + others.len() + implicit.count();
    if form.unit == Unit::Salu || count < 2 {
        return true;
    }
    if form.is_a(Kind::WriteLane) && registers.contains(&Reg::M0.into()) {
        return true;
    }
    count == 2 && target.generation() >= 10 && !form.is_a(Kind::Shift64)
}

/// Two places where only some chips or modifiers allow a scalar (`validateDPP`, `validateOpSel`).
fn scalars_are_allowed(target: Target, form: &Form, operands: &[Operand], modifiers: Option<&str>) -> bool {
    let mut sources = described(form, operands).filter(|(spec, _)| !spec.access.writes());
    match (target.family, form.encoding) {
        (Family::Gfx110x, Encoding::Dpp) => {
            sources.nth(1).is_none_or(|(_, second)| second.regs().is_some_and(|regs| regs.first.is_vector()))
        }
        (Family::Gfx125x, Encoding::Packed) if form.is_a(Kind::PackedMath) => {
            let bit = |name: &str, at: usize| {
                let (_, bits) = split_modifiers(modifiers?).find(|(key, _)| *key == name)?;
                bits.trim_matches(['[', ']']).split(',').nth(at)
            };
            sources.enumerate().all(|(at, (_, source))| {
                let is_scalar_pair =
                    source.regs().is_some_and(|regs| regs.len == 2 && !regs.first.is_vector());
                let is_null_pair = source.value == Value::Null && form.operands[0].dwords == 2;
                let reads_low_only = bit("op_sel_hi", at) == Some("0") && bit("op_sel", at) != Some("1");
                reads_low_only || !(is_scalar_pair || is_null_pair)
            })
        }
        _ => true,
    }
}

fn fits(target: Target, form: &Form, operands: &[Operand], modifiers: Option<&str>) -> bool {
    let is_replayed = form.flags.contains(Flags::EARLY_CLOBBER) && form.unit == Unit::Smem && target.xnack;
    operands.len() >= form.operands.len()
        && described(form, operands).all(|(spec, operand)| accepts(target, form, spec, operand))
        && scalars_fit(target, form, operands)
        && scalars_are_allowed(target, form, operands, modifiers)
        && !(is_replayed && misread::result_overwrites_source(form, operands))
        && misread::erratum(target, form, operands).is_none()
}

/// `form`, or its impure twin where an operand depends on the place of the instruction or on the scratch base.
pub(super) fn form_for(form: &'static Form, operands: &[Operand]) -> &'static Form {
    let varies = |operand: &Operand| match &operand.value {
        Value::Text(text) => {
            let mut words = text.split(|letter| !u8::try_from(letter).is_ok_and(is_word_byte));
            words.any(|word| {
                let is_local_label =
                    word.ends_with(['b', 'f']) && word[..word.len() - 1].parse::<u32>().is_ok();
                word == "." || is_local_label || word.contains("rel") && word.contains('@')
            }) || text.starts_with("src_flat_scratch_base")
        }
        _ => false,
    };
    if form.flags.contains(Flags::PURE) && operands.iter().any(varies) {
        form.with_hidden_input()
    } else {
        form
    }
}
