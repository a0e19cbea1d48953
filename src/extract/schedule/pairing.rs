//! Tries the `fuse` rules on two instructions, in each of their spellings.

use super::Machine;
use super::dag::{Dag, NodeId};
use crate::asm::Inst;
use crate::cost::Work;
use crate::extract::rename::{Banks, Port, Wish};
use crate::extract::spelling::Note;
use crate::ir::{Footprint, GroupId, Use, Variables};
use crate::isa::vopd::{self, DualEncoding, Half, Obstacle};
use crate::isa::{Reg, Target, Unit};
use crate::rules::{Fusion, RuleId};

/// One spelling of an instruction as half of a pair.
pub struct Form {
    pub half: Half,
    /// Its place among the instruction's spellings; `None` for the instruction as it stands.
    pub spelling: Option<u8>,
    /// The group of variables at each port.
    groups: [GroupId; 4],
}

impl Form {
    fn port(&self, at: u8) -> Option<Port> {
        self.half.ports[usize::from(at)].map(|regs| Port { group: self.groups[usize::from(at)], regs })
    }
}

pub fn forms(
    target: Target,
    inst: &Inst,
    note: &Note,
    footprint: &Footprint,
    variables: &Variables,
) -> Vec<Form> {
    if inst.unit() != Unit::Valu || inst.dual.is_some() {
        return Vec::new();
    }
    let respelled = (0..).zip(&note.spellings).filter(|(_, spelling)| spelling.suits(footprint));
    let respelled = respelled.map(|(at, spelling)| {
        (Some(at), spelling.apply(target, inst).and_then(|other| other.as_half(target)))
    });
    let form = |(spelling, half): (Option<u8>, Option<Half>)| {
        let half = half?;
        // Two sources may have one name. The pair is then planned amiss, and lost once registers are given.
        let group = |port: usize| {
            let (first, kind) = (half.ports[port]?.first, if port == 0 { Use::Write } else { Use::Read });
            let touch = footprint.touches.iter().find(|touch| touch.reg == first && touch.kind == kind)?;
            Some(variables.group(touch.var))
        };
        let groups = std::array::from_fn(|port| group(port).unwrap_or(GroupId::PINNED));
        Some(Form { half, spelling, groups })
    };
    std::iter::once((None, inst.as_half(target))).chain(respelled).filter_map(form).collect()
}

/// A node in one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub node: NodeId,
    pub form: u8,
}

/// An SGPR that can stand in for a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standin {
    pub reg: Reg,
    pub literal: u32,
    /// It does not hold the literal yet.
    pub needs_move: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub x: Side,
    pub y: Side,
    pub encoding: DualEncoding,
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

const FUSIONS: [(Fusion, DualEncoding); 3] = [
    (Fusion::Vopd, DualEncoding::Vopd),
    (Fusion::Vopd3, DualEncoding::Vopd3),
    (Fusion::Vopd3Literal, DualEncoding::Vopd3),
];

/// The half with its literal read from `reg` instead.
fn through_sgpr(half: &Half, reg: Reg) -> Half {
    let mut half = half.clone();
    half.scalars.extend(half.literal.take().map(|_| reg));
    half
}

pub struct Matcher<'a> {
    pub machine: &'a Machine<'a>,
    pub dag: &'a Dag,
    /// Present while registers are still to be chosen.
    pub banks: Option<&'a mut Banks>,
}

