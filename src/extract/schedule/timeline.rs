//! A schedule in the making: what has issued, when, and at what cost.

use std::cell::Cell;

use index_vec::IndexVec;
use smallvec::{SmallVec, smallvec};

use super::dag::{Dag, HeldId, Kind, NodeId};
use super::pairing::{Pair, Refusal, Standin};
use super::{Machine, Room};
use crate::cost::Work;
use crate::isa::{Reg, Unit};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Single(NodeId),
    Pair(Pair),
}

impl Step {
    /// Its nodes, in source order.
    pub fn nodes(&self) -> SmallVec<[NodeId; 2]> {
        match *self {
            Step::Single(id) => smallvec![id],
            Step::Pair(Pair { x, y, .. }) => smallvec![x.node.min(y.node), x.node.max(y.node)],
        }
    }
}

#[derive(Clone, Default)]
pub struct Schedule {
    pub steps: Vec<Step>,
    pub cycles: u32,
    /// What its pairs save and its hazard waits cost, against every instruction issued alone.
    pub saved: i64,
    pub pairs: u32,
    pub moves: u32,
    /// At some point no SGPR was free for a literal.
    pub lacks_sgpr: bool,
}

impl Schedule {
    /// The nodes that issue alone.
    pub fn singles(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.steps.iter().filter_map(|step| if let Step::Single(id) = *step { Some(id) } else { None })
    }

    /// Those of them that have a dual form, in source order.
    pub fn pairable_singles(&self, dag: &Dag) -> Vec<NodeId> {
        let mut singles: Vec<NodeId> = self.singles().filter(|&id| !dag.node(id).forms.is_empty()).collect();
        singles.sort_unstable();
        singles
    }

    /// Lower is better: slots and stalls first, then most pairs, then fewest moves.
    pub fn rank(&self, machine: &Machine) -> (i64, i64, u32) {
        (machine.cycles(self.cycles) as i64 - self.saved, -i64::from(self.pairs), self.moves)
    }
}

/// How many of the lowest free SGPRs may hold literals at once.
const LITERAL_REGISTERS: usize = 4;

/// A count of issue slots.
#[derive(Clone, Copy, Default)]
struct Clock {
    any: u32,
    valu: u32,
}

#[derive(Clone, Copy, Default)]
struct Hazard {
    /// What must have issued before the node needs no wait.
    until: Clock,
    /// The VALU slot that it stems from.
    from: u32,
    /// How many instructions had issued with the last tracked write that it reads.
    tracked_write: u32,
}

pub struct Timeline<'a> {
    machine: &'a Machine<'a>,
    dag: &'a Dag,
    room: &'a Room,
    schedule: Schedule,
    pub now: u32,
    /// The nodes whose predecessors have all issued, in source order.
    pub ready: Vec<NodeId>,
    pub waiting_for: Vec<u32>,
    pub live_vgprs: u32,
    operands_at: Vec<u32>,
    hazards: Vec<Hazard>,
    issued: Clock,
    /// Hazards that stem from an earlier VALU slot than this have been waited out.
    cured_below: u32,
    /// How many instructions had issued when tracked writes were last waited for.
    settled: u32,
    drained: u32,
    last_open_load: Option<u32>,
    uses_left: IndexVec<HeldId, u32>,
    /// For each SGPR: the value in it, and the literal that a move has put there since.
    sgprs: Vec<(Option<HeldId>, Option<u32>)>,
    lacks_sgpr: Cell<bool>,
}

