//! Scalar values read as sets of lanes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagram, Diagrams};
use super::laws::{self, Law};
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass};
use crate::isa::{MaskOp, Op, Reg, Wave};
use crate::rules::{Engine, Head, Output};

/// The 32 lanes that one register of a mask stands for. Wave32 has only the low ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    Low,
    High,
}

impl Half {
    /// Masks are aligned, so a register's number tells which half it would be.
    pub fn of(reg: Reg, wave: Wave) -> Half {
        if wave == Wave::W64 && reg.index() % 2 == 1 { Half::High } else { Half::Low }
    }
}

/// One mask operation may take this many steps. Past them, its result is an unknown set.
const STEPS_PER_OPERATION: usize = 100;
/// A new `wqm` is related to this many whole-quad masks before it.
const RELATED_QUAD_MASKS: usize = 48;
/// A new value of EXEC is tried as a subset of this many masks around the old one.
const CLOSER_MASKS: usize = 8;

pub struct Masks {
    wave: Wave,
    ops: [Op; MaskOp::ALL.len()],
    select: Option<Op>,
    high_lanes: Diagram,
    /// All lanes or none, for values of SCC.
    conditions: FxHashMap<Term, Diagram>,
    /// For terms as wide as the wave.
    wholes: FxHashMap<Term, Diagram>,
    /// For 32-bit terms. Each set is right only within its half.
    halves: FxHashMap<(Term, Half), Diagram>,
    /// The unknown sets that stand for operations that ran out of steps.
    abandoned: FxHashMap<(MaskOp, Diagram, Diagram), Diagram>,
    /// The first term that had each set.
    names: FxHashMap<Diagram, Term>,
    /// Variables that so far mean something only in the low half, and so can serve the high half too.
    spare_variables: Vec<Diagram>,
    whole_quads: FxHashSet<(Diagram, Half)>,
    quad_masks: Vec<Diagram>,
    /// Masks, and what `wqm` makes of them.
    widened: Vec<(Diagram, Diagram)>,
    /// For a mask and its `else` side, in either order: the mask that they make up.
    sides: FxHashMap<[Diagram; 2], Diagram>,
    /// For a mask and one of its sides, the other side.
    other_sides: FxHashMap<[Diagram; 2], Diagram>,
}

impl Masks {
    pub fn new(wave: Wave, rules: &Engine, diagrams: &mut Diagrams) -> Masks {
        Masks {
            wave,
            ops: MaskOp::ALL.map(|op| rules.mask_op(op)),
            high_lanes: if wave == Wave::W64 { diagrams.fresh() } else { Diagram::NONE },
            select: Op::named(if wave == Wave::W64 { "s_cselect_b64" } else { "s_cselect_b32" }),
            conditions: FxHashMap::default(),
            wholes: FxHashMap::default(),
            halves: FxHashMap::default(),
            abandoned: FxHashMap::default(),
            names: FxHashMap::default(),
            spare_variables: Vec::new(),
            whole_quads: FxHashSet::default(),
            quad_masks: Vec::new(),
            widened: Vec::new(),
            sides: FxHashMap::default(),
            other_sides: FxHashMap::default(),
        }
    }

    pub fn op_of(&self, head: Head) -> Option<MaskOp> {
        let Head::Op(op, Output::Value) = head else { return None };
        self.ops.iter().position(|&known| known == op).map(|at| MaskOp::ALL[at])
    }

    /// The lanes of a term that was already read as a mask.
    pub fn known_lanes(&self, mask: Term) -> Option<Diagram> {
        self.wholes.get(&mask).copied()
    }

    /// Whether any mask but the constant ones is known to be whole quads.
    pub fn has_whole_quads(&self) -> bool {
        !self.whole_quads.is_empty()
    }

    pub fn is_whole_quads_in(&self, lanes: Diagram, half: Half) -> bool {
        lanes.as_leaf().is_some() || self.whole_quads.contains(&(lanes, half))
    }

