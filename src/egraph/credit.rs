//! Which rules led to a node or to an equality.
//!
//! A rewrite needed the rules that made each node of its left side, and those that let it look through an
//! argument, as through a copy. Credit goes to them all.

use std::cell::OnceCell;

use egg::{Id, Language};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Lifted;
use crate::rules::{Graph, Head, Node, RuleId, Step};

pub type Rules = SmallVec<[RuleId; 4]>;

/// The most rewrites that are followed back from one node, which keeps a long block linear.
const MOST_STEPS: usize = 32;

/// Places in [`Credits::steps`].
type Steps = SmallVec<[usize; 8]>;

pub struct Credits<'a> {
    graph: &'a Graph,
    steps: &'a [Step],
    /// For a node of a right side: the first step that had it there.
    makers: FxHashMap<Node, usize>,
    /// By class: the steps that made it equal to an older value or a constant.
    mergers: FxHashMap<Id, Steps>,
    /// The same steps, by the node that they matched.
    bypasses: FxHashMap<Id, usize>,
    /// The oldest id of each node. Few blocks need it.
    ids: OnceCell<FxHashMap<Node, Id>>,
}

impl<'a> Credits<'a> {
    pub fn new(lifted: &'a Lifted) -> Credits<'a> {
        Credits::of_steps(&lifted.graph, &lifted.saturation.steps)
    }

    fn of_steps(graph: &'a Graph, steps: &'a [Step]) -> Credits<'a> {
        let (makers, mergers, bypasses, ids) = Default::default();
        let mut credits = Credits { graph, steps, makers, mergers, bypasses, ids };
        for (at, step) in steps.iter().enumerate() {
            let added = &graph.nodes()[step.added.clone()];
            let old_root = step.root.as_ref().filter(|root| !added.contains(root));
            for node in added.iter().chain(old_root).filter(|node| !node.args.is_empty()) {
                credits.makers.entry(credits.canonical(node)).or_insert(at);
            }
            if step.root.is_none() || old_root.is_some() {
                credits.mergers.entry(graph.find(step.matched)).or_default().push(at);
                credits.bypasses.entry(step.matched).or_insert(at);
                // A 64-bit value needs no computing if its halves are there already.
                if let Node { head: Head::Lo | Head::Hi, args } = graph.id_to_node(step.matched) {
                    credits.mergers.entry(graph.find(args[0])).or_default().push(at);
                }
            }
        }
        credits
    }

    /// The rules that lead from the input to `node`.
    pub fn of_node(&self, node: &Node) -> Rules {
        self.behind(self.maker(node).into_iter().collect())
    }

    /// The rules that showed that a class needs no computing.
    pub fn of_class(&self, class: Id) -> Rules {
        let mergers = self.mergers.get(&class).into_iter().flatten();
        self.behind(mergers.copied().take(MOST_STEPS).collect())
    }

    /// The rules of these steps, and of the earlier steps that they needed.
    fn behind(&self, mut needed: Steps) -> Rules {
        let mut rules = Rules::new();
        for next in 0..MOST_STEPS {
            let Some(&at) = needed.get(next) else { break };
            if !rules.contains(&self.steps[at].rule) {
                rules.push(self.steps[at].rule);
            }
            for premise in self.premises(&self.steps[at]) {
                if premise < at && !needed.contains(&premise) {
                    needed.push(premise);
                }
            }
        }
        rules
    }

    fn premises(&self, step: &Step) -> Steps {
        let matched = self.graph.id_to_node(step.matched);
        let mut premises: Steps = self.maker(matched).into_iter().collect();
        let Some(below) = &step.below else { return premises };
        premises.extend(below.iter().filter_map(|node| self.maker(node)));
        // As it was added, a node names the very nodes that gave its arguments.
        let as_added = below.iter().filter_map(|node| self.as_added(node)).chain([matched]);
        premises
            .extend(as_added.flat_map(|node| &node.args).filter_map(|arg| self.bypasses.get(arg).copied()));
        premises
    }

    fn maker(&self, node: &Node) -> Option<usize> {
        self.makers.get(&self.canonical(node)).copied()
    }

    fn as_added(&self, node: &Node) -> Option<&Node> {
        let ids = self.ids.get_or_init(|| {
            let nodes = self.graph.nodes().iter().enumerate().rev();
            nodes.map(|(id, node)| (self.canonical(node), Id::from(id))).collect()
        });
        ids.get(&self.canonical(node)).map(|&id| self.graph.id_to_node(id))
    }

    fn canonical(&self, node: &Node) -> Node {
        node.clone().map_children(|arg| self.graph.find(arg))
    }
}
