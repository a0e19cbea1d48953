//! A block as an e-graph, with the record of which register holds which class, and when.

use std::ops::Range;

use egg::Id;
use smallvec::SmallVec;

use crate::cfg::{MaskId, Masks};
use crate::isa::{Reg, Regs};
use crate::rules::{Graph, Head, Node, Saturation};

pub type DefId = u32;
/// An instruction's place in its block.
pub type SlotId = u32;

/// One register's value, from the instruction that writes it or from the block's entry.
#[derive(Clone, Debug)]
pub struct Def {
    pub reg: Reg,
    /// `None` for what the register holds on entry.
    pub slot: Option<SlotId>,
    /// The register's neighbouring definitions.
    pub prev: Option<DefId>,
    pub next: Option<DefId>,
    /// `None` for a value that nothing in the block names.
    pub class: Option<Id>,
    /// The lanes that hold `class`.
    pub mask: MaskId,
    /// For a compare's result: the mask over all lanes, and the lanes whose bits agree with it.
    pub condition: Option<(Id, MaskId)>,
    /// For a vector register: its `write` term, where something needs all its lanes.
    pub whole: Option<Id>,
    /// For a value on entry: another register has held it for longer.
    pub is_copy: bool,
}

/// A definition that an instruction reads, and through which operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    pub def: DefId,
    pub operand: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub exec: MaskId,
    pub exec_class: Id,
    /// The definitions in EXEC, first half first.
    pub exec_defs: SmallVec<[DefId; 2]>,
    pub reads: SmallVec<[Read; 6]>,
    pub defs: Range<DefId>,
    /// Its results of one or two registers, each as one class.
    pub results: SmallVec<[(Regs, Id); 2]>,
    /// Rules can see what it computes.
    pub is_term: bool,
}

pub struct Lifted {
    pub graph: Graph,
    pub saturation: Saturation,
    /// The values on entry, one for each register of the function, and then each slot's.
    pub defs: Vec<Def>,
    pub slots: Vec<Slot>,
    /// The last definition of each register of the function.
    pub at_exit: Vec<DefId>,
    /// How many nodes the graph had before saturation.
    pub nodes_lifted: usize,
}

/// The definitions whose lanes show through to a reader under `mask`, from `newest` back. Lanes of
/// `hidden` are not read.
pub fn visible_defs<'a>(
    defs: &'a [Def],
    masks: &'a Masks,
    newest: DefId,
    mask: MaskId,
    hidden: Option<MaskId>,
) -> impl Iterator<Item = DefId> + 'a {
    let mut covered: SmallVec<[MaskId; 2]> = hidden.into_iter().collect();
    let older =
        move |&id: &DefId| defs[id as usize].prev.filter(|_| !masks.is_subset(mask, defs[id as usize].mask));
    std::iter::successors(Some(newest), older).filter(move |&id| {
        let def = &defs[id as usize];
        let shows = def.slot.is_none() || !covered.iter().any(|&later| masks.is_subset(def.mask, later));
        // Only the latest few masks are kept as cover, so that the walk stays linear.
        if shows && covered.len() < 8 {
            covered.push(def.mask);
        }
        shows
    })
}

/// The classes of the halves of a 64-bit class, where the graph has them.
pub fn halves(graph: &Graph, class: Id) -> Option<(Id, Id)> {
    let pair = graph[class].nodes.iter().find(|node| node.head == Head::Pair);
    let half = |head| graph.lookup(Node::new(head, [class]));
    let built = pair.map(|pair| (graph.find(pair.args[0]), graph.find(pair.args[1])));
    half(Head::Lo).zip(half(Head::Hi)).or(built)
}
