//! An SDWA instruction as its plain operation on [`Field`]s of its sources.
//!
//! That holds if it fills its whole result and has no other modifier.

use super::{Inst, Operand};
use crate::isa::{DataType, Encoding, Field, Flags, Form, Kind, Target};

/// The field that each source reads, by the source's place among the operands.
pub type Fields = [Option<Field>; 5];

const SELECTS: [&str; 2] = ["src0_sel", "src1_sel"];
const WHOLE: &str = "DWORD";

/// The places of the operands that have a select, with its name.
fn selects(form: &Form) -> impl Iterator<Item = (usize, &'static str)> {
    let is_source = |&at: &usize| !form.operands[at].access.writes();
    (0..form.operands.len()).filter(is_source).zip(SELECTS)
}

impl Inst {
    /// The plain instruction and the fields that it is to read. One that is not SDWA reads none.
    pub fn without_fields(&self, target: Target) -> Option<(Inst, Fields)> {
        let mut fields = Fields::default();
        if self.is_bare() {
            return Some((self.clone(), fields));
        }
        let fills_result = self.form.encoding == Encoding::Sdwa
            && self.has_only_modifiers(&["dst_sel", "dst_unused", "src0_sel", "src1_sel"])
            && self.modifier("dst_sel").is_none_or(|select| select == WHOLE)
            && self.operands.iter().all(|operand| !(operand.access.reads() && operand.access.writes()));
        if !fills_result {
            return None;
        }
        let mut operands = self.operands.clone();
        for (at, name) in selects(self.form) {
            let Some(select) = self.modifier(name).filter(|&select| select != WHOLE) else { continue };
            let is_signed = std::mem::take(&mut operands[at].sext);
            let field = Field::all().find(|field| field.select == select && field.is_signed == is_signed)?;
            fields[at] = Some(field).filter(|_| takes_field(self.form, at, &operands[at], field))?.into();
        }
        let plain = Inst::build(target, self.op(), &operands)?;
        Some((Inst { origin: self.origin.clone(), ..plain }, fields))
    }

    /// The inverse of [`Inst::without_fields`].
    pub fn with_fields(&self, target: Target, fields: &Fields) -> Option<Inst> {
        let is_sdwa =
            |form: &&Form| form.encoding == Encoding::Sdwa && form.operands.len() == self.operands.len();
        let form = self.op().forms(target).iter().copied().find(is_sdwa)?;
        // DPP routes the wrong source of a reversed subtraction, and LLVM shows no SDWA form of one at work.
        let is_plain = form.flags.contains(Flags::PURE) && !form.is_a(Kind::ReversedIntegerSub);
        if !is_plain || self.writes_exec() || form.operands[0].access.reads() {
            return None;
        }
        let mut operands = self.operands.clone();
        let mut modifiers = match form.flags.contains(Flags::COMPARE) {
            true => Vec::new(),
            false => vec![format!("dst_sel:{WHOLE} dst_unused:UNUSED_PAD")],
        };
        let mut placed = 0;
        for (at, name) in selects(form) {
            if let Some(field) = fields[at] {
                takes_field(form, at, &operands[at], field).then_some(())?;
                operands[at].sext = field.is_signed;
                placed += 1;
            }
            modifiers.push(format!("{name}:{}", fields[at].map_or(WHOLE, |field| field.select)));
        }
        let inst = Inst { modifiers: Some(modifiers.join(" ").into()), ..Inst::new(form, operands) };
        (placed == fields.iter().flatten().count() && inst.is_encodable(target)).then_some(inst)
    }
}

/// An integer source takes any field of a register, and a conversion from a 16-bit float takes the high half.
fn takes_field(form: &Form, at: usize, source: &Operand, field: Field) -> bool {
    let is_high_half = field.select == "WORD_1" && !field.is_signed;
    let suits = form.operands[at].data == DataType::B32 || (form.is_a(Kind::Widen) && is_high_half);
    suits && source.regs().is_some() && !source.neg && !source.abs
}
