//! The faults that a change of branches, masks or waits could make, for the mutation test.

#![expect(clippy::ptr_arg, reason = "all mutations have one signature, and some change the length")]

use fastrand::Rng;

use super::mutation::Mutation;
use crate::asm::{Inst, Operand, Value};
use crate::cfg::pending::{plain_wait, wait_for};
use crate::isa::{Counter, Flags, Kind, Logic, MaskWrite, Op, Target, Unit};

pub const MUTATIONS_OF_CONTROL: [(&str, Mutation); 4] = [
    ("wrong branch sense", wrong_sense),
    ("wrong inverse for NaN", ignore_nan),
    ("compare that is not inverted", forget_inversion),
    ("lost exit lane", lose_exit_lanes),
];

pub const MUTATIONS_OF_WAITS: [(&str, Mutation); 3] = [
    ("count one too high", count_one_more),
    ("wait moved past a fence", cross_fence),
    ("dropped wait", drop_wait),
];

fn with_op(inst: &mut Inst, op: Op, target: Target) -> Option<()> {
    *inst = Inst { origin: inst.origin.clone(), ..Inst::build(target, op, &inst.operands)? };
    Some(())
}

fn wrong_sense(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    let (test, on_zero) = insts[at].op().branch_test()?;
    with_op(&mut insts[at], Op::branch_on(test, !on_zero), target)
}

/// The same relation on numbers, with the other answer for a NaN.
fn ignore_nan(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    const ALIKE: [[&str; 2]; 5] = [
        ["_lt_f", "_nge_f"],
        ["_le_f", "_ngt_f"],
        ["_gt_f", "_nle_f"],
        ["_ge_f", "_nlt_f"],
        ["_lg_f", "_neq_f"],
    ];
    let name = Some(insts[at].op().name()).filter(|_| insts[at].is_a(Kind::Cmpx))?;
    let [own, other] =
        ALIKE.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).find(|pair| name.contains(pair[0]))?;
    with_op(&mut insts[at], Op::named(&name.replace(own, other))?, target)
}

fn forget_inversion(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    let relation = insts[at].op().name().strip_prefix("v_cmpx")?;
    with_op(
        &mut insts[at],
        Op::named(&format!("v_cmp{relation}"))?.inverse_compare()?.writing_exec()?,
        target,
    )
}

/// A save of EXEC that saves no lane, as where a loop's mask still starts empty but no longer gathers.
fn lose_exit_lanes(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    let saves = insts[at].op().mask_logic(target.wave) == Some((Logic::Move, MaskWrite::Result))
        && insts[at].operands[1].regs() == Some(target.exec());
    saves.then(|| insts[at].operands[1] = Operand { value: Value::Bits(0), ..insts[at].operands[1].clone() })
}

fn count_one_more(insts: &mut Vec<Inst>, at: usize, target: Target, random: &mut Rng) -> Option<()> {
    let mut waits = plain_wait(&insts[at], target)?;
    random.choice(waits.iter_mut().filter(|wait| wait.0 != Counter::X).collect::<Vec<_>>())?.1 += 1;
    insts[at] = Inst { origin: insts[at].origin.clone(), ..wait_for(&waits, target)? };
    Some(())
}

/// Moves a wait below the store, atomic, barrier or cache operation that comes next.
fn cross_fence(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    plain_wait(&insts[at], target)?;
    let next = (at + 1..insts.len()).find(|&next| !insts[next].is(Flags::HINT | Flags::HAZARD_WAIT))?;
    let is_fenced = insts[next].is(Flags::STORES | Flags::ATOMIC)
        || insts[next].is_a(Kind::WorkgroupBarrier)
        || (insts[next].unit() == Unit::Vmem && insts[next].operands.is_empty());
    is_fenced.then(|| insts[at..=next].rotate_left(1))
}

fn drop_wait(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    plain_wait(&insts[at], target).map(|_| _ = insts.remove(at))
}
