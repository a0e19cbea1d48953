//! Instructions that stand for several plain ones, and that are evaluated as those.

use super::Pass;
use super::alu::{Step, WIDEN, is_term};
use super::diagram::Diagram;
use super::machine::{MODE, Machine, Writes};
use super::terms::{Application, Term};
use crate::asm::{Inst, Operand, Part};
use crate::isa::{Encoding, Field, Op};
use crate::rules::{Head, Output};

impl Pass<'_> {
    /// `None` for any other instruction.
    pub(super) fn evaluate_in_steps(
        &mut self,
        machine: &Machine,
        inst: &Inst,
        writes: &mut Writes,
    ) -> Option<()> {
        let target = self.context.target;
        if let Some(part) = inst.widened_half() {
            let value = self.widened(machine, inst, &inst.operands[1], part)?;
            writes.push((inst.operands[0].regs()?.first, value, machine.exec));
        } else if inst.form.encoding == Encoding::Dpp {
            self.evaluate_dpp(machine, inst, writes)?;
        } else if inst.form.encoding == Encoding::Sdwa {
            self.evaluate_sdwa(machine, inst, writes)?;
        } else if inst.form.encoding != Encoding::Packed {
            return None;
        } else if let Some(halves) = inst.unpacked(target) {
            halves.iter().for_each(|half| self.evaluate(machine, half, &[], writes));
        } else {
            self.evaluate_mixed(machine, inst, writes)?;
        }
        Some(())
    }

    /// A DPP operation is a plain one that reads a DPP move.
    fn evaluate_dpp(&mut self, machine: &Machine, inst: &Inst, writes: &mut Writes) -> Option<()> {
        let (routed, plain) = inst.unfolded(self.context.target)?;
        let signature = self.context.rules.signature(plain.op()).filter(|found| is_term(&plain, found))?;
        let (mut step, mut moved) = (Step::new(machine, &routed), Writes::new());
        if inst.is_total_dpp() {
            self.evaluate(machine, &routed, &[], &mut moved);
        } else {
            // The lanes that it skips keep the old result, which is what the identity would give.
            let [old, _, other] = &inst.operands[..] else { return None };
            let is_kept = old.access.reads() && old.value == other.value && !(other.neg || other.abs);
            step.first = Some(self.terms.constant(inst.op().identity().filter(|_| is_kept)?));
            self.evaluate_unexplained(&mut step, false, &mut moved);
        }
        let mut step = Step::new(machine, &plain);
        step.first = Some(moved.first()?.1);
        self.evaluate_term(&mut step, signature, writes);
        Some(())
    }

    /// An SDWA operation is a plain one that reads fields of its sources.
    fn evaluate_sdwa(&mut self, machine: &Machine, inst: &Inst, writes: &mut Writes) -> Option<()> {
        let (plain, fields) = inst.without_fields(self.context.target)?;
        let signature = self.context.rules.signature(plain.op()).filter(|found| is_term(&plain, found))?;
        let mut step = Step::new(machine, &plain);
        step.fields = fields;
        self.evaluate_term(&mut step, signature, writes);
        Some(())
    }

    pub(super) fn field_of(&mut self, step: &Step, field: Field, whole: Term) -> Term {
        let mut application = Application::new(Head::Op(field.op, Output::Value), []);
        application
            .args
            .extend(field.args.iter().map(|arg| arg.map_or(whole, |bits| self.terms.constant(bits))));
        self.result(step, application)
    }

    fn evaluate_mixed(&mut self, machine: &Machine, inst: &Inst, writes: &mut Writes) -> Option<()> {
        let (op, sources) = inst.unmixed(self.context.target)?;
        let mut application = Application::new(Head::Op(op, Output::Value), []);
        application.mode = Some(self.read_reg(machine, MODE, Diagram::ALL));
        for source in &sources {
            let mut value = match source.part {
                Part::Whole => self.operand_word(machine, source, 0, machine.exec),
                part => self.widened(machine, inst, source, part)?,
            };
            for (_, modifier) in
                [(source.abs, Head::Abs), (source.neg, Head::Neg)].into_iter().filter(|(on, _)| *on)
            {
                value = self.terms.unary(modifier, value);
            }
            application.args.push(value);
        }
        let value = self.result(&Step::new(machine, inst), application);
        writes.push((inst.operands[0].regs()?.first, value, machine.exec));
        Some(())
    }

    /// One half of a register as a 32-bit float.
    fn widened(&mut self, machine: &Machine, inst: &Inst, source: &Operand, part: Part) -> Option<Term> {
        let (step, mut word) =
            (Step::new(machine, inst), self.operand_word(machine, source, 0, machine.exec));
        if part == Part::High16 {
            let shift = Head::Op(Op::named("v_lshrrev_b32")?, Output::Value);
            let args = [self.terms.constant(16), word];
            word = self.result(&step, Application::new(shift, args));
        }
        let mode = Some(self.read_reg(machine, MODE, Diagram::ALL));
        Some(self.result(&step, Application { mode, ..Application::new(WIDEN, [word]) }))
    }
}