impl Matcher<'_> {
    /// The best way to pair two nodes. `second` may overwrite a source of `first` if `overwrites` says
    /// so. `standin` finds an SGPR for a literal.
    pub fn find(
        &mut self,
        (first, second): (NodeId, NodeId),
        overwrites: bool,
        standin: &dyn Fn(u32) -> Result<Standin, Refusal>,
    ) -> Result<Pair, Refusal> {
        // Renaming knows only an order, in which Y comes second.
        let roles = [(first, second), (second, first)];
        let roles = &roles[..if overwrites && self.banks.is_some() { 1 } else { 2 }];
        let (mut best, mut refusal): (Option<(usize, Pair)>, _) = (None, Refusal::Opcode);
        for (fusion, encoding) in FUSIONS.into_iter().take(if self.machine.has_vopd3() { 3 } else { 1 }) {
            if fusion == Fusion::Vopd3Literal && best.is_some() {
                break;
            }
            let sides = |node: NodeId| {
                (0..).zip(&self.dag.node(node).forms).map(move |(form, it)| (Side { node, form }, it))
            };
            for &(x, y) in roles {
                for (x, _) in sides(x).filter(|(_, form)| form.half.as_x[encoding as usize]) {
                    for (y, _) in sides(y).filter(|(_, form)| form.half.as_y[encoding as usize]) {
                        match self.attempt(fusion, encoding, x, y, standin) {
                            Ok((0, pair)) if best.is_none_or(|(spent, _)| spent > bias(&pair)) => {
                                return Ok(pair);
                            }
                            Ok((spent, pair))
                                if best.is_none_or(|(least, _)| spent + bias(&pair) < least) =>
                            {
                                best = Some((spent + bias(&pair), pair));
                            }
                            Ok(_) => {}
                            Err(why) => refusal = refusal.max(why),
                        }
                    }
                }
            }
        }
        best.map(|(_, pair)| pair).ok_or(refusal)
    }

    /// Holds renaming to what the pair needs.
    pub fn commit(&mut self, pair: &Pair) {
        self.demand(pair.encoding, pair.x, pair.y);
    }

    /// Asks for all of a pair's first two sources in banks of their own, as in the full-rate pattern that
    /// seb-v's "Fast GPU Matrix multiplication" found on gfx1100.
    pub fn wish_full_rate(&mut self, pair: &Pair) {
        let (x, y) = (Self::form(self.dag, pair.x), Self::form(self.dag, pair.y));
        let crossed = [(x, x), (x, y), (y, x), (y, y)].into_iter();
        let wishes = crossed.filter_map(|(first, second)| Some(Wish(first.port(1)?, second.port(2)?)));
        self.banks.iter_mut().for_each(|banks| {
            banks.full_rate_wishes.extend(wishes.clone().filter(|wish| wish.0.group != wish.1.group))
        });
    }

    fn form(dag: &Dag, side: Side) -> &Form {
        &dag.node(side.node).forms[usize::from(side.form)]
    }

    /// The pair, and how much of renaming's freedom it takes.
    fn attempt(
        &mut self,
        fusion: Fusion,
        encoding: DualEncoding,
        x: Side,
        y: Side,
        standin: &dyn Fn(u32) -> Result<Standin, Refusal>,
    ) -> Result<(usize, Pair), Refusal> {
        let (machine, dag) = (self.machine, self.dag);
        let (mut x_half, mut y_half) = (&Self::form(dag, x).half, &Self::form(dag, y).half);
        let literal = x_half.literal.or(y_half.literal);
        let is_shared = y_half.literal.is_none_or(|own| Some(own) == literal);
        let (moved, mut found) = (literal.filter(|_| fusion == Fusion::Vopd3Literal && is_shared), None);
        if fusion == Fusion::Vopd3Literal && moved.is_none() {
            return Err(Refusal::Opcode);
        }
        let replaced;
        if let Some(literal) = moved {
            // Any SGPR that the halves do not read tells whether they would fit.
            let reg = found.insert(standin(literal)).map_or(Reg::ttmp(0), |standin| standin.reg);
            replaced = (through_sgpr(x_half, reg), through_sgpr(y_half, reg));
            (x_half, y_half) = (&replaced.0, &replaced.1);
        }
        let spent = match self.banks.as_ref().map(|banks| banks.mark()) {
            None => vopd::check(machine.target, encoding, x_half, y_half).map(|()| 0)?,
            Some(mark) => {
                vopd::check_shape(machine.target, encoding, x_half, y_half)?;
                let met = self.demand(encoding, x, y);
                let spent = self.banks.as_mut().map_or(0, |banks| banks.undo(mark));
                met.then_some(spent).ok_or(Refusal::Registers)?
            }
        };
        let rule = machine.engine.fuse_rule(fusion, x_half.op, y_half.op).ok_or(Refusal::Opcode)?;
        let standin = found.transpose()?;
        let bytes = if encoding == DualEncoding::Vopd && literal.is_none() { 8 } else { 12 };
        let moves = u64::from(standin.is_some_and(|standin| standin.needs_move));
        let (x_node, y_node) = (dag.node(x.node), dag.node(y.node));
        let apart = x_node.price + y_node.price + machine.cycles(1);
        let work = if x_half.ports[0].is_some_and(|dst| dst.len > 1) { Work::F64 } else { Work::Valu };
        let gain = apart.saturating_sub(machine.price(work, bytes));
        if gain <= moves * (machine.price(Work::Salu, 8) + machine.cycles(1)) {
            return Err(Refusal::Cost);
        }
        Ok((spent, Pair { x, y, encoding, rule, standin, gain }))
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

/// VOPD3 is longer, which is worth about one demand on renaming.
fn bias(pair: &Pair) -> usize {
    usize::from(pair.encoding == DualEncoding::Vopd3)
}
