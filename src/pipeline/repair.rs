//! Repairs pairs that break a hardware rule, in code that is otherwise left alone.

use crate::asm::{Function, Inst};
use crate::extract::split_pairs;
use crate::isa::Target;
use crate::isa::vopd::Obstacle;
use crate::rules::{Engine, Head, Limits, NoMasks, Node, Output};

pub fn is_unsafe(target: Target, inst: &Inst) -> bool {
    matches!(inst.pair_encoding(target), Some(Err(Obstacle::Erratum | Obstacle::Overlap)))
}

pub fn unsafe_pairs(function: &Function) -> usize {
    function.insts().filter(|inst| is_unsafe(function.target, inst)).count()
}

/// Commutes a half of each unsafe pair where that cures it. Splits the others, if code `may_grow`.
pub fn repair(function: &mut Function, engine: &Engine, may_grow: bool) {
    let target = function.target;
    for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        let Some(y) = inst.dual.as_deref().filter(|_| !inst.frozen && is_unsafe(target, inst)) else {
            continue;
        };
        let (x, y) = (Inst { dual: None, ..inst.clone() }, y.clone());
        let ways = |half: &Inst| {
            std::iter::once(half.clone()).chain(commuted(target, engine, half)).collect::<Vec<_>>()
        };
        let (xs, ys) = (ways(&x), ways(&y));
        let candidates = xs.iter().flat_map(|x| ys.iter().flat_map(move |y| [(x, y), (y, x)]));
        let mut pairs = candidates.filter_map(|(x, y)| Inst::pair(target, x, y).ok());
        if let Some(pair) = pairs.find(|pair| pair.bytes(target) == inst.bytes(target)) {
            *inst = Inst { origin: x.origin, ..pair };
        }
    }
    split_pairs(function, |pair| may_grow && !pair.frozen && is_unsafe(target, pair));
}

/// The instruction with its first two sources swapped, if the rules make that the same.
fn commuted(target: Target, engine: &Engine, inst: &Inst) -> Option<Inst> {
    let mut graph = engine.graph();
    let count = engine.signature(inst.op())?.args.len() as u32;
    let mut args: Vec<_> = (0..count).map(|leaf| graph.add(Node::new(Head::Opaque(leaf), []))).collect();
    let class = graph.add(Node::new(Head::Op(inst.op(), Output::Value), args.clone()));
    engine.saturate(&mut graph, &NoMasks, Limits { iterations: 8, nodes: 64, timed: false }, &mut Vec::new());
    args.get_mut(..2)?.swap(0, 1);
    let is_swapped = |node: &&Node| node.args[..] == args[..];
    let Head::Op(op, Output::Value) = graph[class].nodes.iter().find(is_swapped)?.head else { return None };
    let mut operands = inst.operands.clone();
    operands.get_mut(1..3)?.swap(0, 1);
    Some(Inst { origin: inst.origin.clone(), ..Inst::build(target, op, &operands)? })
}
