//! The rules that join two instructions into one, read backwards.
//!
//! They are found by saturating each nest of two operations that have dual forms on any chip, so they follow from the
//! rules that are switched on, in every operand order that those allow.

use smallvec::SmallVec;

use super::{Engine, Head, Limits, NoMasks, Node, Output, RuleId, Sort, Step};
use crate::isa::{Op, vopd};

/// `fused(a, b, c)` as `outer` of `inner`. Arguments go by their places in `fused`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub fused: Op,
    pub inner: Op,
    pub inner_args: [usize; 2],
    pub outer: Op,
    /// `None` is the result of `inner`.
    pub outer_args: [Option<usize>; 2],
    pub rule: RuleId,
}

pub(super) fn find_all(engine: &Engine) -> Vec<Split> {
    let is_step = |&op: &Op| {
        engine.signature(op).is_some_and(|it| it.args.len() == 2 && it.value == Sort::Word && !it.reads_mode)
    };
    let ops: Vec<Op> = vopd::Role::all().map(|(op, _)| op).filter(is_step).collect();
    let nests =
        ops.iter().flat_map(|&outer| ops.iter().flat_map(move |&inner| [0, 1].map(|at| (outer, inner, at))));
    nests.flat_map(|(outer, inner, at)| of_nest(engine, outer, inner, at)).collect()
}

/// The splits that give `outer` with `inner` as its argument `at`.
fn of_nest(engine: &Engine, outer: Op, inner: Op, at: usize) -> SmallVec<[Split; 2]> {
    let mut graph = engine.graph();
    let leaves = [0, 1, 2].map(|leaf| graph.add(Node::new(Head::Opaque(leaf), [])));
    let mut args = [leaves[2]; 2];
    args[at] = graph.add(Node::new(Head::Op(inner, Output::Value), [leaves[0], leaves[1]]));
    let root = graph.add(Node::new(Head::Op(outer, Output::Value), args));
    let limits = Limits { iterations: 8, nodes: 64, timed: false };
    let steps = engine.saturate(&mut graph, &NoMasks, limits, &mut Vec::new()).steps;
    let split = |Step { matched, root: added, rule, .. }| {
        let added = added.filter(|added| added.args.len() == 3 && graph.find(matched) == graph.find(root))?;
        let Head::Op(fused, Output::Value) = added.head else { return None };
        let [a, b, c] =
            leaves.map(|leaf| added.args.iter().position(|&arg| graph.find(arg) == graph.find(leaf)));
        let mut outer_args = [Some(c?); 2];
        outer_args[at] = None;
        Some(Split { fused, inner, inner_args: [a?, b?], outer, outer_args, rule })
    };
    steps.into_iter().filter_map(split).collect()
}
