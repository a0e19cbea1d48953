//! Moves invariant vector work to the preheader of its loop.
//!
//! ```text
//! .Lloop:                                     v_mul_lo_u32 %0, v1, v2
//!   v_mul_lo_u32 %0, v1, v2           =>    .Lloop:
//!   v_xad_u32 v0, v0, %0, v0                  v_xad_u32 v0, v0, %0, v0
//! ```
//!
//! It then runs for all the lanes that enter the loop, so its result must be a free variable that holds
//! nothing else, and a register must be free for that all through the loop.

use index_vec::{IndexVec, index_vec};

use super::Selector;
use crate::asm::{BlockId, PerBlock};
use crate::cfg::sees_inactive_lanes;
use crate::ir::{InstId, Origin};
use crate::isa::{Flags, Unit};

/// How many VGPRs stay free in a loop, for the scheduler to work with and for tuples to find room.
const SPARE_VGPRS: u16 = 6;

impl Selector<'_, '_> {
    /// `layout` has the live instructions of each block, in order. Inner loops come first.
    pub(super) fn hoist(&mut self, layout: &mut PerBlock<Vec<InstId>>) {
        let cfg = self.function.cfg;
        let mut homes: IndexVec<InstId, BlockId> = self.ssa.insts.iter().map(|inst| inst.block).collect();
        let mut loop_of: PerBlock<Option<BlockId>> = index_vec![None; layout.len()];
        for &header in cfg.order.iter().rev().filter(|&&block| !cfg.loops[block].is_empty()) {
            let Some(preheader) =
                self.function.hoisting_block(header).filter(|&block| self.has_exec_at_exit(block))
            else {
                continue;
            };
            let Some(pressure) = &self.pressure else { return };
            let mut members = cfg.loops[header].clone();
            members.sort_by_key(|&block| self.ssa.insts_of(block).next());
            members.iter().for_each(|&block| loop_of[block] = Some(header));
            let mut spans: Vec<_> = members.iter().map(|&block| pressure.points_of(block)).collect();
            let peak = spans.iter().map(|span| pressure.peak(span.clone())).max().unwrap_or(0);
            spans.push(pressure.points_of(preheader).end - 1..pressure.points_of(preheader).end);
            let mut room = usize::from(pressure.budget.saturating_sub(peak + SPARE_VGPRS));
            let mut hoisted = Vec::new();
            for block in
                members.into_iter().filter(|&it| self.machines[it].weight > self.machines[preheader].weight)
            {
                layout[block].retain(|&inst| {
                    let is_outside = |inst: InstId| loop_of[homes[inst]] != Some(header);
                    let size = self.ledger.plan(inst).writes.len();
                    if size > room || !self.is_invariant(inst, preheader, is_outside) {
                        return true;
                    }
                    (homes[inst], room) = (preheader, room - size);
                    hoisted.push(inst);
                    false
                });
            }
            for &value in hoisted.iter().flat_map(|&inst| &self.ledger.plan(inst).writes) {
                let Some(pressure) = &mut self.pressure else { return };
                pressure.vacate(self.ssa.values[value].var);
                spans.iter().for_each(|span| pressure.occupy(self.ssa.values[value].var, span.clone()));
            }
            let is_branch = |&inst: &InstId| self.code(inst).is_some_and(|it| it.is(Flags::BRANCH));
            let end = layout[preheader].len() - usize::from(layout[preheader].last().is_some_and(is_branch));
            layout[preheader].splice(end..end, hoisted);
        }
    }

    /// A write of EXEC that nothing read is gone.
    fn has_exec_at_exit(&self, block: BlockId) -> bool {
        self.ssa.blocks[block].exec_at_exit.iter().all(|&value| self.ledger.is_provided(value))
    }

    fn is_invariant(&self, id: InstId, preheader: BlockId, is_outside: impl Fn(InstId) -> bool) -> bool {
        let (own, plan, block) =
            (&self.ssa.insts[id], self.ledger.plan(id), &self.function.blocks[preheader]);
        let is_ordered = match own.origin {
            Origin::Code(index) => self.function.blocks[own.block].footprints[index as usize].is_ordered,
            _ => false,
        };
        let is_alone = |&value| {
            let var = self.var(value);
            !var.is_pinned() && self.ssa.values_of(var).len() <= 1 && !self.ssa.values[value].keeps_old
        };
        let is_mask =
            |read: &&crate::ir::Read| read.operand.is_none() && own.exec_values.contains(&read.value);
        let mut sources = plan.reads.iter().filter(|read| !is_mask(read)).map(|read| read.value);
        sources.all(|it| is_outside(self.ledger.owner[it]) && !block.held_at_exit.contains(&self.var(it)))
            && self.code(id).is_some_and(|inst| inst.unit() == Unit::Valu && !sees_inactive_lanes(inst))
            && !is_ordered
            && !self.is_fixed(id)
            && plan.writes.iter().all(is_alone)
            && self.ssa.blocks[preheader].epoch_at_exit == Some(own.epoch)
            && self.function.masks.is_subset(own.exec, block.exec_at_exit)
    }
}
