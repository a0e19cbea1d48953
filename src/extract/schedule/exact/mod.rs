//! The cheapest order and pairing of a small block whose registers are fixed.
//!
//! The block is stated as a dynamic program ([`model`], [`bounds`]) for the A* solver of the `rpid` crate.
//! Every step is priced by [`Timeline`](super::timeline::Timeline) itself, so no term of its cost is left
//! out: hazard waits and shared literal moves count too. What stays as given: the instructions, their
//! registers, the form in which `Matcher::find` joins two of them, and the SGPR that a literal gets.

mod bounds;
mod model;
#[cfg(test)]
mod tests;

use rpid::solvers::{Search, SearchParameters, create_astar};

use super::{Dag, Machine, Room, Schedule};
use crate::asm::Inst;

use crate::extract::ExactTally;
use model::Model;

/// A set of nodes, one bit each.
type Nodes = u16;

/// The most instructions that a block may have.
pub const LARGEST: usize = Nodes::BITS as usize;

/// How many partial schedules the solver may extend in one block.
const BUDGET: usize = 20_000;

pub struct Solved {
    /// Never dearer than the one that the search started from.
    pub schedule: Schedule,
    /// No schedule is cheaper. If not, the budget ran out.
    pub is_proved: bool,
}

/// `None` for a block that is empty or too large. `start` stays unless another schedule is cheaper.
pub fn solve(machine: &Machine, dag: &Dag, room: &Room, start: &Schedule) -> Option<Solved> {
    (dag.nodes.last()?.insts.end as usize <= LARGEST).then(|| search(machine, dag, room, start, BUDGET))
}

/// The solver's schedule in place of `default` if the block is small, with both entered in `tally`.
pub fn improve(
    machine: &Machine,
    dag: &Dag,
    room: &Room,
    insts: &[Inst],
    default: Schedule,
    tally: &mut ExactTally,
) -> Schedule {
    let Some(Solved { schedule, is_proved }) = solve(machine, dag, room, &default) else { return default };
    let alone: u64 =
        insts.iter().map(|inst| machine.price(machine.work(inst), inst.bytes(machine.target))).sum();
    let [default_cost, exact_cost] =
        [&default, &schedule].map(|schedule| alone.saturating_add_signed(cost(machine, schedule)));
    let (improved, not_proved) = (u64::from(exact_cost < default_cost), u64::from(!is_proved));
    *tally += ExactTally { blocks: 1, improved, not_proved, default_cost, exact_cost };
    schedule
}

fn search(machine: &Machine, dag: &Dag, room: &Room, start: &Schedule, budget: usize) -> Solved {
    // The solver stops before its first step if the lower bound already meets `start`.
    let parameters = SearchParameters {
        primal_bound: Some(cost(machine, start)),
        expansion_limit: Some(budget),
        quiet: true,
        ..SearchParameters::default()
    };
    let found = create_astar(Model::new(machine, dag, room), parameters).search();
    let schedule = match found.cost {
        Some(_) => model::replay(machine, dag, room, found.transitions.iter().flatten()).finish(),
        None => start.clone(),
    };
    Solved { schedule, is_proved: found.is_optimal || found.is_infeasible }
}

/// The part of a block's cost that its schedule decides.
fn cost(machine: &Machine, schedule: &Schedule) -> i64 {
    schedule.rank(machine).0
}

/// The nodes of a set, in source order.
fn members(mut nodes: Nodes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (nodes != 0).then_some(nodes.trailing_zeros() as usize)?;
        nodes &= nodes - 1;
        Some(lowest)
    })
}

fn has(nodes: Nodes, id: usize) -> bool {
    nodes >> id & 1 == 1
}
