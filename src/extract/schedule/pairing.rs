//! Tries the `fuse` rules on two instructions, in each of their spellings.

use super::Machine;
use super::dag::{Dag, HeldId, Node, NodeId};
use super::timeline::{Step, Timeline};
use crate::asm::{Inst, Value};
use crate::cost::{Banked, Work};
use crate::extract::rename::{Banks, Port, Wish};
use crate::extract::spelling::Note;
use crate::ir::{Footprint, GroupId, Use, Variables};
use crate::isa::vopd::{self, DualEncoding, Half, Obstacle};
use crate::isa::{Kind, Op, Reg, Target, Unit};
use crate::rules::{Fusion, RuleId};

/// One spelling of an instruction as half of a pair.
pub struct Form {
    pub half: Half,
    /// Its place among the instruction's spellings; `None` for the instruction as it stands.
    pub spelling: Option<u8>,
    /// The mask of a select that must be copied to VCC first.
    pub mask: Option<HeldId>,
    /// Its literal stands where an SGPR can.
    has_loose_literal: bool,
    /// The group of variables at each port.
    groups: [GroupId; 4],
}

impl Form {
    fn port(&self, at: u8) -> Option<Port> {
        self.half.ports[usize::from(at)].map(|regs| Port { group: self.groups[usize::from(at)], regs })
    }

    pub fn banked(&self) -> Banked {
        let [result, sources @ ..] = self.half.ports;
        Banked { result, sources }
    }
}

/// The group of the variable that an instruction names by `reg`. Two sources may have one name; a pair is then
/// planned amiss, and lost once registers are given.
pub fn group_of(footprint: &Footprint, variables: &Variables, reg: Reg, kind: Use) -> GroupId {
    let touch = footprint.touches.iter().find(|touch| touch.reg == reg && touch.kind == kind);
    touch.map_or(GroupId::PINNED, |touch| variables.group(touch.var))
}

/// A select with VCC for its mask, and the register that the mask is in now.
pub fn select_on_vcc(target: Target, inst: &Inst) -> Option<(Inst, Reg)> {
    let mask =
        inst.operands.last()?.regs().filter(|regs| inst.op() == Op::select() && regs.first.is_sgpr())?;
    let mut operands = inst.operands.clone();
    operands.last_mut()?.value = Value::Regs(target.vcc());
    let built = Inst::build(target, inst.op(), &operands).filter(|_| inst.is_bare())?;
    Some((Inst { origin: inst.origin.clone(), ..built }, mask.first))
}

/// `value_in` tells what the instruction reads from a register.
pub fn forms(
    target: Target,
    inst: &Inst,
    note: &Note,
    footprint: &Footprint,
    variables: &Variables,
    value_in: impl Fn(Reg) -> Option<HeldId>,
) -> Vec<Form> {
    if inst.unit() != Unit::Valu || inst.dual.is_some() {
        return Vec::new();
    }
    let form = |spelling: Option<u8>, inst: &Inst| {
        let (half, mask) = match select_on_vcc(target, inst).filter(|_| vopd::selects_need_vcc(target)) {
            Some((on_vcc, mask)) => (on_vcc.as_half(target)?, Some(value_in(mask)?)),
            None => (inst.as_half(target)?, None),
        };
        let group = |port: usize| {
            let kind = if port == 0 { Use::Write } else { Use::Read };
            half.ports[port].map_or(GroupId::PINNED, |regs| group_of(footprint, variables, regs.first, kind))
        };
        let (groups, has_loose_literal) = (std::array::from_fn(group), !inst.is_a(Kind::FixedLiteral));
        half.has_one_scalar_at_most().then_some(Form { half, spelling, mask, has_loose_literal, groups })
    };
    let suitable = (0..).zip(&note.spellings).filter(|(_, spelling)| spelling.suits(footprint));
    let respelled = suitable.filter_map(|(at, spelling)| form(Some(at), &spelling.apply(target, inst)?));
    form(None, inst).into_iter().chain(respelled).collect()
}

/// A node in one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub node: NodeId,
    pub form: u8,
}

/// What a scalar move can fetch for a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    Literal(u32),
    /// It goes to VCC.
    Mask(HeldId),
}

/// A scalar register that a pair reads in place of an operand for which it has no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standin {
    pub reg: Reg,
    pub content: Content,
    /// It does not hold that yet.
    pub needs_move: bool,
    /// How many pairs are expected to share the move.
    pub sharers: u32,
}

impl Standin {
    /// One that can be had now. With no time given, one that needs no move.
    pub fn at(now: Option<&Timeline>, content: Content) -> Result<Standin, Refusal> {
        let anytime = Standin { reg: Reg::ttmp(0), content, needs_move: false, sharers: 1 };
        now.map_or(Ok(anytime), |now| now.standin(content))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Dual(DualEncoding),
    Packed,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub x: Side,
    pub y: Side,
    pub joint: Joint,
    pub rule: RuleId,
    pub standin: Option<Standin>,
    /// What it saves over two singles, stalls and its move aside.
    pub gain: u64,
}

/// Why two instructions did not pair. A later variant got further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Refusal {
    Opcode,
    Literal,
    Registers,
    NoFreeSgpr,
    Cost,
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Refusal {
        match obstacle {
            Obstacle::Opcode => Refusal::Opcode,
            Obstacle::Scalars => Refusal::Literal,
            _ => Refusal::Registers,
        }
    }
}

