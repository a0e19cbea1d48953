//! Turns a schedule back into instructions.

use super::dag::{Dag, NodeId};
use super::pairing::{Content, Form, Joint, Matcher, Pair, Refusal, Side, Standin, select_on_vcc};
use super::split::split_for_pairs;
use super::timeline::{Schedule, Step};
use super::{Machine, Room};
use crate::asm::{Inst, Operand, Origin, Value};
use crate::extract::Unpaired;
use crate::extract::spelling::Note;
use crate::isa::vopd::DualEncoding;
use crate::isa::{Op, Regs, Unit};

/// The instructions in the schedule's order, and for each whether it pairs with the next.
pub fn order_of(dag: &Dag, schedule: &Schedule) -> (Vec<u32>, Vec<bool>) {
    let (mut order, mut mated) = (Vec::new(), Vec::new());
    for step in &schedule.steps {
        match step {
            Step::Single(id) => order.extend(dag.node(*id).insts.clone()),
            Step::Pair(pair) => {
                order.extend([pair.x, pair.y].map(|side| dag.node(side.node).insts.start));
                mated.push(true);
            }
        }
        mated.resize(order.len(), false);
    }
    (order, mated)
}

/// The block as scheduled, with its pairs fused and their literals moved.
pub fn emit(
    machine: &Machine,
    dag: &Dag,
    room: &Room,
    schedule: &Schedule,
    insts: Vec<Inst>,
    notes: &[Note],
) -> Option<Vec<Inst>> {
    let mut emitted: Vec<Inst> = Vec::with_capacity(insts.len());
    let mut insts: Vec<Option<Inst>> = insts.into_iter().map(Some).collect();
    split_for_pairs(machine, dag, room, schedule, notes, &mut insts);
    for step in &schedule.steps {
        let pair = match step {
            Step::Single(id) => {
                emitted.extend(dag.node(*id).insts.clone().filter_map(|index| insts[index as usize].take()));
                continue;
            }
            Step::Pair(pair) => pair,
        };
        let mut take = |side: Side| {
            let index = dag.node(side.node).insts.start as usize;
            Some((insts[index].take()?, &notes[index]))
        };
        let (x, y) = (take(pair.x)?, take(pair.y)?);
        let mut fused = match pair.joint {
            Joint::Packed => {
                Inst { origin: x.0.origin, ..Matcher { machine, dag, banks: None }.packed(pair)? }
            }
            Joint::Dual(_) => {
                let half =
                    |side, (inst, note)| as_half(machine, Matcher::form(dag, side), pair.standin, inst, note);
                Inst::pair(machine.target, &half(pair.x, x)?, &half(pair.y, y)?).ok()?
            }
        };
        fused.origin.rules.push(pair.rule);
        if let Some(standin) = pair.standin.filter(|standin| standin.needs_move) {
            let fill = fill(machine, dag, pair, standin)?;
            // One instruction in between hides the move's latency.
            let is_independent = |inst: &Inst| {
                let is_shared = |regs: Regs| fill.reads().chain(fill.writes()).any(|own| own.overlaps(regs));
                inst.unit() == Unit::Valu && !inst.frozen && !inst.reads().chain(inst.writes()).any(is_shared)
            };
            let at = emitted.len() - usize::from(emitted.last().is_some_and(is_independent));
            emitted.insert(at, fill);
        }
        emitted.push(fused);
    }
    Some(emitted)
}

/// The instruction in one of its forms, reading the pair's stand-in.
fn as_half(
    machine: &Machine,
    form: &Form,
    standin: Option<Standin>,
    inst: Inst,
    note: &Note,
) -> Option<Inst> {
    let inst = match form.spelling {
        Some(at) => note.spellings[usize::from(at)].apply(machine.target, &inst)?,
        None => inst,
    };
    match standin {
        Some(_) if form.mask.is_some() => select_on_vcc(machine.target, &inst).map(|(inst, _)| inst),
        Some(Standin { reg, content: Content::Literal(bits), .. }) if form.half.literal == Some(bits) => {
            let mut operands = inst.operands.clone();
            for operand in operands.iter_mut().filter(|operand| operand.value == Value::Bits(bits.into())) {
                operand.value = Value::Regs(reg.into());
            }
            let modifiers = inst.modifiers.as_deref().unwrap_or_default();
            Some(Inst {
                origin: inst.origin.clone(),
                ..Inst::build_with(machine.target, inst.op(), &operands, modifiers)?
            })
        }
        _ => Some(inst),
    }
}

/// The move that fills a stand-in.
fn fill(machine: &Machine, dag: &Dag, pair: &Pair, standin: Standin) -> Option<Inst> {
    let source = match standin.content {
        Content::Literal(bits) => Value::Bits(bits.into()),
        Content::Mask(mask) => Value::Regs(dag.values[mask].reg.into()),
    };
    let operands = [Regs::from(standin.reg).into(), Operand::new(source)];
    let origin = Origin { line: 0, rules: [pair.rule].into_iter().collect() };
    Some(Inst { origin, ..Inst::build(machine.target, Op::move_to(standin.reg.into()), &operands)? })
}

/// How many of the nearest singles are considered as partners.
const NEIGHBOURS: usize = 16;

/// The instructions that have a dual form but stayed single, with the reason that came closest to a pair.
pub fn why_single(machine: &Machine, dag: &Dag, schedule: &Schedule) -> Vec<(u32, Unpaired)> {
    let singles = schedule.pairable_singles(dag);
    let mut matcher = Matcher { machine, dag, banks: None };
    let reason = |(at, &id): (usize, &NodeId)| {
        let near = singles[at.saturating_sub(NEIGHBOURS)..]
            .iter()
            .take(2 * NEIGHBOURS)
            .filter(|&&other| other != id);
        let verdicts = near.map(|&other| {
            let (first, second) = (id.min(other), id.max(other));
            match matcher.find((first, second), false, None) {
                Err(Refusal::Opcode) => (0, Unpaired::NoPartner),
                _ if dag.may_depend(first, second) => (1, Unpaired::Dependence),
                Err(Refusal::Literal) => (2, Unpaired::Literal),
                Err(Refusal::Registers) => (3, Unpaired::Bank),
                Err(Refusal::NoFreeSgpr) => (4, Unpaired::NoFreeSgpr),
                Ok(pair) if pair.standin.is_some() && schedule.lacks_sgpr => match pair.joint {
                    Joint::Dual(DualEncoding::Vopd) => (2, Unpaired::Literal),
                    _ => (4, Unpaired::NoFreeSgpr),
                },
                Ok(_) | Err(Refusal::Cost) => (5, Unpaired::Cost),
            }
        });
        let closest = verdicts.max_by_key(|&(progress, _)| progress);
        (dag.node(id).insts.start, closest.map_or(Unpaired::NoPartner, |(_, reason)| reason))
    };
    singles.iter().enumerate().map(reason).collect()
}
