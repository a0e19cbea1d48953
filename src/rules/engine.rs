//! Saturation: the rules of one target, applied to an e-graph.

use std::time::Duration;

use egg::{Analysis, DidMerge, EGraph, Id};
use smallvec::SmallVec;

use super::{Fusion, Node, RuleId, RuleSet};
use crate::isa::{Op, Target};

pub type Graph = EGraph<Node, Facts>;

/// The e-class analysis: constants and known bits.
#[derive(Clone, Debug, Default)]
pub struct Facts;

impl Facts {
    /// The value of a 32-bit class, if it is known.
    pub fn constant(graph: &Graph, class: Id) -> Option<u32> {
        todo!()
    }
}

impl Analysis<Node> for Facts {
    type Data = ();

    fn make(graph: &mut Graph, node: &Node, id: Id) {}

    fn merge(&mut self, into: &mut (), from: ()) -> DidMerge {
        DidMerge(false, false)
    }
}

/// Answers the guards about lane masks. The optimizer and the checker each bring their own.
pub trait MaskOracle {
    fn is_subset(&self, graph: &Graph, inner: Id, outer: Id) -> bool;
    fn is_whole_quads(&self, graph: &Graph, mask: Id) -> bool;
}

/// Budgets for one e-graph, in steps and nodes so that results do not depend on the machine.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub iterations: u32,
    pub nodes: usize,
    /// Whether to fill in the times of [`RuleStats`].
    pub timed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Saturated,
    IterationLimit,
    NodeLimit,
}

/// What one rule did.
#[derive(Clone, Copy, Debug, Default)]
pub struct RuleStats {
    pub matches: u64,
    pub nodes_added: u64,
    /// Uses that reached the output.
    pub uses: u64,
    pub search: Duration,
    pub apply: Duration,
}

/// What saturating one e-graph did.
pub struct Saturation {
    pub stop: StopReason,
    /// The node at the root of each rewrite's right side, or for a bare variable the matched class's
    /// node, with the rule: `(class, node, rule)`, as they were when it fired.
    pub steps: Vec<(Id, Option<Node>, RuleId)>,
}

/// A rule set compiled for one target.
pub struct Engine {}

impl Engine {
    pub fn new(rules: &RuleSet, target: Target) -> Engine {
        todo!()
    }

    /// Leaves the graph rebuilt. `stats` is indexed by [`RuleId`], and grows as needed.
    pub fn saturate(
        &self,
        graph: &mut Graph,
        masks: &dyn MaskOracle,
        limits: Limits,
        stats: &mut Vec<RuleStats>,
    ) -> Saturation {
        todo!()
    }

    /// The first `fuse` rule that joins these operations in this way.
    pub fn fuse_rule(&self, fusion: Fusion, x: Op, y: Op) -> Option<RuleId> {
        todo!()
    }
}