/// The half with its literal read from `reg` instead, if that is the given one.
fn through_sgpr(half: &Half, literal: u32, reg: Reg) -> Half {
    let mut half = half.clone();
    half.scalars.extend(half.literal.take_if(|own| *own == literal).map(|_| reg));
    half
}

/// The `fuse` rule that two forms need in this encoding, and what must be moved for them.
fn needs(encoding: DualEncoding, x: &Form, y: &Form) -> Result<(Fusion, Option<Content>), Refusal> {
    let literals = (x.half.literal, y.half.literal);
    let clash = literals.0.zip(literals.1).is_some_and(|(x, y)| x != y);
    match (encoding, x.mask.or(y.mask)) {
        (_, Some(mask)) if clash || y.mask.is_some_and(|own| own != mask) => Err(Refusal::Literal),
        (_, Some(mask)) => Ok((Fusion::VopdMove, Some(Content::Mask(mask)))),
        (DualEncoding::Vopd, None) if clash => {
            let loose = [x, y].into_iter().find(|form| form.has_loose_literal).ok_or(Refusal::Literal)?;
            Ok((Fusion::VopdMove, loose.half.literal.map(Content::Literal)))
        }
        (DualEncoding::Vopd, None) => Ok((Fusion::Vopd, None)),
        (DualEncoding::Vopd3, None) if clash => Err(Refusal::Literal),
        (DualEncoding::Vopd3, None) => Ok(match literals.0.or(literals.1) {
            Some(literal) => (Fusion::Vopd3Literal, Some(Content::Literal(literal))),
            None => (Fusion::Vopd3, None),
        }),
    }
}

/// What counts against a pair, in units of one demand on renaming. VOPD3 is longer, and a move takes a slot.
const VOPD3_DRAWBACK: u32 = 1;
const MOVE_DRAWBACK: u32 = 64;

pub struct Matcher<'a> {
    pub machine: &'a Machine<'a>,
    pub dag: &'a Dag,
    /// Present while registers are still to be chosen.
    pub banks: Option<&'a mut Banks>,
}

