//! A write of EXEC that only takes lanes away, as one step for each of its conditions.
//!
//! ```text
//! v_cmp_gt_i32 vcc_lo, s2, v0             s_mov_b32 s6, exec_lo
//! v_cmp_gt_i32 s4, s3, v1           =>    v_cmpx_gt_i32 s2, v0
//! s_and_b32 s4, vcc_lo, s4                v_cmpx_gt_i32 s3, v1
//! s_and_saveexec_b32 s6, s4
//! ```
//! The steps stand where the write did. If a compare's source is gone by then, they stand where the compare
//! did, provided that the lanes which leave need nothing from the instructions between.

use std::ops::Range;

use super::{Edit, MOST_APART, MaskOp, Point, Survey, mask_inst, saving_exec, touched_by};
use crate::asm::{BlockId, Inst, Operand, Part, Value};
use crate::cfg::{Liveness, Scalars, may_touch_any_register, sees_inactive_lanes};
use crate::control::Control;
use crate::cost::Work;
use crate::isa::{Flags, Kind, Logic, MaskWrite, Op, Reg, Regs, Unit};
use crate::rules::{Engine, RuleId, Transform};

/// No hazard of a vector write of EXEC lasts for more wait states.
const HAZARD_WINDOW: u8 = 5;

/// The write of EXEC that is to be replaced.
#[derive(Clone, Copy)]
pub struct Goal {
    pub point: Point,
    /// The `s_or` that adds the leaving lanes to those that left a loop earlier, and that is to go.
    pub gathers: Option<usize>,
    /// Nothing will need the EXEC that it saves.
    pub drops_save: bool,
}

pub struct Plan {
    block: BlockId,
    /// The instructions that go, the write included.
    pub removed: Vec<usize>,
    /// The one of them whose place the new ones take.
    place: usize,
    pub insts: Vec<Inst>,
}

/// What a mask says about the lanes that stay.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// They are in it, and no inactive lane is unless it has that one too.
    Bounds,
    /// Among the active lanes, they are in it.
    Holds,
    /// Among the active lanes, they are not in it.
    Lacks,
}

/// The conditions of one write, as they are found.
#[derive(Clone)]
struct Conditions<'s> {
    survey: &'s Survey<'s>,
    engine: &'s Engine,
    block: BlockId,
    /// The instructions above the write that run under its EXEC and MODE.
    region: Range<usize>,
    /// Where the new instructions go; `None` if no compare is to move.
    place: Option<usize>,
    removed: Vec<usize>,
    /// Each compare's place, and the `v_cmpx` operation that stands for it.
    compares: Vec<(usize, Op)>,
    /// The masks that are taken as they are, each with the place where it was read.
    masks: Vec<(Regs, Sense, usize)>,
    /// No lane that is inactive now becomes active.
    only_narrows: bool,
    /// The last compare that could not move down to `place`.
    stuck: Option<usize>,
}

impl Sense {
    fn inverse(self) -> Sense {
        if self == Sense::Lacks { Sense::Holds } else { Sense::Lacks }
    }
}

impl Plan {
    pub fn into_edits(mut self, rule: RuleId) -> Vec<Edit> {
        let mut insts = |at| if at == self.place { std::mem::take(&mut self.insts) } else { Vec::new() };
        self.removed.iter().map(|&at| Edit::replacing((self.block, at), insts(at), rule)).collect()
    }
}

