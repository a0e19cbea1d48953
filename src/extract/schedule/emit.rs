//! Turns a schedule back into instructions.

use super::dag::{Dag, NodeId};
use super::pairing::{Matcher, Pair, Refusal, Side, Standin};
use super::split::split_for_pairs;
use super::timeline::{Schedule, Step};
use super::{Machine, Room};
use crate::asm::{Inst, Operand, Origin, Value};
use crate::extract::Unpaired;
use crate::extract::spelling::Note;
use crate::isa::{Op, Reg, Regs, Unit};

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
        let mut half = |side: Side| {
            let node = dag.node(side.node);
            let (index, form) = (node.insts.start as usize, &node.forms[usize::from(side.form)]);
            let inst = insts[index].take()?;
            let inst = match form.spelling {
                Some(at) => notes[index].spellings[usize::from(at)].apply(machine.target, &inst)?,
                None => inst,
            };
            match pair.standin.filter(|_| form.half.literal.is_some()) {
                Some(standin) => read_from_sgpr(machine, &inst, standin),
                None => Some(inst),
            }
        };
        let (x, y) = (half(pair.x)?, half(pair.y)?);
        let mut fused = Inst::pair(machine.target, &x, &y).ok()?;
        fused.origin = x.origin;
        fused.origin.rules.push(pair.rule);
        fused.dual.iter_mut().for_each(|dual| dual.origin = y.origin.clone());
        if let Some(standin) = pair.standin.filter(|standin| standin.needs_move) {
            // One instruction in between hides the move's latency.
            let is_independent = |inst: &Inst| {
                inst.unit() == Unit::Valu
                    && !inst.frozen
                    && !inst.reads().chain(inst.writes()).any(|regs| regs.contains(standin.reg))
            };
            let at = emitted.len() - usize::from(emitted.last().is_some_and(is_independent));
            emitted.insert(at, move_literal(machine, pair, standin)?);
        }
        emitted.push(fused);
    }
    Some(emitted)
}

fn move_literal(machine: &Machine, pair: &Pair, standin: Standin) -> Option<Inst> {
    let operands = [Regs::from(standin.reg).into(), Operand::new(Value::Bits(standin.literal.into()))];
    let origin = Origin { line: 0, rules: [pair.rule].into_iter().collect() };
    Some(Inst { origin, ..Inst::build(machine.target, Op::move_to(standin.reg.into()), &operands)? })
}

fn read_from_sgpr(machine: &Machine, inst: &Inst, standin: Standin) -> Option<Inst> {
    let mut operands = inst.operands.clone();
    for operand in operands.iter_mut().filter(|operand| operand.value == Value::Bits(standin.literal.into()))
    {
        operand.value = Value::Regs(standin.reg.into());
    }
    Some(Inst { origin: inst.origin.clone(), ..Inst::build(machine.target, inst.op(), &operands)? })
}

/// How many of the nearest singles are considered as partners.
const NEIGHBOURS: usize = 16;

/// The instructions that have a dual form but stayed single, with the reason that came closest to a pair.
pub fn why_single(machine: &Machine, dag: &Dag, schedule: &Schedule) -> Vec<(u32, Unpaired)> {
    let singles = schedule.pairable_singles(dag);
    let mut matcher = Matcher { machine, dag, banks: None };
    let standin = |literal| match schedule.lacks_sgpr {
        true => Err(Refusal::NoFreeSgpr),
        false => Ok(Standin { reg: Reg::ttmp(0), literal, needs_move: true }),
    };
    let reason = |(at, &id): (usize, &NodeId)| {
        let near = singles[at.saturating_sub(NEIGHBOURS)..]
            .iter()
            .take(2 * NEIGHBOURS)
            .filter(|&&other| other != id);
        let verdicts = near.map(|&other| {
            let (first, second) = (id.min(other), id.max(other));
            match matcher.find((first, second), false, &standin) {
                Err(Refusal::Opcode) => (0, Unpaired::NoPartner),
                _ if dag.may_depend(first, second) => (1, Unpaired::Dependence),
                Err(Refusal::Literal) => (2, Unpaired::Literal),
                Err(Refusal::Registers) => (3, Unpaired::Bank),
                Err(Refusal::NoFreeSgpr) => (4, Unpaired::NoFreeSgpr),
                Ok(_) | Err(Refusal::Cost) => (5, Unpaired::Cost),
            }
        });
        let closest = verdicts.max_by_key(|&(progress, _)| progress);
        (dag.node(id).insts.start, closest.map_or(Unpaired::NoPartner, |(_, reason)| reason))
    };
    singles.iter().enumerate().map(reason).collect()
}