impl Matcher<'_> {
    /// The best way to join two nodes at this point of a schedule, or at any. `second` may overwrite a source
    /// of `first` if `overwrites` says so.
    pub fn find(
        &mut self,
        nodes: (NodeId, NodeId),
        overwrites: bool,
        now: Option<&Timeline>,
    ) -> Result<Pair, Refusal> {
        self.find_dual(nodes, overwrites, now).or_else(|refusal| {
            // Where pairs exist, they bind fewer registers; packing only takes what they leave.
            if self.machine.pairs && self.banks.is_some() {
                return Err(refusal);
            }
            self.find_packed(nodes, now).map_err(|other| other.max(refusal))
        })
    }

    fn find_dual(
        &mut self,
        (first, second): (NodeId, NodeId),
        overwrites: bool,
        now: Option<&Timeline>,
    ) -> Result<Pair, Refusal> {
        // Renaming knows only an order, in which Y comes second.
        let roles = [(first, second), (second, first)];
        let roles = &roles[..if overwrites && self.banks.is_some() { 1 } else { 2 }];
        let encodings = [DualEncoding::Vopd, DualEncoding::Vopd3];
        let (mut best, mut refusal): (Option<(u32, Pair)>, _) = (None, Refusal::Opcode);
        for encoding in encodings.into_iter().take(if self.machine.has_vopd3() { 2 } else { 1 }) {
            let least = if encoding == DualEncoding::Vopd3 { VOPD3_DRAWBACK } else { 0 };
            let sides = |node: NodeId| {
                (0..).zip(&self.dag.node(node).forms).map(move |(form, it)| (Side { node, form }, it))
            };
            for &(x, y) in roles {
                for (x, _) in sides(x).filter(|(_, form)| form.half.as_x[encoding as usize]) {
                    for (y, _) in sides(y).filter(|(_, form)| form.half.as_y[encoding as usize]) {
                        match self.attempt(encoding, x, y, now) {
                            Ok((drawback, pair))
                                if best.is_none_or(|(other, _)| least + drawback < other) =>
                            {
                                best = Some((least + drawback, pair));
                            }
                            Ok(_) => {}
                            Err(why) => refusal = refusal.max(why),
                        }
                        if let Some((_, pair)) = best.filter(|&(drawback, _)| drawback <= least) {
                            return Ok(pair);
                        }
                    }
                }
            }
        }
        best.map(|(_, pair)| pair).ok_or(refusal)
    }

    /// Holds renaming to what the pair needs.
    pub fn commit(&mut self, pair: &Pair) {
        match pair.joint {
            Joint::Dual(encoding) => self.demand(encoding, pair.x, pair.y),
            Joint::Packed => self.demand_mates(pair),
        };
    }

    /// Asks for the sources of a step in different banks, so that it issues at full rate.
    pub fn wish_full_rate(&mut self, step: &Step) {
        let Some(banks) = &mut self.banks else { return };
        let mut sources: smallvec::SmallVec<[Port; 6]> = smallvec::SmallVec::new();
        for node in step.nodes().into_iter().map(|id| self.dag.node(id)) {
            let ports = node.banked.sources.iter().zip(node.source_groups);
            sources.extend(ports.filter_map(|(&regs, group)| Some(Port { group, regs: regs? })));
        }
        for (at, &first) in sources.iter().enumerate() {
            let others = sources[at + 1..].iter().filter(|other| other.group != first.group);
            banks.full_rate_wishes.extend(others.map(|&other| (Wish(first, other), self.machine.weight)));
        }
    }

    pub(super) fn form(dag: &Dag, side: Side) -> &Form {
        &dag.node(side.node).forms[usize::from(side.form)]
    }

    /// What two nodes save as one instruction of this price, if that pays for any move.
    pub(super) fn gain(
        &self,
        [x, y]: [&Node; 2],
        price: u64,
        standin: Option<Standin>,
    ) -> Result<u64, Refusal> {
        let machine = self.machine;
        let gain = (x.price + y.price + machine.cycles(1)).saturating_sub(price);
        let is_paid = match standin.filter(|standin| standin.needs_move) {
            Some(standin) => {
                gain * u64::from(standin.sharers) > machine.standin_price(standin) + machine.cycles(1)
            }
            None => gain > 0,
        };
        is_paid.then_some(gain).ok_or(Refusal::Cost)
    }

    /// The pair, and what counts against it.
    fn attempt(
        &mut self,
        encoding: DualEncoding,
        x: Side,
        y: Side,
        now: Option<&Timeline>,
    ) -> Result<(u32, Pair), Refusal> {
        let (machine, dag) = (self.machine, self.dag);
        let (x_form, y_form) = (Self::form(dag, x), Self::form(dag, y));
        let (fusion, content) = needs(encoding, x_form, y_form)?;
        let found = content.map(|content| Standin::at(now, content));
        let (mut x_half, mut y_half, replaced) = (&x_form.half, &y_form.half, &mut None);
        if let (Some(Content::Literal(literal)), Some(found)) = (content, found) {
            // Any SGPR that the halves do not read tells whether they would fit.
            let reg = found.map_or(Reg::ttmp(0), |standin| standin.reg);
            let [x, y] = replaced.insert([x_half, y_half].map(|half| through_sgpr(half, literal, reg)));
            (x_half, y_half) = (x, y);
        }
        let spent = match self.banks.as_ref().map(|banks| banks.mark()) {
            None => vopd::check(machine.target, encoding, x_half, y_half).map(|()| 0)?,
            Some(mark) => {
                vopd::check_shape(machine.target, encoding, x_half, y_half)?;
                let met = self.demand(encoding, x, y);
                let spent = self.banks.as_mut().map_or(0, |banks| banks.undo(mark));
                met.then_some(spent as u32).ok_or(Refusal::Registers)?
            }
        };
        let rule = machine.engine.fuse_rule(fusion, x_half.op, y_half.op).ok_or(Refusal::Opcode)?;
        // Where no move can be had, the obstacle is still the second literal.
        let is_for_second_literal =
            fusion == Fusion::VopdMove && matches!(content, Some(Content::Literal(_)));
        let standin =
            found.transpose().map_err(|why| if is_for_second_literal { Refusal::Literal } else { why })?;
        let bytes = if encoding == DualEncoding::Vopd && x_half.literal.or(y_half.literal).is_none() {
            8
        } else {
            12
        };
        let work = if x_half.ports[0].is_some_and(|dst| dst.len > 1) { Work::F64 } else { Work::Valu };
        let gain = self.gain([dag.node(x.node), dag.node(y.node)], machine.price(work, bytes), standin)?;
        let pair = Pair { x, y, joint: Joint::Dual(encoding), rule, standin, gain };
        let moves = standin.map_or(0, |standin| if standin.needs_move { MOVE_DRAWBACK } else { 1 });
        Ok((spent + moves + now.map_or(0, |now| now.bank_strain(&Step::Pair(pair))), pair))
    }

    fn demand(&mut self, encoding: DualEncoding, x: Side, y: Side) -> bool {
        let Some(banks) = self.banks.as_mut() else { return true };
        let (x, y) = (Self::form(self.dag, x), Self::form(self.dag, y));
        vopd::bank_rules(self.machine.target, encoding, &x.half, &y.half).iter().all(|rule| {
            let (Some(a), Some(b)) = (x.port(rule.x_port), y.port(rule.y_port)) else { return true };
            (a == b && rule.may_share) || banks.demand(a, b, rule.modulus)
        })
    }
}
