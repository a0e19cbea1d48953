//! Answers the rules' guards about masks from the function's mask facts.

use egg::Id;
use rustc_hash::FxHashMap;

use crate::cfg::{MaskFact, MaskId, Masks};
use crate::rules::{Facts, Graph, Head, MaskOracle};

/// How many of a class's last nodes, where the opaque ones are, are searched for facts. The mask that a
/// function restores after each of its `if`s has a node for each.
const SEARCHED_NODES: usize = 48;

/// A fact is filed under an opaque leaf in its class, so it follows the class through unions.
pub struct Oracle<'a> {
    pub masks: &'a Masks,
    pub tags: FxHashMap<u32, MaskFact>,
    pub all_lanes: u64,
}

impl Oracle<'_> {
    fn facts<'g>(&'g self, graph: &'g Graph, class: Id) -> impl Iterator<Item = MaskFact> + 'g {
        let constant = Facts::wide_constant(graph, class).and_then(|bits| match bits {
            0 => Some(MaskFact::Empty),
            _ => (bits == self.all_lanes).then_some(MaskFact::Exactly(MaskId::ALL)),
        });
        let tagged =
            graph[class].nodes.iter().rev().take(SEARCHED_NODES).filter_map(|node| match node.head {
                Head::Opaque(number) if node.args.is_empty() => self.tags.get(&number).copied(),
                _ => None,
            });
        constant.into_iter().chain(tagged)
    }
}

impl MaskOracle for Oracle<'_> {
    fn is_subset(&self, graph: &Graph, inner: Id, outer: Id) -> bool {
        let contains = |fact: MaskFact| match fact {
            MaskFact::Exactly(MaskId::ALL) => true,
            MaskFact::Exactly(mask) => self.facts(graph, inner).any(|fact| self.masks.is_within(fact, mask)),
            _ => false,
        };
        graph.find(inner) == graph.find(outer) || self.facts(graph, outer).any(contains)
    }

    fn is_whole_quads(&self, graph: &Graph, mask: Id) -> bool {
        self.facts(graph, mask).any(|fact| self.masks.is_whole_quads(fact))
    }
}
