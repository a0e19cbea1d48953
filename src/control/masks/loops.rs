//! The masks of loops that lanes leave one by one.

use super::narrowing::{Goal, Plan};
use super::{Edit, MOST_APART, MaskOp, Point, Survey, mask_inst, saving_exec, touched_by};
use crate::asm::{BlockId, Inst, Origin};
use crate::cfg::{MaskFact, Scalars};
use crate::control::Control;
use crate::isa::{BranchTest, Flags, Logic, MaskWrite, Reg, Regs};
use crate::rules::{RuleId, Transform};

impl Control<'_> {
    /// For a write of EXEC in the loop at `header`.
    pub(super) fn loop_form(
        &self,
        survey: &Survey,
        header: BlockId,
        point: Point,
        op: MaskOp,
    ) -> Option<Vec<Edit>> {
        match (op.logic, op.write) {
            (Logic::AndNot, MaskWrite::Result) => self.loop_mask(survey, header, point, op),
            (Logic::And, MaskWrite::SavesExec) if header == point.0 => self.waterfall(survey, point, op),
            _ => None,
        }
    }

    /// ```text
    ///     s_mov_b32 s4, 0                              s_mov_b32 s4, exec_lo
    /// loop:                                        loop:
    ///     v_cmp_le_i32 vcc_lo, s3, v1
    ///     s_or_b32 s4, vcc_lo, s4             =>       v_cmpx_gt_i32 s3, v1
    ///     s_and_not1_b32 exec_lo, exec_lo, s4
    ///     s_cbranch_execnz loop                        s_cbranch_execnz loop
    ///     s_or_b32 exec_lo, exec_lo, s4                s_or_b32 exec_lo, exec_lo, s4
    /// ```
    /// Lanes leave only here, so those that have left are the entry mask less EXEC.
    fn loop_mask(&self, survey: &Survey, header: BlockId, point: Point, op: MaskOp) -> Option<Vec<Edit>> {
        let rule = self.engine.transform(Transform::LoopMask)?;
        let (cfg, exec, (block, at)) = (survey.cfg, survey.function.target.exec(), point);
        let left = op.beside(Logic::AndNot, exec)?.regs().filter(|_| op.result == exec)?;
        let touches = |inst: &Inst| touched_by(inst).contains_any(left);
        let gather = (at.saturating_sub(MOST_APART)..at).rfind(|&at| touches(&survey.insts(block)[at]))?;
        let leaving =
            survey.op((block, gather)).filter(|it| it.result == left)?.beside(Logic::Or, left)?.regs()?;

        let (active, staying) = (survey.exec((header, 0)), survey.exec((block, at + 1)));
        let end = |block: BlockId| (block, survey.insts(block).len());
        let keeps_count = |&pred: &BlockId| match cfg.dominates(header, pred) {
            true => survey.exec(end(pred)) == staying,
            false => !cfg.is_back_edge(pred, header) && survey.fact(end(pred), left) == MaskFact::Empty,
        };
        let in_loop = cfg.loops[header].iter().flat_map(|&member| survey.insts(member));
        let is_plain = !cfg.is_root[header]
            && survey.masks.merges_at(header)
            && [survey.exec((block, gather)), survey.exec(point)] == [active; 2]
            && survey.masks.is_within(survey.fact((block, gather), leaving), active)
            && cfg.preds[header].iter().all(keeps_count)
            && in_loop.filter(|inst| touches(inst)).count() == 2;
        is_plain.then_some(())?;

        let mut restores = survey.readers(point, left)?;
        restores.retain(|&reader| reader != (block, gather));
        let is_restore = |&reader: &Point| {
            survey.exec(reader) == staying
                && survey.op(reader).is_some_and(|op| op.combines(Logic::Or, left, exec))
        };
        restores.iter().all(is_restore).then_some(())?;
        let goal = Goal { point, gathers: Some(gather), drops_save: false };
        let mut edits = self.best_plan(survey, goal)?.into_edits(rule);
        let preheader = cfg.preheader(header);
        let start = preheader.and_then(|block| Some((block, survey.insts(block).iter().rposition(touches)?)));
        let start = start
            .filter(|&start| survey.op(start).is_some_and(|it| it.logic == Logic::Move && it.result == left));
        edits.extend(start.map(|start| Edit::replacing(start, Vec::new(), rule)));
        if !restores.is_empty() {
            let origin = start.map(|(block, at)| survey.insts(block)[at].origin.clone()).unwrap_or_default();
            edits.push(save_on_entry(survey, header, left, &origin, rule)?);
        }
        Some(edits)
    }

    /// ```text
    ///                                                  s_mov_b32 s5, exec_lo
    /// next:                                        next:
    ///     v_readfirstlane_b32 s4, v0                   v_readfirstlane_b32 s4, v0
    ///     v_cmp_eq_u32 vcc_lo, s4, v0         =>       v_cmpx_eq_u32 s4, v0
    ///     s_and_saveexec_b32 s5, vcc_lo
    ///     ...                                          ...
    ///     s_xor_b32 exec_lo, exec_lo, s5               s_and_not1_wrexec_b32 s5, s5
    ///     s_cbranch_execnz next                        s_cbranch_execnz next
    /// ```
    fn waterfall(&self, survey: &Survey, point: Point, op: MaskOp) -> Option<Vec<Edit>> {
        let rule = self.engine.transform(Transform::Waterfall)?;
        let (target, (block, at)) = (survey.function.target, point);
        let insts = survey.insts(block);
        let repeats = insts.last()?.op().branch_test() == Some((BranchTest::Exec, false))
            && survey.cfg.loops[block] == [block];
        let changes_exec = |&at: &usize| insts[at].writes_exec() || insts[at].touches_everything();
        let writes: Vec<usize> =
            (0..if repeats { insts.len() } else { 0 }).filter(changes_exec).take(3).collect();
        let &[first, flip] = &writes[..] else { return None };
        (first == at).then_some(())?;
        let flips = survey.op((block, flip)).is_some_and(|it| {
            it.result == target.exec() && it.combines(Logic::Xor, op.result, target.exec())
        });
        let is_overwritten =
            insts[at + 1..flip].iter().any(|inst| Scalars::of(inst.writes()).contains_any(op.result));
        if !flips || is_overwritten || survey.readers(point, op.result)? != [(block, flip)] {
            return None;
        }
        let plan = self.best_plan(survey, Goal { point, gathers: None, drops_save: true })?;
        let rest = free_mask(survey, &plan, (block, flip), op.result)?;
        let origin = &insts[flip].origin;
        let next =
            mask_inst(target, Logic::AndNot, MaskWrite::CopiesExec, &[rest.into(), rest.into()], origin)?;
        let mut edits = plan.into_edits(rule);
        edits.push(Edit::replacing((block, flip), vec![next], rule));
        edits.push(save_on_entry(survey, block, rest, &Origin::default(), rule)?);
        Some(edits)
    }
}

