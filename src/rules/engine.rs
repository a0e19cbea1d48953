//! Saturation: the rules of one target, applied to an e-graph.
//!
//! Graphs are many and mostly tiny, so this does without egg's `Runner` and its search of the whole
//! graph for each rule. Nodes are visited in the order they were added, which puts arguments first, and
//! only the rules for a node's head are tried. A match is applied at once, and the nodes that it adds
//! are visited next. One pass thus finds nearly everything; later ones revisit only what changed.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use egg::Id;
use smallvec::SmallVec;

use super::agenda::{Agenda, Reach};
use super::facts::OpTable;
use super::matcher::{Match, Matcher};
use super::rule::Body;
use super::splits::{self, Split};
use super::transform::Transform;
use super::{Facts, Fusion, Graph, Head, Node, Pattern, RuleId, RuleSet, Signature};
use crate::isa::{MaskOp, Op, Target};

/// Answers the guards about lane masks. The optimizer and the checker each bring their own.
/// The graph may not be rebuilt, so a node's arguments need `find`.
pub trait MaskOracle {
    fn is_subset(&self, graph: &Graph, inner: Id, outer: Id) -> bool;
    fn is_whole_quads(&self, graph: &Graph, mask: Id) -> bool;
}

/// Knows nothing about any mask.
pub struct NoMasks;

impl MaskOracle for NoMasks {
    fn is_subset(&self, _: &Graph, _: Id, _: Id) -> bool {
        false
    }

    fn is_whole_quads(&self, _: &Graph, _: Id) -> bool {
        false
    }
}

/// Budgets for one e-graph, in steps and nodes so that results do not depend on the machine.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most passes over the graph, and the most rewrites in a row that may lead to a node.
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
    /// Each rewrite that merged two classes, in order.
    pub steps: Vec<Step>,
}

/// One rewrite. Its ids are those of nodes, for `EGraph::id_to_node` and `find`.
#[derive(Clone, Debug)]
pub struct Step {
    pub rule: RuleId,
    /// The root of the left side.
    pub matched: Id,
    /// The left side's other nodes. `None` if the rule asked nothing about the root's arguments.
    pub below: Option<Vec<Node>>,
    /// The root of the right side, unless that is a variable or a constant.
    pub root: Option<Node>,
    /// The places in `EGraph::nodes` of the nodes that it added.
    pub added: Range<usize>,
}

/// The rewrites whose left side starts with one head.
#[derive(Default)]
struct HeadRules {
    matchers: Vec<Matcher>,
    reach: Reach,
}

struct FuseRule {
    rule: RuleId,
    fusion: Fusion,
    halves: [Option<Vec<Op>>; 2],
}

/// A rule set compiled for one target.
pub struct Engine {
    ops: Arc<OpTable>,
    mask_ops: [Op; MaskOp::ALL.len()],
    /// By [`Head::index`].
    heads: Vec<HeadRules>,
    fuse_rules: Vec<FuseRule>,
    transforms: Vec<(Transform, RuleId)>,
    rule_count: usize,
    splits: OnceLock<Vec<Split>>,
}

impl Engine {
    pub fn new(rules: &RuleSet, target: Target) -> Engine {
        let mut engine = Engine {
            ops: Arc::new(OpTable::new(target)),
            mask_ops: MaskOp::ALL.map(|op| op.op(target.wave)),
            heads: Vec::new(),
            fuse_rules: Vec::new(),
            transforms: Vec::new(),
            rule_count: rules.all_rules().count(),
            splits: OnceLock::new(),
        };
        for (id, rule) in rules.rules().filter(|(_, rule)| rule.targets.allows(target)) {
            if let Body::Fuse { halves, fusion } = &rule.body {
                engine.fuse_rules.push(FuseRule { rule: id, fusion: *fusion, halves: halves.clone() });
            }
            if let Body::Transform(transform) = rule.body {
                engine.transforms.push((transform, id));
            }
            for rewrite in rule.rewrites(target) {
                let Pattern::Node(head, _) = *rewrite.sought() else { continue };
                let height = engine.height(rewrite.sought());
                let matcher = Matcher::new(id, rewrite);
                let rules = engine.head_mut(head);
                if matcher.is_deep {
                    rules.reach.as_root = rules.reach.as_root.max(height);
                }
                rules.matchers.push(matcher);
            }
        }
        engine
    }

    fn head_mut(&mut self, head: Head) -> &mut HeadRules {
        if self.heads.len() <= head.index() {
            self.heads.resize_with(head.index() + 1, HeadRules::default);
        }
        &mut self.heads[head.index()]
    }

    /// The levels of nodes in `pattern`. This also notes the reach of the heads below its root.
    fn height(&mut self, pattern: &Pattern) -> u32 {
        let mut below = 0;
        for arg in pattern.args() {
            if let Pattern::Node(head, _) = arg {
                let height = self.height(arg);
                let reach = &mut self.head_mut(*head).reach;
                reach.as_argument = reach.as_argument.max(height);
                below = below.max(height);
            }
        }
        below + 1
    }

    /// An empty graph for this target.
    pub fn graph(&self) -> Graph {
        Graph::new(Facts::new(self.ops.clone()))
    }

    /// How `op` is lifted; `None` where it is no term.
    pub fn signature(&self, op: Op) -> Option<&Signature> {
        self.ops.signature(op)
    }

    /// The instruction of the wave's width.
    pub fn mask_op(&self, op: MaskOp) -> Op {
        self.mask_ops[op as usize]
    }

