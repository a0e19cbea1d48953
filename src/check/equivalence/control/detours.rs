//! Proves that a graph with some other routes does what the graph did.
//!
//! The invariant is that where both start a block, the registers that are live there in the old graph are
//! equal. Bodies are the same, so only a changed route can break it. For each case of EXEC and of the tested
//! register, the old and the new route are followed until they meet. On the way each may run only *idle* code,
//! and the scalars that either wrote must be dead at the meeting place. Both ways are finite, so neither
//! graph can run for ever where the other ends.
//!
//! What decides the branches on the way is known of the new graph. The old one reads only live registers, and
//! so finds the same.

use index_vec::index_vec;

use super::Graph;
use super::flags::State;
use crate::asm::{BlockId, FunctionKind, Inst, PerBlock, Stage};
use crate::cfg::Exit;
use crate::cfg::flow::{Detour, Route};
use crate::check::equivalence::alu::is_lanewise;
use crate::check::equivalence::effects::{Reach, Treatment, hidden_reads, treatment};
use crate::isa::{BranchTest, Flags, Reg, Regs, Target, Unit};

/// A way is followed for at most this many blocks and instructions.
const MOST_STEPS: usize = 1024;

/// A bit for each scalar register below SCC, and one for SCC under the unused number of `null`.
type Scalars = u128;

fn scalars(all: impl Iterator<Item = Regs>) -> Scalars {
    let bit = |reg: Reg| if reg == Reg::SCC { 1 << 125 } else { 1 << reg.index() };
    all.filter(|regs| regs.first <= Reg::SCC).flat_map(Regs::iter).fold(0, |bits, reg| bits | bit(reg))
}

/// The graph with the detours taken. The error is the line of a branch whose detour is not shown right.
pub fn take<'a>(old: Graph<'a>, detours: &[Detour]) -> Result<Graph<'a>, u32> {
    if detours.is_empty() {
        return Ok(old);
    }
    let mut new = old.clone();
    for &(block, route) in detours {
        let is_block = |block: BlockId| block < old.routes.len();
        let is_well_formed = match (old.routes.get(block), route) {
            (Some(Route::To(_) | Route::Fork { .. }), Route::To(next)) => is_block(next),
            (Some(&Route::Fork { test: own, .. }), Route::Fork { test, zero, nonzero }) => {
                own == test && is_block(zero) && is_block(nonzero)
            }
            _ => false,
        };
        *new.routes.get_mut(block).filter(|_| is_well_formed).ok_or_else(|| old.line(block))? = route;
    }
    let (states, live) = (states_at_exits(&new), live_at_entries(&old));
    for &(block, _) in detours {
        if states[block].as_ref().is_some_and(|state| !always_meet([&old, &new], block, state, &live)) {
            return Err(old.line(block));
        }
    }
    Ok(new)
}

fn always_meet(graphs: [&Graph; 2], block: BlockId, state: &State, live: &PerBlock<Scalars>) -> bool {
    let target = graphs[0].function.target;
    let cases =
        [true, false].into_iter().filter_map(|is_zero| state.assuming(BranchTest::Exec, is_zero, target));
    cases.flat_map(|state| [(state.clone(), true), (state, false)]).all(|(state, is_zero)| {
        if let Route::Fork { test, .. } = graphs[0].routes[block]
            && state.assuming(test, is_zero, target).is_none()
        {
            return true;
        }
        let starts = graphs.map(|graph| match graph.routes[block] {
            Route::Fork { zero, .. } if is_zero => zero,
            Route::Fork { nonzero: next, .. } | Route::To(next) => next,
            Route::Fixed => block,
        });
        if starts[0] == starts[1] {
            return true;
        }
        let [old, new] = [0, 1].map(|side| idle_way(graphs[side], starts[side], state.clone()));
        let is_met = |&(place, written): &(BlockId, Scalars)| {
            old.iter().any(|&(other, more)| other == place && (written | more) & live[place] == 0)
        };
        new.iter().any(is_met)
    })
}

