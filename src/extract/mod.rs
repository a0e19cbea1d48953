//! From saturated e-graphs to instructions: forms, partners, order and registers.
//!
//! 1. `rename::spread` lets values stay in their registers for longer.
//! 2. `select` picks a node for each class that is needed, and `sweep` removes what that left dead.
//! 3. `rename::rename_scalars` gives scalar values their registers.
//! 4. `schedule` orders and pairs as if VGPRs were free, and `rename::assign` then finds those
//!    that suit the pairs.
//! 5. `schedule` runs again with the registers fixed, and fuses what is legal.

mod draft;
mod footprint;
mod regroup;
mod rename;
mod reopen;
mod schedule;
mod select;
mod sweep;

use std::time::Instant;

use rustc_hash::FxHashSet;

pub use reopen::split_pairs;

use crate::asm::{BlockId, Counts, Function, Inst};
use crate::cfg::{Cfg, Needs, may_touch_any_register};
use crate::egraph::{Budget, Lifted, Lifter};
use crate::hazards::{self, Spacing};
use crate::isa::{Reg, RegSet, vopd};
use crate::optimize::{Record, Settings, Unpaired};
use crate::rules::{Engine, StopReason};
use draft::{Flow, Note, permute};
use footprint::{Cell, Footprints};
use rename::{Banks, Freedom, Order, Webs};
use schedule::{Dag, Machine, Room};
use select::Moves;

/// What to rename, and how many VGPRs of the budget scheduling leaves unused so that tuples and parities
/// find room. Each is tried where the one before cannot be coloured.
const RENAMINGS: [(Freedom, u32); 3] =
    [(Freedom::Everything, 3), (Freedom::Everything, 12), (Freedom::Locals, 6)];

/// How often a block is lifted again after its regions were gathered.
const REGROUPINGS: usize = 8;

/// One way to go about a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// Replace instructions by other nodes of their classes. Otherwise only pairs take other spellings.
    pub replaces: bool,
    /// Spread live ranges before selecting.
    pub spreads: bool,
    /// Choose registers to suit the pairs.
    pub renames: bool,
    /// How many list schedules each block gets.
    pub schedules: usize,
    /// A block whose planned pairs all came out legal is not scheduled again.
    pub trusts_plan: bool,
    /// How often the whole way is gone. New registers and a new order let selection find more.
    pub rounds: usize,
}

pub struct Extractor<'a> {
    pub strategy: Strategy,
    pub settings: &'a Settings,
    pub engine: &'a Engine,
    pub spacing: &'a Spacing,
    pub cfg: &'a Cfg,
    pub record: &'a mut Record,
}

impl<'a> Extractor<'a> {
    /// Rewrites a function that has no hints or hazard waits. `None` if a pair could not be encoded.
    pub fn run(&mut self, function: Function) -> Option<Function> {
        (0..self.strategy.rounds).try_fold(function, |function, _| self.round(function))
    }

    fn round(&mut self, mut function: Function) -> Option<Function> {
        // These describe the result, and so only the last round.
        let Record { counters, trace, .. } = &mut *self.record;
        (counters.exact, counters.candidates_without_free_sgpr) = Default::default();
        (trace.unpaired, trace.graphs) = Default::default();

        let (cfg, whole_quads) = (self.cfg, self.settings.whole_quads);
        let vgprs = Counts::used_by(&function).vgprs;
        split_pairs(&mut function, |pair| !pair.frozen);
        let mut flow = Flow::new(&function, cfg, whole_quads);
        if self.strategy.spreads && rename::spread(&mut function, &flow) {
            flow = flow.refreshed(&function);
        }
        let graphs = self.saturate(&mut function, &flow);
        let mut notes = self.select(&mut function, flow, graphs);
        let mut flow = Flow::new(&function, cfg, whole_quads);
        let swept = sweep::sweep(&mut function, &mut flow, &mut notes);
        if !swept.is_empty() {
            flow = Flow::new(&function, cfg, whole_quads);
            self.record.trace.removed.extend(swept.into_iter().map(|line| (line, Vec::new())));
        }
        for (block, notes) in function.blocks.iter().zip(&mut notes) {
            for (note, pair) in notes.iter_mut().zip(block.insts.windows(2)) {
                note.mated = pair[0].origin.line == pair[1].origin.line;
            }
        }
        let (renames, engine, model) = (self.strategy.renames, self.engine, &*self.settings.cost);
        if renames {
            rename::rename_scalars(&mut function, &mut flow, engine, model, Order::Open);
        }
        flow.tracked = hazards::tracked_at_entries(&function, cfg);
        let mut planned = vec![false; notes.len()];
        if renames {
            planned = self.pair_and_rename(&mut function, &flow, &mut notes, vgprs);
            flow.follow_renaming(&function);
            rename::rename_scalars(&mut function, &mut flow, engine, model, Order::Final);
        }
        self.fuse(function, &flow, &notes, &planned)
    }

