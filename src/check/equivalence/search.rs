//! Showing that different terms are equal: by the rules, and lane by lane.

use std::cell::RefCell;

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::alu::Lanewise;
use super::diagram::{Diagram, Diagrams};
use super::laws::{self, Law};
use super::machine::{MODE, Machine};
use super::masks::{Half, Masks};
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass, Side};
use crate::isa::Reg;
use crate::rules::{Facts, Graph, Head, Limits, MaskOp, MaskOracle, Node, Output, RuleStats, Sort};

/// How much the rules get to see and do.
#[derive(Clone, Copy)]
struct Scope {
    /// How many operations below the terms in question.
    depth: u32,
    terms: usize,
    iterations: u32,
    nodes: usize,
}

const NEAR: Scope = Scope { depth: 3, terms: 40, iterations: 8, nodes: 400 };
const FAR: Scope = Scope { depth: 12, terms: 250, iterations: 16, nodes: 3000 };
/// A thorough search compares a term with at most this many of `after`, from this far around in its block.
const CANDIDATES: usize = 12;
const WINDOW: usize = 256;
/// How many terms of one class are tried as arguments.
const NAMES_PER_CLASS: usize = 3;

pub struct Search {
    /// The terms that this block of `after` was the first to compute, in order.
    made: Vec<Term>,
    /// The place among them of the last one that `before` computed too.
    cursor: usize,
    compared: FxHashMap<([Term; 2], Diagram), bool>,
    /// Steps left for comparing terms; a wide search counts as many.
    steps_left: usize,
    stats: Vec<RuleStats>,
}

const STEPS_PER_WIDE_SEARCH: usize = 100;

impl Search {
    pub fn new(size: usize) -> Search {
        let steps_left = 50_000 + STEPS_PER_WIDE_SEARCH * size;
        Search { made: Vec::new(), cursor: 0, compared: FxHashMap::default(), steps_left, stats: Vec::new() }
    }

    pub fn start_block(&mut self) {
        self.made.clear();
        self.cursor = 0;
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }
}

/// Some terms and what lies just below them, as an e-graph.
struct Neighbourhood {
    graph: Graph,
    classes: FxHashMap<Term, Id>,
    /// The same, in a fixed order.
    members: Vec<(Term, Id)>,
    /// Terms do not tell the rules their MODE, so those of another stay opaque.
    mode: Option<Term>,
}

struct Oracle<'a> {
    members: &'a [(Term, Id)],
    masks: &'a Masks,
    diagrams: RefCell<&'a mut Diagrams>,
}

impl Oracle<'_> {
    fn lanes(&self, graph: &Graph, class: Id) -> Option<Diagram> {
        let members = self.members.iter().filter(|(_, id)| graph.find(*id) == graph.find(class));
        members.filter_map(|&(term, _)| self.masks.known_lanes(term)).next()
    }
}

impl MaskOracle for Oracle<'_> {
    fn is_subset(&self, graph: &Graph, inner: Id, outer: Id) -> bool {
        let lanes = self.lanes(graph, inner).zip(self.lanes(graph, outer));
        lanes.is_some_and(|(inner, outer)| self.diagrams.borrow_mut().is_subset(inner, outer))
    }

    fn is_whole_quads(&self, graph: &Graph, mask: Id) -> bool {
        self.lanes(graph, mask).is_some_and(|lanes| self.masks.is_whole_quads(lanes))
    }
}

