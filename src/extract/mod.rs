//! From a function to its cheapest form: terms, partners, order and registers.
//!
//! 1. The function becomes [`ir`](crate::ir), with its VGPRs split into free variables, and an e-graph.
//! 2. `select` picks a term for each value that is needed, and takes invariant work out of loops.
//! 3. `rename::rename_scalars` gives scalar values their registers.
//! 4. `schedule` orders and pairs the free variables, and `rename::assign` finds VGPRs that suit the pairs.
//! 5. `schedule` runs again with the registers fixed, and fuses what is legal.

mod induction;
mod record;
mod regroup;
mod rename;
mod reopen;
mod schedule;
mod select;
mod spelling;
mod waits;

use std::borrow::Cow;
use std::time::Instant;

use index_vec::index_vec;
use rustc_hash::FxHashSet;

pub use record::{ExactTally, Record, Trace, Unpaired};
pub use reopen::split_pairs;

use crate::asm::{self, BlockId, Counts, Inst, PerBlock};
use crate::cfg::split::{with_entry_preheader, without_empty_preheader};
use crate::cfg::{Cfg, may_touch_any_register};
use crate::cost::{CostModel, Work, has_banks};
use crate::egraph::Lifted;
use crate::hazards::{self, Spacing};
use crate::ir::{Exposure, File, Freedom, Function, Live, Ranges, Ssa, VarId, permute};
use crate::isa::{Op, RegSet, vopd};
use crate::rules::{Engine, Transform};
use rename::{Banks, Order};
use schedule::{Dag, Machine, Room};
use select::Scope;
use spelling::Note;

/// How many VGPRs of the budget scheduling leaves unused, so that tuples and parities find room. Each is
/// tried where the one before cannot be coloured.
const MARGINS: [u32; 2] = [3, 12];
/// The same where only the variables inside one block are free.
const LOCAL_MARGIN: u32 = 6;
/// How often a function is lifted again after regions were gathered.
const REGROUPINGS: usize = 8;
/// The most passes of saturation. Nearly all graphs need two or three.
const ITERATIONS: u32 = 10;

/// One way to go about a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// Replace instructions by other nodes of their classes. Otherwise only pairs take other spellings.
    pub replaces: bool,
    /// Choose registers to suit the pairs.
    pub renames: bool,
    /// How many list schedules each block gets.
    pub schedules: usize,
    /// A block whose planned pairs all came out legal is not scheduled again.
    pub trusts_plan: bool,
    /// How often the whole way is gone. New registers and a new order let selection find more.
    pub rounds: usize,
}

/// What the user has asked for.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub cost: &'a dyn CostModel,
    /// No branch splits a quad.
    pub whole_quads: bool,
    /// Solve small blocks exactly.
    pub exact: bool,
    /// Apply each rule once and keep the newest form, instead of saturating and choosing.
    pub greedy: bool,
    pub time_rules: bool,
    /// Fill in all of the [`Trace`].
    pub trace: bool,
}

pub struct Extractor<'a> {
    pub strategy: Strategy,
    pub options: Options<'a>,
    pub engine: &'a Engine,
    pub spacing: &'a Spacing,
    pub record: &'a mut Record,
}

/// A function between selection and its last schedule.
struct Draft<'c, 'm> {
    function: Function<'c>,
    /// For each block.
    machines: PerBlock<Machine<'m>>,
    notes: PerBlock<Vec<Note>>,
    /// The blocks whose order and pairs were chosen together with their registers.
    is_planned: PerBlock<bool>,
}

impl<'a> Extractor<'a> {
    /// Rewrites a function that has no hints or hazard waits. `None` if a pair could not be encoded.
    pub fn run(&mut self, input: &asm::Function) -> Option<asm::Function> {
        let mut code = with_entry_preheader(input);
        let (cfg, has_preheader) = (Cfg::new(&code), code.blocks.len() > input.blocks.len());
        for _ in 0..self.strategy.rounds {
            code = Cow::Owned(self.round(&code, &cfg)?);
        }
        let mut code = code.into_owned();
        if has_preheader && without_empty_preheader(&mut code) {
            self.record
                .trace
                .graphs
                .retain_mut(|(block, _)| block.index().checked_sub(1).map(|it| *block = it.into()).is_some());
        }
        Some(code)
    }

