//! One block as a graph of dependences.

use std::ops::Range;

use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Machine;
use super::packing::Lane;
use super::pairing::{Form, forms, group_of};
use crate::asm::{BlockId, Inst, Value};
use crate::cost::Banked;
use crate::extract::spelling::Note;
use crate::hazards::{Gap, Sgprs, pairs_tracked_by, sgprs, waits_for_tracked};
use crate::ir::{Footprint, Function, GroupId, Use, VarId, Variables, is_barrier};
use crate::isa::{Flags, Reg, Regs, Unit};

define_index_type! {
    /// Nodes are numbered in the order of their instructions.
    pub struct NodeId = u32;
}

pub type PerNode<T> = IndexVec<NodeId, T>;

define_index_type! {
    pub struct HeldId = u32;
}

/// How long a wait for a load of an earlier block is taken to last.
const CARRIED_WAIT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Alu,
    Memory,
    Wait,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: NodeId,
    /// The cycles from the first node's issue to the second's.
    pub latency: u32,
    /// The second only overwrites a source of the first, so the two may still pair.
    pub overwrites: bool,
    /// What must stand between the two for no hazard wait to be needed.
    pub gap: Gap,
    /// The second reads a tracked SGPR of the first, so a wait must stand between them.
    pub is_tracked: bool,
}

/// An instruction, or a clause that moves as one.
pub struct Node {
    pub insts: Range<u32>,
    pub kind: Kind,
    pub unit: Unit,
    pub issue: u32,
    /// The cycles from its issue until its result is there.
    pub latency: u32,
    pub price: u64,
    pub earliest: u32,
    pub preds: u32,
    pub succs: SmallVec<[Edge; 3]>,
    /// The longest path from its issue to the block's end, in cycles.
    pub height: u32,
    /// Which of the next 128 nodes depend on it.
    pub descendants: u128,
    pub reads: SmallVec<[HeldId; 4]>,
    pub writes: SmallVec<[HeldId; 2]>,
    /// Its spellings that can be half of a pair.
    pub forms: Vec<Form>,
    pub can_be_x: bool,
    /// Itself as half of a packed instruction.
    pub lane: Option<Box<Lane>>,
    /// The VGPRs of a VALU instruction, and the groups that its sources move with.
    pub banked: Banked,
    pub source_groups: [GroupId; 3],
    pub is_matrix: bool,
    /// It keeps its place among the instructions with effects.
    pub is_ordered: bool,
    /// It writes a live range that still needs a register.
    pub needs_register: bool,
    /// A load that this block does not wait for.
    pub outlives_block: bool,
}

impl Node {
    /// Whether it could issue as one with another.
    pub fn is_half(&self) -> bool {
        !self.forms.is_empty() || self.lane.is_some()
    }

    /// Whether the operations of the two allow that.
    pub fn may_join(&self, other: &Node) -> bool {
        let packed = |node: &Node| node.lane.as_ref().map(|lane| lane.packable.op);
        let are_dual = !self.forms.is_empty() && !other.forms.is_empty() && (self.can_be_x || other.can_be_x);
        are_dual || (self.lane.is_some() && packed(self) == packed(other))
    }
}

/// What one variable holds between two writes.
#[derive(Clone)]
pub struct Held {
    pub reg: Reg,
    writer: Option<NodeId>,
    readers: SmallVec<[NodeId; 2]>,
    /// Its readers, and one more if it outlives the block.
    pub uses: u32,
    /// A load is still to fill it.
    pub is_loading: bool,
    /// It was written to a tracked SGPR.
    is_tracked: bool,
}

pub struct Dag {
    pub nodes: PerNode<Node>,
    pub values: IndexVec<HeldId, Held>,
    /// How many of the VGPRs that the block touches are live after it.
    pub vgprs_live_out: u32,
    /// The registers that memory instructions of earlier blocks still hold, where that matters to packing.
    pub held_at_entry: Vec<Reg>,
}

/// How many instructions from the first of `insts` on belong together.
fn clause_len(machine: &Machine, insts: &[Inst]) -> usize {
    let first = &insts[0];
    let len = match first.operands.first().map(|operand| &operand.value) {
        Some(&Value::Bits(count)) if first.is(Flags::HINT) && !first.frozen => (count as usize & 63) + 2,
        // Before gfx10, adjacent loads form a clause without being told.
        _ if machine.target.generation() == 9 && first.is(Flags::LOADS) => {
            insts.iter().take_while(|inst| inst.unit() == first.unit() && inst.is(Flags::LOADS)).count()
        }
        _ => 1,
    };
    len.min(insts.len())
}

struct Builder<'a> {
    dag: Dag,
    machine: &'a Machine<'a>,
    current: FxHashMap<VarId, HeldId>,
    /// The nodes that the newest one has been linked to.
    linked: Vec<NodeId>,
    /// The SGPRs that gfx120x tracks by now, in source order.
    tracked: Sgprs,
}

