//! On gfx125x a jump drains xcnt, and newer LLVM leaves out a wait on it there (llvm-project PR 198823). Such a
//! branch does more than its route shows, and has to stay.

use index_vec::index_vec;

use crate::asm::{Function, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::pending::{PlainLoad, counters_of, in_flight_at_entries, waits_of};
use crate::isa::{Counter, Family, Flags, Unit};

/// For each block, whether later code may count on its branch for a drain: a store or an atomic that must not
/// be replayed, or code that overwrites an address early.
pub fn needed_branches(function: &Function, cfg: &Cfg) -> PerBlock<bool> {
    let target = function.target;
    if target.family != Family::Gfx125x {
        return function.per_block(false);
    }
    let (mut is_translating, mut overwrites_early) = (Vec::new(), false);
    for (block, mut in_flight) in function.blocks.iter().zip(in_flight_at_entries(function, cfg)) {
        block.insts.iter().for_each(|inst| overwrites_early |= in_flight.check_step(inst).is_some());
        let jumps = block.insts.last().is_some_and(|last| last.is(Flags::BRANCH));
        is_translating.push(jumps && in_flight.holds_any(Counter::X));
    }
    // Whether the first instruction that settles it needs the drain, or makes up for it.
    let verdict = |inst: &Inst| {
        let accesses = inst.unit() != Unit::Smem && counters_of(inst, target).any(|it| it == Counter::X);
        let needs = inst.touches_everything() || (accesses && PlainLoad::of(inst, target).is_none());
        (needs || waits_of(inst, target).contains(&(Counter::X, 0))).then_some(needs)
    };
    let verdicts: PerBlock<_> =
        function.blocks.iter().map(|block| block.insts.iter().find_map(verdict)).collect();
    let mut is_needed = index_vec![overwrites_early; verdicts.len()];
    let mut work: Vec<_> = verdicts.indices().filter(|&block| verdicts[block] == Some(true)).collect();
    while let Some(block) = work.pop() {
        for &pred in &cfg.preds[block] {
            if !std::mem::replace(&mut is_needed[pred], true) && verdicts[pred].is_none() {
                work.push(pred);
            }
        }
    }
    is_translating
        .into_iter()
        .zip(is_needed)
        .map(|(is_translating, is_needed)| is_translating && is_needed)
        .collect()
}
