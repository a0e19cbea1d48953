//! Running the rules on the few terms around a value.
//!
//! Unrolled code and repeated passes show the rules the same shapes over and over, so a shape is written
//! down without the names of its leaves, and saturated only the first time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use egg::{Id, Language};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::diagram::{Diagram, Diagrams};
use super::masks::Masks;
use super::terms::{Application, Kind, Term};
use super::{Pass, Side};
use crate::isa::MaskOp;
use crate::rules::{Facts, Graph, Head, Limits, MaskOracle, Node, Output};

/// How much the rules get to see and do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

/// What the rules cost, in steps that take about as long as one on a diagram.
const STEPS_PER_EXPORTED_NODE: usize = 4;
const STEPS_PER_SATURATED_NODE: usize = 32;

/// How many saturated shapes are remembered at once.
const REMEMBERED: usize = 1 << 12;

/// What to put in an e-graph. An argument is the place of an earlier node.
#[derive(PartialEq, Eq, Hash)]
pub struct Shape {
    scope: Scope,
    nodes: Vec<Node>,
    unions: Vec<[Id; 2]>,
    /// The opaque nodes that are the same in all lanes, in order.
    uniform: Vec<Id>,
}

/// A shape after saturation, with its classes numbered.
pub struct Closure {
    /// The class of each of the shape's nodes.
    classes: Vec<usize>,
    /// Each node with its class. Its arguments are classes too.
    pub nodes: Vec<(usize, Node)>,
    /// The value of each class, where it is known.
    pub constants: Vec<Option<u32>>,
}

/// The shapes whose saturation asked nothing about masks.
pub type Closures = FxHashMap<Shape, Rc<Closure>>;

/// Each term with its node in a shape.
type Members = IndexMap<Term, Id, FxBuildHasher>;
type Opened = IndexMap<Term, SmallVec<[Application; 1]>, FxBuildHasher>;

/// Some terms and what lies just below them, saturated.
pub struct Neighbourhood {
    pub closure: Rc<Closure>,
    members: Members,
    /// Terms do not tell the rules their MODE, so those of another stay opaque.
    pub mode: Option<Term>,
}

impl Neighbourhood {
    pub fn class_of(&self, term: Term) -> usize {
        self.closure.classes[usize::from(self.members[&term])]
    }

    pub fn members(&self) -> impl Iterator<Item = (Term, usize)> {
        self.members.iter().map(|(&term, &node)| (term, self.closure.classes[usize::from(node)]))
    }
}

struct Oracle<'a> {
    members: &'a Members,
    /// The graph's class for each node of the shape.
    classes: &'a [Id],
    masks: &'a Masks,
    diagrams: RefCell<&'a mut Diagrams>,
    was_asked: Cell<bool>,
}

