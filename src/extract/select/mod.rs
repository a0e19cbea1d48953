//! Chooses, for each instruction of a block, the node of its e-class that computes it.
//!
//! Each instruction keeps its place and its destination, so the input is always a feasible answer. What
//! may change is how the value gets there: from another node, from other registers, by a move, or not at
//! all if the register has it already or nobody reads it. EXEC is a register like any other here, which
//! is all that removing a transition takes.

mod dpp;
mod ledger;
mod plans;
mod sources;
mod spellings;

use smallvec::SmallVec;

pub use plans::Moves;

use super::draft::Note;
use super::footprint::must_stay;
use super::schedule::Machine;
use crate::asm::Inst;
use crate::cfg::{Masks, Needs};
use crate::egraph::{Credits, DefId, Lifted, Read, Slot, SlotId, halves, visible_defs};
use crate::isa::Regs;
use crate::rules::{Head, Node, RuleId};
use dpp::{DppMoves, dpp_moves};
use ledger::{Ledger, Plan};
use plans::{Basis, Goal, Planner, price};
use sources::{Holders, Reader};

/// How far apart two instructions may stand that become one, or a copy and its last reader.
const REACH: u32 = 160;
/// The most readers that are moved off a copy to be rid of it.
const READERS: usize = 12;

pub struct Selection {
    /// For each instruction of the input: what stands in its place.
    pub insts: Vec<Option<(Inst, Note)>>,
    /// The source lines that are gone, with the rules behind that.
    pub removed: Vec<(u32, Vec<RuleId>)>,
}

struct Selector<'a> {
    machine: &'a Machine<'a>,
    lifted: &'a Lifted,
    holders: &'a Holders<'a>,
    moves: &'a Moves,
    dpp_moves: DppMoves,
    ledger: Ledger<'a>,
    /// The slots that must keep their instruction, though perhaps not its operands.
    fixed: Vec<bool>,
    /// The definition that each slot has taken over from another.
    adopted: Vec<Option<DefId>>,
    bases: Vec<Basis<'a>>,
}

/// Selects one block. `needs` are those at its exit. Unless it `replaces`, only dead code goes.
pub fn select(
    machine: &Machine,
    masks: &Masks,
    moves: &Moves,
    lifted: &Lifted,
    insts: &[Inst],
    needs: &Needs,
    replaces: bool,
) -> Selection {
    let original = |(inst, slot): (&Inst, &Slot)| Plan {
        inst: Some(inst.clone()),
        reads: slot.reads.clone(),
        writes: slot.defs.clone().collect(),
        provides: slot.defs.clone().collect(),
        price: price(machine, inst),
    };
    let holders = Holders::new(lifted, masks);
    let mut selector = Selector {
        machine,
        lifted,
        holders: &holders,
        moves,
        dpp_moves: dpp_moves(lifted, insts),
        ledger: Ledger::new(lifted, insts.iter().zip(&lifted.slots).map(original).collect()),
        fixed: insts.iter().map(must_stay).collect(),
        adopted: vec![None; insts.len()],
        bases: vec![Basis::Nothing; insts.len()],
    };
    selector.count_readers(masks, needs);
    let slots = || (0..insts.len() as SlotId).rev().take_while(|_| replaces);
    slots().for_each(|slot| selector.improve(slot));
    slots().for_each(|slot| selector.eliminate(slot));
    selector.into_selection(masks, insts)
}

impl<'a> Selector<'a> {
    fn count_readers(&mut self, masks: &Masks, needs: &Needs) {
        let defs = &self.lifted.defs;
        (0..).zip(&self.fixed).filter(|(_, fixed)| **fixed).for_each(|(slot, _)| self.ledger.keep(slot));
        for &newest in &self.lifted.at_exit {
            let reg = defs[newest as usize].reg;
            let Some(lanes) = needs.lanes(masks, reg) else { continue };
            let hidden = (!needs.active().contains(reg)).then_some(needs.exec());
            visible_defs(defs, masks, newest, lanes, hidden).for_each(|def| self.ledger.export(def));
        }
    }