/// Each block that control comes to from `block` on through idle code, with the scalars written before it.
fn idle_way(graph: &Graph, mut block: BlockId, mut state: State) -> Vec<(BlockId, Scalars)> {
    let target = graph.function.target;
    let (mut way, mut written, mut steps) = (Vec::new(), 0, 0);
    loop {
        way.push((block, written));
        steps += graph.bodies[block].len() + 1;
        let mut body = graph.bodies[block].iter();
        if steps > MOST_STEPS || !body.all(|inst| run_idle(inst, &mut state, &mut written, target)) {
            return way;
        }
        block = match graph.routes[block] {
            Route::To(next) => next,
            Route::Fork { test, zero, nonzero } => match state.is_zero(test, target) {
                Some(true) => zero,
                Some(false) => nonzero,
                None => return way,
            },
            Route::Fixed => return way,
        };
    }
}

/// False unless all that `inst` changes is scalars other than EXEC, which it adds to `written`.
fn run_idle(inst: &Inst, state: &mut State, written: &mut Scalars, target: Target) -> bool {
    if inst.is(Flags::HINT | Flags::HAZARD_WAIT) {
        return true;
    }
    let had_no_lanes = state.is_exec_zero();
    let writes_no_lane = match inst.unit() {
        Unit::Salu => true,
        Unit::Valu => had_no_lanes && is_lanewise(inst) && !inst.is(Flags::MATRIX | Flags::INTERP),
        _ => false,
    };
    let is_tracked = |regs: Regs| regs.first.is_vector() || regs.first <= Reg::SCC;
    state.step(inst, target);
    *written |= scalars(inst.writes().filter(|regs| !regs.first.is_exec()));
    matches!(treatment(inst, &mut false), Treatment::Pure)
        && writes_no_lane
        && inst.writes().all(is_tracked)
        && (!inst.writes_exec() || (had_no_lanes && state.is_exec_zero()))
}

/// `None` for a block that is never reached.
fn states_at_exits(graph: &Graph) -> PerBlock<Option<State>> {
    let (function, target) = (graph.function, graph.function.target);
    let mut entries: PerBlock<Option<State>> = index_vec![None; graph.routes.len()];
    let (mut exits, mut is_stale) = (entries.clone(), index_vec![false; entries.len()]);
    for entry in graph.entries() {
        (entries[entry], is_stale[entry]) = (Some(State::default()), true);
    }
    if function.kind == FunctionKind::Entry && function.stage == Some(Stage::Compute) {
        // A wave of a kernel starts with at least one work-item.
        entries[0] = State::default().assuming(BranchTest::Exec, false, target);
    }
    while is_stale.contains(&true) {
        for block in graph.cfg.order.iter().copied().chain([function.blocks.next_idx()]) {
            let is_due = std::mem::take(&mut is_stale[block]);
            let Some(mut state) = entries[block].clone().filter(|_| is_due) else { continue };
            graph.bodies[block].iter().for_each(|inst| state.step(inst, target));
            for (edge, next) in graph.successors(block).into_iter().enumerate() {
                let arriving = match graph.routes[block] {
                    Route::Fork { test, .. } => state.assuming(test, edge == 0, target),
                    _ => Some(state.clone()),
                };
                let Some(arriving) = arriving else { continue };
                is_stale[next] |= match &mut entries[next] {
                    Some(entry) => entry.meet(&arriving),
                    unreached => unreached.replace(arriving).is_none(),
                };
            }
            exits[block] = Some(state);
        }
    }
    exits
}

fn live_at_entries(graph: &Graph) -> PerBlock<Scalars> {
    let (function, count) = (graph.function, graph.routes.len());
    let (mut live, mut written) = (index_vec![0; count], index_vec![0; count]);
    for (id, block) in function.blocks.iter_enumerated() {
        for inst in &block.insts {
            let read = match treatment(inst, &mut false) {
                Treatment::Observed(reach) if reach != Reach::Named => Scalars::MAX,
                _ => scalars(inst.reads().chain(hidden_reads(inst, function.target))),
            };
            live[id] |= read & !written[id];
            written[id] |= scalars(inst.writes());
        }
    }
    let order = || [graph.routes.last_idx()].into_iter().chain(graph.cfg.order.iter().rev().copied());
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for block in order() {
            let leaving = match graph.exit(block) {
                Some(Exit::Return) => Scalars::MAX,
                Some(Exit::FallOff) => scalars(function.live_out.iter().map(Regs::from)),
                Some(Exit::End) | None => 0,
            };
            let after = graph.successors(block).iter().fold(leaving, |all, &next| all | live[next]);
            has_grown |= after & !written[block] & !live[block] != 0;
            live[block] |= after & !written[block];
        }
    }
    live
}