    fn round(&mut self, code: &asm::Function, cfg: &Cfg) -> Option<asm::Function> {
        // These describe the result, and so only the last round.
        (self.record.exact, self.record.candidates_without_free_sgpr) = Default::default();
        self.record.trace.unpaired.clear();
        let (removed, vgprs) = (self.record.trace.removed.len(), Counts::used_by(code).vgprs);
        if self.strategy.renames {
            let mut draft = self.select(code, cfg, true);
            if MARGINS.into_iter().any(|margin| self.plan(&mut draft, Freedom::Vectors, margin, vgprs)) {
                return self.fuse(draft);
            }
            let function = &mut draft.function;
            let mut no_demands = Banks::new(&function.variables);
            if rename::assign(function, None, &mut no_demands, Freedom::Vectors, u16::MAX).is_some() {
                log::info!("`{}` can be coloured only in its own order", code.name);
                function.refresh(false);
                return self.plan_locals_and_fuse(draft, vgprs);
            }
            log::info!("`{}` cannot be coloured, and is selected again in its own registers", code.name);
            self.record.trace.removed.truncate(removed);
        }
        let draft = self.select(code, cfg, false);
        if self.strategy.renames { self.plan_locals_and_fuse(draft, vgprs) } else { self.fuse(draft) }
    }

    /// For a function in its registers: each block may still rename what lives inside it.
    fn plan_locals_and_fuse(&mut self, mut draft: Draft, vgprs: u16) -> Option<asm::Function> {
        draft.function.split(Freedom::LocalVectors);
        self.plan(&mut draft, Freedom::LocalVectors, LOCAL_MARGIN, vgprs);
        self.fuse(draft)
    }