impl Oracle<'_> {
    fn lanes(&self, graph: &Graph, class: Id) -> Option<Diagram> {
        self.was_asked.set(true);
        let is_member = |node: Id| graph.find(self.classes[usize::from(node)]) == graph.find(class);
        self.members
            .iter()
            .filter(|(_, node)| is_member(**node))
            .find_map(|(&term, _)| self.masks.known_lanes(term))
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

impl Shape {
    fn add(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        Id::from(self.nodes.len() - 1)
    }
}

impl Closure {
    fn new(graph: &Graph, classes: &[Id]) -> Closure {
        let ids = || (0..graph.nodes().len()).map(Id::from);
        let (mut numbers, mut constants) = (vec![0; graph.nodes().len()], Vec::new());
        for class in ids().filter(|&id| graph.find(id) == id) {
            numbers[usize::from(class)] = constants.len();
            constants.push(Facts::constant(graph, class));
        }
        let number = |id: Id| numbers[usize::from(graph.find(id))];
        let numbered =
            |(id, node): (Id, &Node)| (number(id), node.clone().map_children(|arg| Id::from(number(arg))));
        let nodes = ids().zip(graph.nodes()).map(numbered).collect();
        Closure { classes: classes.iter().copied().map(number).collect(), nodes, constants }
    }
}

impl Pass<'_> {
    pub(super) fn saturate(&mut self, roots: &[Term], mut mode: Option<Term>, scope: Scope) -> Neighbourhood {
        let opened = self.open(roots, &mut mode, scope);
        let room = 2 * opened.len() + roots.len();
        let mut shape =
            Shape { scope, nodes: Vec::with_capacity(room), unions: Vec::new(), uniform: Vec::new() };
        let mut members = Members::with_capacity_and_hasher(room, FxBuildHasher);
        opened.keys().for_each(|&term| _ = self.export(term, &opened, &mut shape, &mut members));
        for (term, spellings) in &opened {
            for spelling in spellings.iter().skip(1) {
                let other = self.export_application(spelling, &opened, &mut shape, &mut members);
                shape.unions.push([members[term], other]);
            }
        }
        // A rule about both halves needs the high one, even where that has given way to a constant.
        for spellings in opened.values().filter(|spellings| spellings[0].head == Head::Lo) {
            let high = Application { head: Head::Hi, ..spellings[0].clone() };
            self.export_application(&high, &opened, &mut shape, &mut members);
        }
        roots.iter().for_each(|&root| _ = self.export(root, &opened, &mut shape, &mut members));
        self.diagrams.spend(STEPS_PER_EXPORTED_NODE * shape.nodes.len());
        let known = self.search.memory.closures.get(&shape).cloned();
        let closure = known.unwrap_or_else(|| self.close(shape, &members));
        Neighbourhood { closure, members, mode }
    }

    fn close(&mut self, shape: Shape, members: &Members) -> Rc<Closure> {
        let (mut graph, mut classes) =
            (self.context.rules.graph(), Vec::<Id>::with_capacity(shape.nodes.len()));
        // The optimizer may have matched a rule at a value that it did not know to be constant.
        graph.analysis.matches_in_constants = true;
        for (at, node) in shape.nodes.iter().enumerate() {
            classes.push(graph.add(node.clone().map_children(|arg| classes[usize::from(arg)])));
            if shape.uniform.binary_search(&Id::from(at)).is_ok() {
                Facts::assume_uniform(&mut graph, classes[at]);
            }
        }
        for nodes in &shape.unions {
            let [a, b] = nodes.map(|node| classes[usize::from(node)]);
            graph.union(a, b);
        }
        graph.rebuild();
        let diagrams = RefCell::new(&mut self.diagrams);
        let oracle =
            Oracle { members, classes: &classes, masks: &self.masks, diagrams, was_asked: Cell::new(false) };
        let limits = Limits { iterations: shape.scope.iterations, nodes: shape.scope.nodes, timed: false };
        self.context.rules.saturate(&mut graph, &oracle, limits, &mut self.search.stats);
        let was_asked = oracle.was_asked.get();
        self.diagrams.spend(STEPS_PER_SATURATED_NODE * graph.nodes().len());
        let (closure, closures) = (Rc::new(Closure::new(&graph, &classes)), &mut self.search.memory.closures);
        if closures.len() == REMEMBERED {
            closures.clear();
        }
        if !was_asked {
            closures.insert(shape, closure.clone());
        }
        closure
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

    fn export(&self, term: Term, opened: &Opened, shape: &mut Shape, members: &mut Members) -> Id {
        if let Some(&node) = members.get(&term) {
            return node;
        }
        let (spellings, is_mask) = (opened.get(&term), matches!(self.terms[term].kind, Kind::Mask(_)));
        let node = match spellings.filter(|_| !is_mask) {
            Some(spellings) => self.export_application(&spellings[0], opened, shape, members),
            // Leaves and opaque operations are numbered from opposite ends.
            None => shape.add(Node::new(Head::Opaque(!(shape.nodes.len() as u32)), [])),
        };
        members.insert(term, node);
        if self.terms[term].is_uniform && matches!(shape.nodes[usize::from(node)].head, Head::Opaque(_)) {
            shape.uniform.push(node);
        }
        // The parts of a mask may be spelled in terms of it.
        if let Some(spellings) = spellings.filter(|_| is_mask) {
            let spelled = self.export_application(&spellings[0], opened, shape, members);
            shape.unions.push([node, spelled]);
        }
        node
    }

    fn export_application(
        &self,
        application: &Application,
        opened: &Opened,
        shape: &mut Shape,
        members: &mut Members,
    ) -> Id {
        let args = application.args.iter().map(|&arg| self.export(arg, opened, shape, members)).collect();
        shape.add(Node { head: application.head, args })
    }
}
