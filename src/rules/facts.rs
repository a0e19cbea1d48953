//! The e-class analysis: constants, known bits, and what is the same in all lanes.

use std::sync::{Arc, OnceLock};

use egg::{Analysis, DidMerge, EGraph, Id};
use smallvec::SmallVec;

use super::agenda::Agenda;
use super::formula::{Domain, Formula};
use super::known::{Knowledge, KnownBits};
use super::{Head, Node, Output, Signature, Sort, meaning};
use crate::isa::{Op, Target};

pub type Graph = EGraph<Node, Facts>;

pub const SIGN_BIT: u64 = 1 << 31;

#[derive(Debug)]
struct OpEntry {
    signature: Signature,
    /// By [`Output`].
    meanings: [Option<&'static Formula>; 3],
}

/// What one target's operations are as terms, worked out as they turn up.
#[derive(Debug)]
pub(super) struct OpTable {
    target: Target,
    /// By the high and the low byte of [`Op::index`].
    pages: Vec<OnceLock<Page>>,
}

type Page = Vec<OnceLock<Option<Box<OpEntry>>>>;

fn blank_page<T>() -> Vec<OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(256).collect()
}

impl OpTable {
    pub fn new(target: Target) -> OpTable {
        OpTable { target, pages: blank_page() }
    }

    fn entry(&self, op: Op) -> Option<&OpEntry> {
        let make = || {
            let meanings = [Output::Value, Output::Carry, Output::Scc].map(|output| meaning::of(op, output));
            Some(Box::new(OpEntry { signature: Signature::of(op, self.target)?, meanings }))
        };
        self.pages[op.index() / 256].get_or_init(blank_page)[op.index() % 256].get_or_init(make).as_deref()
    }

    pub fn signature(&self, op: Op) -> Option<&Signature> {
        self.entry(op).map(|entry| &entry.signature)
    }
}

/// What is known about one class.
#[derive(Clone, Copy, Debug)]
pub struct ClassFacts {
    /// The bits above a value's width are zero, or unknown for an opaque value.
    pub(super) known: KnownBits,
    wide: bool,
    is_uniform: bool,
    /// The [`Head::bit`] of each of its nodes.
    pub(super) heads: u64,
}

/// Keeps [`ClassFacts`] true, and gives each constant class its `Const` node or pair of them.
#[derive(Clone, Debug)]
pub struct Facts {
    ops: Arc<OpTable>,
    pub(super) agenda: Agenda,
    /// The next call of `modify` is for a new class, not for a change.
    class_is_new: bool,
    /// Whether a pattern may match a way to compute a constant.
    pub matches_in_constants: bool,
}

impl Facts {
    pub(super) fn new(ops: Arc<OpTable>) -> Facts {
        Facts { ops, agenda: Agenda::default(), class_is_new: false, matches_in_constants: false }
    }

    pub fn known(graph: &Graph, class: Id) -> KnownBits {
        graph[class].data.known
    }

    /// The value of a 32-bit class, if it is known.
    pub fn constant(graph: &Graph, class: Id) -> Option<u32> {
        let facts = &graph[class].data;
        facts.known.value().filter(|_| !facts.wide).map(|bits| bits as u32)
    }

    /// The value of a class of any width, if it is known.
    pub fn wide_constant(graph: &Graph, class: Id) -> Option<u64> {
        Facts::known(graph, class).value()
    }

    /// Says that these bits of an opaque value are zero, before anything reads it.
    pub fn assume_zeros(graph: &mut Graph, class: Id, zeros: u64) {
        graph[class].data.known.zeros |= zeros;
    }

    /// Whether the class is known to have one value in all lanes.
    pub fn is_uniform(graph: &Graph, class: Id) -> bool {
        graph[class].data.is_uniform
    }

    /// Says so of an opaque value, before anything reads it.
    pub fn assume_uniform(graph: &mut Graph, class: Id) {
        graph[class].data.is_uniform = true;
    }

    /// The class of a constant. Bits beyond the sort's width are dropped.
    pub fn add_constant(graph: &mut Graph, bits: u64, sort: Sort) -> Id {
        let low = graph.add(Node::new(Head::Const((bits & sort.ones()) as u32), []));
        if sort != Sort::Wide {
            return low;
        }
        let high = graph.add(Node::new(Head::Const((bits >> 32) as u32), []));
        graph.add(Node::new(Head::Pair, [low, high]))
    }
}

fn is_uniform(graph: &Graph, node: &Node) -> bool {
    let has_uniform_args = || node.args.iter().all(|&arg| Facts::is_uniform(graph, arg));
    match node.head {
        Head::Op(op, output) => graph.analysis.ops.signature(op).is_some_and(|signature| {
            let is_scalar_work = signature.args.iter().all(|arg| arg.scalar);
            let reads_own_bit = signature.args.iter().any(|arg| arg.lane_mask);
            signature.is_mask(output) || is_scalar_work || (!reads_own_bit && has_uniform_args())
        }),
        Head::Opaque(_) | Head::Undef | Head::Write | Head::SetInactive => false,
        _ => has_uniform_args(),
    }
}

