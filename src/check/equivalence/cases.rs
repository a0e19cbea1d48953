//! Showing that different terms are equal in some lanes: case by case, path by path and argument by argument.

use rustc_hash::FxHashMap;

use super::alu::Lanewise;
use super::diagram::Diagram;
use super::laws::{self, Law};
use super::masks::Half;
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass};
use crate::isa::Reg;
use crate::rules::Head;

const STEPS_PER_COMPARISON: usize = 8;
/// What may be spent on a guess that two values are equal.
const STEPS_PER_GUESS: usize = 20_000;
/// A comparison that must succeed gets this part of what is left, so that a later attempt has the rest.
const SHARE_OF_BUDGET: usize = 8;

#[derive(Default)]
pub struct Comparisons {
    /// By the values, the lanes, and whether the rules had a try.
    alike: FxHashMap<([Term; 2], Diagram, bool), bool>,
    by_rules: FxHashMap<[Term; 2], bool>,
    /// The comparison in hand stops when the budget is down to this.
    reserve: usize,
}

impl Pass<'_> {
    /// Whether two values of `reg` are equal in `lanes`, by any means.
    pub(super) fn are_equal_in(&mut self, values: [Term; 2], lanes: Diagram, reg: Option<Reg>) -> bool {
        let half = reg.filter(|reg| !reg.is_vector()).map(|reg| Half::of(reg, self.context.target.wave));
        let left = self.diagrams.steps_left();
        self.comparisons.reserve = left - left / SHARE_OF_BUDGET;
        values[0] == values[1]
            || half.is_some_and(|half| self.have_same_bits(values[0], values[1], half))
            || self.are_alike(values, lanes, true)
    }

    /// Whether a short search shows two values equal in `lanes`.
    pub(super) fn seem_equal(&mut self, values: [Term; 2], lanes: Diagram) -> bool {
        self.comparisons.reserve = self.diagrams.steps_left().saturating_sub(STEPS_PER_GUESS);
        self.are_alike(values, lanes, true)
    }

    /// The same for the arguments of one operation, without the rules.
    pub(super) fn seem_to_have_equal_args(&mut self, values: [Term; 2], lanes: Diagram) -> bool {
        self.comparisons.reserve = self.diagrams.steps_left().saturating_sub(STEPS_PER_GUESS);
        self.have_equal_args(values, lanes)
    }

    fn may_go_on(&self) -> bool {
        self.diagrams.steps_left() > self.comparisons.reserve
    }

    /// Compares two terms case by case and argument by argument. With `use_rules`, where that fails for
    /// a pair of leaves the rules get a try.
    fn are_alike(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> bool {
        let values = values.map(|value| self.narrow(value, lanes));
        if values[0] == values[1] {
            return true;
        } else if let Some(&known) = self.comparisons.alike.get(&(values, lanes, use_rules)) {
            return known;
        } else if !(self.diagrams.spend(STEPS_PER_COMPARISON) && self.may_go_on()) {
            return false;
        }
        let lanes_of_args = match self.terms.application(values[0]).map(|found| self.lanewise(found.head)) {
            Some(Lanewise::Value) => lanes,
            _ => Diagram::ALL,
        };
        // Many paths lead back to the same two cuts, each with other lanes. One answer should serve them all.
        let are_cuts =
            values.iter().all(|&value| matches!(self.terms[value].kind, Kind::Joined(_) | Kind::Sealed(_)));
        let equal = (are_cuts && lanes != Diagram::ALL && self.are_alike(values, Diagram::ALL, use_rules))
            || self.have_equal_args(values, lanes_of_args)
            || self.are_alike_in_parts(values, lanes, use_rules)
            || (use_rules && self.may_go_on() && self.are_alike_by_rules(values));
        if equal || self.may_go_on() {
            self.comparisons.alike.insert((values, lanes, use_rules), equal);
        }
        equal
    }

    fn are_alike_by_rules(&mut self, values: [Term; 2]) -> bool {
        let is_open = |&value: &Term| matches!(self.terms[value].kind, Kind::Applied(_) | Kind::Mask(_));
        if !values.iter().any(is_open) {
            return false;
        } else if let Some(&known) = self.comparisons.by_rules.get(&values) {
            return known;
        }
        let equal = self.are_equal_by_rules(values, self.search.recent.clone());
        self.comparisons.by_rules.insert(values, equal);
        equal
    }

    /// Takes either value apart, in the first way that applies.
    fn are_alike_in_parts(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> bool {
        self.are_alike_by_cases(values, lanes, use_rules)
            .or_else(|| self.are_alike_unsealed(values, lanes, use_rules))
            .or_else(|| self.are_alike_by_paths(values, lanes, use_rules))
            .unwrap_or(false)
    }

    fn have_equal_args(&mut self, values: [Term; 2], lanes: Diagram) -> bool {
        let [Some(a), Some(mut b)] = values.map(|term| self.terms.application(term).map(Application::normal))
        else {
            return false;
        };
        if a.head != b.head || a.mode != b.mode || a.args.len() != b.args.len() {
            return false;
        }
        let commutes = matches!(a.head, Head::Op(op, _) if matches!(laws::of(op), Some(Law::Commutes | Law::Adds | Law::Tests { .. })));
        (0..=usize::from(commutes)).any(|swapped| {
            if swapped == 1 {
                b.args.swap(0, 1);
            }
            a.args.iter().zip(&b.args).all(|(&a, &b)| a == b || self.are_alike([a, b], lanes, false))
        })
    }

    fn are_alike_unsealed(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> Option<bool> {
        let opened = values.map(|value| match self.terms[value].kind {
            Kind::Sealed(diagram) => self.terms.choice(diagram),
            _ => value,
        });
        (opened != values).then(|| self.are_alike(opened, lanes, use_rules))
    }

    /// Goes back over the later join at which either value is a phi.
    fn are_alike_by_paths(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> Option<bool> {
        let phis = values.map(|value| self.terms.phi(value));
        let join = phis.iter().flatten().map(|phi| phi.join).max()?;
        let on_path = |path: usize| {
            let input = |side: usize| phis[side].filter(|phi| phi.join == join).map(|phi| phi.inputs[path]);
            (path, [0, 1].map(|side| input(side).unwrap_or(values[side])))
        };
        // A difference shows sooner on the path that does not lead to further joins.
        let mut paths = [0, 1].map(on_path);
        paths.sort_by_key(|(_, inputs)| {
            inputs.iter().filter(|&&input| self.terms.phi(input).is_some()).count()
        });
        // Nothing was computed where paths met, so no search has seen the two values side by side.
        let use_rules = use_rules || self.effort != Effort::Quick;
        Some(paths.into_iter().all(|(path, inputs)| {
            let lanes = self.lanes_on_path(join, lanes, path);
            self.are_alike(inputs, lanes, use_rules)
        }))
    }

    /// Splits the lanes where either value is a select or a choice.
    fn are_alike_by_cases(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> Option<bool> {
        let select = |side: usize| {
            let found = self.terms.application(values[side])?;
            matches!(found.head, Head::Op(op, _) if laws::of(op) == Some(Law::Selects))
                .then(|| (side, found.args.clone()))
        };
        let choice = (0..2).find(|&side| matches!(self.terms[values[side]].kind, Kind::Choice(_)));
        // Nothing was computed where lanes met, so no search has seen the two values side by side.
        let use_rules = use_rules || (choice.is_some() && self.effort != Effort::Quick);
        let (side, cases) = if let Some((side, args)) = (0..2).find_map(select) {
            let condition = self.lanes_of(args[2]);
            let parts = [self.diagrams.and(lanes, condition), self.diagrams.without(lanes, condition)];
            (side, vec![(args[1], parts[0]), (args[0], parts[1])])
        } else if let Some(side) = choice {
            (side, self.cases_of(self.terms.diagram(values[side]), lanes))
        } else {
            return None;
        };
        Some(cases.into_iter().all(|(case, lanes)| {
            let mut values = values;
            values[side] = case;
            self.are_alike(values, lanes, use_rules)
        }))
    }
}
