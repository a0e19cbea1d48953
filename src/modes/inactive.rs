//! The plain lowering of set_inactive. The rules in `rewrites/` find the cheaper ones.

use super::code::{Code, dword};
use super::pseudo::{is_undef, refusal};
use super::survey::{Point, Survey, take_sgprs};
use crate::asm::{Function, Inst};
use crate::diagnostic::Diagnostic;
use crate::isa::{Flags, Logic, Op, Pseudo, Regs, Target};

pub fn lower(function: &mut Function) -> Result<(), Diagnostic> {
    if !function.insts().any(|inst| Pseudo::of(inst.form) == Some(Pseudo::SetInactive)) {
        return Ok(());
    }
    while let Some(moved) = move_one_off_scc(&Survey::new(function)) {
        *function = moved;
    }
    let survey = Survey::new(function);
    *function = survey.rewrite(|point, insts| {
        match survey.insts[point] {
            Some(inst) if Pseudo::of(inst.form) == Some(Pseudo::SetInactive) => {
                insts.extend(lowering(&survey, point, inst)?)
            }
            inst => insts.extend(inst.cloned()),
        }
        Ok::<_, Diagnostic>(())
    })?;
    Ok(())
}

fn inverts_exec(inst: &Inst) -> bool {
    Pseudo::of(inst.form) == Some(Pseudo::SetInactive)
        && !is_undef(&inst.operands[2])
        && inst.operands[2].value != inst.operands[0].value
}

/// Moves a set_inactive that would destroy SCC past independent arithmetic, to where SCC is dead.
fn move_one_off_scc(survey: &Survey) -> Option<Function> {
    let mut stuck = survey.each().filter(|&(point, inst)| inverts_exec(inst) && survey.is_scc_live(point));
    let (from, to) = stuck.find_map(|(from, inst)| {
        let passes = |point: &Point| survey.insts[*point].is_some_and(|other| is_independent(inst, other));
        let above = (0..from).rev().take_while(passes);
        let below = (from + 1..).take_while(passes).map(|point| point + 1);
        Some((from, above.chain(below).find(|&point| !survey.is_scc_live(point))?))
    })?;
    let moved = survey.rewrite(|point, insts| {
        insts.extend(survey.insts[from].filter(|_| point == to).cloned());
        insts.extend(survey.insts[point].filter(|_| point != from).cloned());
        Ok::<_, ()>(())
    });
    moved.ok()
}

fn is_independent(inst: &Inst, other: &Inst) -> bool {
    let writes_into =
        |a: &Inst, b: &Inst| a.writes().any(|regs| b.reads().chain(b.writes()).any(|r| r.overlaps(regs)));
    let is_movable = other.is(Flags::PURE) || Pseudo::of(other.form) == Some(Pseudo::SetInactive);
    is_movable && !other.frozen && !writes_into(inst, other) && !writes_into(other, inst)
}

fn lowering(survey: &Survey, point: Point, inst: &Inst) -> Result<Vec<Inst>, Diagnostic> {
    let target = survey.function.target;
    let mut spare = None;
    if inverts_exec(inst) && survey.is_scc_live(point) {
        let free = survey.free(point..=point + 1);
        let saved = take_sgprs(&mut free.clone(), target.wave.dwords());
        if let Some(insts) = saved.and_then(|saved| by_selecting(target, inst, saved)) {
            return Ok(insts);
        }
        let found = take_sgprs(&mut free.clone(), 1);
        spare = Some(found.ok_or_else(|| refusal(inst, "SCC is live, and no SGPR is free to save it in"))?);
    }
    by_inverting(target, inst, spare).ok_or_else(|| refusal(inst, "no move takes these operands"))
}

fn by_inverting(target: Target, inst: &Inst, scc_spare: Option<Regs>) -> Option<Vec<Inst>> {
    let mut insts = Vec::new();
    let mut code = Code::new(target, inst.origin.line, &mut insts);
    let (to, exec) = (inst.operands[0].regs()?, target.exec());
    code.copy(to, &inst.operands[1])?;
    if inverts_exec(inst) {
        code.save_scc(scc_spare);
        code.mask(Logic::Not, &[&exec, &exec]);
        code.copy(to, &inst.operands[2])?;
        code.mask(Logic::Not, &[&exec, &exec]);
        code.restore_scc(scc_spare);
    }
    Some(insts)
}

/// Leaves SCC alone, but needs operands that a select takes.
fn by_selecting(target: Target, inst: &Inst, saved: Regs) -> Option<Vec<Inst>> {
    let [to, active, rest] = &inst.operands[..] else { return None };
    let (result, exec) = (to.regs()?, target.exec());
    if is_undef(active) || inst.reads().any(|regs| regs.overlaps(result) && regs != result) {
        return None;
    }
    let mut insts = Vec::new();
    let mut code = Code::new(target, inst.origin.line, &mut insts);
    code.mask(Logic::Move, &[&saved, &exec]);
    code.mask(Logic::Move, &[&exec, &-1]);
    for at in 0..result.len {
        let [to, active, rest] = [to, active, rest].map(|operand| dword(operand, at, result.len));
        code.build(Op::select(), &[to?, rest?, active?, saved.into()])?;
    }
    code.mask(Logic::Move, &[&exec, &saved]);
    Some(insts)
}
