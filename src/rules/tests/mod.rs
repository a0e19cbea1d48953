mod engine;
mod files;
mod tables;

use egg::Id;

use super::rule::Case;
use super::*;
use crate::isa::{Target, Wave};

const LIMITS: Limits = Limits { iterations: 8, nodes: 100_000, timed: false };

fn gfx1100() -> Target {
    Target::parse("gfx1100", Some(Wave::W32)).unwrap()
}

fn rule_set(text: &str) -> RuleSet {
    let mut rules = RuleSet::default();
    rules.add("test.rules", text).unwrap_or_else(|error| panic!("{error}"));
    rules
}

/// Two terms, written as a rewrite. Its variables are opaque values, and its mask and `uniform` guards are facts.
struct Terms(Rewrite);

impl Terms {
    fn new(case: &Case, target: Target) -> Terms {
        use rewrite::Misfit::{Absent, Mistake};
        Terms(Rewrite::new(case, target).unwrap_or_else(|(Absent(error) | Mistake(error))| panic!("{error}")))
    }

    fn parse(left: &str, right: &str) -> Terms {
        let [left, right] = [left, right].map(|text| sexp::read(text).unwrap().remove(0));
        Terms::new(&Case { left, right, guards: Vec::new() }, gfx1100())
    }

    /// Whether saturating the left term alone puts the right one in its class.
    fn meet(&self, engine: &Engine) -> bool {
        let mut graph = engine.graph();
        for guard in &self.0.guards {
            if let Guard::Uniform(index) = *guard {
                let class = graph.add(opaque(index));
                Facts::assume_uniform(&mut graph, class);
            }
        }
        let left = add(&mut graph, &self.0.left);
        let saturation = engine.saturate(&mut graph, self, LIMITS, &mut Vec::new());
        assert_eq!(saturation.stop, StopReason::Saturated, "{}", self.0.text[0]);
        add(&mut graph, &self.0.right) == graph.find(left)
    }
}

fn opaque(index: usize) -> Node {
    Node::new(Head::Opaque(index as u32), [])
}

fn add(graph: &mut Graph, pattern: &Pattern) -> Id {
    let node = match pattern {
        Pattern::Variable(index) => opaque(*index),
        Pattern::Number(bits, sort) => return Facts::add_constant(graph, *bits, *sort),
        Pattern::Fold(_) => panic!("a test term does not compute"),
        Pattern::Node(head, args) => Node::new(*head, args.iter().map(|arg| add(graph, arg))),
    };
    graph.add(node)
}

impl MaskOracle for Terms {
    fn is_subset(&self, graph: &Graph, inner: Id, outer: Id) -> bool {
        let is = |index, class| graph.lookup(opaque(index)) == Some(graph.find(class));
        self.0
            .guards
            .iter()
            .any(|guard| matches!(*guard, Guard::Subset(a, b) if is(a, inner) && is(b, outer)))
    }

    fn is_whole_quads(&self, graph: &Graph, mask: Id) -> bool {
        let is_mask = |index| graph.lookup(opaque(index)) == Some(graph.find(mask));
        self.0.guards.iter().any(|guard| matches!(*guard, Guard::WholeQuads(m) if is_mask(m)))
    }
}
