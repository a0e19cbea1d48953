//! Joins two instructions of one operation into a packed one.
//!
//! ```text
//! v_mul_f32 v4, v0, v9
//! v_mul_f32 v5, v1, v9    =>    v_pk_mul_f32 v[4:5], v[0:1], v[8:9] op_sel:[0,1]
//! ```
//!
//! Their results, and their sources at each place, must share an aligned pair of registers. While registers are
//! open that is asked of renaming. Where it cannot oblige, the two just stay apart.

use smallvec::SmallVec;

use super::dag::NodeId;
use super::pairing::{Content, Joint, Matcher, Pair, Refusal, Side, Standin, group_of};
use super::timeline::Timeline;
use crate::asm::{Inst, Packable, Packing, Word};
use crate::cost::Work;
use crate::extract::rename::Port;
use crate::ir::{Footprint, GroupId, Use, Variables};
use crate::isa::{Reg, Target};
use crate::rules::Fusion;

/// An instruction as half of a packed one.
#[derive(Clone)]
pub struct Lane {
    pub packable: Packable,
    result_group: GroupId,
    source_groups: SmallVec<[GroupId; 3]>,
}

impl Lane {
    pub fn of(target: Target, inst: &Inst, footprint: &Footprint, variables: &Variables) -> Option<Lane> {
        let packable = inst.as_packable(target)?;
        let group = |&(word, _): &(Word, bool)| match word {
            Word::Reg(reg) => group_of(footprint, variables, reg, Use::Read),
            Word::Bits(_) => GroupId::PINNED,
        };
        let result_group = group_of(footprint, variables, packable.result, Use::Write);
        Some(Lane { result_group, source_groups: packable.sources.iter().map(group).collect(), packable })
    }

    /// Form 1 has its first two sources swapped, which every packed operation allows.
    fn in_form(&self, form: u8, standin: Option<Standin>) -> Lane {
        let mut lane = self.clone();
        if form == 1 {
            lane.packable.sources.swap(0, 1);
            lane.source_groups.swap(0, 1);
        }
        standin.iter().for_each(|standin| lane.packable.read_literal_from(standin.reg));
        lane
    }

    fn result(&self) -> Port {
        Port { group: self.result_group, regs: self.packable.result.into() }
    }

    /// `None` for a scalar or a constant.
    fn source(&self, at: usize) -> Option<Port> {
        let Word::Reg(reg) = self.packable.sources[at].0 else { return None };
        reg.is_vgpr().then(|| Port { group: self.source_groups[at], regs: reg.into() })
    }
}

impl Matcher<'_> {
    fn lanes(&self, sides: [Side; 2], standin: Option<Standin>) -> Option<[Lane; 2]> {
        let [x, y] =
            sides.map(|side| Some(self.dag.node(side.node).lane.as_ref()?.in_form(side.form, standin)));
        x.zip(y).map(Into::into)
    }

    pub(super) fn find_packed(
        &mut self,
        (first, second): (NodeId, NodeId),
        now: Option<&Timeline>,
    ) -> Result<Pair, Refusal> {
        let (machine, nodes) = (self.machine, [first, second].map(|id| self.dag.node(id)));
        let [Some(x), Some(y)] = nodes.map(|node| node.lane.as_ref().map(|lane| &lane.packable)) else {
            return Err(Refusal::Opcode);
        };
        let single = x.op.unpacked().filter(|_| x.op == y.op).ok_or(Refusal::Opcode)?;
        let rule = machine.engine.fuse_rule(Fusion::Packed, single, single).ok_or(Refusal::Opcode)?;
        if x.literal().zip(y.literal()).is_some_and(|(x, y)| x != y) {
            return Err(Refusal::Literal);
        }
        // Packed work does not overlap with a matrix instruction, and single instructions do.
        if !x.is_move() && now.is_some_and(Timeline::is_in_matrix_shadow) {
            return Err(Refusal::Cost);
        }
        let standin =
            x.literal().or(y.literal()).map(|bits| Standin::at(now, Content::Literal(bits))).transpose()?;
        let gain = self.gain(nodes, machine.price(Work::Valu, 8), standin)?;
        let mut refusal = Refusal::Literal;
        for form in 0..if x.is_move() { 1 } else { 2 } {
            let (x, y) = (Side { node: first, form: 0 }, Side { node: second, form });
            let pair = Pair { x, y, joint: Joint::Packed, rule, standin, gain };
            match self.can_pack(&pair, now) {
                Ok(()) => return Ok(pair),
                Err(why) => refusal = refusal.max(why),
            }
        }
        Err(refusal)
    }

    fn can_pack(&mut self, pair: &Pair, now: Option<&Timeline>) -> Result<(), Refusal> {
        let [x, y] = self.lanes([pair.x, pair.y], pair.standin).ok_or(Refusal::Opcode)?;
        let target = self.machine.target;
        if !Packing::scalars_fit(target, &x.packable, &y.packable) {
            return Err(Refusal::Literal);
        }
        let fits = match self.banks.as_ref().map(|banks| banks.mark()) {
            Some(mark) => {
                let is_met = self.demand_mates(pair);
                self.banks.iter_mut().for_each(|banks| _ = banks.undo(mark));
                is_met
            }
            None => Packing::of(target, &x.packable, &y.packable).is_some_and(|packing| {
                packing.bystanders().all(|reg: Reg| now.is_none_or(|now| now.may_stand_by(reg)))
            }),
        };
        fits.then_some(()).ok_or(Refusal::Registers)
    }

    /// Asks renaming for the aligned pairs. False if they cannot be had any more.
    pub(super) fn demand_mates(&mut self, pair: &Pair) -> bool {
        let (Some([x, y]), Some(banks)) = (self.lanes([pair.x, pair.y], pair.standin), self.banks.as_mut())
        else {
            return true;
        };
        let sources = if x.packable.is_move() { 0 } else { x.packable.sources.len() };
        banks.demand_mates(x.result(), y.result())
            && (0..sources).all(|at| match (x.source(at), y.source(at)) {
                (Some(a), Some(b)) => a == b || banks.demand_mates(a, b),
                (None, None) => x.packable.sources[at].0.shares_operand_with(y.packable.sources[at].0),
                _ => false,
            })
    }

    pub(super) fn packed(&self, pair: &Pair) -> Option<Inst> {
        let [x, y] = self.lanes([pair.x, pair.y], pair.standin)?;
        Packing::of(self.machine.target, &x.packable, &y.packable)?.inst(self.machine.target)
    }
}
