//! Writes the instructions that lowerings are made of.

use std::fmt::Display;

use super::pseudo::is_undef;
use crate::asm::{Inst, Operand, Value};
use crate::isa::{Kind, Logic, MaskWrite, Op, Reg, Regs, Target, sequences};

/// Appends instructions that stand for one source line, or for none.
pub struct Code<'a> {
    target: Target,
    line: u32,
    insts: &'a mut Vec<Inst>,
}

impl<'a> Code<'a> {
    pub fn new(target: Target, line: u32, insts: &'a mut Vec<Inst>) -> Code<'a> {
        Code { target, line, insts }
    }

    pub fn push(&mut self, mut inst: Inst) {
        inst.origin.line = self.line;
        self.insts.push(inst);
    }

    /// `text` must be right for the target, so no part of it may be unchecked input.
    pub fn text(&mut self, text: &str) {
        self.push(Inst::parse(self.target, text, self.line).expect("lowerings are valid instructions"));
    }

    /// A scalar instruction of the wave's width.
    pub fn mask(&mut self, logic: Logic, operands: &[&dyn Display]) {
        self.mask_writing(logic, MaskWrite::Result, operands);
    }

    /// The same on EXEC, whose old value goes to `saved`.
    pub fn saveexec(&mut self, logic: Logic, saved: Regs, source: &dyn Display) {
        self.mask_writing(logic, MaskWrite::SavesExec, &[&saved, source]);
    }

    fn mask_writing(&mut self, logic: Logic, write: MaskWrite, operands: &[&dyn Display]) {
        let op = Op::of_mask_logic(logic, write, self.target.wave).expect("lowerings are valid instructions");
        let operands: Vec<_> = operands.iter().map(ToString::to_string).collect();
        self.text(&format!("{} {}", op.name(), operands.join(", ")));
    }

    /// Appends nothing and gives `None` where no encoding takes these operands.
    #[must_use]
    pub fn build(&mut self, op: Op, operands: &[Operand]) -> Option<()> {
        let inst = Inst::build(self.target, op, operands)?;
        // Lowered code runs where `s_set_vgpr_msb` is 0.
        (inst.vgpr_msb().0 == 0).then(|| self.push(inst))
    }

    /// Copies the active lanes, or the first of them into SGPRs. The two may overlap.
    #[must_use]
    pub fn copy(&mut self, to: Regs, from: &Operand) -> Option<()> {
        let source = from.regs();
        if source == Some(to) || is_undef(from) {
            return Some(());
        }
        let kind = match (to.first.is_vector(), source.is_some_and(|regs| regs.first.is_vector())) {
            (true, _) => Kind::Move,
            (false, true) => Kind::ReadFirstLane,
            (false, false) => Kind::ScalarMove,
        };
        let downwards = source.is_some_and(|regs| regs.overlaps(to) && regs.first < to.first);
        (0..to.len).map(|at| if downwards { to.len - 1 - at } else { at }).try_for_each(|at| {
            self.build(kind.op()?, &[dword(&to.into(), at, to.len)?, dword(from, at, to.len)?])
        })
    }

    pub fn save_scc(&mut self, spare: Option<Regs>) {
        spare.into_iter().for_each(|spare| self.text(&sequences::save_scc(spare)));
    }

    pub fn restore_scc(&mut self, spare: Option<Regs>) {
        spare.into_iter().for_each(|spare| self.text(&sequences::restore_scc(spare)));
    }
}

/// One dword of an operand that has `len`; `None` for a part of a symbol.
pub fn dword(operand: &Operand, at: u8, len: u8) -> Option<Operand> {
    Some(Operand::new(match &operand.value {
        Value::Regs(regs) => Value::Regs(Reg::offset(regs.first, at.into()).into()),
        Value::Bits(bits) => Value::Bits(bits >> (32 * at) & 0xffff_ffff),
        other => (len == 1).then(|| other.clone())?,
    }))
}