/// Saves EXEC at the end of the loop's preheader.
fn save_on_entry(survey: &Survey, header: BlockId, to: Regs, origin: &Origin, rule: RuleId) -> Option<Edit> {
    let preheader = survey.cfg.preheader(header)?;
    let insts = survey.insts(preheader);
    let at = insts.len() - usize::from(insts.last().is_some_and(|last| last.is(Flags::BRANCH)));
    let save = saving_exec(survey.function.target, to, origin)
        .filter(|_| !insts.last().is_some_and(|it| it.frozen))?;
    Some(Edit { point: (preheader, at), replaces: false, insts: vec![save], rule })
}

/// A register that can keep a mask all through a loop of one block, once `plan` and `flip` are replaced:
/// `own`, or else one that the function does not use.
fn free_mask(survey: &Survey, plan: &Plan, (block, flip): Point, own: Regs) -> Option<Regs> {
    let kept =
        survey.insts(block).iter().enumerate().filter(|&(at, _)| at != flip && !plan.removed.contains(&at));
    let in_loop = touched_by_all(kept.map(|(_, inst)| inst).chain(&plan.insts));
    let taken = in_loop | survey.live.at_entry[block] | survey.live.at_exit[block];
    if !taken.contains_any(own) {
        return Some(own);
    }
    let taken = taken | *survey.touched.get_or_init(|| touched_by_all(survey.function.insts()));
    let mut masks =
        (0..Reg::SGPRS).step_by(own.len.into()).map(|number| Regs::new(Reg::sgpr(number), own.len));
    let writable = &survey.function.budget.writable;
    masks.find(|&regs| !taken.contains_any(regs) && regs.iter().all(|reg| writable.contains(reg)))
}

fn touched_by_all<'a>(insts: impl Iterator<Item = &'a Inst>) -> Scalars {
    insts.fold(Scalars::default(), |all, inst| all | touched_by(inst))
}