impl Dag {
    /// `is_live_out` tells whether a variable is needed after the block.
    pub fn new(
        machine: &Machine,
        function: &Function,
        block: BlockId,
        notes: &[Note],
        is_live_out: impl Fn(VarId) -> bool,
    ) -> Dag {
        let (insts, footprints) = (&function.code.blocks[block].insts, &function.blocks[block].footprints);
        let held = function.cfg.preds[block].iter().flat_map(|&pred| &function.blocks[pred].held_at_exit);
        let dag = Dag {
            held_at_entry: held.filter(|_| machine.packs).map(|&var| function.variables.reg(var)).collect(),
            nodes: PerNode::with_capacity(insts.len()),
            values: IndexVec::with_capacity(2 * insts.len()),
            vgprs_live_out: 0,
        };
        let mut builder = Builder {
            dag,
            machine,
            current: FxHashMap::with_capacity_and_hasher(insts.len() + 8, Default::default()),
            linked: Vec::new(),
            tracked: machine.tracked.unwrap_or(0),
        };
        let (mut barrier, mut last_ordered) = (None, None);
        let mut start = 0;
        while start < insts.len() {
            let members = start..start + clause_len(machine, &insts[start..]);
            let id = builder.add_node(insts, members.clone());
            if machine.tracked.is_some() {
                builder.tracked |= pairs_tracked_by(&insts[start]);
            }
            members.clone().for_each(|index| builder.add_touches(id, &footprints[index]));
            builder.space_out(insts, start);
            if insts[members.clone()].iter().any(is_barrier) {
                (barrier.map_or(0, NodeId::index)..id.index())
                    .for_each(|earlier| builder.link(earlier.into(), id, 0, false));
                barrier = Some(id);
            } else if let Some(barrier) = barrier {
                builder.link(barrier, id, 0, false);
            }
            if footprints[members.clone()].iter().any(|footprint| footprint.is_ordered) {
                builder.dag.nodes[id].is_ordered = true;
                last_ordered.replace(id).into_iter().for_each(|earlier| builder.link(earlier, id, 0, false));
            } else {
                builder.find_forms(&insts[start], &notes[start], &footprints[start], &function.variables);
            }
            if machine.bank_stall_price > 0 && insts[start].unit() == Unit::Valu {
                let node = &mut builder.dag.nodes[id];
                node.banked = Banked::of(&insts[start]);
                let group =
                    |regs: Regs| group_of(&footprints[start], &function.variables, regs.first, Use::Read);
                node.source_groups = node.banked.sources.map(|regs| regs.map_or(GroupId::PINNED, group));
            }
            start = members.end;
        }
        let Builder { mut dag, current, .. } = builder;
        for (_, value) in current.into_iter().filter(|&(var, _)| is_live_out(var)) {
            dag.values[value].uses += 1;
            dag.vgprs_live_out += u32::from(dag.values[value].reg.is_vgpr());
        }
        dag.measure();
        dag
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    /// The values that variables hold when the block starts.
    pub fn live_in(&self) -> impl Iterator<Item = (HeldId, &Held)> {
        self.values.iter_enumerated().filter(|(_, value)| value.writer.is_none())
    }

    /// Whether `later` may have to follow `earlier`. Past the window of `descendants`, it may.
    pub fn may_depend(&self, earlier: NodeId, later: NodeId) -> bool {
        self.node(earlier)
            .descendants
            .checked_shr((later - earlier).raw() - 1)
            .is_none_or(|bits| bits & 1 == 1)
    }

    fn measure(&mut self) {
        for id in (0..self.nodes.len()).rev() {
            let node = &self.nodes[id];
            let mut height =
                if node.kind == Kind::Alu || node.outlives_block { node.latency } else { node.issue };
            let mut descendants = 0;
            for edge in &node.succs {
                let next = self.node(edge.to);
                height = height.max(edge.latency.max(node.issue) + next.height);
                descendants |= (next.descendants << 1 | 1).checked_shl((edge.to - id).raw() - 1).unwrap_or(0);
            }
            (self.nodes[id].height, self.nodes[id].descendants) = (height, descendants);
        }
    }
}

impl Builder<'_> {
    fn add_node(&mut self, insts: &[Inst], members: Range<usize>) -> NodeId {
        self.linked.clear();
        let (machine, last) = (self.machine, &insts[members.end - 1]);
        let kind = match last.unit() {
            Unit::Valu | Unit::Salu => Kind::Alu,
            Unit::Smem | Unit::Vmem | Unit::Flat | Unit::Ds | Unit::LdsDirect | Unit::Export => Kind::Memory,
            _ if last.is(Flags::COUNTER_WAIT) => Kind::Wait,
            _ => Kind::Other,
        };
        let issue: u32 =
            insts[members.clone()].iter().map(|inst| machine.issue_cycles(machine.work(inst))).sum();
        let work = machine.work(last);
        self.dag.nodes.push(Node {
            insts: members.start as u32..members.end as u32,
            kind,
            unit: last.unit(),
            issue,
            latency: machine.latency(work) + issue.saturating_sub(machine.issue_cycles(work)),
            price: machine.price(work, last.bytes(machine.target)),
            earliest: 0,
            preds: 0,
            succs: SmallVec::new(),
            height: 0,
            descendants: 0,
            reads: SmallVec::new(),
            writes: SmallVec::new(),
            forms: Vec::new(),
            can_be_x: false,
            lane: None,
            banked: Banked::default(),
            source_groups: [GroupId::PINNED; 3],
            is_matrix: last.is(Flags::MATRIX),
            is_ordered: false,
            needs_register: false,
            outlives_block: false,
        });
        self.dag.nodes.last_idx()
    }

