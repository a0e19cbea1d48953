//! Runs of instructions that nothing may be put into.

use std::ops::Range;

use super::clause;
use crate::asm::{BlockId, Function, Inst, Value};
use crate::isa::{Flags, Regs};

/// For each place in a block, from before its first instruction to after its last, whether it is closed.
pub fn closed_places(function: &Function, block: BlockId) -> Vec<bool> {
    let insts = &function.blocks[block].insts;
    let last_before = block.checked_sub(1).and_then(|before| function.blocks[before].insts.last());
    let mut closed = vec![false; insts.len() + 1];
    let mut follows_frozen = last_before.is_some_and(|inst| inst.frozen);
    for (at, inst) in insts.iter().enumerate() {
        closed[at] |= follows_frozen && inst.frozen;
        follows_frozen = inst.frozen;
        if !inst.is(Flags::PURE) {
            let run = pc_relative(insts, at).or_else(|| clause::span(insts, at)).unwrap_or(at..at + 1);
            closed[run.start + 1..run.end].fill(true);
        }
    }
    closed[insts.len()] = insts.last().is_some_and(|inst| {
        reads_pc(inst) || inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH | Flags::ENDS_PROGRAM)
    });
    closed
}

/// Where the group that starts at `start` ends.
pub fn end(closed: &[bool], start: usize) -> usize {
    (start + 1..closed.len() - 1).find(|&at| !closed[at]).unwrap_or(closed.len() - 1)
}

fn reads_pc(inst: &Inst) -> bool {
    matches!(inst.form.mnemonic, "s_getpc_b64" | "s_get_pc_i64")
}

/// From an `s_getpc` at `at` to the last instruction that adds a distance to its result.
pub fn pc_relative(insts: &[Inst], at: usize) -> Option<Range<usize>> {
    /// Compilers keep the additions next to it; the limit keeps the search linear.
    const REACH: usize = 256;
    let address = reads_pc(&insts[at]).then(|| insts[at].writes().next())??;
    let adds_to = |half: Regs, inst: &Inst| {
        let is_sum = inst.form.mnemonic.starts_with("s_add") || inst.form.mnemonic.starts_with("s_sub");
        let is_distance = |value: &Value| matches!(value, Value::Text(_)) || is_sum && matches!(value, Value::Bits(_));
        inst.reads().any(|regs| regs.overlaps(half)) && inst.operands.iter().any(|op| is_distance(&op.value))
    };
    let last = address.iter().filter_map(|half| {
        let mut rest = insts.iter().enumerate().skip(at + 1).take(REACH);
        rest.find(|(_, inst)| adds_to(half.into(), inst)).map(|(index, _)| index)
    });
    Some(at..last.max().unwrap_or(at) + 1)
}