impl Pass<'_> {
    /// The term for what an instruction on `line` computes, right at least in `lanes`. For `before`, that is
    /// a term of `after` wherever one can be shown equal.
    pub(super) fn compute(
        &mut self,
        application: Application,
        machine: &Machine,
        lanes: Diagram,
        line: u32,
    ) -> Term {
        let side = machine.side;
        let is_constant = application.args.iter().all(|&arg| self.terms.is_constant(arg));
        let mut term = self.apply(application.clone());
        let is_new_to_after = !self.terms.is_computed_by(term, Side::After);
        let is_in_doubt =
            is_new_to_after && (side == Side::Before || is_constant || self.effort == Effort::Thorough);
        if is_in_doubt && self.terms.application(term) == Some(&application) && !self.terms.is_constant(term)
        {
            let mode = application.mode.unwrap_or_else(|| self.read_reg(machine, MODE, Diagram::ALL));
            if !std::mem::replace(&mut self.terms[term].searched, true)
                && let Some(other) = self.other_name(term, mode, side)
            {
                self.terms.equate(application, other);
                term = other;
            } else if self.effort == Effort::Thorough && side == Side::Before {
                term = self.counterpart_in(term, lanes).unwrap_or(term);
            }
        }
        match side {
            Side::After if is_new_to_after && self.effort == Effort::Thorough => self.search.made.push(term),
            Side::After => {}
            Side::Before => {
                self.search.cursor = self.search.made.binary_search(&term).unwrap_or(self.search.cursor)
            }
        }
        self.terms.note_line(term, side, line);
        term
    }

    /// A better term that the rules show equal to `term`.
    fn other_name(&mut self, term: Term, mode: Term, side: Side) -> Option<Term> {
        let is_opaque = matches!(self.terms.application(term)?.head, Head::Opaque(_));
        let is_thorough = self.effort == Effort::Thorough && side == Side::Before;
        let mut roots = vec![term];
        if let Head::Op(op, Output::Value) = self.terms.application(term)?.head
            && self
                .context
                .rules
                .signature(op)
                .is_some_and(|found| found.value == Sort::Wide && !found.value_is_mask)
        {
            roots.extend([Head::Lo, Head::Hi].map(|half| self.terms.unary(half, term)));
        }
        let near = if is_opaque { None } else { self.name_by_rules(&roots, Some(mode), NEAR) };
        if !is_thorough
            || near.is_some_and(|name| self.is_wanted(name))
            || !self.search.spend(STEPS_PER_WIDE_SEARCH)
        {
            return near;
        }
        roots.extend(self.unclaimed(|_| true));
        self.name_by_rules(&roots, Some(mode), FAR).or(near)
    }

    fn is_wanted(&self, term: Term) -> bool {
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
            || use_rules && self.are_equal_by_rules(values);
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

    fn are_equal_by_rules(&mut self, values: [Term; 2]) -> bool {
        self.search.spend(STEPS_PER_WIDE_SEARCH) && {
            let Neighbourhood { graph, classes, .. } = self.saturate(&values, None, FAR);
            graph.find(classes[&values[0]]) == graph.find(classes[&values[1]])
        }
    }

    /// The best other term in the class of the first root: a constant, one of `after`, or an older one.
    fn name_by_rules(&mut self, roots: &[Term], mode: Option<Term>, scope: Scope) -> Option<Term> {
        let around = self.saturate(roots, mode, scope);
        let graph = &around.graph;
        let root = graph.find(around.classes[&roots[0]]);
        let mut names: Vec<SmallVec<[Term; 4]>> = vec![SmallVec::new(); graph.nodes().len()];
        for &(term, class) in &around.members {
            names[usize::from(graph.find(class))].push(term);
        }
        if let Some(bits) = Facts::constant(graph, root) {
            return Some(self.terms.constant(bits));
        }
        for class in graph.classes().map(|class| class.id).collect::<std::collections::BTreeSet<_>>() {
            let constant = Facts::constant(graph, class).map(|bits| self.terms.constant(bits));
            let known = &mut names[usize::from(class)];
            known.insert_many(0, constant.filter(|constant| !known.contains(constant)));
        }
        // A node's arguments mostly come before it; a second round serves the others.
        for _ in 0..2 {
            for (id, node) in graph.nodes().iter().enumerate() {
                let class = usize::from(graph.find(Id::from(id)));
                let args: SmallVec<[&[Term]; 4]> =
                    node.args.iter().map(|&arg| &names[usize::from(graph.find(arg))][..]).collect();
                let found = self.terms_for(node.head, &args, around.mode);
                drop(args);
                for term in found {
                    if !names[class].contains(&term) {
                        let at = if self.is_wanted(term) { 0 } else { names[class].len() };
                        names[class].insert(at, term);
                    }
                }
            }
            if names[usize::from(root)].iter().any(|&name| self.is_wanted(name)) {
                break;
            }
        }
        names.iter().for_each(|class| self.rename_halves(class, roots[0]));
        let others =
            names[usize::from(root)].iter().copied().filter(|&name| name < roots[0] || self.is_wanted(name));
        others.min_by_key(|&name| self.preference(name))
    }

    /// Rules also name the halves of a 64-bit value, and may do so only once the second half is computed.
    /// Where a class has a half, its terms that `after` lacks give way to the best of the others.
    fn rename_halves(&mut self, class: &[Term], root: Term) {
        let is_half = |&name: &Term| {
            self.terms.application(name).is_some_and(|found| matches!(found.head, Head::Lo | Head::Hi))
        };
        if class.len() < 2 || !class.iter().any(is_half) {
            return;
        }
        let wanted = class.iter().copied().filter(|&name| self.is_wanted(name));
        let Some(best) = wanted.min_by_key(|&name| self.preference(name)) else { return };
        for &name in class.iter().filter(|&&name| name != best && name != root) {
            if let Some(application) = self.terms.application(name).filter(|_| !self.is_wanted(name)) {
                self.terms.equate(application.clone(), best);
                self.terms[name].successor = Some(best);
            }
        }
    }

    /// Less is better.
    fn preference(&self, name: Term) -> (bool, bool, Term) {
        (!self.terms.is_constant(name), !self.is_wanted(name), name)
    }

    /// The terms that exist for `head` on any choice of arguments. Masks and modifiers, which need no
    /// instruction of their own, are made if they do not.
    fn terms_for(&mut self, head: Head, args: &[&[Term]], mode: Option<Term>) -> SmallVec<[Term; 2]> {
        let counts = args.iter().map(|names| names.len().min(NAMES_PER_CLASS));
        let reads_mode = matches!(head, Head::Op(op, _) if self.context.rules.signature(op).is_some_and(|found| found.reads_mode));
        let is_free =
            matches!(head, Head::Const(_) | Head::Neg | Head::Abs | Head::Lo | Head::Hi | Head::Pair)
                || self.masks.op_of(head).is_some();
        let mut found = SmallVec::new();
        for mut combination in 0..counts.clone().fold(1, usize::saturating_mul).min(NAMES_PER_CLASS.pow(3)) {
            let picked = args.iter().zip(counts.clone()).map(|(names, count)| {
                let name = names[combination % count];
                combination /= count;
                name
            });
            let application = Application { head, mode: mode.filter(|_| reads_mode), args: picked.collect() };
            found.extend(if is_free { Some(self.apply(application)) } else { self.terms.find(&application) });
        }
        found
    }

    fn saturate(&mut self, roots: &[Term], mode: Option<Term>, scope: Scope) -> Neighbourhood {
        let graph = self.context.rules.graph();
        let mut around = Neighbourhood { graph, classes: FxHashMap::default(), members: Vec::new(), mode };
        let opened = self.open(roots, &mut around.mode, scope);
        for (term, _) in &opened {
            self.export(*term, &opened, &mut around);
        }
        for (term, spellings) in &opened {
            for spelling in spellings.iter().skip(1) {
                let other = self.export_application(spelling, &opened, &mut around);
                around.graph.union(around.classes[term], other);
            }
        }
        roots.iter().for_each(|&root| _ = self.export(root, &opened, &mut around));
        around.graph.rebuild();
        let oracle = Oracle {
            members: &around.members,
            masks: &self.masks,
            diagrams: RefCell::new(&mut self.diagrams),
        };
        let limits = Limits { iterations: scope.iterations, nodes: scope.nodes, timed: false };
        self.context.rules.saturate(&mut around.graph, &oracle, limits, &mut self.search.stats);
        around
    }

    /// The terms nearest to `roots`, with their spellings.
    fn open(&mut self, roots: &[Term], mode: &mut Option<Term>, scope: Scope) -> Opened {
        let mut opened = Opened::default();
        let mut work: std::collections::VecDeque<(Term, u32)> = roots.iter().map(|&root| (root, 0)).collect();
        while let Some((term, depth)) = work.pop_front() {
            let is_full = depth >= scope.depth || opened.len() >= scope.terms;
            if opened.contains_key(&term) || (is_full && !self.terms.is_constant(term)) {
                continue;
            }
            let Some(first) = self.spelling(term) else { continue };
            let mut has_mode =
                |spelling: &Application| spelling.mode.is_none_or(|own| *mode.get_or_insert(own) == own);
            if !has_mode(&first) {
                continue;
            }
            let others = self.terms.other_spellings(term).iter().filter(|other| has_mode(other)).cloned();
            let spellings: SmallVec<[Application; 1]> = std::iter::once(first).chain(others).collect();
            for spelling in &spellings {
                let is_operation = matches!(spelling.head, Head::Op(..) | Head::Opaque(_) | Head::Write);
                work.extend(spelling.args.iter().map(|&arg| (arg, depth + u32::from(is_operation))));
            }
            opened.insert(term, spellings);
        }
        opened
    }

    /// `term` as an operation on simpler terms.
    fn spelling(&mut self, term: Term) -> Option<Application> {
        match self.terms[term].kind {
            Kind::Applied(ref application) => Some(application.clone()),
            Kind::Mask(lanes) => {
                let fork = self.diagrams.fork(lanes)?;
                let variable = self.diagrams.variable(fork.level);
                let (op, args): (MaskOp, &[Diagram]) = match (fork.yes, fork.no) {
                    (Diagram::NONE, Diagram::ALL) => (MaskOp::Not, &[variable]),
                    (rest, Diagram::NONE) if rest != Diagram::ALL => (MaskOp::And, &[rest, variable]),
                    (Diagram::NONE, rest) => (MaskOp::AndN2, &[rest, variable]),
                    (Diagram::ALL, rest) if rest != Diagram::NONE => (MaskOp::Or, &[rest, variable]),
                    _ => return None,
                };
                let head = Head::Op(self.context.rules.mask_op(op), Output::Value);
                Some(Application::new(head, args.iter().map(|&lanes| self.mask_term(lanes))))
            }
            _ => None,
        }
    }

    fn export(&self, term: Term, opened: &Opened, around: &mut Neighbourhood) -> Id {
        if let Some(&class) = around.classes.get(&term) {
            return class;
        }
        // Terms and opaque operations are numbered from opposite ends.
        let leaf = || Node::new(Head::Opaque(!term.0), []);
        let class = match opened.get(&term) {
            Some(spellings) if !matches!(self.terms[term].kind, Kind::Mask(_)) => {
                self.export_application(&spellings[0], opened, around)
            }
            _ => around.graph.add(leaf()),
        };
        around.classes.insert(term, class);
        around.members.push((term, class));
        // The parts of a mask may be spelled in terms of it.
        if let (Some(spellings), Kind::Mask(_)) = (opened.get(&term), &self.terms[term].kind) {
            let spelled = self.export_application(&spellings[0], opened, around);
            around.graph.union(class, spelled);
        }
        class
    }

    fn export_application(
        &self,
        application: &Application,
        opened: &Opened,
        around: &mut Neighbourhood,
    ) -> Id {
        let args: SmallVec<[Id; 4]> =
            application.args.iter().map(|&arg| self.export(arg, opened, around)).collect();
        around.graph.add(Node { head: application.head, args })
    }
}

type Opened = indexmap::IndexMap<Term, SmallVec<[Application; 1]>, rustc_hash::FxBuildHasher>;