impl Control<'_> {
    pub(super) fn cmpx_chain(&self, survey: &Survey, point: Point) -> Option<Vec<Edit>> {
        let rule = self.engine.transform(Transform::CmpxChain)?;
        Some(self.best_plan(survey, Goal { point, gathers: None, drops_save: false })?.into_edits(rule))
    }

    /// The plan that gains most, if any does.
    pub(super) fn best_plan(&self, survey: &Survey, goal: Goal) -> Option<Plan> {
        let may_use_cmpx = self.engine.transform(Transform::CmpxChain).is_some();
        let late = Conditions::of(survey, self.engine, goal, may_use_cmpx.then_some(goal.point.1))?;
        let early = late.stuck.and_then(|stuck| Conditions::of(survey, self.engine, goal, Some(stuck)));
        let scalar =
            (!late.compares.is_empty()).then(|| Conditions::of(survey, self.engine, goal, None)).flatten();
        let plans = [scalar, early, Some(late)].into_iter().flatten().filter_map(|found| found.plan(goal));
        let gains = plans.map(|plan| (self.gain(survey, &plan), plan));
        gains.filter(|(gain, _)| *gain > 0).max_by_key(|(gain, _)| *gain).map(|(_, plan)| plan)
    }

    fn gain(&self, survey: &Survey, plan: &Plan) -> i64 {
        let (model, target, old) = (self.model, survey.function.target, survey.insts(plan.block));
        let cycle = i64::from(model.cycle_price());
        let slot =
            |work| i64::from(model.price(work, target)) + cycle * i64::from(model.issue_cycles(work, target));
        let price =
            |inst: &Inst| slot(Work::of(inst, target)) + i64::from(model.byte_price() * inst.bytes(target));
        let saved = plan.removed.iter().map(|&at| price(&old[at])).sum::<i64>()
            - plan.insts.iter().map(price).sum::<i64>();
        let Some(last) = plan.insts.last().filter(|last| last.is(Flags::COMPARE)) else { return saved };
        // What stood between the last compare and the write hid its latency, and no longer does.
        let compare =
            plan.removed.iter().copied().filter(|&at| old[at].is(Flags::COMPARE)).max().unwrap_or(0);
        let hidden = (compare..plan.place).filter(|at| !plan.removed.contains(at)).count() as u32;
        let stall = model
            .latency(Work::of(last, target), target)
            .saturating_sub(model.latency(Work::ExecWrite, target));
        let cures = self.cures_after(survey, plan, last, (plan.block, plan.place), 0);
        // Vector work waits for a new EXEC, whichever unit wrote it.
        let exec_write = slot(Work::ExecWrite) - slot(Work::Salu);
        saved - exec_write - cycle * i64::from(stall.min(hidden)) - slot(Work::Wait) * i64::from(cures)
    }

    /// The most wait states that the instructions from `point` on would need after `cmpx`, of which `passed`
    /// have gone by.
    fn cures_after(
        &self,
        survey: &Survey,
        plan: &Plan,
        cmpx: &Inst,
        (block, from): Point,
        mut passed: u8,
    ) -> u8 {
        let mut most = 0;
        let insts = survey.insts(block).iter().enumerate().skip(from);
        for (_, inst) in insts.filter(|(at, _)| block != plan.block || !plan.removed.contains(at)) {
            if passed >= HAZARD_WINDOW {
                return most;
            }
            let gap = self.spacing.between(cmpx, inst);
            most = most.max(gap.slots.max(gap.valu).saturating_sub(passed));
            passed += crate::hazards::wait_states(inst);
        }
        // An empty block counts too, or a cycle of them would never end.
        passed += u8::from(survey.insts(block).is_empty());
        let succs = survey.cfg.succs[block].iter().filter(|_| passed < HAZARD_WINDOW);
        succs.map(|&next| self.cures_after(survey, plan, cmpx, (next, 0), passed)).fold(most, u8::max)
    }
}

/// Whether a compare may not move past `inst`, whatever registers the two name.
fn ends_region(inst: &Inst) -> bool {
    let is_barrier = inst.is(Flags::BARRIER | Flags::WRITES_MODE) && !inst.is_a(Kind::WorkgroupBarrier);
    is_barrier || inst.frozen || inst.writes_exec() || may_touch_any_register(inst)
}

