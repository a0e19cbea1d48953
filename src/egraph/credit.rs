//! Which rules led to a node or to an equality.

use egg::{Id, Language};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Lifted;
use crate::rules::{Graph, Node, RuleId};

pub type Rules = SmallVec<[RuleId; 4]>;

/// The longest chain of rewrites that is followed back.
const CHAIN: usize = 6;

pub struct Credits<'a> {
    graph: &'a Graph,
    /// For a node that a rule added: the node that the rule matched.
    makers: FxHashMap<Node, (Id, RuleId)>,
    /// The rules that made a class equal to an older value or a constant.
    mergers: FxHashMap<Id, Rules>,
}

impl<'a> Credits<'a> {
    pub fn new(lifted: &'a Lifted) -> Credits<'a> {
        let mut credits =
            Credits { graph: &lifted.graph, makers: FxHashMap::default(), mergers: FxHashMap::default() };
        for (matched, root, rule) in &lifted.saturation.steps {
            match root {
                Some(root) => _ = credits.makers.entry(credits.canonical(root)).or_insert((*matched, *rule)),
                None => add(credits.mergers.entry(lifted.graph.find(*matched)).or_default(), *rule),
            }
        }
        credits
    }

    /// The rules that lead from the input to `node`.
    pub fn of_node(&self, node: &Node) -> Rules {
        let maker = |node: &Node| self.makers.get(&self.canonical(node)).copied();
        let chain = std::iter::successors(maker(node), |&(matched, _)| maker(self.graph.id_to_node(matched)));
        let mut rules = Rules::new();
        chain.take(CHAIN).for_each(|(_, rule)| add(&mut rules, rule));
        rules
    }

    /// The rules that showed that a class needs no computing.
    pub fn of_class(&self, class: Id) -> Rules {
        self.mergers.get(&class).cloned().unwrap_or_default()
    }

    fn canonical(&self, node: &Node) -> Node {
        node.clone().map_children(|arg| self.graph.find(arg))
    }
}

fn add(rules: &mut Rules, rule: RuleId) {
    if !rules.contains(&rule) {
        rules.push(rule);
    }
}
