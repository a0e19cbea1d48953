//! Lifts a function's values to one e-graph, in which EXEC is a value like any other, and saturates it.
//!
//! A class is a term over phis, loads and other leaves, so it means the same wherever its leaves dominate.
//! A rule therefore matches across blocks, and equal values of different blocks meet in one class.

mod credit;
mod lift;
mod oracle;
mod terms;

use std::sync::Arc;

use egg::Id;
use index_vec::IndexVec;
use smallvec::SmallVec;

pub use credit::Credits;

use crate::asm::BlockId;
use crate::cfg::MaskId;
use crate::ir::{Function, InstId, Origin, Ssa, ValueId};
use crate::isa::Regs;
use crate::rules::{Engine, Graph, Head, Limits, Node, RuleStats, Saturation};
use terms::Terms;

/// The most nodes for each one that was lifted, and how many more any function counts as having.
const GROWTH: usize = 8;
const SMALLEST_GRAPH: usize = 32;

/// What the e-graph knows about a value.
#[derive(Clone, Copy, Debug)]
pub struct ValueTerm {
    /// `None` for a value that no term names.
    pub class: Option<Id>,
    /// The lanes that hold `class`.
    pub mask: MaskId,
    /// For a compare's result: the mask over all lanes, and the lanes whose bits agree with it.
    pub condition: Option<(Id, MaskId)>,
    /// For a vector value: its `write` term, where something needs all lanes of its variable.
    pub whole: Option<Id>,
}

/// What the e-graph knows about an instruction. For a phi that is nothing.
#[derive(Clone, Debug, Default)]
pub struct InstTerm {
    pub exec: Id,
    /// Its results of one or two registers, each as one class.
    pub results: SmallVec<[(Regs, Id); 2]>,
    /// Rules can see what it computes.
    pub is_term: bool,
}

pub struct Lifted {
    pub graph: Graph,
    pub saturation: Saturation,
    pub values: IndexVec<ValueId, ValueTerm>,
    pub insts: IndexVec<InstId, InstTerm>,
    /// How many nodes the graph had before saturation.
    pub nodes_lifted: usize,
}

/// The part of an e-graph that one block's results lead to.
#[derive(Clone, Debug)]
pub struct BlockTerms {
    pub graph: Arc<Graph>,
    pub roots: Vec<Id>,
}

impl Lifted {
    /// Saturates for at most `iterations` passes. `timed` says whether `stats` gets times.
    pub fn new(
        function: &Function,
        ssa: &Ssa,
        engine: &Engine,
        iterations: u32,
        timed: bool,
        stats: &mut Vec<RuleStats>,
    ) -> Lifted {
        let mut terms = Terms::new(function, ssa, engine);
        let mut insts: IndexVec<InstId, InstTerm> = IndexVec::with_capacity(ssa.insts.len());
        for &block in &function.cfg.order {
            let mut state = function.masks.at_entry(block).clone();
            for id in ssa.insts_of(block) {
                let Origin::Code(index) = ssa.insts[id].origin else {
                    terms.join(id);
                    insts.push(InstTerm::default());
                    continue;
                };
                if index == 0 {
                    terms.import_masks(block, &state);
                }
                let inst = &function.code.blocks[block].insts[index as usize];
                insts.push(lift::lift(&mut terms, &mut state, id, inst));
            }
        }
        let Terms { mut graph, oracle, mut values, .. } = terms;
        let nodes_lifted = graph.nodes().len();
        let limits = Limits { iterations, nodes: GROWTH * (nodes_lifted + SMALLEST_GRAPH), timed };
        graph.rebuild();
        let saturation = engine.saturate(&mut graph, &oracle, limits, stats);
        for value in &mut values {
            value.class = value.class.map(|class| graph.find(class));
            value.whole = value.whole.map(|class| graph.find(class));
            value.condition = value.condition.map(|(class, mask)| (graph.find(class), mask));
        }
        for (inst, _) in
            insts.iter_mut().zip(&ssa.insts).filter(|(_, it)| matches!(it.origin, Origin::Code(_)))
        {
            inst.exec = graph.find(inst.exec);
            inst.results.iter_mut().for_each(|(_, class)| *class = graph.find(*class));
        }
        Lifted { graph, saturation, values, insts, nodes_lifted }
    }

    /// For drawing each block.
    pub fn into_blocks(self, ssa: &Ssa) -> Vec<(BlockId, BlockTerms)> {
        let graph = Arc::new(self.graph);
        let of_block = |block: BlockId| {
            let results = ssa.insts_of(block).flat_map(|inst| ssa.insts[inst].results());
            let classes = results.flat_map(|value| [self.values[value].class, self.values[value].whole]);
            (block, BlockTerms { graph: graph.clone(), roots: classes.flatten().collect() })
        };
        ssa.blocks.indices().map(of_block).collect()
    }
}

/// The classes of the halves of a 64-bit class, where the graph has them.
pub fn halves(graph: &Graph, class: Id) -> Option<(Id, Id)> {
    let half = |head| graph.lookup(Node::new(head, [class]));
    half(Head::Lo).zip(half(Head::Hi)).or_else(|| {
        let pair = graph[class].nodes.iter().find(|node| node.head == Head::Pair)?;
        Some((graph.find(pair.args[0]), graph.find(pair.args[1])))
    })
}

/// The 64-bit classes that have these halves.
pub fn wholes(graph: &Graph, low: Id, high: Id) -> impl Iterator<Item = Id> {
    /// Only a constant is the half of more.
    const MOST: usize = 48;
    let above = graph[high].nodes.iter().filter(|node| node.head == Head::Hi).take(MOST);
    above
        .map(|node| graph.find(node.args[0]))
        .filter(move |&whole| graph.lookup(Node::new(Head::Lo, [whole])) == Some(low))
}