    fn defs_of(&self, slot: SlotId) -> SmallVec<[DefId; 4]> {
        self.lifted.slots[slot as usize].defs.clone().chain(self.adopted[slot as usize]).collect()
    }

    fn is_read(&self, def: DefId) -> bool {
        self.ledger.uses[def as usize] > 0
    }

    /// The registers that the slot fills for some reader, and their classes.
    fn goals(&self, slot: SlotId) -> SmallVec<[Goal; 2]> {
        let (lifted, defs) = (self.lifted, self.defs_of(slot));
        let def = |id: DefId| &lifted.defs[id as usize];
        if let Some(adopted) = self.adopted[slot as usize] {
            return self
                .joint_goal(defs[0], adopted)
                .or_else(|| self.joint_goal(*defs.get(1)?, adopted))
                .into_iter()
                .collect();
        }
        let mut goals = SmallVec::new();
        for &(regs, class) in &lifted.slots[slot as usize].results {
            let read: SmallVec<[DefId; 2]> =
                defs.iter().copied().filter(|&id| regs.contains(def(id).reg) && self.is_read(id)).collect();
            if let ([half], 2) = (&read[..], regs.len) {
                goals.push(Goal { regs: def(*half).reg.into(), class: def(*half).class, halves: None });
            }
            let halves = halves(&lifted.graph, class).filter(|_| regs.len == 2);
            goals.extend((!read.is_empty()).then_some(Goal { regs, class: Some(class), halves }));
        }
        goals
    }

    /// Two definitions in adjacent registers, as one 64-bit result.
    fn joint_goal(&self, a: DefId, b: DefId) -> Option<Goal> {
        let (graph, mut pair) = (&self.lifted.graph, [a, b].map(|def| &self.lifted.defs[def as usize]));
        pair.sort_by_key(|def| def.reg);
        let (low, high) = (pair[0].class?, pair[1].class?);
        let wholes = graph[high]
            .nodes
            .iter()
            .filter(|node| node.head == Head::Hi)
            .map(|node| graph.find(node.args[0]));
        let mut wholes = wholes.filter(|&whole| graph.lookup(Node::new(Head::Lo, [whole])) == Some(low));
        let is_one_file = (pair[0].reg.is_vgpr() && pair[1].reg.is_vgpr()) || pair[1].reg.is_sgpr();
        (is_one_file && pair[0].reg.offset(1) == pair[1].reg && pair[0].mask == pair[1].mask).then(|| Goal {
            regs: Regs::new(pair[0].reg, 2),
            class: wholes.next(),
            halves: Some((low, high)),
        })
    }

    fn plans(&self, slot: SlotId, shunned: Option<SlotId>) -> Vec<(Plan, Basis<'a>)> {
        let (lifted, defs) = (self.lifted, self.defs_of(slot));
        let reader = Reader { ledger: &self.ledger, slot, mask: lifted.slots[slot as usize].exec, shunned };
        let (machine, holders, moves) = (self.machine, self.holders, self.moves);
        let mut planner = Planner { machine, lifted, holders, moves, reader, defs: &defs, found: Vec::new() };
        let is_fixed = self.fixed[slot as usize];
        if is_fixed || !lifted.slots[slot as usize].is_term {
            planner.offer_other_operands();
        }
        if !is_fixed {
            planner.offer_nothing();
            for goal in self.goals(slot) {
                planner.offer(goal);
                planner.offer_dpp(goal, &self.dpp_moves);
            }
        }
        planner.found
    }

    /// Whether everything that the slot's plan reads is in its register by then.
    fn is_sound(&self, slot: SlotId) -> bool {
        let reads = &self.ledger.plan(slot).reads;
        reads.iter().all(|read| {
            let reg = self.lifted.defs[read.def as usize].reg;
            let is_above = |other: &Read| {
                other.operand == read.operand
                    && other.def > read.def
                    && self.lifted.defs[other.def as usize].reg == reg
            };
            // The older layers of a partly written register are meant to be overwritten.
            (read.operand.is_some() && reads.iter().any(is_above)) || self.ledger.survives(read.def, slot)
        })
    }