impl<'s> Conditions<'s> {
    /// `None` unless the write only narrows EXEC.
    fn of(
        survey: &'s Survey,
        engine: &'s Engine,
        goal: Goal,
        place: Option<usize>,
    ) -> Option<Conditions<'s>> {
        let ((block, at), exec) = (goal.point, survey.function.target.exec());
        let op = survey
            .op(goal.point)
            .filter(|op| matches!(op.logic, Logic::And | Logic::AndNot | Logic::Move))?;
        let above = survey.insts(block)[..at].iter().rev().take(MOST_APART);
        let region = at - above.take_while(|inst| !ends_region(inst)).count()..at;
        let (removed, compares, masks) = (vec![at], Vec::new(), Vec::new());
        let mut found = Conditions {
            survey,
            engine,
            block,
            region,
            place,
            removed,
            compares,
            masks,
            only_narrows: true,
            stuck: None,
        };
        match (goal.gathers, op.write) {
            (Some(gather), _) => {
                let leaving = survey.op((block, gather))?.beside(Logic::Or, op.sources[1].regs()?)?;
                (found.region.contains(&gather) && !found.is_scc_needed(gather)).then_some(())?;
                found.removed.push(gather);
                found.add(leaving, Sense::Lacks, gather)?;
            }
            (None, MaskWrite::SavesExec) if op.logic == Logic::And => {
                found.add(&op.sources[0], Sense::Holds, at)?
            }
            (None, MaskWrite::Result) if op.result == exec => {
                found.only_narrows = false;
                found.add_sources(op, Sense::Bounds, at)?;
            }
            _ => return None,
        }
        (found.only_narrows && found.removed.len() > 1 || found.stuck.is_some()).then_some(found)
    }

    fn insts(&self) -> &'s [Inst] {
        self.survey.insts(self.block)
    }

    fn is_scc_needed(&self, at: usize) -> bool {
        self.survey.live_after((self.block, at)).contains_any(Reg::SCC)
    }

    /// Adds the conditions that make up the result of `op`, if it is a conjunction in this sense.
    fn add_sources(&mut self, op: MaskOp, sense: Sense, at: usize) -> Option<()> {
        let target = self.survey.function.target;
        let is_all_active = |operand: &Operand| match operand.value {
            Value::Bits(bits) => bits.count_ones() == target.wave.lanes(),
            _ => operand.regs() == Some(target.exec()),
        };
        let senses = match (op.logic, sense == Sense::Lacks, op.sources) {
            (Logic::Move, _, [only]) => return self.add(only, sense, at),
            (Logic::Not, _, [only]) => return self.add(only, sense.inverse(), at),
            (Logic::And, true, [all, other] | [other, all]) if is_all_active(all) => {
                return self.add(other, sense, at);
            }
            (Logic::Xor, _, [all, other] | [other, all]) if is_all_active(all) => {
                return self.add(other, sense.inverse(), at);
            }
            (Logic::And, false, _) | (Logic::Or, true, _) => [sense; 2],
            (Logic::AndNot, false, _) => [sense, Sense::Lacks],
            _ => return None,
        };
        op.sources.iter().zip(senses).try_for_each(|(source, sense)| self.add(source, sense, at))
    }

    /// Adds what the instruction at `reader` takes from one source.
    fn add(&mut self, source: &Operand, sense: Sense, reader: usize) -> Option<()> {
        let (regs, target) = (source.regs()?, self.survey.function.target);
        if regs == target.exec() {
            self.only_narrows |= sense == Sense::Bounds;
            return (sense != Sense::Lacks).then_some(());
        }
        let writes = |&at: &usize| self.insts()[at].writes().any(|written| written.overlaps(regs));
        let writer = (self.region.start..reader).rfind(writes).filter(|&at| {
            let inst = &self.insts()[at];
            inst.writes().next() == Some(regs) && inst.operands.first().and_then(Operand::regs) == Some(regs)
        });
        self.only_narrows |=
            sense == Sense::Bounds && writer.is_some_and(|at| self.insts()[at].is(Flags::COMPARE));
        if let Some(at) = writer.filter(|&at| self.is_only_reader(regs, at, reader)) {
            let earlier = self.clone();
            self.removed.push(at);
            let opened = match self.survey.op((self.block, at)) {
                Some(op) if op.write == MaskWrite::Result && !self.is_scc_needed(at) => {
                    self.add_sources(op, sense, at)
                }
                _ => self.add_compare(at, sense),
            };
            if opened.is_some() {
                return opened;
            }
            *self = Conditions { stuck: self.stuck, ..earlier };
        }
        self.masks.push((regs, sense, reader));
        Some(())
    }

    fn is_only_reader(&self, regs: Regs, writer: usize, reader: usize) -> bool {
        let (insts, mask) = (self.insts(), Scalars::of([regs]));
        let outlives = self.survey.live_after((self.block, reader)) - Scalars::of(insts[reader].writes());
        !outlives.meets(mask)
            && !insts[writer + 1..reader].iter().any(|inst| Scalars::read_by(inst).meets(mask))
            && insts[reader].operands.iter().filter(|it| it.access.reads() && it.regs() == Some(regs)).count()
                == 1
    }

    fn add_compare(&mut self, at: usize, sense: Sense) -> Option<()> {
        let (inst, place) = (&self.insts()[at], self.place.filter(|&place| at <= place)?);
        let sources = inst
            .operands
            .get(1..)
            .filter(|_| inst.is(Flags::COMPARE) && inst.is(Flags::PURE) && inst.is_bare())?;
        let op = if sense == Sense::Lacks { inst.op().inverse_compare()? } else { inst.op() };
        // The checker follows only what is a term.
        let is_term = [inst.op(), op].iter().all(|&op| self.engine.signature(op).is_some());
        let is_plain = |source: &Operand| {
            source.part == Part::Whole
                && !matches!(source.value, Value::Text(_))
                && !source.regs().is_some_and(|it| it.first.is_exec())
        };
        (is_term && sources.iter().all(is_plain)).then_some(())?;
        let is_source =
            |regs: Regs| sources.iter().filter_map(Operand::regs).any(|source| source.overlaps(regs));
        if self.insts()[at..place].iter().skip(1).any(|later| later.writes().any(is_source)) {
            self.stuck = self.stuck.max(Some(at));
            return None;
        }
        self.compares.push((at, op.writing_exec()?));
        Some(())
    }

    /// The instructions in this range that stay.
    fn kept(&self, range: Range<usize>) -> impl Iterator<Item = &'s Inst> {
        range.filter(|at| !self.removed.contains(at)).map(|at| &self.insts()[at])
    }

    fn plan(mut self, goal: Goal) -> Option<Plan> {
        let ((block, at), target) = (goal.point, self.survey.function.target);
        let (place, live, origin) =
            (self.place.unwrap_or(at), self.survey.live_after(goal.point), &self.insts()[at].origin);
        let op = self.survey.op(goal.point)?;
        let mut save = Some(op.result)
            .filter(|&to| op.write == MaskWrite::SavesExec && !goal.drops_save && live.contains_any(to));
        let is_intact = |&(regs, _, reader): &(Regs, Sense, usize)| {
            !self.kept(reader..at).any(|inst| Scalars::of(inst.writes()).contains_any(regs))
        };
        let is_placed =
            place == at || (save.is_none() && self.masks.is_empty() && self.may_narrow_from(place, at));
        let is_sound = self.only_narrows && !self.is_scc_needed(at) && self.masks.iter().all(is_intact);
        (is_sound && is_placed && self.removed.len() > 1 && self.removed.contains(&place)).then_some(())?;

        let (mut insts, exec) = (Vec::new(), Operand::from(target.exec()));
        self.masks.sort_by_key(|&(regs, sense, _)| (sense == Sense::Lacks, Some(regs) != save));
        if self.masks.first().is_none_or(|&(_, sense, _)| sense == Sense::Lacks)
            && let Some(to) = save.take()
        {
            insts.push(saving_exec(target, to, origin)?);
        }
        for &(regs, sense, _) in &self.masks {
            let logic = if sense == Sense::Lacks { Logic::AndNot } else { Logic::And };
            insts.push(match save.take() {
                Some(to) => {
                    mask_inst(target, logic, MaskWrite::SavesExec, &[to.into(), regs.into()], origin)?
                }
                None => mask_inst(
                    target,
                    logic,
                    MaskWrite::Result,
                    &[exec.clone(), exec.clone(), regs.into()],
                    origin,
                )?,
            });
        }
        self.compares.sort_unstable();
        let in_use = self.kept(place..at).fold(live, |all, inst| all | touched_by(inst));
        for &(compare, op) in &self.compares {
            insts.push(self.cmpx(&self.insts()[compare], op, in_use)?);
        }
        // A save, or the mask that `v_cmpx` leaves on gfx9, must not replace a source of a later step.
        let mut written = Scalars::default();
        for inst in &insts {
            (!Scalars::read_by(inst).meets(written)).then_some(())?;
            written |= Scalars::of(inst.writes()) - Scalars::of([target.exec()]);
        }
        Some(Plan { block, removed: self.removed, place, insts })
    }

    /// On gfx9 it also writes a mask, which must go to a register that is not `in_use`.
    fn cmpx(&self, compare: &Inst, op: Op, in_use: Scalars) -> Option<Inst> {
        let target = self.survey.function.target;
        let with_result = |result: Regs| {
            let operands: Vec<Operand> =
                [result.into()].into_iter().chain(compare.operands[1..].iter().cloned()).collect();
            Inst::build(target, op, &operands).filter(|_| !in_use.contains_any(result))
        };
        let inst = Inst::build(target, op, &compare.operands[1..])
            .or_else(|| with_result(compare.operands[0].regs()?))?;
        Some(Inst { origin: compare.origin.clone(), ..inst })
    }

    /// Whether the instructions between `place` and the write at `at` may run without the lanes that it drops.
    fn may_narrow_from(&self, place: usize, at: usize) -> bool {
        let Survey { function, cfg, masks, .. } = *self.survey;
        let is_lanewise = |inst: &Inst| match inst.unit() {
            Unit::Salu => !inst.reads().any(|regs| regs.first.is_exec()),
            Unit::Valu => {
                !sees_inactive_lanes(inst)
                    && inst.writes().all(|regs| regs.first.is_vgpr())
                    && !inst.operands.iter().filter_map(Operand::regs).any(|regs| regs.first.is_exec())
            }
            _ => false,
        };
        if !self
            .kept(place..at)
            .all(|inst| inst.is(Flags::PURE) && !inst.is(Flags::INTERP) && inst.halves().all(is_lanewise))
        {
            return false;
        }
        if self.insts().len() - at > MOST_APART {
            return false;
        }
        let liveness = self.survey.lanes.get_or_init(|| Liveness::new(function, cfg, masks));
        let (mut needs, execs) =
            (liveness.at_exit(function, cfg, masks, self.block), liveness.execs(self.block));
        for (inst, &exec) in self.insts().iter().zip(execs).skip(at + 1).rev() {
            needs.step_back(masks, inst, exec);
        }
        let dropped = needs.inactive_in(masks.depth(masks.common(execs[at], execs[at + 1]))..usize::MAX);
        execs[at] != execs[at + 1]
            && !self.kept(place..at).flat_map(Inst::writes).any(|regs| dropped.contains_any(regs))
    }
}
