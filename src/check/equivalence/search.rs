//! Finding, for each value that `before` computes, the term that `after` has for it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alu::Lanewise;
use super::diagram::Diagram;
use super::laws::{self, Law};
use super::machine::{MODE, Machine};
use super::neighbourhood::{CLOSE, Closures, FAR, NEAR};
use super::terms::{Application, Term};
use super::{Effort, Pass, Placement, Side};
use crate::asm::BlockId;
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
    pub recent: VecDeque<Term>,
    /// The values of this block of `after`, by source line. A rewritten function keeps its input's lines.
    by_line: FxHashMap<u32, Term>,
    pub stats: Vec<RuleStats>,
}

impl Search<'_> {
    pub fn new(memory: &mut Memory) -> Search<'_> {
        Search {
            site: (BlockId::FIRST, 0),
            memory,
            renamed: 0,
            made: Vec::new(),
            cursor: 0,
            recent: VecDeque::new(),
            by_line: FxHashMap::default(),
            stats: Vec::new(),
        }
    }

    pub fn start_block(&mut self) {
        self.made.clear();
        self.by_line.clear();
        self.cursor = 0;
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
        // A law may leave an operation on constants, which is still to be folded, or one step of a chain,
        // which a rule may fuse.
        let is_unfinished = |left: &&Application| match (application.head, left.head) {
            (Head::Op(own, _), Head::Op(step, _)) if laws::of(own) == Some(Law::Chains(step)) => true,
            (_, head) => {
                matches!(head, Head::Op(..)) && left.args.iter().all(|&arg| self.terms.is_constant(arg))
            }
        };
        let application = self.terms.application(term).filter(is_unfinished).cloned().unwrap_or(application);
        let is_new_to_after = match side {
            Side::Before => !self.is_at_hand_for_after(term),
            Side::After => !self.terms.is_computed_by(term, Side::After),
        };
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
                let found = self.search_for(term, application, mode, side, lanes, twin);
                // This is only a guess, and a wrong one fails before the back edge can refute it.
                let may_be_stepped =
                    side == Side::Before && !self.context.loops.is_empty() && !self.is_wanted(found);
                term = may_be_stepped.then(|| self.stepped_product(term)).flatten().unwrap_or(found);
            }
        }
        if side == Side::Before && is_value && self.placement == Placement::Anywhere {
            term = self.recomputed(term, line, lanes).unwrap_or(term);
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
        self.note_computed(term, side, line);
        term
    }

    pub(super) fn note_computed(&mut self, term: Term, side: Side, line: u32) {
        if side == Side::After {
            let block = self.search.site.0;
            self.terms[term].blocks_of_after.get_or_insert([block; 2])[1] = block;
        }
        self.terms.note_line(term, side, line);
    }

    /// What `after` computes on `line`, where it has `term` too but spells the value anew.
    fn recomputed(&mut self, term: Term, line: u32, lanes: Diagram) -> Option<Term> {
        let twin = *self.search.by_line.get(&line)?;
        let is_open = twin != term && self.is_wanted(term) && !self.terms.is_computed_by(twin, Side::Before);
        (is_open && self.seem_equal([term, twin], lanes)).then_some(twin)
    }

    fn doubt(&self, term: Term) -> u8 {
        match self.terms.application(term) {
            _ if self.is_at_hand_for_after(term) => 0,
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
        let remembers = is_quick
            && self.placement == Placement::Near
            && side == Side::Before
            && !self.context.loops.is_empty();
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
        // A wide search, which is worth its time where `after` has a value of the same line.
        let twin = twin.filter(|&twin| self.seem_equal([term, twin], lanes));
        let counterpart = twin.or_else(|| if is_stubborn { self.counterpart_in(term, lanes) } else { None });
        if remembers && is_first && counterpart.is_none() && renamed == self.search.renamed {
            self.search.memory.futile.insert(site);
        }
        counterpart.unwrap_or(term)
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
        if side == Side::After {
            return name;
        }
        let (own, is_matched) = (roots.len(), name.is_some_and(|name| self.is_wanted(name)));
        if !is_matched && !is_quick {
            roots.extend(self.unclaimed(|_| true));
            roots.extend(&self.search.recent);
            name = self.name_by_rules(&roots, Some(mode), FAR).or(name);
        } else if !is_matched && doubt > 1 {
            name = self.name_by_rules(&roots, Some(mode), NEAR).or(name);
        }
        if self.placement == Placement::Anywhere {
            self.foresee_spellings(&roots[..own], mode, name.unwrap_or(term));
        }
        name
    }

    pub(super) fn is_wanted(&self, term: Term) -> bool {
        self.is_at_hand_for_after(term) || self.terms.is_constant(term)
    }

    fn is_at_hand_for_after(&self, term: Term) -> bool {
        match self.terms[term].blocks_of_after.filter(|_| self.placement == Placement::Anywhere) {
            Some(blocks) => blocks.iter().any(|&block| self.context.cfg.dominates(block, self.search.site.0)),
            None => self.terms.is_computed_by(term, Side::After),
        }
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
        candidates.into_iter().find(|&other| self.seem_to_have_equal_args([term, other], lanes))
    }
}