    pub fn is_whole_quads(&self, lanes: Diagram) -> bool {
        self.is_whole_quads_in(lanes, Half::Low)
            && (self.wave == Wave::W32 || self.is_whole_quads_in(lanes, Half::High))
    }

    pub fn note_whole_quads_in(&mut self, lanes: Diagram, half: Half) {
        if lanes.as_leaf().is_none() && self.whole_quads.insert((lanes, half)) && self.is_whole_quads(lanes) {
            self.quad_masks.push(lanes);
        }
    }

    pub fn note_whole_quads(&mut self, lanes: Diagram) {
        self.note_whole_quads_in(lanes, Half::Low);
        if self.wave == Wave::W64 {
            self.note_whole_quads_in(lanes, Half::High);
        }
    }
}

impl Pass<'_> {
    /// The lanes whose bit is set in a term as wide as the wave.
    pub(super) fn lanes_of(&mut self, mask: Term) -> Diagram {
        if let Some(&known) = self.masks.wholes.get(&mask) {
            return known;
        }
        let lanes = match (self.masks.wave, self.terms.args_of(mask, Head::Pair)) {
            (Wave::W32, _) => self.lanes_in_half(mask, Half::Low),
            (Wave::W64, Some(&[low, high])) => self.lanes_of_pair(low, high),
            (Wave::W64, _) => self.lanes_of_application(mask).unwrap_or_else(|| self.diagrams.fresh()),
        };
        self.masks.wholes.insert(mask, lanes);
        if lanes.as_leaf().is_none() {
            self.masks.names.entry(lanes).or_insert(mask);
        }
        lanes
    }

    fn lanes_of_pair(&mut self, low: Term, high: Term) -> Diagram {
        let (low, high) = (self.lanes_in_half(low, Half::Low), self.lanes_in_half(high, Half::High));
        self.masks.spare_variables.clear();
        let lanes = self.diagrams.select(self.masks.high_lanes, high, low);
        self.nesting.note_inside(lanes, self.nesting.common_bound(low, high));
        if self.masks.is_whole_quads_in(low, Half::Low) && self.masks.is_whole_quads_in(high, Half::High) {
            self.masks.note_whole_quads(lanes);
        }
        lanes
    }

    /// The lanes whose bit is set in a 32-bit term that holds `half` of a mask.
    pub(super) fn lanes_in_half(&mut self, word: Term, half: Half) -> Diagram {
        if matches!(word, Term::ZERO | Term::ONES) {
            return Diagram::leaf(word);
        } else if let Some(&known) = self.masks.halves.get(&(word, half)) {
            return known;
        }
        let lanes = self.lanes_of_word(word, half);
        self.masks.halves.insert((word, half), lanes);
        lanes
    }

    fn lanes_of_word(&mut self, word: Term, half: Half) -> Diagram {
        let own_part = if half == Half::Low { Head::Lo } else { Head::Hi };
        match (self.masks.wave, self.terms.args_of(word, own_part), &self.terms[word].kind) {
            (Wave::W32, ..) if self.masks.wholes.contains_key(&word) => self.masks.wholes[&word],
            (Wave::W64, Some(&[wide]), _) => self.lanes_of(wide),
            (.., &Kind::Carried(symbol)) => self.lanes_of_symbol(symbol, half),
            (.., &Kind::Joined(phi)) => self.lanes_of_phi(phi, half),
            (Wave::W32, ..) => self.lanes_of_application(word).unwrap_or_else(|| self.variable_for(half)),
            _ => self.variable_for(half),
        }
    }

    fn lanes_of_application(&mut self, mask: Term) -> Option<Diagram> {
        self.lanes_of_select(mask)
            .or_else(|| self.lanes_of_inverse(mask))
            .or_else(|| self.lanes_by_cases(mask))
    }

    /// The lanes of an `s_cselect` as wide as the wave.
    fn lanes_of_select(&mut self, mask: Term) -> Option<Diagram> {
        let &[yes, no, scc] = self.terms.args_of(mask, Head::Op(self.masks.select?, Output::Value))? else {
            return None;
        };
        let (yes, no) = (self.lanes_of(yes), self.lanes_of(no));
        let condition = match self.terms.as_constant(scc) {
            Some(0) => Diagram::NONE,
            Some(_) => Diagram::ALL,
            None => self.condition(scc),
        };
        let bound = self.nesting.common_bound(yes, no);
        let exact = self.diagrams.within_steps(STEPS_PER_OPERATION, |all| all.select(condition, yes, no));
        let lanes = exact.unwrap_or_else(|| self.unknown_lanes_inside(bound));
        self.nesting.note_inside(lanes, bound);
        if self.masks.has_whole_quads() && self.masks.is_whole_quads(yes) && self.masks.is_whole_quads(no) {
            self.masks.note_whole_quads(lanes);
        }
        Some(lanes)
    }

    /// All lanes if `scc` is set, and else none.
    fn condition(&mut self, scc: Term) -> Diagram {
        if let Some(&known) = self.masks.conditions.get(&scc) {
            return known;
        }
        let opposite = self.opposite_tests(scc).iter().find_map(|it| self.masks.conditions.get(it).copied());
        let lanes = match opposite {
            Some(lanes) => self.diagrams.not(lanes),
            None => self.diagrams.fresh(),
        };
        self.masks.conditions.insert(scc, lanes);
        lanes
    }

    /// An unknown set of the lanes of `half`. Sharing a variable between the halves of one mask keeps
    /// wave64 diagrams as small as those of wave32.
    pub(super) fn variable_for(&mut self, half: Half) -> Diagram {
        if half == Half::High && !self.masks.spare_variables.is_empty() {
            return self.masks.spare_variables.remove(0);
        }
        let variable = self.diagrams.fresh();
        if half == Half::Low && self.masks.wave == Wave::W64 {
            self.masks.spare_variables.push(variable);
        }
        variable
    }

    /// A set of which nothing is known but that `bound` contains it.
    pub(super) fn unknown_lanes_inside(&mut self, bound: Diagram) -> Diagram {
        let unknown = self.diagrams.fresh();
        let lanes = self.diagrams.and(unknown, bound);
        self.nesting.note_inside(lanes, bound);
        lanes
    }

    /// The lanes of `outer` that `inner` lacks.
    pub(super) fn lanes_between(&mut self, outer: Diagram, inner: Diagram) -> Diagram {
        let lanes = self.diagrams.without(outer, inner);
        self.nesting.note_inside(lanes, outer);
        lanes
    }

    /// The part of `lanes` that lies in `half`.
    pub(super) fn in_half(&mut self, lanes: Diagram, half: Half) -> Diagram {
        match half {
            Half::Low => self.diagrams.without(lanes, self.masks.high_lanes),
            Half::High => self.diagrams.and(lanes, self.masks.high_lanes),
        }
    }

    /// Whether two scalars have the same bits, going by what the mask operations say.
    pub(super) fn have_same_bits(&mut self, a: Term, b: Term, half: Half) -> bool {
        let (a, b) = (self.lanes_in_half(a, half), self.lanes_in_half(b, half));
        self.in_half(a, half) == self.in_half(b, half)
    }

    /// One term for all the scalar phis that have the same bits. Few loops need that, and it is dear.
    pub(super) fn scalar_name(&mut self, word: Term) -> Term {
        if self.effort == Effort::Quick || self.masks.wave == Wave::W64 || self.terms.phi(word).is_none() {
            return word;
        }
        let lanes = self.lanes_of(word);
        self.mask_term(lanes)
    }

    /// The one term for the mask of `lanes`.
    pub(super) fn mask_term(&mut self, lanes: Diagram) -> Term {
        self.name_lanes(lanes, Kind::Mask(lanes))
    }

    fn name_lanes(&mut self, lanes: Diagram, if_new: Kind) -> Term {
        match (lanes.as_leaf(), self.masks.wave) {
            (Some(word), Wave::W32) => word,
            (Some(word), Wave::W64) => self.terms.pair(word, word),
            (None, _) => *self.masks.names.entry(lanes).or_insert_with(|| {
                let term = self.terms.add(if_new);
                self.masks.wholes.insert(term, lanes);
                term
            }),
        }
    }

    /// The term for any application. Masks with the same lanes are one term, however they are spelled.
    pub(super) fn apply(&mut self, application: Application) -> Term {
        let Some(op) = self.masks.op_of(application.head) else {
            return self.flag_test(&application).unwrap_or_else(|| self.terms.apply(application));
        };
        if let Some(known) = self.terms.find(&application) {
            return known;
        }
        let (first, last) = (application.args[0], application.args[application.args.len() - 1]);
        let (a, b) = (self.lanes_of(first), self.lanes_of(last));
        let mut lanes = self.combine(op, a, b);
        if self.masks.is_whole_quads(a) && self.masks.is_whole_quads(b) {
            self.masks.note_whole_quads(lanes);
        } else if op == MaskOp::Wqm {
            lanes = self.widen_to_quads(a);
        }
        let term = self.name_lanes(lanes, Kind::Applied(application.clone()));
        self.terms.equate(application, term);
        term
    }

    /// A compare of a constant with a select of two constants is that select's mask, or its inverse.
    fn flag_test(&mut self, application: &Application) -> Option<Term> {
        let (Head::Op(op, _), &[a, b]) = (application.head, &application.args[..]) else { return None };
        let Some(Law::Tests { is_equal }) = laws::of(op) else { return None };
        let (constant, flag) = if self.terms.is_constant(a) { (a, b) } else { (b, a) };
        let select = self.terms.application(flag)?;
        let (Head::Op(op, _), &[clear, set, mask]) = (select.head, &select.args[..]) else { return None };
        if laws::of(op) != Some(Law::Selects)
            || ![constant, clear, set].iter().all(|&it| self.terms.is_constant(it))
        {
            return None;
        }
        let lanes = self.lanes_of(mask);
        let lanes = match [clear, set].map(|value| (value == constant) == is_equal) {
            [false, true] => lanes,
            [true, false] => self.combine(MaskOp::Not, lanes, lanes),
            _ => return None,
        };
        Some(self.mask_term(lanes))
    }

    fn combine(&mut self, op: MaskOp, a: Diagram, b: Diagram) -> Diagram {
        let is_inside = |inner, outer| self.nesting.is_inside(inner, outer);
        match op {
            MaskOp::And | MaskOp::Or | MaskOp::Xor if is_inside(b, a) => self.combine_nested(op, b, a),
            MaskOp::And | MaskOp::Or | MaskOp::Xor if is_inside(a, b) => self.combine_nested(op, a, b),
            MaskOp::AndN2 if is_inside(b, a) => self.combine_nested(op, b, a),
            MaskOp::AndN2 if self.masks.sides.contains_key(&[a, b]) => a,
            MaskOp::Or | MaskOp::Xor if self.masks.sides.contains_key(&[a, b]) => self.masks.sides[&[a, b]],
            MaskOp::And | MaskOp::Or | MaskOp::Xor => self.combine_by_diagrams(op, a.min(b), a.max(b)),
            MaskOp::Not => self.combine_nested(MaskOp::AndN2, a, Diagram::ALL),
            _ => self.combine_by_diagrams(op, a, b),
        }
    }

    /// What structured control flow does to masks is exact, however large their diagrams are.
    fn combine_nested(&mut self, op: MaskOp, inner: Diagram, outer: Diagram) -> Diagram {
        if op == MaskOp::And {
            return inner;
        } else if op == MaskOp::Or {
            return outer;
        } else if let Some(&known) = self.masks.other_sides.get(&[outer, inner]) {
            return known;
        }
        let rest = self.combine_by_diagrams(MaskOp::AndN2, outer, inner);
        for (one, other) in [(inner, rest), (rest, inner)] {
            self.masks.sides.insert([one, other], outer);
            self.masks.other_sides.insert([outer, one], other);
        }
        rest
    }

    fn combine_by_diagrams(&mut self, op: MaskOp, a: Diagram, b: Diagram) -> Diagram {
        // A second try could get further, and would then disagree with the first.
        if let Some(&unknown) = self.masks.abandoned.get(&(op, a, b)) {
            return unknown;
        }
        let bound = match op {
            MaskOp::And => self.nesting.tighter_bound(a, b),
            MaskOp::Or | MaskOp::Xor => self.nesting.common_bound(a, b),
            MaskOp::AndN2 | MaskOp::Wqm => self.nesting.bound(a),
            MaskOp::OrN2 | MaskOp::Not => Diagram::ALL,
        };
        let exact = self.diagrams.within_steps(STEPS_PER_OPERATION, |diagrams| match op {
            MaskOp::And => diagrams.and(a, b),
            MaskOp::Or => diagrams.or(a, b),
            MaskOp::Xor => diagrams.xor(a, b),
            MaskOp::AndN2 => diagrams.without(a, b),
            MaskOp::OrN2 => diagrams.select(b, a, Diagram::ALL),
            MaskOp::Not => diagrams.not(a),
            MaskOp::Wqm => a,
        });
        let lanes = exact.unwrap_or_else(|| {
            let unknown = self.unknown_lanes_inside(bound);
            self.masks.abandoned.insert((op, a, b), unknown);
            unknown
        });
        self.nesting.note_inside(lanes, bound);
        lanes
    }

    /// `wqm` of a mask holds the mask and the `wqm` of each subset, and lies within each superset that is
    /// whole quads.
    fn widen_to_quads(&mut self, lanes: Diagram) -> Diagram {
        if let Some(&(_, known)) = self.masks.widened.iter().rfind(|(from, _)| *from == lanes) {
            return known;
        }
        let helpers = self.diagrams.fresh();
        let mut wide = self.diagrams.or(lanes, helpers);
        for &(from, to) in self.masks.widened.iter().rev().take(RELATED_QUAD_MASKS) {
            if self.diagrams.is_subset(from, lanes) {
                wide = self.diagrams.or(wide, to);
            }
        }
        for &quads in self.masks.quad_masks.iter().rev().take(RELATED_QUAD_MASKS) {
            if self.diagrams.is_subset(lanes, quads) {
                wide = self.diagrams.and(wide, quads);
            }
        }
        let around = self.nesting.enclosing(lanes).find(|&outer| self.masks.is_whole_quads(outer));
        let bound = around.unwrap_or(Diagram::ALL);
        wide = self.diagrams.and(wide, bound);
        self.nesting.note_inside(wide, bound);
        self.masks.widened.push((lanes, wide));
        self.masks.note_whole_quads(wide);
        wide
    }

    /// Records that EXEC went from `old` to `new`.
    pub(super) fn note_exec(&mut self, old: Diagram, new: Diagram) {
        if new == Diagram::NONE || self.nesting.is_node(new) {
            return;
        }
        let mut parent = self.nesting.bound(new);
        // The diagrams may show more than the operations did.
        if old != Diagram::NONE && self.nesting.is_inside(old, parent) {
            let mut closer =
                self.nesting.enclosing(old).take_while(|&mask| mask != parent).take(CLOSER_MASKS);
            parent = closer.find(|&mask| self.diagrams.is_subset(new, mask)).unwrap_or(parent);
        }
        self.nesting.add_node(new, parent);
    }

    /// Under the assumption that no branch splits a quad: EXEC was narrowed to `exec` for a branch.
    pub(super) fn assume_branch_keeps_quads(&mut self, outer: Diagram, exec: Diagram) {
        if self.masks.is_whole_quads(outer) && self.diagrams.is_subset(exec, outer) {
            let other_side = self.diagrams.without(outer, exec);
            self.masks.note_whole_quads(exec);
            self.masks.note_whole_quads(other_side);
        }
    }
}
