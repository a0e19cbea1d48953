//! Runs of instructions that nothing may be put into: frozen code, clauses and unknown lines.

use super::clause;
use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::isa::{Flags, Unit};

/// For each place in a block, from before its first instruction to after its last, whether it is closed.
pub fn closed_places(function: &Function, block: BlockId) -> Vec<bool> {
    let insts = &function.blocks[block].insts;
    let before = function.blocks[..block].last().and_then(|block| block.insts.last());
    let after = function.blocks.get(block + 1).and_then(|block| block.insts.first());
    let is_frozen = |inst: Option<&Inst>| inst.is_some_and(|inst| inst.frozen);
    let mut closed = vec![false; insts.len() + 1];
    let mut follows_frozen = is_frozen(before);
    for (at, inst) in insts.iter().enumerate() {
        closed[at] |= follows_frozen && inst.frozen;
        // Two raw words may be one instruction.
        closed[at] |= inst.unit() == Unit::Unknown
            && insts[..at].last().is_some_and(|last| last.unit() == Unit::Unknown);
        follows_frozen = inst.frozen;
        if let Some(clause) = clause::span(insts, at) {
            closed[at + 1..clause.end].fill(true);
        }
    }
    let jumps = insts.last().is_some_and(|inst| inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH));
    closed[insts.len()] = jumps || (follows_frozen && is_frozen(after));
    closed
}

pub fn closed_places_by_block(function: &Function) -> PerBlock<Vec<bool>> {
    function.blocks.indices().map(|block| closed_places(function, block)).collect()
}

/// Where the group that starts at `start` ends.
pub fn end(closed: &[bool], start: usize) -> usize {
    (start + 1..closed.len() - 1).find(|&at| !closed[at]).unwrap_or(closed.len() - 1)
}
