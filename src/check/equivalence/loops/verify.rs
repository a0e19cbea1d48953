//! Checking the guesses about loop heads against what the back edges bring.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::claims::Refuted;
use super::{Cell, Guess, Place, Ring};
use crate::check::equivalence::contents::Content;
use crate::check::equivalence::diagram::Diagram;
use crate::check::equivalence::machine::State;
use crate::check::equivalence::masks::Half;
use crate::check::equivalence::terms::{Kind, Term};
use crate::check::equivalence::{Effort, Pass};

/// The values that the back edges bring to a cell.
type Returns = SmallVec<[Term; 2]>;

impl Pass<'_> {
    /// Whether every guess that this pass used is true. Those that are not are weakened.
    pub fn verify_loops(&mut self) -> bool {
        if self.context.loops.is_empty() {
            return true;
        }
        if self.effort != Effort::Quick {
            for index in 0..self.heads.cells.len() {
                let Cell { place, ring, .. } = self.heads.cells[index];
                if self.guesses.cells.contains_key(&(place, ring)) {
                    self.content_of_cell(index as u32);
                }
            }
        }
        let (mut holds, unstepped) = (self.verify_extents(), self.refuted_products());
        let mut groups: IndexMap<Term, Vec<(usize, Returns)>, FxBuildHasher> = IndexMap::default();
        // Looking at what the back edges bring reads more cells, and reads more symbols as masks.
        let (mut done, mut claims_seen) = (0, usize::MAX);
        let mut failed_claims = Vec::new();
        while done < self.heads.read.len() || claims_seen != self.heads.claim_count {
            while let Some(&cell) = self.heads.read.get(done) {
                done += 1;
                let Cell { place, ring, content, .. } = self.heads.cells[cell];
                match content {
                    Some(Content::Value(symbol)) if self.guesses.cells[&(place, ring)].changes => {
                        let returns = self.returns(cell);
                        groups.entry(symbol).or_default().push((cell, returns));
                    }
                    _ => holds &= self.verify_unchanged(cell),
                }
            }
            claims_seen = self.heads.claim_count;
            failed_claims.clear();
            for (&symbol, members) in &groups {
                self.verify_claims(symbol, members, &mut failed_claims);
            }
        }
        self.guesses.first_read.get_or_insert(self.guesses.cells.len());
        for &(cell, refuted) in &failed_claims {
            self.guess_mut(cell).refuted.add(refuted);
        }
        for members in groups.values() {
            holds &= self.verify_group(members);
        }
        holds &= failed_claims.is_empty();
        // Such a guess may have failed only because another was wrong.
        if holds {
            self.guesses.unstepped.extend(&unstepped);
        }
        holds && unstepped.is_empty()
    }

    fn guess_mut(&mut self, cell: usize) -> &mut Guess {
        let Cell { place, ring, .. } = self.heads.cells[cell];
        self.guesses.cells.entry((place, ring)).or_default()
    }

    /// Outside its extent, a register keeps what it held at the base.
    fn verify_extents(&mut self) -> bool {
        let mut holds = true;
        for (of_loop, shape) in self.context.loops.iter().enumerate() {
            let Some(visit) = self.heads.visits[of_loop].clone() else { continue };
            let mut last = (Diagram::NONE, 0);
            self.diagrams.spend(shape.blocks.len());
            for &block in &shape.blocks {
                for write in self.heads.writes_of_block[block].clone() {
                    let (side, slot, lanes) = self.heads.vector_writes[write];
                    if lanes != last.0 {
                        last = (lanes, self.nesting.first_around(&visit.around, lanes));
                    }
                    let place = Place { of_loop, side, slot };
                    if last.1 > 0 && last.1 > self.extent(place, &visit.around) {
                        self.guesses.extents.insert(place, last.1);
                        holds = false;
                    }
                }
            }
        }
        holds
    }

    /// The lanes of a cell's ring on an edge, and its register there.
    pub(super) fn on_edge(&mut self, cell: usize, state: &State) -> (Diagram, Term) {
        let Cell { place, ring, .. } = self.heads.cells[cell];
        let lanes = self.ring_lanes(&self.heads.visit(place.of_loop), ring, state.machines[0].exec);
        let lanes = if ring == Ring::Whole { lanes } else { self.lanes_between(lanes, state.empty) };
        (lanes, self.read(state.machines[place.side as usize].contents[place.slot], lanes))
    }

    pub(super) fn back_edges(&self, cell: usize) -> SmallVec<[Rc<State>; 2]> {
        self.heads.back_edges[self.heads.cells[cell].place.of_loop].iter().cloned().collect()
    }

    fn returns(&mut self, cell: usize) -> Returns {
        let edges = self.back_edges(cell);
        let is_scalar = self.heads.cells[cell].ring == Ring::Whole;
        let on_edge = |state: &Rc<State>| {
            let (_, value) = self.on_edge(cell, state);
            if is_scalar { self.scalar_name(value) } else { value }
        };
        edges.iter().map(on_edge).collect()
    }

    fn verify_unchanged(&mut self, cell: usize) -> bool {
        let Place { of_loop, side, slot } = self.heads.cells[cell].place;
        let (visit, reg) = (self.heads.visit(of_loop), self.context.slots.regs[slot]);
        let holds = self.back_edges(cell).iter().map(|state| &**state).chain([&visit.entry]).all(|state| {
            let (lanes, value) = self.on_edge(cell, state);
            let kept = self.read(visit.base.machines[side as usize].contents[slot], lanes);
            let half = Half::of(reg, self.context.target.wave);
            kept == value || (!reg.is_vector() && self.have_same_bits(kept, value, half))
        });
        self.guess_mut(cell).changes = !holds;
        holds
    }

    fn verify_claims(
        &mut self,
        symbol: Term,
        members: &[(usize, Returns)],
        failed: &mut Vec<(usize, Refuted)>,
    ) {
        let Kind::Carried(symbol) = self.terms[symbol].kind else { return };
        let visit = self.heads.visit(self.heads.symbols[symbol].of_loop);
        let (context, cells) = (self.context, &self.heads.cells);
        let halves: SmallVec<[Half; 8]> = members
            .iter()
            .map(|&(cell, _)| Half::of(context.slots.regs[cells[cell].place.slot], context.target.wave))
            .collect();
        for (half, claim) in self.heads.symbols[symbol].claims.clone() {
            for (cell, returns) in members {
                // The halves of a mask may start as one symbol. Each answers only for itself.
                let is_alike = |(member, _): &(&(usize, Returns), &Half)| member.1 == *returns;
                let answers = members.iter().zip(&halves).filter(is_alike).any(|(_, &own)| own == half)
                    || !halves.contains(&half);
                if !answers {
                    continue;
                }
                for (state, &value) in self.back_edges(*cell).iter().zip(returns) {
                    failed.extend(
                        self.refutation(claim, value, half, &visit, state).map(|found| (*cell, found)),
                    );
                }
            }
        }
    }

    /// Whether the cells of one symbol come back equal. If not, they are told apart.
    fn verify_group(&mut self, members: &[(usize, Returns)]) -> bool {
        let mut parts: IndexMap<&Returns, Vec<usize>, FxBuildHasher> = IndexMap::default();
        members.iter().for_each(|(cell, returns)| parts.entry(returns).or_default().push(*cell));
        let mut parts: Vec<(&Returns, Vec<usize>)> = parts.into_iter().collect();
        if self.effort != Effort::Quick {
            self.reunite(&mut parts);
        }
        if parts.len() > 1 {
            for (_, cells) in &parts {
                self.guesses.labels += 1;
                cells.iter().for_each(|&cell| self.guess_mut(cell).label = self.guesses.labels);
            }
        }
        parts.len() == 1
    }

    /// Merges each part that has cells of only one function into a part whose values can be shown equal.
    fn reunite(&mut self, parts: &mut Vec<(&Returns, Vec<usize>)>) {
        for lonely in (0..parts.len()).rev() {
            let side_of = |cell: &usize| self.heads.cells[*cell].place.side;
            let (cell, side) = (parts[lonely].1[0], side_of(&parts[lonely].1[0]));
            let is_mixed = |part: &usize| parts[*part].1.iter().any(|cell| side_of(cell) != side);
            if is_mixed(&lonely) {
                continue;
            }
            let candidates: Vec<usize> = (0..parts.len()).filter(is_mixed).collect();
            let reg = self.context.slots.regs[self.heads.cells[cell].place.slot];
            let found = candidates.into_iter().find(|&other| {
                self.back_edges(cell).iter().zip(parts[other].0).all(|(state, &theirs)| {
                    let (lanes, own) = self.on_edge(cell, state);
                    self.are_equal_in([own, theirs], lanes, Some(reg))
                })
            });
            if let Some(other) = found {
                let cells = std::mem::take(&mut parts[lonely].1);
                parts[other].1.extend(cells);
                parts.remove(lonely);
            }
        }
    }
}
