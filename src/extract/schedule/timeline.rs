//! A schedule in the making: what has issued, when, and at what cost.

use std::cell::Cell;

use index_vec::{IndexVec, index_vec};
use smallvec::{SmallVec, smallvec};

use super::dag::{Dag, HeldId, Kind, NodeId, PerNode};
use super::pairing::{Content, Joint, Matcher, Pair, Refusal, Standin};
use super::{Machine, Room};
use crate::cost::{Banked, ReadPorts, Work};
use crate::isa::{Reg, RegSet, Unit};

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
    /// The scalar moves that its pairs need, and how many of those are of literals.
    pub moves: u32,
    pub literal_moves: u32,
    pub bank_stalls: u32,
    /// The most VGPRs that are live at once.
    pub vgprs: u32,
    /// At some point no SGPR was free for a literal.
    pub lacks_sgpr: bool,
}

impl Schedule {
    /// The nodes that issue alone.
    pub fn singles(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.steps.iter().filter_map(|step| if let Step::Single(id) = *step { Some(id) } else { None })
    }

    /// Those of them that have a dual or a packed form, in source order.
    pub fn pairable_singles(&self, dag: &Dag) -> Vec<NodeId> {
        let mut singles: Vec<NodeId> = self.singles().filter(|&id| dag.node(id).is_half()).collect();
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

/// No more pairs than this are expected to share a copy of a mask.
const MOST_SHARERS: u32 = 4;
/// A cycle that is lost to banks strains them as much as this many reads that still fit.
const STALL_STRAIN: u32 = 6;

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
    pub waiting_for: PerNode<u32>,
    pub live_vgprs: u32,
    operands_at: PerNode<u32>,
    hazards: PerNode<Hazard>,
    issued: Clock,
    /// Hazards that stem from an earlier VALU slot than this have been waited out.
    cured_below: u32,
    /// How many instructions had issued when tracked writes were last waited for.
    settled: u32,
    drained: u32,
    last_open_load: Option<u32>,
    uses_left: IndexVec<HeldId, u32>,
    /// For each SGPR and VCC: the value in it, and what a move has put there since.
    sgprs: Vec<(Option<HeldId>, Option<Content>)>,
    /// Whether a pair may cost a move.
    pub allows_moves: bool,
    /// Whether [`Timeline::bank_strain`] is worked out.
    pub minds_banks: bool,
    /// `None` where banks do not count, or registers are still open.
    ports: Option<ReadPorts>,
    /// The registers that loads are still to fill, where that matters to packing.
    loading: RegSet,
    /// When the last matrix instruction is done.
    matrix_until: u32,
    lacks_sgpr: Cell<bool>,
}

impl<'a> Timeline<'a> {
    pub fn new(machine: &'a Machine<'a>, dag: &'a Dag, room: &'a Room) -> Timeline<'a> {
        let count = dag.nodes.len();
        let mut sgprs =
            vec![(None, None); if machine.pairs || machine.packs { Reg::VCC_LO.index() + 1 } else { 0 }];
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
            ready: dag.nodes.indices().filter(|&id| dag.node(id).preds == 0).collect(),
            waiting_for: dag.nodes.iter().map(|node| node.preds).collect(),

