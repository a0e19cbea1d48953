//! Showing that different terms are equal: by the rules, and lane by lane.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alu::Lanewise;
use super::diagram::Diagram;
use super::laws::{self, Law};
use super::machine::{MODE, Machine};
use super::masks::Half;
use super::neighbourhood::{CLOSE, Closures, FAR, NEAR};
use super::terms::{Application, Term};
use super::{Effort, Pass, Side};
use crate::asm::BlockId;
use crate::isa::Reg;
use crate::rules::{Head, Output, RuleStats, Sort};

/// A thorough search compares a term with at most this many of `after`, from this far around in its block.
const CANDIDATES: usize = 12;
const WINDOW: usize = 256;
/// After this many unmatched operations in a row the quick attempt searches no more.
const MOST_DOUBT: u8 = 8;

/// What the passes of one attempt pass on to each other.
#[derive(Default)]
pub struct Memory {
    /// The results in `before` for which the rules found nothing. Later passes assume less, and would not
    /// either.
    futile: FxHashSet<((BlockId, usize), Head)>,
    pub closures: Closures,
}

pub struct Search<'a> {
    /// The instruction that is being evaluated.
    pub site: (BlockId, usize),
    pub memory: &'a mut Memory,
    /// How many terms have given way to another after they were computed.
    pub renamed: usize,
    /// The terms that this block of `after` was the first to compute, in order.
    made: Vec<Term>,
    /// The place among them of the last one that `before` computed too.
    cursor: usize,
    /// What `before` computed last. A rule about one of these may name another.
    recent: VecDeque<Term>,
    /// The values of this block of `after`, by source line. A rewritten function keeps its input's lines.
    by_line: FxHashMap<u32, Term>,
    compared: FxHashMap<([Term; 2], Diagram), bool>,
    /// Steps left for comparing terms; a wide search counts as many.
    steps_left: usize,
    pub stats: Vec<RuleStats>,
}

const STEPS_PER_WIDE_SEARCH: usize = 100;

impl Search<'_> {
    pub fn new(size: usize, memory: &mut Memory) -> Search<'_> {
        let steps_left = 50_000 + STEPS_PER_WIDE_SEARCH * size;
        Search {
            site: (0, 0),
            memory,
            renamed: 0,
            made: Vec::new(),
            cursor: 0,
            recent: VecDeque::new(),
            by_line: FxHashMap::default(),
            compared: FxHashMap::default(),
            steps_left,
            stats: Vec::new(),
        }
    }

    pub fn start_block(&mut self) {
        self.made.clear();
        self.by_line.clear();
        self.cursor = 0;
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }
}

