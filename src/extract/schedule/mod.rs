//! Orders a block's instructions and pairs them.

mod dag;
mod emit;
pub mod exact;
mod list;
mod packing;
mod pairing;
mod split;
mod timeline;

pub use dag::Dag;
pub use emit::{emit, order_of, why_single};
pub use timeline::Schedule;

use super::rename::Banks;
use super::spelling::Note;
use crate::asm::Inst;
use crate::cost::{CostModel, Work};
use crate::hazards::{Sgprs, Spacing};
use crate::isa::{Family, RegSet, Target};
use crate::rules::Engine;
use list::Policy;
use pairing::{Content, Matcher, Standin};
use timeline::Step;

/// The chip and the cost model, as they bear on one block.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub target: Target,
    pub engine: &'a Engine,
    pub model: &'a dyn CostModel,
    pub spacing: &'a Spacing,
    /// The block's loop weight.
    pub weight: u64,
    /// Whether pairs may form.
    pub pairs: bool,
    /// Whether packed 32-bit instructions may.
    pub packs: bool,
    /// The price of a cycle that is lost to register banks; 0 where they do not count.
    pub bank_stall_price: u32,
    /// The SGPRs that gfx120x tracks when the block starts; `None` on other targets.
    pub tracked: Option<Sgprs>,
}

impl Machine<'_> {
    pub fn price(&self, work: Work, bytes: u32) -> u64 {
        self.weight * u64::from(self.model.price(work, self.target))
            + u64::from(self.model.byte_price() * bytes)
    }

    pub fn cycles(&self, cycles: u32) -> u64 {
        self.weight * u64::from(self.model.cycle_price()) * u64::from(cycles)
    }

    pub fn issue_cycles(&self, work: Work) -> u32 {
        self.model.issue_cycles(work, self.target)
    }

    fn latency(&self, work: Work) -> u32 {
        self.model.latency(work, self.target)
    }

    pub fn work(&self, inst: &Inst) -> Work {
        Work::of(inst, self.target)
    }

    fn bank_stalls(&self, cycles: u32) -> u64 {
        self.weight * u64::from(self.bank_stall_price) * u64::from(cycles)
    }

    /// The price of the move that fills a stand-in. On gfx120x a wait must follow it.
    fn standin_price(&self, standin: Standin) -> u64 {
        let bytes = if matches!(standin.content, Content::Literal(_)) { 8 } else { 4 };
        self.price(Work::Salu, bytes) + self.tracked.map_or(0, |_| self.price(Work::Wait, 4) + self.cycles(1))
    }

    fn has_vopd3(&self) -> bool {
        self.pairs && self.target.family == Family::Gfx125x
    }

    /// Whether the hazard wait of this chip lets every VALU result arrive first.
    fn cure_drains(&self) -> bool {
        self.target.family == Family::Gfx110x
    }
}

/// The registers that a block's schedule may use.
#[derive(Clone)]
pub struct Room {
    /// Past this many live VGPRs, instructions keep their order.
    pub vgprs: u32,
    /// A schedule that needs more than this is of no use.
    pub most_vgprs: u32,
    /// How many VGPRs are live across the block without being touched.
    pub vgprs_passing: u32,
    pub live_out: RegSet,
    /// The registers that may hold a copy where they are dead, or stand idle in a packed operand.
    pub spare: RegSet,
    /// Whether every variable has its register.
    pub is_assigned: bool,
}

const BALANCED: Policy = Policy {
    patience: 80,
    urgency: 2,
    horizon: 16,
    longest_wait: 64,
    pair_bias: 4,
    critical: 0,
    moves: true,
    minds_banks: false,
    jitter: 0,
};

/// For a block that loses at least one cycle in this many steps to register banks.
const STEPS_PER_BANK_STALL: usize = 50;
const FOR_BANKS: [Policy; 2] = [
    Policy { minds_banks: true, ..BALANCED },
    Policy { minds_banks: true, patience: 160, urgency: 0, longest_wait: 0, pair_bias: 0, ..BALANCED },
];

/// The policies to try, best first. Past the fixed ones they are drawn at random, from fixed seeds.
fn policy(index: usize) -> Policy {
    let mut random = fastrand::Rng::with_seed(index as u64);
    match index {
        0 => BALANCED,
        1 => Policy { patience: 120, critical: 2, longest_wait: 2, pair_bias: 40, moves: false, ..BALANCED },
        2 => Policy { patience: 120, urgency: 7, longest_wait: 8, pair_bias: 0, ..BALANCED },
        _ => Policy {
            patience: random.u32(90..260),
            urgency: random.u32(2..12),
            horizon: 4 << random.u32(0..5),
            longest_wait: 1 << random.u32(0..7),
            pair_bias: random.u32(0..40),
            critical: random.u32(0..3),
            moves: random.u32(0..4) > 0,
            minds_banks: false,
            jitter: index as u64,
        },
    }
}

