//! Running the rules on the few terms around a value, and looking up what they make of it.

use std::cell::RefCell;

use egg::Id;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagram::{Diagram, Diagrams};
use super::masks::Masks;
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass, Side};
use crate::rules::{Facts, Graph, Head, Limits, MaskOp, MaskOracle, Node, Output};

/// How much the rules get to see and do.
#[derive(Clone, Copy)]
pub struct Scope {
    /// How many operations below the terms in question.
    depth: u32,
    /// How many of them an operation counts for if both functions have it.
    shared_depth: u32,
    terms: usize,
    iterations: u32,
    nodes: usize,
}

pub const CLOSE: Scope = Scope { depth: 3, shared_depth: 2, terms: 24, iterations: 8, nodes: 200 };
pub const NEAR: Scope = Scope { depth: 4, shared_depth: 1, terms: 40, iterations: 8, nodes: 400 };
pub const FAR: Scope = Scope { depth: 12, shared_depth: 1, terms: 250, iterations: 16, nodes: 3000 };
/// How many terms of one class are tried as arguments.
const NAMES_PER_CLASS: usize = 3;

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
    pub(super) fn are_equal_by_rules(
        &mut self,
        values: [Term; 2],
        others: impl IntoIterator<Item = Term>,
    ) -> bool {
        let roots: Vec<Term> = values.into_iter().chain(others).collect();
        let Neighbourhood { graph, classes, .. } = self.saturate(&roots, None, FAR);
        graph.find(classes[&values[0]]) == graph.find(classes[&values[1]])
    }

    /// The best other term in the class of the first root: a constant, one of `after`, or an older one.
    pub(super) fn name_by_rules(&mut self, roots: &[Term], mode: Option<Term>, scope: Scope) -> Option<Term> {
        let around = self.saturate(roots, mode, scope);
        let graph = &around.graph;
        let root = graph.find(around.classes[&roots[0]]);
        let mut names: Vec<SmallVec<[Term; 4]>> = vec![SmallVec::new(); graph.nodes().len()];
        for &(term, class) in &around.members {
            names[usize::from(graph.find(class))].push(term);
        }
        let args = self.terms.application(roots[0]).map_or(&[][..], |found| &found.args);
        let may_simplify =
            self.effort != Effort::Literal || args.iter().all(|&arg| self.terms.is_constant(arg));
        if let Some(bits) = Facts::constant(graph, root).filter(|_| may_simplify) {
            return Some(self.terms.constant(bits));
        }
        for class in (0..names.len()).map(Id::from).filter(|&id| graph.find(id) == id) {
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
            if may_simplify && names[usize::from(root)].iter().any(|&name| self.is_wanted(name)) {
                break;
            }
        }
        names.iter().for_each(|class| self.rename_halves(class, roots[0]));
        let others =
            names[usize::from(root)].iter().copied().filter(|&name| name < roots[0] || self.is_wanted(name));
        let is_unclaimed = |&name: &Term| {
            self.terms.is_computed_by(name, Side::After) && !self.terms.is_computed_by(name, Side::Before)
        };
        others.filter(|name| may_simplify || is_unclaimed(name)).min_by_key(|&name| self.preference(name))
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
                self.search.renamed += 1;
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
            let step = if self.terms.is_computed_by(term, Side::After) { scope.shared_depth } else { 1 };
            for spelling in &spellings {
                let is_operation = matches!(spelling.head, Head::Op(..) | Head::Opaque(_) | Head::Write);
                work.extend(
                    spelling.args.iter().map(|&arg| (arg, depth + if is_operation { step } else { 0 })),
                );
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