    fn machine(&self, function: &Function, flow: &Flow, block: BlockId) -> Machine<'a> {
        let model = &*self.settings.cost;
        let pairs = function.wave_is_known && vopd::has_pairs(function.target);
        let weight = model.loop_weight(self.cfg.depth[block]);
        Machine {
            target: function.target,
            engine: self.engine,
            model,
            spacing: self.spacing,
            weight,
            pairs,
            tracked: flow.tracked.as_ref().map(|tracked| tracked[block]),
        }
    }

    fn saturate(&mut self, function: &mut Function, flow: &Flow) -> Vec<Lifted> {
        let started = Instant::now();
        let iterations = if self.settings.greedy { 1 } else { 10 };
        let budget = Budget { iterations, growth: 8, timed: self.settings.time_rules };
        let mut lifter = Lifter::new(function, self.cfg, &flow.masks, &flow.liveness, self.engine, budget);
        let mut graphs = Vec::with_capacity(function.blocks.len());
        for &block in &self.cfg.order {
            let insts = &mut function.blocks[block].insts;
            let mut lifted = lifter.lift(block, insts, &mut self.record.rules);
            for _ in
                0..if self.strategy.replaces && regroup::has_transitions(insts) { REGROUPINGS } else { 0 }
            {
                let prints = Footprints::new(insts, &flow.in_flight[block]);
                let Some(regrouped) = regroup::regroup(function.target, &lifted, insts, &prints) else {
                    break;
                };
                *insts = regrouped;
                lifted = lifter.lift(block, insts, &mut self.record.rules);
            }
            let counters = &mut self.record.counters;
            counters.nodes_lifted += lifted.nodes_lifted as u64;
            counters.nodes_saturated += lifted.graph.nodes().len() as u64;
            *match lifted.saturation.stop {
                StopReason::Saturated => &mut counters.saturated,
                StopReason::IterationLimit => &mut counters.hit_iteration_limit,
                StopReason::NodeLimit => &mut counters.hit_node_limit,
            } += 1;
            graphs.push(lifted);
        }
        self.record.saturating += started.elapsed();
        graphs
    }

    /// Selects the blocks last to first, so that each knows what its successors have come to need.
    fn select(&mut self, function: &mut Function, mut flow: Flow, graphs: Vec<Lifted>) -> Vec<Vec<Note>> {
        let moves = Moves::new();
        let mut notes = vec![Vec::new(); function.blocks.len()];
        for (&block, lifted) in self.cfg.order.iter().zip(graphs).rev() {
            let (machine, mut needs) =
                (self.machine(function, &flow, block), flow.needs_at_exit(function, block));
            let insts = &mut function.blocks[block].insts;
            let selection =
                select::select(&machine, &flow.masks, &moves, &lifted, insts, &needs, self.strategy.replaces);
            for (chosen, slot) in selection.insts.iter().zip(&lifted.slots).rev() {
                match chosen {
                    Some((inst, _)) => needs.step_back(&flow.masks, inst, slot.exec),
                    None => needs.change_exec(&flow.masks, slot.exec),
                }
            }
            flow.liveness.set_entry(block, needs);
            (*insts, notes[block]) = selection.insts.into_iter().flatten().unzip();
            if self.settings.greedy {
                insts
                    .iter_mut()
                    .zip(&mut notes[block])
                    .for_each(|(inst, note)| note.commit(function.target, inst));
            }

            self.record.trace.removed.extend(selection.removed);
            if self.settings.trace {
                self.record.trace.graphs.push((block, lifted.graph));
            }
        }
        notes
    }

    /// Orders and pairs the blocks, hottest first, on live ranges, and then gives those registers.
    /// Returns the blocks for which that worked.
    fn pair_and_rename(
        &mut self,
        function: &mut Function,
        flow: &Flow,
        notes: &mut [Vec<Note>],
        vgprs: u16,
    ) -> Vec<bool> {
        let budget = function.budget.writable.iter().filter(|reg| reg.is_vgpr()).count() as u32;
        for (freedom, margin) in RENAMINGS {
            let webs = Webs::new(function, flow, freedom);
            let mut banks = Banks::new(&webs);
            let (mut orders, mut mates) = (vec![Vec::new(); notes.len()], vec![Vec::new(); notes.len()]);
            for block in self.cfg.hottest_first() {
                let (machine, needs) =
                    (self.machine(function, flow, block), flow.needs_at_exit(function, block));
                let (insts, prints, live) =
                    (&function.blocks[block].insts, &webs.prints[block], &webs.live_out[block]);
                let mut room = room(function, insts, prints, &needs);
                let is_live_out = |cell: Cell| match webs.reg_of(cell) {
                    reg if reg.is_vector() => live.binary_search(&cell).is_ok(),
                    reg => room.live_out.contains(reg),
                };
                let dag = Dag::new(&machine, insts, &notes[block], prints, Some(&webs), is_live_out);
                room.vgprs = budget.saturating_sub(margin);
                room.vgprs_passing = (live.len() as u32).saturating_sub(dag.vgprs_live_out);
                let best = schedule::best(
                    &machine,
                    &dag,
                    &room,
                    &notes[block],
                    self.strategy.schedules,
                    Some(&mut banks),
                );
                (orders[block], mates[block]) = schedule::order_of(&dag, &best);
            }
            let renamed = rename::assign(function, &webs, &orders, &mut banks, freedom, vgprs);
            for block in (0..notes.len()).filter(|&block| renamed[block]) {
                permute(&mut function.blocks[block].insts, &orders[block]);
                permute(&mut notes[block], &orders[block]);
                notes[block].iter_mut().zip(&mates[block]).for_each(|(note, &mated)| note.mated = mated);
            }
            if renamed.contains(&true) {
                return renamed;
            }
        }
        vec![false; notes.len()]
    }

    /// Orders and pairs each block with its registers as they are.
    fn fuse(
        &mut self,
        mut function: Function,
        flow: &Flow,
        notes: &[Vec<Note>],
        planned: &[bool],
    ) -> Option<Function> {
        for (block, notes) in notes.iter().enumerate() {
            let (machine, needs) =
                (self.machine(&function, flow, block), flow.needs_at_exit(&function, block));
            let (prints, insts) =
                (flow.footprints(&function, block), std::mem::take(&mut function.blocks[block].insts));
            let room = room(&function, &insts, &prints, &needs);
            let is_live_out = |cell: Cell| room.live_out.contains(Reg::from_index(cell as usize));
            let dag = Dag::new(&machine, &insts, notes, &prints, None, is_live_out);
            let is_settled = planned[block] && self.strategy.trusts_plan;
            let settled = is_settled.then(|| schedule::as_planned(&machine, &dag, &room, notes)).flatten();
            let best = settled.unwrap_or_else(|| {
                schedule::best(&machine, &dag, &room, notes, self.strategy.schedules, None)
            });
            let tally = &mut self.record.counters.exact;
            let best = match self.settings.exact {
                true => schedule::exact::improve(&machine, &dag, &room, &insts, best, tally),
                false => best,
            };
            self.record.counters.literals_materialized += u64::from(best.moves);
            let singles = match self.settings.trace || best.lacks_sgpr {
                true => schedule::why_single(&machine, &dag, &best),
                false => Vec::new(),
            };
            let mut singles: Vec<_> =
                singles.into_iter().map(|(at, why)| (insts[at as usize].origin.line, why)).collect();
            let emitted = schedule::emit(&machine, &dag, &room, &best, insts, notes)?;
            if !singles.is_empty() {
                // Some have found a partner in a split since.
                let alone: FxHashSet<u32> =
                    emitted.iter().filter(|inst| inst.dual.is_none()).map(|inst| inst.origin.line).collect();
                singles.retain(|(line, _)| alone.contains(line));
            }
            let starved = singles.iter().filter(|(_, why)| *why == Unpaired::NoFreeSgpr).count();
            self.record.counters.candidates_without_free_sgpr += starved.div_ceil(2) as u64;
            self.record.trace.unpaired.extend(singles);
            function.blocks[block].insts = emitted;
        }
        Some(function)
    }
}

/// The room of a block whose registers are fixed.
fn room(function: &Function, insts: &[Inst], prints: &Footprints, needs: &Needs) -> Room {
    let mut live_out = *needs.active();
    live_out |= &prints.held_at_exit;
    let spare_sgprs =
        if insts.iter().any(may_touch_any_register) { RegSet::default() } else { function.budget.writable };
    Room { vgprs: u32::MAX, vgprs_passing: 0, live_out, spare_sgprs }
}