fn known_bits(graph: &Graph, node: &Node) -> (KnownBits, Sort) {
    let arg = |index: usize| Facts::known(graph, node.args[index]);
    let word = |index: usize| arg(index).masked(Sort::Word.ones());
    let known = match node.head {
        Head::Op(op, output) => return known_result(graph, op, output, &node.args),
        Head::Opaque(_) => return (KnownBits::UNKNOWN, Sort::Word),
        Head::Pair => {
            let (low, high) = (word(0), word(1));
            let zeros = !(low.max() | high.max() << 32);
            return (KnownBits { zeros, ones: low.ones | high.ones << 32 }, Sort::Wide);
        }
        Head::Const(bits) => KnownBits::exactly(bits.into()),
        Head::Neg => {
            Knowledge.primitive(super::formula::Primitive::Xor, arg(0), KnownBits::exactly(SIGN_BIT))
        }
        Head::Abs => arg(0).masked(!SIGN_BIT),
        Head::Lo => arg(0),
        Head::Hi => KnownBits { zeros: arg(0).zeros >> 32, ones: arg(0).ones >> 32 },
        Head::NonZero => Knowledge.select(arg(0), KnownBits::exactly(1), KnownBits::exactly(0)),
        Head::Write | Head::SetInactive => arg(1).either(arg(2)),
        Head::Undef => KnownBits::UNKNOWN,
    };
    (known.masked(Sort::Word.ones()), Sort::Word)
}

fn known_result(graph: &Graph, op: Op, output: Output, args: &[Id]) -> (KnownBits, Sort) {
    let ops = &graph.analysis.ops;
    let described = ops.entry(op).filter(|entry| entry.signature.args.len() == args.len());
    let Some((entry, sort)) = described.and_then(|e| Some((e, e.signature.sort(output, ops.target.wave)?)))
    else {
        return (KnownBits::UNKNOWN, Sort::Word);
    };
    let Some(formula) = entry.meanings[output as usize] else {
        return (KnownBits::UNKNOWN.masked(sort.ones()), sort);
    };
    let input = |(arg, &class): (&super::Arg, &Id)| {
        let known = Facts::known(graph, class).masked(arg.sort.ones());
        match known.value() {
            _ if !arg.lane_mask => known,
            Some(mask) if mask == 0 || mask == arg.sort.ones() => KnownBits::exactly(mask & 1),
            _ => KnownBits::UNKNOWN.masked(1),
        }
    };
    let inputs: SmallVec<[_; 4]> = entry.signature.args.iter().zip(args).map(input).collect();
    let mut known = formula.evaluate(&mut Knowledge, &inputs);
    if entry.signature.is_mask(output) {
        known = Knowledge.select(known, KnownBits::exactly(u64::MAX), KnownBits::exactly(0));
    }
    (known.masked(sort.ones()), sort)
}

impl Analysis<Node> for Facts {
    type Data = ClassFacts;

    fn make(graph: &mut Graph, node: &Node, id: Id) -> ClassFacts {
        graph.analysis.class_is_new = true;
        Facts::remake(graph, node, id)
    }

    fn remake(graph: &mut Graph, node: &Node, _: Id) -> ClassFacts {
        let (known, sort) = known_bits(graph, node);
        ClassFacts {
            known,
            wide: sort == Sort::Wide,
            is_uniform: is_uniform(graph, node),
            heads: node.head.bit(),
        }
    }

    fn merge(&mut self, into: &mut ClassFacts, from: ClassFacts) -> DidMerge {
        let known =
            KnownBits { zeros: into.known.zeros | from.known.zeros, ones: into.known.ones | from.known.ones };
        let is_uniform = into.is_uniform || from.is_uniform;
        let differs = |old: &ClassFacts| (known, is_uniform) != (old.known, old.is_uniform);
        let changed = DidMerge(differs(into), differs(&from));
        *into =
            ClassFacts { known, is_uniform, wide: into.wide || from.wide, heads: into.heads | from.heads };
        changed
    }

    fn modify(graph: &mut Graph, class: Id) {
        if !std::mem::take(&mut graph.analysis.class_is_new) {
            graph.analysis.agenda.note_change(class);
        }
        let facts = graph[class].data;
        let Some(bits) = facts.known.value() else { return };
        if facts.heads & Head::Const(0).bit() == 0 {
            // A wide constant has no `Const` of its own, so the bit also marks that its pair was added.
            graph[class].data.heads |= Head::Const(0).bit();
            let constant = Facts::add_constant(graph, bits, if facts.wide { Sort::Wide } else { Sort::Word });
            graph.union(class, constant);
        }
    }
}