    /// Leaves the graph rebuilt. `stats` is indexed by [`RuleId`], and grows as needed. A later call on
    /// the same graph matches only where something was added or merged since.
    pub fn saturate(
        &self,
        graph: &mut Graph,
        masks: &dyn MaskOracle,
        limits: Limits,
        stats: &mut Vec<RuleStats>,
    ) -> Saturation {
        if stats.len() < self.rule_count {
            stats.resize(self.rule_count, RuleStats::default());
        }
        let result = Saturation { stop: StopReason::Saturated, steps: Vec::new() };
        let mut run = Run { engine: self, graph, masks, limits, stats, found: Vec::new(), result };
        run.saturate();
        run.result
    }

    /// The ways to compute `op` in two steps.
    pub fn splits(&self, op: Op) -> impl Iterator<Item = &Split> {
        let all = self.splits.get_or_init(|| splits::find_all(self));
        all.iter().filter(move |split| split.fused == op)
    }

    /// The rule that names this transformation, if it is switched on for this target.
    pub fn transform(&self, wanted: Transform) -> Option<RuleId> {
        self.transforms.iter().find(|(transform, _)| *transform == wanted).map(|&(_, rule)| rule)
    }

    /// The first `fuse` rule that joins these operations in this way.
    pub fn fuse_rule(&self, fusion: Fusion, x: Op, y: Op) -> Option<RuleId> {
        let takes = |half: &Option<Vec<Op>>, op| half.as_ref().is_none_or(|ops| ops.contains(&op));
        let joins = |rule: &&FuseRule| {
            rule.fusion == fusion && takes(&rule.halves[0], x) && takes(&rule.halves[1], y)
        };
        self.fuse_rules.iter().find(joins).map(|rule| rule.rule)
    }
}

/// One call of [`Engine::saturate`].
struct Run<'a> {
    engine: &'a Engine,
    graph: &'a mut Graph,
    masks: &'a dyn MaskOracle,
    limits: Limits,
    stats: &'a mut [RuleStats],
    found: Vec<Match>,
    result: Saturation,
}

impl Run<'_> {
    fn saturate(&mut self) {
        let heads = &self.engine.heads;
        let reach = |head: Head| heads.get(head.index()).map_or(Reach::default(), |rules| rules.reach);
        for pass in 0.. {
            let stale = Agenda::take_stale(self.graph, reach);
            let new = self.admit(0);
            if pass > 0 && stale.is_empty() && new.is_empty() {
                break;
            }
            if pass == self.limits.iterations.max(1) {
                self.result.stop = StopReason::IterationLimit;
                break;
            }
            for node in stale.into_iter().chain(new) {
                let mut offspring = self.visit(node);
                while let Some(node) = offspring.next() {
                    offspring.end = self.visit(node).end;
                }
            }
            if !self.graph.clean {
                self.graph.rebuild();
            }
            if self.result.stop == StopReason::NodeLimit {
                break;
            }
        }
    }

    /// Puts the nodes that were added since the last call on the agenda, and returns them.
    fn admit(&mut self, generation: u32) -> Range<usize> {
        let new = self.graph.analysis.agenda.admitted()..self.graph.nodes().len();
        self.graph.analysis.agenda.admit(new.end, generation);
        new
    }

    /// Applies the rules at one node, and returns the nodes that this added.
    fn visit(&mut self, node: usize) -> Range<usize> {
        let generation = self.graph.analysis.agenda.generation(node);
        let rules = self.engine.heads.get(self.graph.nodes()[node].head.index());
        if let Some(rules) = rules.filter(|rules| !rules.matchers.is_empty()) {
            let is_first_visit = self.graph.analysis.agenda.visit(node);
            if generation < self.limits.iterations {
                self.rewrite(Id::from(node), &rules.matchers, is_first_visit);
            } else if self.result.stop == StopReason::Saturated {
                self.result.stop = StopReason::IterationLimit;
            }
        }
        self.admit(generation + 1)
    }

    fn rewrite(&mut self, node: Id, matchers: &[Matcher], is_first_visit: bool) {
        let graph = &mut *self.graph;
        let mut args = SmallVec::<[Id; 4]>::from_slice(&graph.id_to_node(node).args);
        let canonicalize =
            |graph: &Graph, args: &mut [Id]| args.iter_mut().for_each(|arg| *arg = graph.find(*arg));
        canonicalize(graph, &mut args);
        // Nothing beats a constant, and a node that equals its own argument has no better form.
        if args.contains(&graph.find(node)) || Facts::wide_constant(graph, node).is_some() {
            return;
        }
        let facts: SmallVec<[_; 4]> = args.iter().map(|&arg| graph[arg].data).collect();
        for matcher in matchers {
            if !(is_first_visit || matcher.is_deep) || !matcher.may_match(&facts) {
                continue;
            }
            let stats = &mut self.stats[usize::from(matcher.rule)];
            let started = self.limits.timed.then(Instant::now);
            canonicalize(graph, &mut args);
            matcher.search(graph, self.masks, &args, &mut self.found);
            let searched = self.limits.timed.then(Instant::now);
            for found in self.found.drain(..) {
                let before = graph.nodes().len();
                if before >= self.limits.nodes {
                    self.result.stop = StopReason::NodeLimit;
                    return;
                }
                self.result.steps.extend(matcher.apply(graph, node, &found));
                stats.matches += 1;
                stats.nodes_added += (graph.nodes().len() - before) as u64;
            }
            if let (Some(started), Some(searched)) = (started, searched) {
                stats.search += searched - started;
                stats.apply += searched.elapsed();
            }
        }
    }
}