/// The block in the order that an earlier schedule gave it, if all the pairs meant then are legal.
pub fn as_planned(machine: &Machine, dag: &Dag, room: &Room, notes: &[Note]) -> Option<Schedule> {
    let schedule = list::in_source_order(&mut Matcher { machine, dag, banks: None }, room, notes, false);
    (schedule.pairs as usize >= notes.iter().filter(|note| note.mated).count()).then_some(schedule)
}

/// `schedule`, or one that stalls less for the banks of the registers as they are.
pub fn relieve_banks(
    machine: &Machine,
    dag: &Dag,
    room: &Room,
    notes: &[Note],
    schedule: Schedule,
) -> Schedule {
    let is_fine = |schedule: &Schedule| {
        schedule.bank_stalls as usize * STEPS_PER_BANK_STALL < schedule.steps.len().max(1)
    };
    let (mut matcher, mut best) = (Matcher { machine, dag, banks: None }, schedule);
    for policy in std::iter::once(None).chain(FOR_BANKS.map(Some)) {
        if is_fine(&best) {
            break;
        }
        let other = match policy {
            None => list::in_source_order(&mut matcher, room, notes, true),
            Some(policy) => list::by_policy(&mut matcher, room, policy),
        };
        if other.rank(machine) < best.rank(machine) {
            best = other;
        }
    }
    best
}

/// A block gets up to this many tries in any case, while some of its singles could still pair.
const TRIES_WHILE_CHANCES: usize = 6;
/// Larger blocks get no such tries: they always leave some chance, and cost the most.
const LARGEST_RETRIED: usize = 400;
/// How often a schedule that needs too many VGPRs is tried again with fewer to spare.
const TIGHTENINGS: usize = 2;
/// Among how many of the next singles a partner is looked for.
const NEIGHBOURS: usize = 6;

/// Whether two singles are left that do not depend on each other, and whose operations could pair.
fn leaves_chances(dag: &Dag, schedule: &Schedule) -> bool {
    let singles = schedule.pairable_singles(dag);
    singles.iter().enumerate().any(|(at, &first)| {
        let suits =
            |&second: &_| dag.node(first).may_join(dag.node(second)) && !dag.may_depend(first, second);
        singles[at + 1..].iter().take(NEIGHBOURS).any(suits)
    })
}

/// The best of the source order and at least `tries` list schedules. With `banks`, registers are still to be
/// chosen, and the schedule's demands are left there.
pub fn best(
    machine: &Machine,
    dag: &Dag,
    room: &Room,
    notes: &[Note],
    tries: usize,
    banks: Option<&mut Banks>,
) -> Schedule {
    let mark = banks.as_ref().map(|banks| banks.mark());
    let mut matcher = Matcher { machine, dag, banks };
    let undo = |matcher: &mut Matcher| matcher.banks.as_mut().zip(mark).map(|(banks, mark)| banks.undo(mark));
    let mut best = list::in_source_order(&mut matcher, room, notes, false);
    undo(&mut matcher);
    // Cycles past those of the source order count twice, so that pairs seldom make a block slower.
    // Each pair has paid for its move already, so here a move counts half, and most pairs win.
    let source_cycles = best.cycles;
    let rank = |schedule: &Schedule| {
        let (cost, pairs, moves) = schedule.rank(machine);
        let delay = machine.cycles(schedule.cycles.saturating_sub(source_cycles));
        let rebate = u64::from(moves) * machine.price(Work::Salu, 0) / 2;
        (cost + delay as i64 - rebate as i64, pairs, moves)
    };

    let (most_vgprs, mut room) = (room.most_vgprs.max(best.vgprs), room.clone());
    let has_choice = dag.nodes.iter().zip(1..).any(|(node, next)| {
        next < dag.nodes.len() as u32
            && node.succs.first().is_none_or(|edge| edge.to.raw() != next || edge.overwrites)
    });
    // The policies differ mostly in how they look for partners.
    let candidates = dag.nodes.iter().filter(|node| node.is_half()).count();
    let tries = if candidates < 2 { tries.div_ceil(3) } else { tries };
    for index in (0..tries.max(TRIES_WHILE_CHANCES)).take_while(|_| has_choice) {
        if index >= tries && (dag.nodes.len() > LARGEST_RETRIED || !leaves_chances(dag, &best)) {
            break;
        }
        let mut schedule = list::by_policy(&mut matcher, &room, policy(index));
        undo(&mut matcher);
        // What was started early stays live while the source order goes on to take its own registers.
        for _ in 0..TIGHTENINGS {
            if schedule.vgprs > most_vgprs {
                room.vgprs = room.vgprs.saturating_sub(2 * (schedule.vgprs - most_vgprs));
                schedule = list::by_policy(&mut matcher, &room, policy(index));
                undo(&mut matcher);
            }
        }
        if schedule.vgprs <= most_vgprs && rank(&schedule) < rank(&best) {
            best = schedule;
        }
    }
    for step in &best.steps {
        if let Step::Pair(pair) = step {
            matcher.commit(pair);
        }
        if machine.bank_stall_price > 0 {
            matcher.wish_full_rate(step);
        }
    }
    best
}
