//! What is assumed of a symbol that is read as a mask.

use super::outline::Base;
use super::{Symbol, Visit};
use crate::check::equivalence::diagram::Diagram;
use crate::check::equivalence::machine::State;
use crate::check::equivalence::masks::Half;
use crate::check::equivalence::terms::Term;
use crate::check::equivalence::{Effort, Pass};

#[derive(Clone, Copy)]
pub enum Claim {
    /// It holds just the lanes that have left the loop.
    HasLeft,
    WholeQuads,
    /// It gains no lane beyond these, which it enters with.
    Shrinks(Diagram),
    /// It stays inside one of the masks around the loop, by its place among them.
    Within(usize),
}

/// The claims that have failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Refuted {
    has_left: bool,
    whole_quads: bool,
    shrinks: bool,
    /// It leaves this many of the masks around the loop.
    masks: usize,
}

impl Refuted {
    pub fn add(&mut self, more: Refuted) {
        self.has_left |= more.has_left;
        self.whole_quads |= more.whole_quads;
        self.shrinks |= more.shrinks;
        self.masks = self.masks.max(more.masks);
    }
}

impl Pass<'_> {
    /// The lanes of a symbol that is read as a mask: unknown, but for the claims that hold on entry and
    /// have not failed yet.
    pub(in crate::check::equivalence) fn lanes_of_symbol(&mut self, symbol: usize, half: Half) -> Diagram {
        let Symbol { of_loop, entry, refuted, .. } = self.heads.symbols[symbol];
        let visit = self.heads.visit(of_loop);
        let on_entry = self.lanes_in_half(entry, half);
        let shrinking_exec = self.heads.execs[of_loop].filter(|&exec| exec != visit.around[0]);
        let may_have_left = shrinking_exec.is_some() && !refuted.has_left;
        // A mask that gathers the leaving lanes grows. Claiming both would refute both.
        let may_shrink = self.context.loops[of_loop].base == Base::Entry
            && (on_entry != Diagram::NONE || (self.effort != Effort::Quick && !may_have_left));
        let mut place = refuted.masks.min(visit.around.len() - 1);
        if let Some(wider) = self.refutation(Claim::Within(place), entry, half, &visit, &visit.entry) {
            place = wider.masks;
        }
        let claims = [
            may_have_left.then_some(Claim::HasLeft),
            (self.masks.has_whole_quads() && !refuted.whole_quads).then_some(Claim::WholeQuads),
            (may_shrink && !refuted.shrinks).then_some(Claim::Shrinks(on_entry)),
            Some(Claim::Within(place)),
        ];
        let (mut lanes, mut bound, mut is_whole_quads) = (self.variable_for(half), Diagram::ALL, false);
        for claim in claims.into_iter().flatten() {
            if self.refutation(claim, entry, half, &visit, &visit.entry).is_some() {
                continue;
            }
            self.heads.symbols[symbol].claims.push((half, claim));
            self.heads.claim_count += 1;
            let mask = match claim {
                Claim::HasLeft => {
                    lanes = self.diagrams.without(visit.around[0], shrinking_exec.unwrap_or(Diagram::NONE));
                    visit.around[0]
                }
                Claim::WholeQuads => {
                    is_whole_quads = true;
                    continue;
                }
                Claim::Shrinks(mask) => mask,
                Claim::Within(place) => visit.around[place],
            };
            lanes = self.diagrams.and(lanes, mask);
            bound = self.nesting.tighter_bound(bound, mask);
        }
        self.nesting.note_inside(lanes, bound);
        if is_whole_quads {
            self.masks.note_whole_quads_in(lanes, half);
        }
        lanes
    }

    /// What is refuted if `claim` is not true of the `value` that an edge brings along with `state`.
    pub(super) fn refutation(
        &mut self,
        claim: Claim,
        value: Term,
        half: Half,
        visit: &Visit,
        state: &State,
    ) -> Option<Refuted> {
        let (lanes, none) = (self.lanes_in_half(value, half), Refuted::default());
        let (wrong, refuted) = match claim {
            Claim::WholeQuads => {
                return (!self.masks.is_whole_quads_in(lanes, half))
                    .then_some(Refuted { whole_quads: true, ..none });
            }
            Claim::HasLeft => {
                let left = self.diagrams.without(visit.around[0], state.machines[0].exec);
                (self.diagrams.xor(lanes, left), Refuted { has_left: true, ..none })
            }
            Claim::Shrinks(mask) => (self.diagrams.without(lanes, mask), Refuted { shrinks: true, ..none }),
            Claim::Within(place) => {
                let masks = self.nesting.first_around(&visit.around, lanes);
                if masks <= place {
                    return None;
                }
                (self.diagrams.without(lanes, visit.around[place]), Refuted { masks, ..none })
            }
        };
        (self.in_half(wrong, half) != Diagram::NONE).then_some(refuted)
    }
}
