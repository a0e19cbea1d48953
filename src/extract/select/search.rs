//! The changes that selection tries: another plan for one instruction, one instruction for two halves, and
//! other plans for all the readers of one.

use smallvec::SmallVec;

use super::Selector;
use super::ledger::Plan;
use super::plans::{Basis, Goal, NODES, Planner};
use super::pressure::Pressure;
use super::sources::Reader;
use crate::egraph::{halves, wholes};
use crate::ir::{InstId, Origin, Read, ValueId, VarId};
use crate::isa::{RegSet, Regs};
use crate::rules::{Head, Node};

/// How far apart two halves may stand that become one instruction.
const REACH: usize = 40;
/// The most readers that are moved off a copy to be rid of it, and the most that take in an operation.
const READERS_OF_COPY: u32 = 32;
const READERS_OF_TERM: u32 = 3;
/// How many VGPRs selection leaves free, so that tuples and parities find room.
const SPARE_VGPRS: u16 = 2;
/// Over this many points a range may grow to the pressure that there is right before or after them.
const SHORT_GAP: usize = 16;

pub type Choice<'g> = (Plan, Basis<'g>);

impl<'g> Selector<'g, '_> {
    fn results_of(&self, inst: InstId) -> SmallVec<[ValueId; 4]> {
        self.ssa.insts[inst].results().chain(self.adopted.get(&inst).copied()).collect()
    }

    /// The registers that the instruction fills for some reader, and their classes.
    pub(super) fn goals(&self, inst: InstId) -> SmallVec<[Goal; 2]> {
        let own = self.ssa.insts[inst].results();
        if let Some(&adopted) = self.adopted.get(&inst) {
            return own.take(1).filter_map(|value| self.joint_goal(value, adopted)).collect();
        }
        let mut goals = SmallVec::new();
        for &(regs, class) in &self.lifted.insts[inst].results {
            let read: SmallVec<[ValueId; 2]> = own
                .clone()
                .filter(|&value| regs.contains(self.reg(value)) && self.ledger.is_read(value))
                .collect();
            if let (&[half], 2) = (&read[..], regs.len) {
                goals.push(Goal { regs: self.reg(half).into(), class: self.class_of(half), halves: None });
            }
            let halves = if regs.len == 2 { halves(self.graph, class) } else { None };
            goals.extend((!read.is_empty()).then_some(Goal { regs, class: Some(class), halves }));
        }
        goals
    }

    /// Two values in adjacent registers, as one 64-bit result.
    fn joint_goal(&self, a: ValueId, b: ValueId) -> Option<Goal> {
        let (first, second) = if self.reg(a) < self.reg(b) { (a, b) } else { (b, a) };
        let (graph, low, high) = (self.graph, self.class_of(first)?, self.class_of(second)?);
        let is_one_file =
            (self.reg(first).is_vgpr() && self.reg(second).is_vgpr()) || self.reg(second).is_sgpr();
        if !is_one_file
            || !self.function.variables.can_pair(self.var(first), self.var(second))
            || self.ssa.values[first].mask != self.ssa.values[second].mask
        {
            return None;
        }
        let class = wholes(graph, low, high).next();
        Some(Goal { regs: Regs::new(self.reg(first), 2), class, halves: Some((low, high)) })
    }

    pub(super) fn plans(&mut self, inst: InstId, shunned: Option<InstId>) -> Vec<Choice<'g>> {
        let (is_fixed, is_term) = (self.is_fixed(inst), self.lifted.insts[inst].is_term);
        let goals = if is_fixed { SmallVec::new() } else { self.goals(inst) };
        let mut planner = Planner {
            results: self.results_of(inst),
            selector: self,
            reader: Reader { inst, shunned },
            found: Vec::new(),
            drawn_up: Vec::new(),
            at_hand: Vec::new(),
            names_taken: RegSet::default(),
            depth: 0,
            carry: None,
        };
        if is_fixed || !is_term {
            planner.offer_other_operands();
            planner.offer_other_halves();
            planner.offer_scalar_base();
        }
        if !is_fixed {
            planner.offer_nothing();
        }
        if !is_fixed && planner.target().has_sdwa() {
            planner.offer_fields();
        }
        for goal in goals {
            planner.offer(goal);
            planner.offer_dpp(goal);
            planner.offer_widened(goal);
        }
        planner.found
    }

    /// Whether everything that the instruction's plan reads is there by then, with registers to spare.
    /// `old` is the plan that it replaces.
    fn is_feasible(&self, inst: InstId, old: &Plan) -> bool {
        let reads = &self.ledger.plan(inst).reads;
        let is_there = |read: &Read| {
            let is_above = |other: &Read| {
                other.operand == read.operand
                    && other.value > read.value
                    && self.var(other.value) == self.var(read.value)
            };
            // The older layers of a partly written variable are meant to be overwritten.
            (read.operand.is_some() && reads.iter().any(is_above))
                || self.place(self.ledger.owner[read.value]) == inst
                || self.survives(read.value, inst)
        };
        reads.iter().all(is_there)
            && match &self.pressure {
                Some(pressure) => self.has_room(pressure, inst, old),
                None => self.may_borrow_result(inst),
            }
    }

    /// The VGPR variables that the instruction and its own temporaries read, but for those temporaries, and
    /// how many registers these take.
    fn vector_sources(&self, inst: InstId) -> (SmallVec<[VarId; 4]>, SmallVec<[VarId; 2]>) {
        let plan = self.ledger.plan(inst);
        let own = self.temporaries_of(plan).into_iter().filter(|&it| self.place(it) == inst);
        let (mut sources, mut temporaries) = (SmallVec::new(), SmallVec::new());
        for read in own.flat_map(|it| &self.ledger.plan(it).reads).chain(&plan.reads) {
            let var = self.var(read.value);
            if !self.function.takes_vgpr(var) || sources.contains(&var) || temporaries.contains(&var) {
                continue;
            }
            match self.place(self.ledger.owner[read.value]) == inst {
                true => temporaries.push(var),
                false => sources.push(var),
            }
        }
        (sources, temporaries)
    }

    /// The free variables that only `old` kept alive.
    fn freed_by(&self, old: &Plan) -> SmallVec<[VarId; 4]> {
        let is_gone = |&value: &ValueId| {
            let var = self.var(value);
            !self.ledger.is_alive(self.ledger.owner[value])
                && !var.is_pinned()
                && self.ssa.values_of(var).len() <= 1
        };
        let mut freed: SmallVec<_> =
            old.reads.iter().map(|it| it.value).filter(is_gone).map(|it| self.var(it)).collect();
        freed.dedup();
        freed
    }

    fn point(&self, pressure: &Pressure, inst: InstId) -> u32 {
        let own = &self.ssa.insts[inst];
        pressure.point(own.block, if let Origin::Code(index) = own.origin { index } else { 0 })
    }

    fn has_room(&self, pressure: &Pressure, inst: InstId, old: &Plan) -> bool {
        let (block, point) = (self.ssa.insts[inst].block, self.point(pressure, inst));
        let (sources, temporaries) = self.vector_sources(inst);
        let (mut gaps, mut more) = (crate::ir::Spans::from_elem(point..point + 1, 1), temporaries.len());
        for var in sources {
            let Some(own) = pressure.gaps(self.function, var, block, point + 1) else { return false };
            more += usize::from(!own.is_empty());
            gaps.extend(own);
        }
        let more = more.saturating_sub(self.freed_by(old).len()) as u16;
        let limit = pressure.budget.saturating_sub(SPARE_VGPRS);
        more == 0
            || gaps.into_iter().all(|gap| {
                let edges =
                    [gap.start.saturating_sub(1), gap.end].map(|point| pressure.peak(point..point + 1));
                let around = if gap.len() <= SHORT_GAP { edges[0].max(edges[1]) } else { 0 };
                pressure.peak(gap) + more <= limit.max(around)
            })
    }

    /// Enters the live ranges of a plan that is there to stay.
    pub(super) fn note_pressure(&mut self, inst: InstId, old: &Plan) {
        let Some(mut pressure) = self.pressure.take() else { return };
        self.freed_by(old).into_iter().for_each(|var| pressure.vacate(var));
        let (block, point) = (self.ssa.insts[inst].block, self.point(&pressure, inst));
        let (sources, temporaries) =
            if self.ledger.is_alive(inst) { self.vector_sources(inst) } else { Default::default() };
        for var in sources {
            let gaps = pressure.gaps(self.function, var, block, point + 1).unwrap_or_default();
            gaps.into_iter().for_each(|gap| pressure.occupy(var, gap));
        }
        temporaries.into_iter().for_each(|var| pressure.occupy(var, point..point + 1));
        self.pressure = Some(pressure);
    }

    /// The plan that leaves the function cheapest, if that is below `limit`.
    fn cheapest(&mut self, inst: InstId, shunned: Option<InstId>, limit: i64) -> Option<Choice<'g>> {
        let plans = self.plans(inst, shunned);
        self.cheapest_of(plans, inst, shunned, limit)
    }

    pub(super) fn cheapest_of(
        &mut self,
        plans: Vec<Choice<'g>>,
        inst: InstId,
        shunned: Option<InstId>,
        mut limit: i64,
    ) -> Option<Choice<'g>> {
        let mut best = None;
        for (plan, basis) in plans {
            if plan.reads.iter().any(|read| Some(self.ledger.owner[read.value]) == shunned) {
                continue;
            }
            let old = self.ledger.replace(inst, plan);
            let (total, is_better) =
                (self.ledger.total, self.ledger.total < limit && self.is_feasible(inst, &old));
            let plan = self.ledger.replace(inst, old);
            if is_better {
                (limit, best) = (total, Some((plan, basis)));
            }
        }
        best
    }

    /// Returns what the instruction had before.
    pub(super) fn adopt(&mut self, inst: InstId, (plan, basis): Choice<'g>) -> Choice<'g> {
        let old = (self.ledger.replace(inst, plan), std::mem::replace(&mut self.bases[inst], basis));
        for reader in self.temporaries_of(self.ledger.plan(inst)).into_iter().chain([inst]) {
            let plan = self.ledger.plan(reader);
            plan.reads.iter().for_each(|read| self.readers[read.value].push(reader));
            let pairs = self.code(reader).map(|code| self.pairs_in(code, &plan.writes, &plan.reads));
            pairs.into_iter().flatten().for_each(|[low, high]| self.function.variables.join(low, high));
            if reader != inst {
                self.share(reader);
            }
        }
        old
    }

    pub(super) fn improve(&mut self, inst: InstId) {
        if !self.ledger.is_alive(inst) || self.original(inst).is_none() {
            return;
        }
        // One gain may open another: a register that no longer needs copying may need no write at all.
        for _ in 0..3 {
            let Some(better) = self.cheapest(inst, None, self.ledger.total) else { break };
            let (old, _) = self.adopt(inst, better);
            self.note_pressure(inst, &old);
        }
        if !self.is_fixed(inst) && self.code(inst).is_some() {
            self.join_halves(inst);
        }
    }

    /// The live instructions that read a value, in order.
    fn readers_of(&self, value: ValueId) -> impl Iterator<Item = InstId> {
        let reads = move |&inst: &InstId| {
            self.ledger.is_alive(inst) && self.ledger.plan(inst).reads.iter().any(|read| read.value == value)
        };
        self.readers[value].iter().copied().filter(reads)
    }

    /// Lets one 64-bit instruction here do the work of an earlier one that fills the next register.
    ///
    /// ```text
    /// s_mov_b32 s0, 0
    /// s_mov_b32 s1, 0    =>    s_mov_b64 s[0:1], 0
    /// ```
    fn join_halves(&mut self, inst: InstId) {
        let own = self.ssa.insts[inst].results.start;
        let is_single = self.lifted.insts[inst].results.first().is_some_and(|(regs, _)| regs.len == 1);
        if !is_single || !self.ledger.is_read(own) || self.adopted.contains_key(&inst) {
            return;
        }
        // Only a half of something, or a copy, can be part of one instruction.
        let is_half = |node: &Node| matches!(node.head, Head::Lo | Head::Hi);
        if self
            .class_of(own)
            .is_none_or(|it| !self.has_alternative(it) && !self.graph[it].nodes.iter().any(is_half))
        {
            return;
        }
        let block_start = self.ssa.insts_of(self.ssa.insts[inst].block).next().unwrap_or(inst);
        let first = self.ssa.insts[inst.index().saturating_sub(REACH).max(block_start.index())].results.start;
        for neighbour in [self.reg(own).index().wrapping_sub(1), self.reg(own).index() + 1] {
            let mut earlier = (first.index()..own.index()).rev().map(ValueId::new);
            if let Some(other) = earlier.find(|&value| self.reg(value).index() == neighbour)
                && self.can_take_over(inst, own, other)
                && self.take_over(inst, other)
            {
                return;
            }
        }
    }

    fn can_take_over(&self, inst: InstId, own: ValueId, other: ValueId) -> bool {
        let donor = self.ledger.owner[other];
        let can_be_one = |goal: Goal| {
            goal.class.is_some()
                || goal
                    .halves
                    .is_some_and(|(low, high)| self.has_alternative(low) && self.has_alternative(high))
        };
        donor < inst
            && self.code(donor).is_some()
            && !self.is_fixed(donor)
            && !self.adopted.contains_key(&donor)
            && self.ledger.plan(donor).writes.contains(&other)
            && self.ledger.is_read(other)
            && self.joint_goal(own, other).is_some_and(can_be_one)
    }

    fn take_over(&mut self, inst: InstId, other: ValueId) -> bool {
        // The donor must stay alive through the transfer, as the new plan may read what it reads.
        let (donor, mut limit, mut best) = (self.ledger.owner[other], self.ledger.total, None);
        self.ledger.keep(donor);
        self.ledger.transfer(other, inst);
        self.adopted.insert(inst, other);
        for (plan, basis) in self.plans(inst, Some(donor)) {
            let is_whole = plan.writes.contains(&other) && plan.reads.iter().all(|read| read.value != other);
            let old = self.ledger.replace(inst, plan);
            self.ledger.release(donor);
            let total = self.ledger.total;
            let is_early =
                |reader: InstId| self.original(self.place(reader)).is_some() && self.place(reader) <= inst;
            let is_better = total < limit
                && is_whole
                && !self.ledger.is_alive(donor)
                && !self.readers_of(other).any(is_early)
                && self.is_feasible(inst, &old);
            self.ledger.keep(donor);
            let plan = self.ledger.replace(inst, old);
            if is_better {
                (limit, best) = (total, Some((plan, basis)));
            }
        }
        let old = best.map(|better| self.adopt(inst, better));
        if old.is_none() {
            self.adopted.remove(&inst);
            self.ledger.transfer(other, donor);
        }
        self.ledger.release(donor);
        old.inspect(|(old, _)| self.note_pressure(inst, old)).is_some()
    }

    /// Whether some node of the reader's class does without the class of `value`.
    fn may_take_in(&self, reader: InstId, value: ValueId) -> bool {
        let (graph, class) = (self.graph, self.class_of(value));
        let is_widened =
            self.code(self.ledger.owner[value]).is_some_and(|inst| inst.widened_half().is_some());
        let is_field = self.function.code.target.has_sdwa()
            && class.is_some_and(|it| self.as_fields(it).next().is_some());
        if is_widened || is_field {
            return true;
        }
        let does_without = |node: &Node| {
            matches!(node.head, Head::Op(..)) && node.args.iter().all(|&arg| Some(graph.find(arg)) != class)
        };
        let results = &self.lifted.insts[reader].results;
        results.first().is_some_and(|&(_, own)| graph[own].nodes.iter().take(NODES).any(does_without))
    }

    /// Moves every reader off an instruction, if that pays as a whole. They may find its values elsewhere,
    /// or each take in its operation.
    pub(super) fn eliminate(&mut self, inst: InstId) {
        if !self.ledger.is_alive(inst) || self.is_fixed(inst) || self.code(inst).is_none() {
            return;
        }
        let mut values = self.results_of(inst);
        values.retain(|value| self.ledger.is_read(*value));
        let uses: u32 = values.iter().map(|&value| self.ledger.uses[value]).sum();
        let is_copy =
            values.iter().all(|&value| self.class_of(value).is_some_and(|it| self.has_alternative(it)));
        if uses > READERS_OF_COPY || (uses < 2 && !is_copy) {
            return;
        }
        let mut readers: SmallVec<[InstId; 8]> =
            values.iter().flat_map(|&value| self.readers_of(value)).collect();
        readers.sort_unstable();
        readers.dedup();
        let reads = readers.iter().flat_map(|&reader| &self.ledger.plan(reader).reads);
        let can_change = |&reader: &InstId| {
            let target = self.function.code.target;
            self.original(reader).is_some_and(|inst| {
                is_copy
                    || inst.global_address(target).is_some()
                    || (uses <= READERS_OF_TERM && self.may_take_in(reader, values[0]))
            })
        };
        if !readers.iter().all(can_change)
            || reads.filter(|read| values.contains(&read.value)).count() != uses as usize
        {
            return;
        }
        // A later reader of a copy may free an earlier one. An earlier reader's temporaries may serve a later.
        if is_copy {
            readers.reverse();
        }
        let (before, mut undo) = (self.ledger.total, Vec::new());
        for reader in readers {
            if self.ledger.is_alive(reader) {
                let Some(choice) = self.cheapest(reader, Some(inst), i64::MAX) else { break };
                undo.push((reader, self.adopt(reader, choice)));
            }
        }
        if self.ledger.is_alive(inst) || self.ledger.total >= before {
            undo.into_iter().rev().for_each(|(reader, old)| _ = self.adopt(reader, old));
        } else {
            undo.into_iter().for_each(|(reader, (old, _))| self.note_pressure(reader, &old));
        }
    }
}
