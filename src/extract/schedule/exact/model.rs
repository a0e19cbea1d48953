//! A block as a dynamic program: a state is a partial schedule, and a transition issues one step.

use std::cmp::Ordering;

use rpid::{Bound, Dominance, Dp};
use smallvec::SmallVec;

use super::bounds::{Bounds, Times};
use super::{LARGEST, Nodes, cost, has, members};
use crate::extract::schedule::dag::{Dag, Edge, Kind, NodeId};
use crate::extract::schedule::pairing::{Content, Joint, Matcher, Pair};
use crate::extract::schedule::timeline::{Step, Timeline};
use crate::extract::schedule::{Machine, Room};
use crate::isa::Unit;

pub struct Model<'a> {
    machine: &'a Machine<'a>,
    dag: &'a Dag,
    room: &'a Room,
    /// The nodes that some schedule may pair, as if each literal were in an SGPR already.
    couples: Vec<Pair>,
    /// The dependences that need something in between, each with its first node.
    hazards: Vec<(usize, Edge)>,
    bounds: Bounds<'a>,
}

pub struct State {
    steps: Vec<Step>,
    key: Key,
    times: Times,
    saved: i64,
    /// The cost if the block ended here.
    cost: i64,
}

/// States with equal keys can go on in the same ways, with the same hazard waits and moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    left: Nodes,
    /// The steps since no hazard was open.
    recent: SmallVec<[Slot; 4]>,
    /// Those left that would need a wait for a tracked SGPR.
    unsettled: Nodes,
    /// What moves have put into scalar registers, by the register's index.
    literals: SmallVec<[(usize, Content); 2]>,
}

/// A step, as far as hazards tell steps apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    /// Its nodes that start or end a hazard.
    involved: Nodes,
    unit: u8,
    insts: u8,
}

pub fn replay<'a, 's>(
    machine: &'a Machine<'a>,
    dag: &'a Dag,
    room: &'a Room,
    steps: impl IntoIterator<Item = &'s Step>,
) -> Timeline<'a> {
    let mut timeline = Timeline::new(machine, dag, room);
    steps.into_iter().for_each(|&step| _ = timeline.issue(step));
    timeline
}

pub fn nodes_of(step: &Step) -> Nodes {
    step.nodes().into_iter().map(|id| 1 << id.index()).sum()
}

fn in_order(pair: &Pair) -> (NodeId, NodeId) {
    (pair.x.node.min(pair.y.node), pair.x.node.max(pair.y.node))
}

fn edge(dag: &Dag, from: NodeId, to: NodeId) -> Option<&Edge> {
    dag.node(from).succs.iter().find(|edge| edge.to == to)
}

fn couples(machine: &Machine, dag: &Dag) -> Vec<Pair> {
    let mut matcher = Matcher { machine, dag, banks: None };

    let can_meet = |&(first, second): &(NodeId, NodeId)| {
        dag.node(first).succs.iter().all(|edge| match edge.to.cmp(&second) {
            Ordering::Less => !dag.may_depend(edge.to, second),
            Ordering::Equal => edge.overwrites,
            Ordering::Greater => true,
        })
    };
    let all = dag
        .nodes
        .indices()
        .flat_map(|second| dag.nodes.indices().take(second.index()).map(move |first| (first, second)));
    all.filter(can_meet)
        .filter_map(|(first, second)| {
            matcher.find((first, second), edge(dag, first, second).is_some(), None).ok()
        })
        .collect()
}