            live_vgprs,
            operands_at: dag.nodes.iter().map(|node| node.earliest).collect(),
            hazards: index_vec![Hazard::default(); count],
            issued: Clock::default(),
            cured_below: 0,
            settled: 0,
            drained: 0,
            last_open_load: None,
            uses_left: dag.values.iter().map(|value| value.uses).collect(),
            sgprs,
            allows_moves: true,
            minds_banks: false,
            ports: (room.is_assigned && machine.bank_stall_price > 0).then(ReadPorts::default),
            loading: dag.held_at_entry.iter().copied().collect(),
            matrix_until: 0,
            lacks_sgpr: Cell::new(false),
        }
    }

    /// The cycles that the node would wait for its operands, if it came next.
    pub fn stall(&self, id: NodeId) -> u32 {
        self.operands_at[id].saturating_sub(self.now)
    }

    /// Whether the node would need a hazard wait, if it came next.
    pub fn needs_cure(&self, id: NodeId) -> bool {
        let Hazard { until, from, .. } = self.hazards[id];
        until.any > self.issued.any || (until.valu > self.issued.valu && from >= self.cured_below)
    }

    /// Whether the node would need a wait for a tracked SGPR, if it came next.
    pub fn is_unsettled(&self, id: NodeId) -> bool {
        self.hazards[id].tracked_write > self.settled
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

    /// A register that holds `content`, or else the lowest that is free now.
    pub fn standin(&self, content: Content) -> Result<Standin, Refusal> {
        let (numbers, sharers) = match content {
            Content::Literal(_) => (0..usize::from(Reg::SGPRS), 1),
            // Each pair is taken to have two of the selects that are left.
            Content::Mask(mask) => {
                (Reg::VCC_LO.index()..self.sgprs.len(), (self.uses_left[mask] / 2).clamp(1, MOST_SHARERS))
            }
        };
        // Every chip with packed instructions can broadcast the low register of a pair.
        let regs = numbers.step_by(if self.machine.pairs { 1 } else { 2 }).map(Reg::from_index);
        if let Some(reg) = regs.clone().find(|reg| self.sgprs[reg.index()].1 == Some(content)) {
            return Ok(Standin { reg, content, needs_move: false, sharers });
        } else if !self.allows_moves {
            return Err(Refusal::Cost);
        }
        let is_free = |reg: &Reg| match self.sgprs[reg.index()].0 {
            Some(value) => self.uses_left[value] == 0,
            None => !self.room.live_out.contains(*reg),
        };
        let free = regs.filter(|&reg| self.room.spare.contains(reg)).filter(is_free);
        let reg = free.take(LITERAL_REGISTERS).min_by_key(|reg| self.sgprs[reg.index()].1.is_some());
        self.lacks_sgpr
            .set(self.lacks_sgpr.get() || (reg.is_none() && matches!(content, Content::Literal(_))));
        Ok(Standin { reg: reg.ok_or(Refusal::NoFreeSgpr)?, content, needs_move: true, sharers })
    }

    /// Whether a packed operand may name the register without using its value.
    pub fn may_stand_by(&self, reg: Reg) -> bool {
        self.room.spare.contains(reg) && !self.loading.contains(reg)
    }

    pub fn is_in_matrix_shadow(&self) -> bool {
        self.now < self.matrix_until
    }

    fn banked(&self, step: &Step) -> SmallVec<[Banked; 2]> {
        match *step {
            Step::Single(id) => smallvec![self.dag.node(id).banked],
            Step::Pair(Pair { x, y, joint: Joint::Packed, .. }) => {
                [x, y].iter().map(|side| self.dag.node(side.node).banked).collect()
            }
            Step::Pair(Pair { x, y, .. }) => {
                [x, y].iter().map(|&side| Matcher::form(self.dag, side).banked()).collect()
            }
        }
    }

    /// How hard the step would be on the register banks, if it came next.
    pub fn bank_strain(&self, step: &Step) -> u32 {
        let Some(ports) = self.ports.as_ref().filter(|_| self.minds_banks) else { return 0 };
        let (stalls, reads) = ports.forecast(&self.banked(step));
        STALL_STRAIN * stalls + reads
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
                self.sgprs[standin.reg.index()].1 = Some(standin.content);
                self.schedule.moves += 1;
                self.schedule.literal_moves += u32::from(matches!(standin.content, Content::Literal(_)));
                self.schedule.saved -= machine.standin_price(standin) as i64;
                self.now += 1;
            }
        }
        ids.iter().for_each(|&id| self.cure(id));
        let start = self.now + ids.iter().map(|&id| self.stall(id)).max().unwrap_or(0);
        self.now = start + ids.iter().map(|&id| dag.node(id).issue).max().unwrap_or(0);
        match dag.node(ids[0]).unit {
            Unit::Valu => {
                self.issued.valu += 1;
                self.read_banks(&step, self.now - start);
            }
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

    fn read_banks(&mut self, step: &Step, cycles: u32) {
        let Some(mut ports) = self.ports.take() else { return };
        let stalls = ports.issue(&self.banked(step), cycles);
        self.schedule.bank_stalls += stalls;
        self.schedule.saved -= self.machine.bank_stalls(stalls) as i64;
        self.ports = Some(ports);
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
        let until = self.hazards[id].until;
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
        self.schedule.vgprs = self.schedule.vgprs.max(self.live_vgprs);
        node.reads.iter().for_each(|&value| self.uses_left[value] -= 1);
        for &value in &node.writes {
            let reg = self.dag.values[value].reg;
            self.sgprs.get_mut(reg.index()).into_iter().for_each(|sgpr| *sgpr = (Some(value), None));
            if self.dag.values[value].is_loading {
                self.loading.insert(reg);
            } else {
                self.loading.remove(reg);
            }
        }
        if node.is_matrix {
            self.matrix_until = start + node.latency;
        }
        if node.kind == Kind::Alu {
            self.drained = self.drained.max(start + node.latency);
        } else if node.outlives_block {
            self.last_open_load = Some(start);
        }
        for edge in &node.succs {
            let to = edge.to;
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