    /// Steps 1 to 3.
    fn select<'c>(&mut self, code: &asm::Function, cfg: &'c Cfg, frees_vgprs: bool) -> Draft<'c, 'a> {
        let mut code = code.clone();
        split_pairs(&mut code, |pair| !pair.frozen);
        let mut machines: PerBlock<_> = cfg.depth.iter().map(|&depth| self.machine(&code, depth)).collect();
        if self.strategy.replaces
            && machines
                .first()
                .is_some_and(|it| it.pairs && it.issue_cycles(Work::HalfRate) > it.issue_cycles(Work::Valu))
        {
            reopen::split_wide_moves(&mut code);
        }
        let mut function = Function::new(code, cfg, self.options.whole_quads);
        if frees_vgprs {
            function.split(Freedom::Vectors);
            function.sink_updates();
        }
        let mut notes = self.select_terms(&mut function, &machines, frees_vgprs);
        // Only now is it plain which products a loop needs, and how their factors step.
        if let Some(rule) = self.engine.transform(Transform::StepProducts)
            && frees_vgprs
            && self.strategy.replaces
            && induction::step_products(&mut function, &machines, rule)
        {
            // Lifting goes by which SGPRs hold masks, and the first selection has changed that.
            function.refresh(true);
            notes = self.select_terms(&mut function, &machines, frees_vgprs);
        }
        if self.strategy.renames {
            rename::rename_scalars(&mut function, self.engine, self.options.cost, Order::Open);
            function.checkpoint("renaming scalars");
        }
        if self.strategy.replaces {
            self.record.trace.removed.extend(waits::delay(
                &mut function,
                &mut notes,
                self.engine,
                self.options.cost,
            ));
        }
        for (machine, tracked) in
            machines.iter_mut().zip(hazards::tracked_at_entries(&function.code, cfg).unwrap_or_default())
        {
            machine.tracked = Some(tracked);
        }
        Draft { is_planned: index_vec![false; machines.len()], function, machines, notes }
    }

    fn select_terms(
        &mut self,
        function: &mut Function,
        machines: &PerBlock<Machine>,
        has_free_vgprs: bool,
    ) -> PerBlock<Vec<Note>> {
        let mut ranges = has_free_vgprs.then(|| Ranges::new(function, File::Vector, None));
        ranges.iter_mut().for_each(|ranges| function.coalesce(ranges));
        function.checkpoint("lifting");
        let (mut ssa, mut lifted) = self.saturate(function);
        for _ in 0..if self.strategy.replaces { REGROUPINGS } else { 0 } {
            if !regroup::regroup(function, &ssa, &lifted, self.engine) {
                break;
            }
            function.checkpoint("regrouping");
            (ssa, lifted) = self.saturate(function);
            ranges = ranges.map(|_| Ranges::new(function, File::Vector, None));
        }
        self.record.nodes_lifted += lifted.nodes_lifted as u64;
        self.record.nodes_saturated += lifted.graph.nodes().len() as u64;
        self.record.saturations.push(lifted.saturation.stop);

        let Strategy { replaces, renames, .. } = self.strategy;
        let scope = Scope { replaces, adds_registers: renames, is_greedy: self.options.greedy };
        let selection = select::select(function, &mut ssa, &lifted, machines, ranges, scope);
        self.record.trace.removed.extend(selection.removed);
        if self.options.trace {
            self.record.trace.graphs = lifted.into_blocks(&ssa);
        }
        function.checkpoint("selection");
        selection.notes
    }

    fn machine(&self, code: &asm::Function, depth: u32) -> Machine<'a> {
        Machine {
            target: code.target,
            engine: self.engine,
            model: self.options.cost,
            spacing: self.spacing,
            weight: self.options.cost.loop_weight(depth),
            pairs: code.wave_is_known && vopd::has_pairs(code.target),
            packs: Op::fma().packed().is_some_and(|op| !op.forms(code.target).is_empty()),
            bank_stall_price: if has_banks(code.target) { self.options.cost.bank_stall_price() } else { 0 },
            tracked: None,
        }
    }

    fn saturate(&mut self, function: &mut Function) -> (Ssa, Lifted) {
        let ssa = Ssa::new(function);
        log::debug!("`{}` as values:\n{}", function.code.name, function.show_values(&ssa));
        let (started, iterations) = (Instant::now(), if self.options.greedy { 1 } else { ITERATIONS });
        let lifted = Lifted::new(
            function,
            &ssa,
            self.engine,
            iterations,
            self.options.time_rules,
            &mut self.record.rules,
        );
        self.record.saturating += started.elapsed();
        (ssa, lifted)
    }

    /// Orders and pairs the blocks, hottest first, and then gives the free variables registers, if it can
    /// below `vgprs`. False if it finds none.
    fn plan(&mut self, draft: &mut Draft, freedom: Freedom, margin: u32, vgprs: u16) -> bool {
        let Draft { function, machines, notes, is_planned } = draft;
        let budget = u32::from(function.vgpr_budget());
        let (mut banks, mut live, exposure) =
            (Banks::new(&function.variables), Live::new(function), Exposure::new(function));
        let (mut orders, mut mates) =
            (index_vec![Vec::new(); notes.len()], index_vec![Vec::new(); notes.len()]);
        for block in function.cfg.hottest_first() {
            let mut room = room(function, block, &mut live);
            let held = &function.blocks[block].held_at_exit;
            let is_occupied = |var: VarId| exposure.occupies(var, live.lanes(var));
            let dag = Dag::new(&machines[block], function, block, &notes[block], |var| {
                is_occupied(var) || held.contains(&var)
            });
            let live_out = live.iter().map(|(var, _)| var).filter(|&var| is_occupied(var));
            let live_out = live_out.chain(held.iter().copied().filter(|&var| !is_occupied(var)));
            let live_vgprs = live_out.filter(|&var| function.variables.reg(var).is_vgpr()).count() as u32;
            (room.vgprs, room.is_assigned) = (budget.saturating_sub(margin), false);
            room.most_vgprs = budget.saturating_sub(if margin == MARGINS[0] { 0 } else { margin / 2 });
            room.vgprs_passing = live_vgprs.saturating_sub(dag.vgprs_live_out);
            let best = schedule::best(
                &machines[block],
                &dag,
                &room,
                &notes[block],
                self.strategy.schedules,
                Some(&mut banks),
            );
            (orders[block], mates[block]) = schedule::order_of(&dag, &best);
        }
        let Some(coloured) = rename::assign(function, Some(&orders), &mut banks, freedom, vgprs) else {
            return false;
        };
        for block in notes.indices().filter(|&block| coloured[block]) {
            function.reorder(block, &orders[block]);
            permute(&mut notes[block], &orders[block]);
            notes[block].iter_mut().zip(&mates[block]).for_each(|(note, &mated)| note.mated = mated);
        }
        *is_planned = coloured;
        rename::rename_scalars(function, self.engine, self.options.cost, Order::Final);
        function.checkpoint("assigning registers");
        true
    }

    /// Orders and pairs each block with its registers as they are.
    fn fuse(&mut self, Draft { mut function, machines, notes, is_planned }: Draft) -> Option<asm::Function> {
        let mut live = Live::new(&function);
        for (block, (machine, notes)) in machines.indices().zip(machines.iter().zip(&notes)) {
            // The solver's states do not tell what the register banks hold.
            let is_solved = self.options.exact && notes.len() <= schedule::exact::LARGEST;
            let machine = &Machine {
                bank_stall_price: if is_solved { 0 } else { machine.bank_stall_price },
                ..*machine
            };
            let room = room(&function, block, &mut live);
            let dag = Dag::new(machine, &function, block, notes, |var| {
                room.live_out.contains(function.variables.reg(var))
            });
            let insts = std::mem::take(&mut function.code.blocks[block].insts);
            let is_settled = is_planned[block] && self.strategy.trusts_plan;
            let settled = is_settled.then(|| schedule::as_planned(machine, &dag, &room, notes)).flatten();
            let mut best = settled.unwrap_or_else(|| {
                schedule::best(machine, &dag, &room, notes, self.strategy.schedules, None)
            });
            best = schedule::relieve_banks(machine, &dag, &room, notes, best);
            if self.options.exact {
                best = schedule::exact::improve(machine, &dag, &room, &insts, best, &mut self.record.exact);
            }
            self.record.literals_materialized += u64::from(best.literal_moves);
            let singles = match self.options.trace || best.lacks_sgpr {
                true => schedule::why_single(machine, &dag, &best),
                false => Vec::new(),
            };
            let mut singles: Vec<_> =
                singles.into_iter().map(|(at, why)| (insts[at as usize].origin.line, why)).collect();
            let mut emitted = schedule::emit(machine, &dag, &room, &best, insts, notes)?;
            emitted.retain(|inst| !is_idle_copy(inst));
            if !singles.is_empty() {
                // Some have found a partner in a split since.
                let alone: FxHashSet<u32> =
                    emitted.iter().filter(|inst| inst.dual.is_none()).map(|inst| inst.origin.line).collect();
                singles.retain(|(line, _)| alone.contains(line));
            }
            let starved = singles.iter().filter(|(_, why)| *why == Unpaired::NoFreeSgpr).count();
            self.record.candidates_without_free_sgpr += starved.div_ceil(2) as u64;
            self.record.trace.unpaired.extend(singles);
            function.code.blocks[block].insts = emitted;
        }
        log::debug!("`{}` after pairing:\n{}", function.code.name, function.show_code());
        Some(function.code)
    }
}

/// The room of a block whose registers are fixed. Leaves `live` at the block's end.
fn room(function: &Function, block: BlockId, live: &mut Live) -> Room {
    live.go_to_exit(function, block);
    let active = live.iter().filter(|(_, lanes)| lanes.has_active()).map(|(var, _)| var);
    let needed = active.chain(function.blocks[block].held_at_exit.iter().copied());
    let live_out = needed.map(|var| function.variables.reg(var)).collect();
    let is_open = function.code.blocks[block].insts.iter().any(may_touch_any_register);
    let spare = if is_open { RegSet::default() } else { function.code.budget.writable };
    Room { vgprs: u32::MAX, most_vgprs: u32::MAX, vgprs_passing: 0, live_out, spare, is_assigned: true }
}

/// Colouring may give a copy the register of its source.
fn is_idle_copy(inst: &Inst) -> bool {
    let is_plain = inst.op().is_vector_move() && inst.is_bare() && inst.dual.is_none() && !inst.frozen;
    is_plain && matches!(&inst.operands[..], [to, from] if to.value == from.value && !from.neg && !from.abs)
}
