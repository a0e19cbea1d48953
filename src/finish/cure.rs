//! Adds what the hazards demand, as late as it can and as little of it as it can.

use rustc_hash::FxHashMap;

use crate::asm::{Function, Inst};
use crate::hazards::facts::Facts;
use crate::hazards::groups;
use crate::hazards::remedy::{Remedy, with_fields};
use crate::hazards::rules::Cure;
use crate::hazards::tracker::{Demand, Demands, Ending, Hazards, Tracker};
use crate::isa::{Flags, Kind, Target};

/// No instruction needs more cures in a row: the longest is 17 `v_nop`.
const MOST_CURES: usize = 32;

/// The changes to one block, by the index of an instruction.
#[derive(Default)]
struct Edits {
    inserted: Vec<(usize, Remedy)>,
    replaced: Vec<(usize, Inst)>,
}

/// Reads each cure's text once.
struct Cabinet {
    target: Target,
    insts: FxHashMap<Remedy, Option<Inst>>,
}

impl Cabinet {
    fn get(&mut self, remedy: Remedy) -> Option<&Inst> {
        let target = self.target;
        self.insts.entry(remedy).or_insert_with(|| Inst::parse(target, &remedy.text(target), 0).ok()).as_ref()
    }
}

struct BlockCure<'a, 't> {
    state: &'a mut Tracker<'t>,
    cabinet: &'a mut Cabinet,
    edits: Edits,
    /// The last ALU wait among the inserted instructions.
    marked: Option<usize>,
}

impl BlockCure<'_, '_> {
    fn block(mut self, facts: &[Facts], closed: &[bool], ending: Ending) -> Edits {
        let mut start = 0;
        while start < facts.len() {
            let group = &facts[start..groups::end(closed, start)];
            if !closed[start] && group.get(1).is_some_and(|second| !second.inst.is(Flags::HAZARD_WAIT)) {
                self.clear_lane_mask(start, &group[0]);
            }
            let left = match closed[start] {
                true => Demands::new(),
                false => self.meet(start, group.first(), |state| state.demands_before(group)),
            };
            let Facts { inst, target, .. } = group[0];
            let load =
                (!left.is_empty() && !inst.frozen).then(|| with_fields(inst, &left, *target)).flatten();
            match load {
                Some(load) => {
                    self.state.step(&Facts::of(&load, target));
                    self.edits.replaced.push((start, load));
                }
                None => self.state.step(&group[0]),
            }
            group[1..].iter().for_each(|facts| self.state.step(facts));
            start += group.len();
        }
        if !closed[facts.len()] {
            self.meet(facts.len(), None, |state| state.demands_at_end(ending));
        }
        self.edits
    }

    /// An `s_getpc` sequence has no room for the wait that follows the next write of a lane mask. So that
    /// write comes ahead of it.
    fn clear_lane_mask(&mut self, at: usize, first: &Facts) {
        if first.is_a(Kind::GetPc)
            && self.state.overwrites_lane_mask(first)
            && let Some(pair) = first.operand(0)
        {
            self.insert(at, Remedy::Clear(pair));
        }
    }

    /// Inserts cures at `at` while `ask` demands any; returns the demands that no instruction meets.
    fn meet(&mut self, at: usize, second: Option<&Facts>, ask: impl Fn(&Tracker) -> Demands) -> Demands {
        for _ in 0..MOST_CURES {
            let demands = ask(self.state);
            if demands.is_empty() {
                break;
            }
            let Some(remedy) = Remedy::first_for(&demands, second) else { return demands };
            if !self.strengthen_earlier(remedy, &demands) {
                self.insert(at, remedy);
            }
        }
        Demands::new()
    }

    /// One wait serves several writes if it stands after all of them.
    fn strengthen_earlier(&mut self, remedy: Remedy, demands: &[Demand]) -> bool {
        let is_allowed = |demand: &Demand| demand.fits_mark || !matches!(demand.cure, Cure::Wait(_));
        let earlier = self.marked.map(|index| &mut self.edits.inserted[index].1);
        match (remedy, earlier) {
            (Remedy::Wait(more), Some(Remedy::Wait(wait))) if demands.iter().all(is_allowed) => {
                *wait |= more;
                self.state.wait_at_mark(more);
                true
            }
            _ => false,
        }
    }

    fn insert(&mut self, at: usize, remedy: Remedy) {
        let target = self.cabinet.target;
        let Some(inst) = self.cabinet.get(remedy).cloned() else { return };
        let facts = Facts::of(&inst, &target);
        if matches!(remedy, Remedy::VectorCopy(_)) {
            // It reads and writes a register, so it may need cures of its own.
            self.meet(at, None, |state| state.demands(&facts));
        }
        self.state.step(&facts);
        if matches!(remedy, Remedy::Wait(_)) {
            self.state.mark();
            self.marked = Some(self.edits.inserted.len());
        }
        self.edits.inserted.push((at, remedy));
    }
}

/// Cures every hazard of `function`, except where there is no place for the cure.
pub fn run(function: &mut Function) {
    let mut cabinet = Cabinet { target: function.target, insts: FxHashMap::default() };
    let hazards = Hazards::new(function);
    let closed = groups::closed_places_by_block(function);
    let edits = hazards.follow(|block, state| {
        let cure = BlockCure { state, cabinet: &mut cabinet, edits: Edits::default(), marked: None };
        cure.block(&hazards.facts[block], &closed[block], hazards.ending(block))
    });
    for (block, edits) in function.blocks.iter_mut().zip(edits) {
        for (at, inst) in edits.replaced {
            block.insts[at] = inst;
        }
        let cures =
            edits.inserted.into_iter().filter_map(|(at, remedy)| Some((at, cabinet.get(remedy)?.clone())));
        super::insert(&mut block.insts, cures.collect());
    }
}
