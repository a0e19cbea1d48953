//! Counts what is in flight along a run, so that tests can see a wait that is missing or comes too late.

use std::ops::Range;

use super::run::Program;
use super::seed::Seed;
use super::state::State;
use crate::asm::{Function, Inst};
use crate::cfg::pending::{counters_of, waits_of};
use crate::isa::{Counter, Flags, RegSet};

const STEPS: usize = 4000;

/// Each memory instruction, barrier and message of a run, with the most that each counter holds before it.
fn backlogs(function: &Function, state: State, used: &RegSet) -> Vec<(Inst, [u8; Counter::COUNT])> {
    let path = Program::new(function).run(state, used, STEPS).path;
    let (mut counts, mut found) = ([0u8; Counter::COUNT], Vec::new());
    for inst in path.into_iter().flat_map(|block| &function.blocks[block].insts) {
        for (counter, left) in waits_of(inst, function.target) {
            counts[counter as usize] = left.min(counts[counter as usize]);
        }
        if !inst.is(Flags::PURE | Flags::BRANCH | Flags::COUNTER_WAIT | Flags::HAZARD_WAIT | Flags::HINT) {
            found.push((inst.clone(), counts));
        }
        for counter in counters_of(inst, function.target).filter(|&counter| counter != Counter::X) {
            counts[counter as usize] = counts[counter as usize].saturating_add(1);
        }
    }
    found
}

/// Where `after` has more in flight than `before`. Only a load may find more, and only on its own counter.
pub fn first_lost_wait(before: &Function, after: &Function, seeds: Range<u64>) -> Option<String> {
    let mut used: RegSet =
        before.insts().chain(after.insts()).flat_map(|it| it.reads().chain(it.writes())).collect();
    used.insert(before.target.exec());
    seeds.into_iter().find_map(|number| {
        let seed = Seed { number, junk: 0, stand_in: 0 };
        let start = || State::new(before.target, seed, &used, &before.budget.undefined_at_entry);
        let [old, new] = [before, after].map(|function| backlogs(function, start(), &used));
        // Junk in undefined registers may send the two different ways.
        let mut in_step = old.iter().zip(&new).take_while(|(old, new)| old.0.op() == new.0.op());
        in_step.find_map(|((inst, allowed), (_, counts))| {
            let is_load = inst.is(Flags::LOADS) && !inst.is(Flags::STORES | Flags::ATOMIC);
            let is_own = |counter| is_load && counters_of(inst, before.target).any(|own| own == counter);
            let counter = Counter::ALL
                .into_iter()
                .find(|&it| counts[it as usize] > allowed[it as usize] && !is_own(it))?;
            Some(format!("line {} finds more on {}", inst.origin.line, counter.name(before.target)))
        })
    })
}