impl<'a> Model<'a> {
    pub fn new(machine: &'a Machine<'a>, dag: &'a Dag, room: &'a Room) -> Model<'a> {
        let couples = couples(machine, dag);
        let saving = |&pair: &Pair| {
            let step = Step::Pair(pair);
            (nodes_of(&step), replay(machine, dag, room, [&step]).finish().saved)
        };
        let bounds = Bounds::new(dag, couples.iter().map(saving).collect());
        let edges =
            dag.nodes.iter().enumerate().flat_map(|(id, node)| node.succs.iter().map(move |&e| (id, e)));
        let hazards = edges.filter(|(_, edge)| edge.gap.slots > 0 || edge.gap.valu > 0).collect();
        Model { machine, dag, room, couples, hazards, bounds }
    }

    /// The couple as it would issue next, if it can.
    fn pair_now(&self, timeline: &Timeline, couple: &Pair) -> Option<Pair> {
        let (first, second) = in_order(couple);
        let overwrites = edge(self.dag, first, second).is_some();
        let waits_for = |id: NodeId| timeline.waiting_for[id];
        if waits_for(first) > 0 || waits_for(second) > u32::from(overwrites) {
            return None;
        }
        if couple.standin.is_none() && couple.joint != Joint::Packed {
            return Some(*couple);
        }
        let mut matcher = Matcher { machine: self.machine, dag: self.dag, banks: None };
        matcher.find((first, second), overwrites, Some(timeline)).ok()
    }

    /// `key` and `times` still lack what `timeline`, which has issued `steps`, can tell.
    fn state(&self, steps: Vec<Step>, timeline: Timeline, mut key: Key, mut times: Times) -> State {
        times.now = timeline.now;
        times.drained = times.drained.max(times.now);
        times.operands_at = [0; LARGEST];
        for id in members(key.left) {
            times.operands_at[id] = timeline.now + timeline.stall(NodeId::new(id));
        }
        let unsettled = members(key.left).filter(|&id| timeline.is_unsettled(NodeId::new(id)));
        key.unsettled = unsettled.map(|id| 1 << id).sum();
        let moved =
            steps.iter().filter_map(|step| if let Step::Pair(pair) = step { pair.standin } else { None });
        let held = moved.filter_map(|moved| timeline.standin(moved.content).ok()).filter(|it| !it.needs_move);
        key.literals = held.map(|standin| (standin.reg.index(), standin.content)).collect();
        key.literals.sort_unstable();
        key.literals.dedup();
        let schedule = timeline.finish();
        State { steps, key, times, saved: schedule.saved, cost: cost(self.machine, &schedule) }
    }

    fn after(&self, state: &State, step: Step) -> State {
        let steps = [&state.steps[..], &[step]].concat();
        let timeline = replay(self.machine, self.dag, self.room, &steps);
        let issued = || members(nodes_of(&step)).map(|id| &self.dag.nodes[id]);
        let start = timeline.now - issued().map(|node| node.issue).max().unwrap_or(0);
        let mut times = state.times;
        for node in issued() {
            if node.kind == Kind::Alu {
                times.drained = times.drained.max(start + node.latency);
            } else if node.outlives_block {
                times.open_load = start;
            }
        }
        let mut key = state.key.clone();
        key.left &= !nodes_of(&step);
        key.recent.push(self.slot(&step));
        if !self.hazards.iter().any(|hazard| is_open(hazard, &key)) {
            key.recent.clear();
        }
        self.state(steps, timeline, key, times)
    }

    fn slot(&self, step: &Step) -> Slot {
        let ends =
            self.hazards.iter().fold(0, |ends: Nodes, (from, edge)| ends | 1 << from | 1 << edge.to.index());
        let node = &self.dag.nodes[nodes_of(step).trailing_zeros() as usize];
        Slot { involved: ends & nodes_of(step), unit: node.unit as u8, insts: node.insts.len() as u8 }
    }
}

/// Whether the hazard may still cost a wait. Waits in between are not counted, which only errs to yes.
fn is_open((from, edge): &(usize, Edge), key: &Key) -> bool {
    let Some(at) = key.recent.iter().position(|slot| has(slot.involved, *from)) else { return false };
    let between = &key.recent[at + 1..];
    let valu = between.iter().filter(|slot| slot.unit == Unit::Valu as u8).count();
    has(key.left, edge.to.index())
        && (between.len() < usize::from(edge.gap.slots) || valu < usize::from(edge.gap.valu))
}

impl Dp for Model<'_> {
    type State = State;
    type CostType = i64;
    /// Always `Some`; the solver wants a label to have a default.
    type Label = Option<Step>;

    fn get_target(&self) -> State {
        let left = (0..self.dag.nodes.len()).map(|id| 1 << id).sum();
        let key = Key { left, unsettled: 0, recent: SmallVec::new(), literals: SmallVec::new() };
        self.state(Vec::new(), Timeline::new(self.machine, self.dag, self.room), key, Times::default())
    }

    fn get_successors(&self, state: &State) -> impl IntoIterator<Item = (State, i64, Option<Step>)> {
        let timeline = replay(self.machine, self.dag, self.room, &state.steps);
        let couples = self.couples.iter().filter(|&&pair| nodes_of(&Step::Pair(pair)) & !state.key.left == 0);
        let pairs = couples.filter_map(|couple| self.pair_now(&timeline, couple)).map(Step::Pair);
        let transition = |step| {
            let next = self.after(state, step);
            let added = next.cost - state.cost;
            (next, added, Some(step))
        };
        timeline.ready.iter().map(|&id| Step::Single(id)).chain(pairs).map(transition).collect::<Vec<_>>()
    }

    fn get_base_cost(&self, state: &State) -> Option<i64> {
        (state.key.left == 0).then_some(0)
    }
}

impl Dominance for Model<'_> {
    type State = State;
    type Key = Key;

    fn get_key(&self, state: &State) -> Key {
        state.key.clone()
    }

    /// The greater state is the better one.
    fn compare(&self, a: &State, b: &State) -> Option<Ordering> {
        let covers = |a: &State, b: &State| a.saved >= b.saved && a.times.are_no_later_than(&b.times);
        match (covers(a, b), covers(b, a)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        }
    }
}

impl Bound for Model<'_> {
    type State = State;
    type CostType = i64;

    fn get_dual_bound(&self, state: &State) -> Option<i64> {
        let cycles = self.machine.cycles(self.bounds.fewest_cycles(state.key.left, &state.times));
        Some(cycles as i64 - state.saved - self.bounds.most_saved(state.key.left) - state.cost)
    }
}
