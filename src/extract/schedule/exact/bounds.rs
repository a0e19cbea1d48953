//! The best that the rest of a block could do. Hazard waits and moves only add cost, so they are ignored.

use std::cell::RefCell;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{LARGEST, Nodes, has, members};
use crate::extract::schedule::dag::{Dag, Kind, NodeId};

/// The cycles that a partial schedule hands on to the rest.
#[derive(Clone, Copy, Default)]
pub struct Times {
    pub now: u32,
    /// When every ALU result so far has arrived.
    pub drained: u32,
    /// When the last load that outlives the block issued.
    pub open_load: u32,
    /// For each node still to come, the first cycle that the issued ones allow.
    pub operands_at: [u32; LARGEST],
}

impl Times {
    pub fn are_no_later_than(&self, other: &Times) -> bool {
        self.now <= other.now
            && self.drained <= other.drained
            && self.open_load <= other.open_load
            && self.operands_at.iter().zip(&other.operands_at).all(|(own, other)| own <= other)
    }
}

/// The best pairing of a set of nodes for each of two aims, whatever the order.
#[derive(Clone, Copy, Default)]
struct Packing {
    issue_cycles: u32,
    saved: i64,
}

pub struct Bounds<'a> {
    dag: &'a Dag,
    /// The sets of two nodes that may pair, with what that saves.
    couples: Vec<(Nodes, i64)>,
    packings: RefCell<FxHashMap<Nodes, Packing>>,
    /// For each node, those that must issue in an earlier step.
    before: [Nodes; LARGEST],
    /// For each node, the fewest cycles from the end of its issue to the end of the block.
    tails: [u32; LARGEST],
    longest_tail_first: Vec<usize>,
}

impl<'a> Bounds<'a> {
    pub fn new(dag: &'a Dag, couples: Vec<(Nodes, i64)>) -> Bounds<'a> {
        let count = dag.nodes.len();
        let is_before = |first: usize, second: usize| {
            first < second
                && dag.may_depend(NodeId::new(first), NodeId::new(second))
                && couples.iter().all(|&(couple, _)| couple != 1 << first | 1 << second)
        };
        let before = std::array::from_fn(|id| {
            (0..count).filter(|&other| id < count && is_before(other, id)).map(|other| 1 << other).sum()
        });
        let (packings, longest_tail_first) = (RefCell::default(), (0..count).collect());
        let mut bounds = Bounds { dag, couples, packings, before, tails: [0; LARGEST], longest_tail_first };
        for (id, node) in dag.nodes.iter().enumerate().rev() {
            let after = (0..count).filter(|&other| has(before[other], id)).map(|other| 1 << other).sum();
            let own = if node.kind == Kind::Alu { node.latency } else { 0 };
            let height = |to: usize| dag.nodes[to].issue + bounds.tails[to];
            let longest =
                bounds.distances(id).map(|(to, distance)| distance + height(to)).fold(own, u32::max);
            bounds.tails[id] = longest.saturating_sub(node.issue).max(bounds.packing(after).issue_cycles);
        }
        bounds.longest_tail_first.sort_by_key(|&id| Reverse(bounds.tails[id]));
        bounds
    }

    pub fn most_saved(&self, left: Nodes) -> i64 {
        self.packing(left).saved
    }

    /// A lower bound on `Schedule::cycles`, with the nodes of `left` still to come.
    pub fn fewest_cycles(&self, left: Nodes, times: &Times) -> u32 {
        let (mut heads, mut open_load) = (times.operands_at, times.open_load);
        for id in members(left) {
            heads[id] = heads[id].max(times.now + self.packing(self.before[id] & left).issue_cycles);
            for (to, distance) in self.distances(id) {
                heads[to] = heads[to].max(heads[id] + distance);
            }
            let node = &self.dag.nodes[id];
            if node.kind != Kind::Alu && node.outlives_block {
                open_load = open_load.max(heads[id]);
            }
        }
        // The nodes with at least a given head and tail must all issue between the two.
        let mut end = times.drained;
        let is_first_with_its_head =
            |&id: &usize| members(left).find(|&it| heads[it] == heads[id]) == Some(id);
        for head in members(left).filter(is_first_with_its_head).map(|id| heads[id]) {
            let mut between = 0;
            for &id in self.longest_tail_first.iter().filter(|&&id| has(left, id) && heads[id] >= head) {
                between |= 1 << id;
                end = end.max(head + self.packing(between).issue_cycles + self.tails[id]);
            }
        }
        end + open_load / 2
    }

    /// The node's successors, each with the fewest cycles from the one's start to the other's.
    fn distances(&self, id: usize) -> impl Iterator<Item = (usize, u32)> {
        let node = &self.dag.nodes[id];
        node.succs.iter().map(move |edge| {
            let to = edge.to.index();
            (to, if has(self.before[to], id) { edge.latency.max(node.issue) } else { 0 })
        })
    }

    /// The lowest node goes alone or with one of its partners, and the others are packed in turn.
    fn packing(&self, nodes: Nodes) -> Packing {
        let Some(lowest) = members(nodes).next() else { return Packing::default() };
        if let Some(&known) = self.packings.borrow().get(&nodes) {
            return known;
        }
        let with_first = |step: Nodes, saved: i64| {
            let rest = self.packing(nodes & !step);
            let issue = members(step).map(|id| self.dag.nodes[id].issue).max().unwrap_or(0);
            Packing { issue_cycles: rest.issue_cycles + issue, saved: rest.saved + saved }
        };
        let mut best = with_first(1 << lowest, 0);
        for &(couple, saved) in self.couples.iter().filter(|(it, _)| has(*it, lowest) && it & !nodes == 0) {
            let paired = with_first(couple, saved);
            best.issue_cycles = best.issue_cycles.min(paired.issue_cycles);
            best.saved = best.saved.max(paired.saved);
        }
        self.packings.borrow_mut().insert(nodes, best);
        best
    }
}