impl Pass<'_> {
    /// The term for what an instruction on `line` computes, right at least in `lanes`. For `before`, that is
    /// a term of `after` wherever one can be shown equal. A minor result is not worth a search.
    pub(super) fn compute(
        &mut self,
        application: Application,
        machine: &Machine,
        lanes: Diagram,
        line: u32,
        is_minor: bool,
    ) -> Term {
        let side = machine.side;
        let is_value = matches!(application.head, Head::Op(_, Output::Value) | Head::Opaque(_));
        let mut term = self.apply(application.clone());
        // A law may leave an operation on constants, which is still to be folded.
        let is_foldable = |left: &&Application| {
            matches!(left.head, Head::Op(..)) && left.args.iter().all(|&arg| self.terms.is_constant(arg))
        };
        let application = self.terms.application(term).filter(is_foldable).cloned().unwrap_or(application);
        let is_new_to_after = !self.terms.is_computed_by(term, Side::After);
        if is_new_to_after && self.terms.application(term) == Some(&application) {
            let is_constant = application.args.iter().all(|&arg| self.terms.is_constant(arg));
            if side == Side::Before {
                let doubt = application.args.iter().map(|&arg| self.doubt(arg)).max().unwrap_or(0);
                self.terms[term].doubt = doubt.saturating_add(1);
            }
            if is_constant || (!is_minor && (side == Side::Before || self.effort == Effort::Thorough)) {
                let mode = application.mode.unwrap_or_else(|| self.read_reg(machine, MODE, Diagram::ALL));
                let twin =
                    self.search.by_line.get(&line).copied().filter(|_| side == Side::Before && is_value);
                term = self.search_for(term, application, mode, side, lanes, twin);
            }
        }
        if side == Side::After && is_value {
            self.search.by_line.insert(line, term);
        }
        match side {
            Side::After if is_new_to_after && self.search.made.last() < Some(&term) => {
                self.search.made.push(term)
            }
            Side::After => {}
            Side::Before => {
                self.search.cursor = self.search.made.binary_search(&term).unwrap_or(self.search.cursor)
            }
        }
        if side == Side::Before && self.effort != Effort::Quick {
            self.search.recent.truncate(CANDIDATES - 1);
            self.search.recent.push_front(term);
        }
        self.terms.note_line(term, side, line);
        term
    }

    fn doubt(&self, term: Term) -> u8 {
        match self.terms.application(term) {
            _ if self.terms.is_computed_by(term, Side::After) => 0,
            Some(found) if matches!(found.head, Head::Lo | Head::Hi | Head::Pair | Head::Neg | Head::Abs) => {
                found.args.iter().map(|&arg| self.doubt(arg)).max().unwrap_or(0)
            }
            _ => self.terms[term].doubt,
        }
    }

    fn search_for(
        &mut self,
        term: Term,
        application: Application,
        mode: Term,
        side: Side,
        lanes: Diagram,
        twin: Option<Term>,
    ) -> Term {
        let site = (self.search.site, application.head);
        let is_quick = self.effort == Effort::Quick;
        let remembers = is_quick && side == Side::Before && !self.context.loops.is_empty();
        if (is_quick && self.terms[term].doubt > MOST_DOUBT)
            || (remembers && self.search.memory.futile.contains(&site))
        {
            return term;
        }
        let (renamed, is_first) =
            (self.search.renamed, !std::mem::replace(&mut self.terms[term].searched, true));
        if is_first
            && let Some(other) =
                self.in_two_steps(&application, side).or_else(|| self.other_name(term, mode, side))
        {
            self.terms.equate(application, other);
            return other;
        }

        let is_stubborn = side == Side::Before && (!is_quick || self.terms[term].doubt == 3);
        let twin = twin.filter(|&twin| is_quick && self.is_like_twin(term, twin, lanes));
        let counterpart = twin.or_else(|| if is_stubborn { self.counterpart_in(term, lanes) } else { None });
        if remembers && is_first && counterpart.is_none() && renamed == self.search.renamed {
            self.search.memory.futile.insert(site);
        }
        counterpart.unwrap_or(term)
    }

    /// A wide search, which is worth its time where `after` has a value of the same line left over.
    fn is_like_twin(&mut self, term: Term, twin: Term, lanes: Diagram) -> bool {
        !self.terms.is_computed_by(twin, Side::Before) && self.are_alike([term, twin], lanes, true)
    }

    /// The term of `after` that the rules join to `application`.
    fn in_two_steps(&mut self, application: &Application, side: Side) -> Option<Term> {
        let (Head::Op(op, Output::Value), args @ [_, _, _], Side::Before) =
            (application.head, &application.args[..], side)
        else {
            return None;
        };
        let apply = |op, args: [Term; 2]| Application::new(Head::Op(op, Output::Value), args);
        self.context.rules.splits(op).find_map(|split| {
            let inner = self.terms.find(&apply(split.inner, split.inner_args.map(|at| args[at])))?;
            let outer = apply(split.outer, split.outer_args.map(|at| at.map_or(inner, |at| args[at])));
            self.terms.find(&outer).filter(|&term| self.is_wanted(term))
        })
    }

    /// A better term that the rules show equal to `term`. Most are found close by, so they see more only
    /// where an argument is unmatched too.
    fn other_name(&mut self, term: Term, mode: Term, side: Side) -> Option<Term> {
        let (head, mut roots) = (self.terms.application(term)?.head, vec![term]);
        if let Head::Op(op, Output::Value) = head
            && self
                .context
                .rules
                .signature(op)
                .is_some_and(|found| found.value == Sort::Wide && !found.value_is_mask)
        {
            roots.extend([Head::Lo, Head::Hi].map(|half| self.terms.unary(half, term)));
        }
        let (doubt, is_quick) = (self.terms[term].doubt, self.effort == Effort::Quick);
        let mut name = None;
        if !matches!(head, Head::Opaque(_)) {
            name = self.name_by_rules(&roots, Some(mode), if is_quick { CLOSE } else { NEAR });
        }
        if side == Side::After || name.is_some_and(|name| self.is_wanted(name)) {
            name
        } else if is_quick {
            (doubt > 1).then(|| self.name_by_rules(&roots, Some(mode), NEAR)).flatten().or(name)
        } else if self.search.spend(STEPS_PER_WIDE_SEARCH) {
            roots.extend(self.unclaimed(|_| true));
            roots.extend(&self.search.recent);
            self.name_by_rules(&roots, Some(mode), FAR).or(name)
        } else {
            name
        }
    }

    pub(super) fn is_wanted(&self, term: Term) -> bool {
        self.terms.is_computed_by(term, Side::After) || self.terms.is_constant(term)
    }

    /// Terms of this block that only `after` has so far, those whose arguments both have coming first.
    fn unclaimed(&self, fits: impl Fn(&Application) -> bool) -> Vec<Term> {
        let (made, cursor) = (&self.search.made, self.search.cursor);
        let is_unclaimed = |term: Term| !self.terms.is_computed_by(term, Side::Before);
        let window = cursor.saturating_sub(WINDOW)..made.len().min(cursor + WINDOW);
        let mut found: Vec<(bool, usize, Term)> = window
            .filter(|&at| is_unclaimed(made[at]))
            .filter_map(|at| {
                let application = self.terms.application(made[at]).filter(|&found| fits(found))?;
                let is_early =
                    application.args.iter().any(|arg| is_unclaimed(*arg) && made.binary_search(arg).is_ok());
                Some((is_early, at.abs_diff(cursor), made[at]))
            })
            .collect();
        found.sort_unstable();
        found.into_iter().take(CANDIDATES).map(|(.., term)| term).collect()
    }

    /// A term of `after` with the same operation, on arguments that are equal in `lanes`.
    fn counterpart_in(&mut self, term: Term, lanes: Diagram) -> Option<Term> {
        let own = self.terms.application(term)?.normal();
        let lanes = if self.lanewise(own.head) == Lanewise::Nothing { Diagram::ALL } else { lanes };
        let candidates = self.unclaimed(|other| other.normal().head == own.head);
        candidates.into_iter().find(|&other| self.have_equal_args([term, other], lanes))
    }

    /// Whether two values of `reg` are equal in `lanes`, by any means.
    pub(super) fn are_equal_in(&mut self, values: [Term; 2], lanes: Diagram, reg: Option<Reg>) -> bool {
        let half = reg.filter(|reg| !reg.is_vector()).map(|reg| Half::of(reg, self.context.target.wave));
        values[0] == values[1]
            || half.is_some_and(|half| self.have_same_bits(values[0], values[1], half))
            || self.are_alike(values, lanes, true)
    }

    /// Compares two terms case by case and argument by argument. With `use_rules`, where that fails for
    /// a pair of leaves the rules get a try.
    fn are_alike(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> bool {
        let values = values.map(|value| self.narrow(value, lanes));
        if values[0] == values[1] {
            return true;
        } else if let Some(&known) =
            self.search.compared.get(&(values, lanes)).filter(|&&known| known || !use_rules)
        {
            return known;
        } else if !self.search.spend(1) {
            return false;
        }
        let lanes_of_args = match self.terms.application(values[0]).map(|found| self.lanewise(found.head)) {
            Some(Lanewise::Value) => lanes,
            _ => Diagram::ALL,
        };
        let equal = self.have_equal_args(values, lanes_of_args)
            || self.are_alike_by_cases(values, lanes, use_rules)
            || use_rules
                && self.search.spend(STEPS_PER_WIDE_SEARCH)
                && self.are_equal_by_rules(values, self.search.recent.clone());
        self.search.compared.insert((values, lanes), equal);
        equal
    }

    fn have_equal_args(&mut self, values: [Term; 2], lanes: Diagram) -> bool {
        let [Some(a), Some(mut b)] = values.map(|term| self.terms.application(term).map(Application::normal))
        else {
            return false;
        };
        if a.head != b.head || a.mode != b.mode || a.args.len() != b.args.len() {
            return false;
        }
        let commutes =
            matches!(a.head, Head::Op(op, _) if matches!(laws::of(op), Some(Law::Commutes | Law::Adds)));
        (0..=usize::from(commutes)).any(|swapped| {
            if swapped == 1 {
                b.args.swap(0, 1);
            }
            a.args.iter().zip(&b.args).all(|(&a, &b)| a == b || self.are_alike([a, b], lanes, false))
        })
    }

    /// Splits the lanes where either value is a choice or a select.
    fn are_alike_by_cases(&mut self, values: [Term; 2], lanes: Diagram, use_rules: bool) -> bool {
        let level =
            values.map(|value| self.diagrams.level(self.terms.diagram(value))).into_iter().max().unwrap_or(0);
        let select = |value: Term| {
            let found = self.terms.application(value)?;
            matches!(found.head, Head::Op(op, _) if laws::of(op) == Some(Law::Selects))
                .then(|| found.args.clone())
        };
        // Nothing was computed where paths met, so no search has seen the two values side by side.
        let use_rules = use_rules || (level > 0 && self.effort != Effort::Quick);
        let (condition, cases) = match values.map(select) {
            [Some(args), _] => (self.lanes_of(args[2]), [[args[1], values[1]], [args[0], values[1]]]),
            [_, Some(args)] => (self.lanes_of(args[2]), [[values[0], args[1]], [values[0], args[0]]]),
            _ if level > 0 => {
                let branch = |pass: &mut Self, value: Term, yes: bool| match pass
                    .diagrams
                    .fork(pass.terms.diagram(value))
                {
                    Some(fork) if fork.level == level => {
                        pass.terms.choice(if yes { fork.yes } else { fork.no })
                    }
                    _ => value,
                };
                (
                    self.diagrams.variable(level),
                    [true, false].map(|yes| values.map(|value| branch(self, value, yes))),
                )
            }
            _ => return false,
        };
        let parts = [self.diagrams.and(lanes, condition), self.diagrams.without(lanes, condition)];
        cases.into_iter().zip(parts).all(|(values, lanes)| self.are_alike(values, lanes, use_rules))
    }
}