    /// The plan that leaves the block cheapest, if that is below `limit`.
    fn cheapest(
        &mut self,
        slot: SlotId,
        shunned: Option<SlotId>,
        mut limit: i64,
    ) -> Option<(Plan, Basis<'a>)> {
        let mut best = None;
        for (plan, basis) in self.plans(slot, shunned) {
            let is_shunned =
                |read: &Read| shunned.is_some() && self.ledger.owner[read.def as usize] == shunned;
            if plan.reads.iter().any(is_shunned) {
                continue;
            }
            let old = self.ledger.replace(slot, plan);
            let (total, is_better) = (self.ledger.total, self.ledger.total < limit && self.is_sound(slot));
            let plan = self.ledger.replace(slot, old);
            if is_better {
                (limit, best) = (total, Some((plan, basis)));
            }
        }
        best
    }

    fn adopt(&mut self, slot: SlotId, (plan, basis): (Plan, Basis<'a>)) -> (Plan, Basis<'a>) {
        (self.ledger.replace(slot, plan), std::mem::replace(&mut self.bases[slot as usize], basis))
    }

    fn improve(&mut self, slot: SlotId) {
        if !self.ledger.is_alive(slot) {
            return;
        }
        // One gain may open another: a register that no longer needs copying may need no write at all.
        for _ in 0..3 {
            let Some(better) = self.cheapest(slot, None, self.ledger.total) else { break };
            self.adopt(slot, better);
        }
        if !self.fixed[slot as usize] && self.ledger.plan(slot).inst.is_some() {
            self.join_halves(slot);
        }
    }

    /// Lets one 64-bit instruction here do the work of an earlier one that fills the next register.
    fn join_halves(&mut self, slot: SlotId) {
        let lifted = self.lifted;
        let own = lifted.slots[slot as usize].defs.start;
        let is_single = lifted.slots[slot as usize].results.first().is_some_and(|(regs, _)| regs.len == 1);
        if !is_single || !self.is_read(own) || self.adopted[slot as usize].is_some() {
            return;
        }
        let reg = lifted.defs[own as usize].reg;
        let first = lifted.slots[slot.saturating_sub(REACH / 4) as usize].defs.start;
        for neighbour in [reg.index().wrapping_sub(1), reg.index() + 1] {
            let Some(other) =
                (first..own).rev().find(|&def| lifted.defs[def as usize].reg.index() == neighbour)
            else {
                continue;
            };
            let Some(donor) = self.ledger.owner[other as usize].filter(|&donor| donor < slot) else {
                continue;
            };
            let is_free = !self.fixed[donor as usize]
                && self.adopted[donor as usize].is_none()
                && self.ledger.plan(donor).writes.contains(&other);
            let can_be_one = |goal: Goal| {
                goal.class.is_some()
                    || goal.halves.is_some_and(|(low, high)| {
                        [low, high].into_iter().all(|half| self.holders.has_alternative(half))
                    })
            };
            if !is_free || !self.is_read(other) || !self.joint_goal(own, other).is_some_and(can_be_one) {
                continue;
            }
            // The donor must stay alive through the transfer, as the new plan may read what it reads.
            let limit = self.ledger.total;
            self.ledger.keep(donor);
            self.ledger.transfer(other, slot);
            self.adopted[slot as usize] = Some(other);
            let reads_other = |this: &Self, at: SlotId| {
                this.ledger.is_alive(at) && this.ledger.plan(at).reads.iter().any(|read| read.def == other)
            };
            let mut best = None;
            for (plan, basis) in self.plans(slot, Some(donor)) {
                let old = self.ledger.replace(slot, plan);
                self.ledger.release(donor);
                let is_clean =
                    !self.ledger.is_alive(donor) && !(donor..=slot).any(|at| reads_other(self, at));
                let total = self.ledger.total;
                let is_better = total < best.as_ref().map_or(limit, |(least, _)| *least)
                    && is_clean
                    && self.ledger.plan(slot).writes.contains(&other)
                    && self.is_sound(slot);
                self.ledger.keep(donor);
                let plan = self.ledger.replace(slot, old);
                best = if is_better { Some((total, (plan, basis))) } else { best };
            }
            let is_joined = best.map(|(_, better)| self.adopt(slot, better)).is_some();
            if !is_joined {
                self.adopted[slot as usize] = None;
                self.ledger.transfer(other, donor);
            }
            self.ledger.release(donor);
            if is_joined {
                return;
            }
        }
    }

    /// Moves every reader off a slot whose values are to be had elsewhere, if that pays as a whole.
    fn eliminate(&mut self, slot: SlotId) {
        if !self.ledger.is_alive(slot) || self.fixed[slot as usize] || self.ledger.plan(slot).inst.is_none() {
            return;
        }
        let defs: SmallVec<[DefId; 4]> =
            self.defs_of(slot).into_iter().filter(|&def| self.is_read(def)).collect();
        let uses: u32 = defs.iter().map(|&def| self.ledger.uses[def as usize]).sum();
        let has_alternative = |&def: &DefId| {
            self.lifted.defs[def as usize].class.is_some_and(|class| self.holders.has_alternative(class))
        };
        if uses as usize > READERS || !defs.iter().all(has_alternative) {
            return;
        }
        let count = |at: SlotId| {
            self.ledger.plan(at).reads.iter().filter(|read| defs.contains(&read.def)).count() as u32
        };
        let later = slot + 1..(slot + REACH).min(self.fixed.len() as SlotId);
        let readers: SmallVec<[SlotId; READERS]> =
            later.filter(|&at| self.ledger.is_alive(at) && count(at) > 0).collect();
        if readers.iter().map(|&at| count(at)).sum::<u32>() != uses {
            return;
        }
        let (before, mut undo) = (self.ledger.total, Vec::new());
        for &reader in readers.iter().rev() {
            if self.ledger.is_alive(reader) {
                let Some(plan) = self.cheapest(reader, Some(slot), i64::MAX) else { break };
                undo.push((reader, self.adopt(reader, plan)));
            }
        }
        if self.ledger.is_alive(slot) || self.ledger.total >= before {
            undo.into_iter().rev().for_each(|(reader, old)| _ = self.adopt(reader, old));
        }
    }

    fn into_selection(mut self, masks: &Masks, insts: &[Inst]) -> Selection {
        let (lifted, credits) = (self.lifted, Credits::new(self.lifted));
        let mut selection = Selection { insts: Vec::with_capacity(insts.len()), removed: Vec::new() };
        for (id, (slot, original)) in (0..).zip(lifted.slots.iter().zip(insts)) {
            let plan = std::mem::take(&mut self.ledger.plans[id as usize]);
            if !self.ledger.is_alive(id) || plan.inst.is_none() {
                let rules = slot.results.iter().flat_map(|&(_, class)| credits.of_class(class));
                selection.removed.push((original.origin.line, rules.collect()));
                selection.insts.push(None);
                continue;
            }
            let may_pair = self.machine.pairs && !self.fixed[id as usize];
            let spellings = if may_pair {
                spellings::spellings(self.machine, lifted, masks, &credits, slot, &plan)
            } else {
                Vec::new()
            };
            selection.insts.push(plan.inst.map(|mut inst| {
                inst.origin = original.origin.clone();
                inst.origin.rules.extend(match self.bases[id as usize] {
                    Basis::Node(node) => credits.of_node(node),
                    Basis::Fused(node, rule) => credits.of_node(node).into_iter().chain([rule]).collect(),
                    Basis::Class(class) => credits.of_class(class),
                    Basis::Nothing => SmallVec::new(),
                });
                (inst, Note { spellings, mated: false })
            }));
        }
        selection
    }
}
