//! What every step must leave true.

use super::{Footprint, Function, Live, Use, VarId, pins_operands};
use crate::asm::{BlockId, Inst};
use crate::cfg::may_touch_any_register;

impl Function<'_> {
    /// The first broken invariant, in words.
    pub fn verify(&self) -> Result<(), String> {
        let mut live = Live::new(self);
        for block in self.blocks.indices() {
            if self.code.blocks[block].insts.len() != self.blocks[block].footprints.len() {
                return Err(format!("block {block} has not one footprint for each instruction"));
            }
            for (inst, footprint) in self.insts(block) {
                let at_fault = |fault| format!("`{}` in block {block} {fault}", inst.print(self.code.target));
                self.verify_operands(inst, footprint).map_err(at_fault)?;
            }
            self.verify_liveness(block, &mut live)?;
        }
        Ok(())
    }

    fn verify_operands(&self, inst: &Inst, footprint: &Footprint) -> Result<(), &'static str> {
        let variables = &self.variables;
        let named = footprint.touches.iter().filter(|touch| matches!(touch.kind, Use::Read | Use::Write));
        let expected = Footprint::of(inst, footprint.exec).touches;
        let summary = |touch: &super::Touch| (touch.reg, touch.kind, touch.operand);
        if !named.clone().map(summary).eq(expected.iter().map(summary)) {
            return Err("has a footprint that differs from its text");
        }
        for touch in named.clone() {
            let mut same_operand =
                named.clone().filter(|it| it.operand.is_some() && it.operand == touch.operand);
            if variables.reg(touch.var) != touch.reg {
                return Err("spells a variable by another name");
            } else if touch.var.is_pinned() {
                continue;
            } else if touch.operand.is_none() || pins_operands(self.code.target, inst) {
                return Err("has a free variable where the register must stay");
            } else if !variables.groups[variables.group(touch.var)].vars.contains(&touch.var) {
                return Err("has a variable that its group does not list");
            } else if same_operand.any(|other| {
                variables.group(other.var) != variables.group(touch.var)
                    || (other.reg == touch.reg && other.var != touch.var)
            }) {
                return Err("has an operand whose variables may move apart");
            }
        }
        Ok(())
    }

    /// Whether the variable's first mention is a write. Liveness forgets lanes where EXEC widens, so such a
    /// variable may seem live before a write that covers all its readers.
    fn is_written_first(&self, var: VarId) -> bool {
        let footprints = self.blocks.iter().flat_map(|block| &block.footprints);
        let mut mentions = footprints.map(|it| it.touches.iter().filter(|touch| touch.var == var));
        let first = mentions.find(|touches| touches.clone().next().is_some());
        first.is_some_and(|mut touches| touches.all(|touch| touch.kind != Use::Read))
    }

    /// A free variable is written before it is read, and does not live across what may touch any register.
    fn verify_liveness(&self, block: BlockId, live: &mut Live) -> Result<(), String> {
        live.go_to_exit(self, block);
        for (inst, footprint) in self.insts(block).rev() {
            if may_touch_any_register(inst)
                && let Some((var, _)) = live.iter().find(|(var, _)| !var.is_pinned())
            {
                return Err(format!("%{} lives across `{}`", var.index(), inst.print(self.code.target)));
            }
            // Only these are sure to know their mask.
            if inst.writes_exec() || inst.touches_everything() {
                live.change_exec(self, footprint.exec);
            }
            footprint.touches.iter().rev().for_each(|touch| live.touch(&self.masks, inst, touch));
            live.touch_unnamed(self, inst);
        }
        // A kernel may read registers that hold nothing.
        let may_read_junk =
            block == BlockId::FIRST && self.code.budget.undefined_at_entry.iter().next().is_some();
        for (var, _) in live.iter().filter(|(var, _)| !var.is_pinned()) {
            if self.cfg.is_root[block] && !may_read_junk && !self.is_written_first(var) {
                return Err(format!("%{} is read before it is written", var.index()));
            } else if self.live_in(block).iter().all(|&(listed, _)| listed != var) {
                return Err(format!("%{} is live into block {block}, and not known to be", var.index()));
            }
        }
        Ok(())
    }
}