    /// Notes how the newest node can be half of a pair or of a packed instruction.
    fn find_forms(&mut self, inst: &Inst, note: &Note, footprint: &Footprint, variables: &Variables) {
        let (machine, Some(node)) = (self.machine, self.dag.nodes.last_mut()) else { return };
        if machine.pairs {
            let value_in =
                |reg: Reg| node.reads.iter().copied().find(|&value| self.dag.values[value].reg == reg);
            node.forms = forms(machine.target, inst, note, footprint, variables, value_in);
            node.can_be_x = node.forms.iter().any(|form| form.half.as_x.contains(&true));
        }
        if machine.packs {
            node.lane = Lane::of(machine.target, inst, footprint, variables).map(Box::new);
        }
    }

    fn add_touches(&mut self, id: NodeId, footprint: &Footprint) {
        for touch in footprint.touches.iter().filter(|touch| touch.kind != Use::Acquire) {
            let fresh = Held {
                reg: touch.reg,
                writer: None,
                readers: SmallVec::new(),
                uses: 0,
                is_loading: false,
                is_tracked: false,
            };
            let values = &mut self.dag.values;
            let old = *self.current.entry(touch.var).or_insert_with(|| values.push(fresh.clone()));
            let writer = values[old].writer;
            if touch.kind.reads() {
                let held = &mut values[old];
                if held.readers.last() != Some(&id) {
                    held.readers.push(id);
                    held.uses += 1;
                    self.dag.nodes[id].reads.push(old);
                }
                let Some(writer) = writer else { continue };
                let producer = self.dag.node(writer);
                // SCC and EXEC are forwarded, and a load's result is there once its wait is over.
                let is_data = touch.kind == Use::Read && (touch.operand.is_some() || touch.reg.is_vcc());
                let latency = if is_data && producer.kind == Kind::Alu { producer.latency } else { 0 };
                let is_tracked = touch.kind == Use::Read
                    && self.dag.values[old].is_tracked
                    && waits_for_tracked(producer.unit, self.dag.node(id).unit);
                self.link(writer, id, latency, false);
                if let Some(edge) = self.dag.nodes[writer].succs.last_mut().filter(|edge| edge.to == id) {
                    edge.is_tracked |= is_tracked;
                }
                continue;
            }
            let readers = std::mem::take(&mut values[old].readers);
            self.current.insert(touch.var, values.next_idx());
            self.dag.nodes[id].writes.push(values.next_idx());
            let is_tracked = self.tracked != 0 && self.tracked & sgprs(touch.reg.into()) != 0;
            let is_loading = touch.kind == Use::Write && self.dag.nodes[id].kind == Kind::Memory;
            values.push(Held { writer: Some(id), is_tracked, is_loading, ..fresh });
            for reader in readers {
                self.link(reader, id, 0, true);
            }
            match (touch.kind, writer) {
                (Use::Land, Some(load)) => {
                    self.dag.nodes[load].outlives_block = false;
                    self.link(load, id, self.dag.node(load).latency, false);
                }
                (Use::Land, None) => self.dag.nodes[id].earliest = CARRIED_WAIT,
                (_, Some(writer)) => self.link(writer, id, 0, false),
                (_, None) => {}
            }
            let node = &mut self.dag.nodes[id];
            node.needs_register |= !touch.var.is_pinned();
            node.outlives_block |= node.kind == Kind::Memory && touch.kind == Use::Write;
        }
    }

    /// Notes the hazards between the newest node, which starts at `first`, and those it depends on.
    fn space_out(&mut self, insts: &[Inst], first: usize) {
        let spacing = self.machine.spacing;
        for &from in self.linked.iter().filter(|_| !spacing.is_empty()) {
            let node = &mut self.dag.nodes[from];
            let gap = spacing.between(&insts[node.insts.end as usize - 1], &insts[first]);
            node.succs.last_mut().into_iter().for_each(|edge| edge.gap = gap);
        }
    }

    /// Adds or strengthens an edge into the newest node.
    fn link(&mut self, from: NodeId, to: NodeId, latency: u32, overwrites: bool) {
        if from == to {
            return;
        }
        let succs = &mut self.dag.nodes[from].succs;
        match succs.last_mut().filter(|edge| edge.to == to) {
            Some(edge) => {
                edge.latency = edge.latency.max(latency);
                edge.overwrites &= overwrites;
            }
            None => {
                succs.push(Edge { to, latency, overwrites, gap: Gap::default(), is_tracked: false });
                self.linked.push(from);
                self.dag.nodes[to].preds += 1;
            }
        }
    }
}
