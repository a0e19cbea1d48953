//! What would notice if an instruction ran in more lanes.

use super::marks::{Marks, true_reads};
use super::survey::{Lanes, Met, Passed, Point, Survey};
use crate::asm::Inst;
use crate::cfg::{Exit, MaskId, may_touch_any_register, sees_inactive_lanes};
use crate::isa::{DataType, Flags, Kind, Mode, Reg, RegSet, Unit};

/// The most that any reader makes of an instruction's scalar results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScalarUse {
    /// Each lane looks only at its own bit.
    Lanewise,
    /// It goes into a mask for EXEC.
    Steers,
    Data,
}

/// Whether running it in helper lanes can neither fault nor change what it gives the other lanes.
pub fn may_run_in_helper_lanes(inst: &Inst) -> bool {
    let is_checked_load = matches!(inst.unit(), Unit::Vmem | Unit::Ds)
        && !inst.is(Flags::STORES | Flags::ATOMIC | Flags::BARRIER)
        && (!inst.is(Flags::CROSS_LANE) || inst.is(Flags::SAMPLES))
        && inst.writes().next().is_some();
    is_lanewise(inst) || is_checked_load || inst.is(Flags::INTERP) || inst.unit() == Unit::LdsDirect
}

/// Whether it computes each lane from that lane alone, and does not take EXEC as data.
pub fn is_lanewise(inst: &Inst) -> bool {
    let mut named = inst.halves().flat_map(|half| &half.operands).filter_map(|operand| operand.regs());
    inst.unit() == Unit::Valu
        && inst.is(Flags::PURE)
        && !sees_inactive_lanes(inst)
        && !named.any(|regs| regs.first.is_exec())
}

/// Those of `among` that the instruction or the exit after `point` reads.
pub fn read_at(survey: &Survey, point: Point, among: &RegSet) -> RegSet {
    let mut read = match (survey.insts[point], survey.cfg.exits[survey.block_of[point]]) {
        (Some(inst), _) if may_touch_any_register(inst) => RegSet::ALL,
        (Some(inst), _) => true_reads(survey.function.target, inst, Mode::Exact).collect(),
        (None, Some(Exit::Return)) => RegSet::ALL,
        (None, Some(Exit::FallOff)) => survey.function.live_out,
        (None, _) => RegSet::default(),
    };
    read &= among;
    read
}

pub fn scalar_uses(survey: &Survey) -> Vec<ScalarUse> {
    let mask_writers = survey.function.insts().filter(|inst| inst.reads().any(|regs| regs.first.is_exec()));
    let written =
        mask_writers.flat_map(Inst::writes).filter(|regs| regs.first <= Reg::SCC && !regs.first.is_exec());
    let written: RegSet = written.collect();
    let mut uses = vec![ScalarUse::Lanewise; survey.insts.len()];
    let mut passed = [Passed::default(), Passed::default(), Passed::default()];
    for point in 0..survey.insts.len() {
        for reg in read_at(survey, point, &written).iter() {
            let kind = survey.insts[point].map_or(ScalarUse::Data, |inst| use_by(inst, reg));
            survey.walk(point, reg, Lanes::LAST_WRITE, &mut passed[kind as usize], |met| {
                if let Met::Write { at, .. } = met {
                    uses[at] = uses[at].max(kind);
                }
            });
        }
    }
    uses
}

fn use_by(inst: &Inst, reg: Reg) -> ScalarUse {
    let operands = inst.halves().flat_map(|half| half.operands.iter().map(|each| (half.spec(each), each)));
    let mut readers =
        operands.filter(|(_, each)| each.access.reads() && each.regs().is_some_and(|r| r.contains(reg)));
    let touches_exec = inst.writes_exec() || inst.reads().any(|regs| regs.first.is_exec());
    match inst.unit() {
        Unit::Valu
            if !inst.is(Flags::INDEXED) && readers.all(|(spec, _)| spec.data == DataType::LaneMask) =>
        {
            ScalarUse::Lanewise
        }
        Unit::Salu if touches_exec && reg != Reg::SCC => ScalarUse::Steers,
        _ => ScalarUse::Data,
    }
}

/// The lanes in which later code needs the old contents of an instruction's vector results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overwrites {
    /// A result that is needed in a lane that is inactive here.
    pub inactive: Option<Reg>,
    /// A result that is needed in a lane that was inactive at the function's start.
    pub helper: Option<Reg>,
    /// An instruction that no marker reaches looks at neighbouring lanes of a result.
    pub is_glimpsed: bool,
}

/// Whether it gets at lanes that are inactive, as DPP and `ds_swizzle_b32` ordinarily do not.
fn reads_inactive_lanes(inst: &Inst) -> bool {
    let name = inst.form.mnemonic;
    may_touch_any_register(inst)
        || inst.is(Flags::MATRIX)
        || [Kind::ReadChosenLane, Kind::WriteLane, Kind::Permlane].into_iter().any(|kind| inst.is_a(kind))
        || name.contains("_fi_")
        || inst.modifier("fi").is_some_and(|fetch| fetch != "0")
}

pub fn overwrites(survey: &Survey, marks: &Marks) -> Vec<Overwrites> {
    let written: RegSet =
        survey.function.insts().flat_map(Inst::writes).filter(|r| r.first.is_vector()).collect();
    let mut found = vec![Overwrites::default(); survey.insts.len()];
    let mut passed = [Passed::default(), Passed::default(), Passed::default()];
    for (point, inst) in survey.insts.iter().enumerate() {
        for reg in read_at(survey, point, &written).iter() {
            // A reader that a marker reaches wants the new contents of the added lanes.
            let is_marked = marks.wanted[point].iter().any(|(regs, _)| regs.contains(reg));
            let is_total = !is_marked && inst.is_none_or(reads_inactive_lanes);
            let lanes = Lanes::within(if is_total { MaskId::ALL } else { survey.exec[point] });
            survey.walk(point, reg, lanes, &mut passed[usize::from(is_marked)], |met| {
                if let Met::Write { at, needed: Some(needed), .. } = met
                    && !(is_marked && survey.is_top(at))
                {
                    let is_outside = |mask| (!survey.masks.is_subset(needed, mask)).then_some(reg);
                    found[at].inactive = found[at].inactive.or(is_outside(survey.exec[at]));
                    found[at].helper = found[at].helper.or(is_outside(survey.entry).filter(|_| !is_marked));
                }
            });
            if !is_marked && inst.is_some_and(sees_inactive_lanes) {
                survey.walk(point, reg, Lanes::within(MaskId::ALL), &mut passed[2], |met| {
                    if let Met::Write { at, .. } = met {
                        found[at].is_glimpsed = true;
                    }
                });
            }
        }
    }
    found
}
