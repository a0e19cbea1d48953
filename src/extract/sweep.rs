//! Removes what selection left dead. It takes a loop's end before its head, so it cannot know that a value
//! which went round the loop has lost its readers.

use super::draft::{Flow, Note};
use super::footprint::must_stay;
use crate::asm::{Function, Inst};
use crate::isa::Flags;

/// Returns the source lines that are gone. If there are any, `flow` no longer holds.
pub fn sweep(function: &mut Function, flow: &mut Flow, notes: &mut [Vec<Note>]) -> Vec<u32> {
    let mut removed = Vec::new();
    if flow.cfg.loops.iter().all(Vec::is_empty) {
        return removed;
    }
    for &block in flow.cfg.order.iter().rev() {
        let mut needs = flow.needs_at_exit(function, block);
        let insts = &mut function.blocks[block].insts;
        let mut is_needed = vec![true; insts.len()];
        for (at, (inst, &exec)) in insts.iter().zip(flow.liveness.execs(block)).enumerate().rev() {
            let is_plain =
                |inst: &Inst| !must_stay(inst) && !inst.writes_exec() && !inst.is(Flags::WRITES_INACTIVE);
            is_needed[at] = inst.writes().any(|regs| needs.active().contains_any(regs)) || !is_plain(inst);
            if is_needed[at] {
                needs.step_back(&flow.masks, inst, exec);
            } else {
                removed.push(inst.origin.line);
            }
        }
        flow.liveness.set_entry(block, needs);
        keep(insts, &is_needed);
        keep(&mut notes[block], &is_needed);
    }
    removed
}

fn keep<T>(items: &mut Vec<T>, wanted: &[bool]) {
    let mut wanted = wanted.iter();
    items.retain(|_| wanted.next() == Some(&true));
}
