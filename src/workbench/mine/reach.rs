//! How cheap the rules in force can make a fragment.

use egg::Id;
use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::term::{Fragment, Kind, Term};
use crate::rules::{Engine, Facts, Graph, Head, Limits, NoMasks, Node};

const LIMITS: Limits = Limits { iterations: 10, nodes: 400, timed: false };

/// Whether saturation finds a form that costs `price` or less.
pub fn is_reached(fragment: &Fragment, price: u64, catalog: &Catalog, engine: &Engine) -> bool {
    let mut graph = engine.graph();
    let mut inputs = Vec::new();
    for (number, input) in (0..).zip(&fragment.inputs) {
        let class = graph.add(Node::new(Head::Opaque(number), []));
        Facts::assume_zeros(&mut graph, class, input.zeros.into());
        inputs.push(class);
    }
    let root = add(&mut graph, catalog, &fragment.term, &inputs);
    let kept: Vec<Id> = fragment.kept.iter().map(|part| add(&mut graph, catalog, part, &inputs)).collect();
    graph.rebuild();
    engine.saturate(&mut graph, &NoMasks, LIMITS, &mut Vec::new());

    let exec = fragment.inputs.iter().position(|input| input.is_exec).map(|at| graph.find(inputs[at]));
    let own_price = |node: &Node| match node.head {
        Head::Const(_) | Head::Opaque(_) => Some(0),
        head if head == catalog[catalog.active_bits].head && Some(graph.find(node.args[0])) == exec => {
            Some(0)
        }
        head => catalog.price(head),
    };
    let mut least: FxHashMap<Id, u64> = kept.iter().map(|&class| (graph.find(class), 0)).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (class, node) in graph.classes().flat_map(|class| class.iter().map(|node| (class.id, node))) {
            let args = node.args.iter().map(|&arg| least.get(&graph.find(arg)).copied());
            let Some(total) = args.chain([own_price(node)]).sum::<Option<u64>>() else { continue };
            if least.get(&class).is_none_or(|&known| total < known) {
                least.insert(class, total);
                has_changed = true;
            }
        }
    }
    least.get(&graph.find(root)).is_some_and(|&least| least <= price)
}

fn add(graph: &mut Graph, catalog: &Catalog, term: &Term, inputs: &[Id]) -> Id {
    match *term {
        Term::Input(at) => inputs[at],
        Term::Number(bits, kind) => {
            let bits = if kind == Kind::Mask { bits.wrapping_neg() } else { bits };
            Facts::add_constant(graph, bits, kind.sort(catalog.target.wave))
        }
        Term::Apply(op, ref args) => {
            let node = Node::new(catalog[op].head, args.iter().map(|arg| add(graph, catalog, arg, inputs)));
            graph.add(node)
        }
    }
}