impl<'a> Timeline<'a> {
    pub fn new(machine: &'a Machine<'a>, dag: &'a Dag, room: &'a Room) -> Timeline<'a> {
        let count = dag.nodes.len();
        let mut sgprs = vec![(None, None); if machine.has_vopd3() { usize::from(Reg::SGPRS) } else { 0 }];
        let mut live_vgprs = room.vgprs_passing;
        for (id, value) in dag.live_in() {
            live_vgprs += u32::from(value.reg.is_vgpr() && value.uses > 0);
            sgprs.get_mut(value.reg.index()).into_iter().for_each(|sgpr| sgpr.0 = Some(id));
        }
        Timeline {
            machine,
            dag,
            room,
            schedule: Schedule { steps: Vec::with_capacity(count), ..Schedule::default() },
            now: 0,
            ready: (0..count as NodeId).filter(|&id| dag.node(id).preds == 0).collect(),
            waiting_for: dag.nodes.iter().map(|node| node.preds).collect(),

            live_vgprs,
            operands_at: dag.nodes.iter().map(|node| node.earliest).collect(),
            hazards: vec![Hazard::default(); count],
            issued: Clock::default(),
            cured_below: 0,
            settled: 0,
            drained: 0,
            last_open_load: None,
            uses_left: dag.values.iter().map(|value| value.uses).collect(),
            sgprs,
            lacks_sgpr: Cell::new(false),
        }
    }

    /// The cycles that the node would wait for its operands, if it came next.
    pub fn stall(&self, id: NodeId) -> u32 {
        self.operands_at[id as usize].saturating_sub(self.now)
    }

    /// Whether the node would need a hazard wait, if it came next.
    pub fn needs_cure(&self, id: NodeId) -> bool {
        let Hazard { until, from, .. } = self.hazards[id as usize];
        until.any > self.issued.any || (until.valu > self.issued.valu && from >= self.cured_below)
    }

    /// Whether the node would need a wait for a tracked SGPR, if it came next.
    pub fn is_unsettled(&self, id: NodeId) -> bool {
        self.hazards[id as usize].tracked_write > self.settled
    }

    /// By how much issuing the node would raise the count of live VGPRs.
    pub fn vgpr_growth(&self, id: NodeId) -> i32 {
        let count = |values: &[HeldId], matters: fn(u32) -> bool| {
            let is_vgpr = |value: HeldId| self.dag.values[value].reg.is_vgpr();
            values.iter().filter(|&&value| is_vgpr(value) && matters(self.uses_left[value])).count() as i32
        };
        let node = self.dag.node(id);
        count(&node.writes, |uses| uses > 0) - count(&node.reads, |uses| uses == 1)
    }

    /// An SGPR that holds the literal, or else the lowest that is free now.
    pub fn standin(&self, literal: u32) -> Result<Standin, Refusal> {
        let regs = || (0..self.sgprs.len() as u16).map(Reg::sgpr);
        if let Some(reg) = regs().find(|reg| self.sgprs[reg.index()].1 == Some(literal)) {
            return Ok(Standin { reg, literal, needs_move: false });
        }
        let is_free = |reg: &Reg| match self.sgprs[reg.index()].0 {
            Some(value) => self.uses_left[value] == 0,
            None => !self.room.live_out.contains(*reg),
        };
        let free = regs().filter(|&reg| self.room.spare_sgprs.contains(reg)).filter(is_free);
        let reg = free.take(LITERAL_REGISTERS).min_by_key(|reg| self.sgprs[reg.index()].1.is_some());
        self.lacks_sgpr.set(self.lacks_sgpr.get() || reg.is_none());
        Ok(Standin { reg: reg.ok_or(Refusal::NoFreeSgpr)?, literal, needs_move: true })
    }

    /// Returns the cycle at which the step issues.
    pub fn issue(&mut self, step: Step) -> u32 {
        let (machine, dag) = (self.machine, self.dag);
        let ids = &step.nodes()[..];
        if let Step::Pair(pair) = step {
            self.schedule.pairs += 1;
            // A pair's gain counts the cycles that it frees; the clock below counts them too.
            self.schedule.saved += pair.gain as i64 - machine.cycles(1) as i64;
            if let Some(standin) = pair.standin.filter(|standin| standin.needs_move) {
                self.sgprs[standin.reg.index()].1 = Some(standin.literal);
                self.schedule.moves += 1;

                self.now += 1;
            }
        }
        ids.iter().for_each(|&id| self.cure(id));
        let start = self.now + ids.iter().map(|&id| self.stall(id)).max().unwrap_or(0);
        self.now = start + ids.iter().map(|&id| dag.node(id).issue).max().unwrap_or(0);
        match dag.node(ids[0]).unit {
            Unit::Valu => self.issued.valu += 1,
            Unit::Vmem | Unit::Flat | Unit::Ds if machine.cure_drains() => {
                self.cured_below = self.issued.valu + 1
            }
            Unit::Smem | Unit::Vmem => self.settled = self.issued.any,
            _ => {}
        }
        self.issued.any += dag.node(ids[0]).insts.len() as u32;
        ids.iter().for_each(|&id| self.retire(id, start));
        self.schedule.steps.push(step);
        start
    }

    pub fn finish(mut self) -> Schedule {
        let end = self.now.max(self.drained);
        // Whether the next wait comes soon or late is unknown, so a load in flight counts half.
        self.schedule.cycles = self.last_open_load.map_or(end, |issued| end + issued / 2);
        Schedule { lacks_sgpr: self.lacks_sgpr.get(), ..self.schedule }
    }

    /// Pays for the waits that `finish` would put before the node.
    fn cure(&mut self, id: NodeId) {
        if self.is_unsettled(id) {
            self.schedule.saved -= self.machine.price(Work::Wait, 4) as i64;
            (self.now, self.settled) = (self.now + 1, self.issued.any);
        }
        if !self.needs_cure(id) {
            return;
        }
        let until = self.hazards[id as usize].until;
        let (mut waits, mut nops) = (until.any.saturating_sub(self.issued.any), 0);
        if self.machine.cure_drains() {
            (waits, self.cured_below, self.now) = (1, self.issued.valu + 1, self.now.max(self.drained));
        } else {
            nops = until.valu.saturating_sub(self.issued.valu);
        }
        let price = |work, count: u32| (u64::from(count) * self.machine.price(work, 4)) as i64;
        self.schedule.saved -= price(Work::Wait, waits) + price(Work::Valu, nops);
        self.now += waits + nops;
        self.issued = Clock { any: self.issued.any + waits + nops, valu: self.issued.valu + nops };
    }

    fn retire(&mut self, id: NodeId, start: u32) {
        let node = self.dag.node(id);

        if let Ok(at) = self.ready.binary_search(&id) {
            self.ready.remove(at);
        }
        self.live_vgprs = self.live_vgprs.saturating_add_signed(self.vgpr_growth(id));
        node.reads.iter().for_each(|&value| self.uses_left[value] -= 1);
        for &value in &node.writes {
            let reg = self.dag.values[value].reg;
            self.sgprs.get_mut(reg.index()).into_iter().for_each(|sgpr| *sgpr = (Some(value), None));
        }
        if node.kind == Kind::Alu {
            self.drained = self.drained.max(start + node.latency);
        } else if node.outlives_block {
            self.last_open_load = Some(start);
        }
        for edge in &node.succs {
            let to = edge.to as usize;
            self.operands_at[to] = self.operands_at[to].max(start + edge.latency);
            let hazard = &mut self.hazards[to];
            hazard.until.any = hazard.until.any.max(self.issued.any + u32::from(edge.gap.slots));
            if edge.is_tracked {
                hazard.tracked_write = self.issued.any;
            }
            if edge.gap.valu > 0 {
                hazard.until.valu = hazard.until.valu.max(self.issued.valu + u32::from(edge.gap.valu));
                hazard.from = self.issued.valu;
            }
            self.waiting_for[to] -= 1;
            if self.waiting_for[to] == 0 {
                self.ready.insert(self.ready.partition_point(|&other| other < edge.to), edge.to);
            }
        }
    }
}
