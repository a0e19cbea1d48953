//! Early termination and kills, which leave through one exit block (LLVM's SILateBranchLowering.cpp).

use std::sync::Arc;

use super::code::Code;
use super::pseudo::refusal;
use super::restores::{Restores, Saved};
use super::survey::{Point, Survey, take_sgprs};
use crate::asm::{Function, Inst, Operand, Value};
use crate::cfg::{Cfg, Exit, MaskFact, MaskId, split};
use crate::diagnostic::Diagnostic;
use crate::isa::{BranchTest, Kind, Logic, Op, Pseudo, Reg, RegSet, Regs, Unit, sequences};

/// LLVM's `fcmp` conditions, each with the compare that tests it and the one that tests its opposite.
const CONDITIONS: [(&str, &str, &str); 14] = [
    ("oeq", "eq", "neq"),
    ("ogt", "gt", "ngt"),
    ("oge", "ge", "nge"),
    ("olt", "lt", "nlt"),
    ("ole", "le", "nle"),
    ("one", "lg", "nlg"),
    ("ord", "o", "u"),
    ("ueq", "nlg", "lg"),
    ("ugt", "nle", "le"),
    ("uge", "nlt", "lt"),
    ("ult", "nge", "ge"),
    ("ule", "ngt", "gt"),
    ("une", "neq", "eq"),
    ("uno", "u", "o"),
];

pub fn lower(function: &mut Function) -> Result<(), Diagnostic> {
    let leaves = |inst: &&Inst| matches!(Pseudo::of(inst.form), Some(Pseudo::Kill | Pseudo::EarlyTerminate));
    let Some(first) = function.insts().find(leaves) else { return Ok(()) };
    let exit = exit_code(function).ok_or_else(|| refusal(first, "this chip has no pixel shaders"))?;
    let label = split::fresh_label(function, "exit");
    let survey = Survey::new(function);
    let restores = Restores::new(&survey);
    let mut is_used = false;
    let mut lowered = survey.rewrite(|point, insts| {
        let Some(inst) = survey.insts[point] else { return Ok::<_, Diagnostic>(()) };
        let mut code = Code::new(survey.function.target, inst.origin.line, insts);
        let branch = match Pseudo::of(inst.form) {
            Some(Pseudo::EarlyTerminate) => Some(BranchTest::Scc),
            Some(Pseudo::Kill) => {
                let saved = restores.across_kills.get(&point).copied().unwrap_or_default();
                write_kill(&survey, point, inst, &saved, &mut code)?;
                holds_every_live_lane(&survey, point, &saved).then_some(BranchTest::Exec)
            }
            _ => {
                code.push(inst.clone());
                None
            }
        };
        is_used |= branch.is_some();
        branch
            .into_iter()
            .for_each(|test| code.push(split::branch(survey.function, Op::branch_on(test, true), &label)));
        Ok(())
    })?;
    if is_used {
        split::add_shared_exit(&mut lowered, &label, exit);
    }
    *function = lowered;
    Ok(())
}

/// The wave must still send its last export, with no lane alive.
fn exit_code(function: &Function) -> Option<Vec<Inst>> {
    let target = function.target;
    Kind::Export.op()?.forms(target).first()?;
    let exports = function.insts().filter(|inst| inst.unit() == Unit::Export);
    let places: Vec<_> = exports.filter_map(|inst| text(&inst.operands[0])).collect();
    let continues = Cfg::new(function).exits.iter().flatten().any(|exit| *exit != Exit::End);
    let may_export_elsewhere = continues || function.insts().any(Inst::touches_everything);
    let is_depth_only = !may_export_elsewhere && places.iter().all(|place| &***place == "mrtz");
    let mut insts = Vec::new();
    let mut code = Code::new(target, 0, &mut insts);
    code.mask(Logic::Move, &[&target.exec(), &0]);
    if target.generation() == 9 || may_export_elsewhere || !places.is_empty() {
        sequences::null_export(target, is_depth_only).into_iter().for_each(|text| code.text(text));
    }
    code.text(Kind::EndProgram.name());
    Some(insts)
}

fn text(operand: &Operand) -> Option<&Arc<str>> {
    match &operand.value {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

/// Whether an empty EXEC here means that no lane is alive: none waits at the end of a divergent branch.
fn holds_every_live_lane(survey: &Survey, point: Point, saved: &Saved) -> bool {
    let (state, exec) = (&survey.at_kills[&point], survey.exec[point]);
    let is_mask_start = |reg: &Reg| reg.index().is_multiple_of(survey.function.target.wave.dwords().into());
    let is_covered = |reg| survey.masks.is_within(state.fact(reg), exec);
    // Lanes may also come back by inverting EXEC, or in code that follows this function.
    let inverts = |inst: &Inst| {
        let family = inst.op().name().split('_').nth(1);
        let has_no_mask = inst.reads().all(|regs| regs.first.is_exec());
        inst.writes_exec()
            && has_no_mask
            && !matches!(family, Some("and" | "or" | "mov" | "wqm"))
            && inst.unit() == Unit::Salu
    };
    let is_closed = || {
        survey.cfg.exits.iter().flatten().all(|exit| *exit == Exit::End)
            && !survey.function.insts().any(|inst| inverts(inst) || inst.touches_everything())
    };
    saved.enabling.iter().filter(is_mask_start).all(is_covered) && (survey.is_top(point) || is_closed())
}

/// The saved masks that must lose the killed lanes.
fn masks_to_clear(survey: &Survey, point: Point, saved: &Saved) -> Option<Vec<Regs>> {
    let len = survey.function.target.wave.dwords();
    let mask_at =
        |reg: Reg| Regs::new(Reg::from_index(reg.index() / usize::from(len) * usize::from(len)), len);
    // A mask that only limits EXEC matters if it is a copy of EXEC, rather than a condition.
    let is_copy = |reg: &Reg| match survey.at_kills[&point].fact(mask_at(*reg).first) {
        MaskFact::Exactly(mask) | MaskFact::RestOf(mask) | MaskFact::Within(mask) => mask != MaskId::ALL,
        _ => false,
    };
    let regs: RegSet = saved.enabling.iter().chain(saved.limiting.iter().filter(is_copy)).collect();
    let mut masks: Vec<_> = regs.iter().map(mask_at).collect();
    masks.dedup();
    let is_whole = |mask: &Regs| mask.iter().all(|reg| regs.contains(reg));
    (!saved.is_spilled && masks.iter().all(is_whole)).then_some(masks)
}

fn write_kill(
    survey: &Survey,
    point: Point,
    inst: &Inst,
    saved: &Saved,
    code: &mut Code,
) -> Result<(), Diagnostic> {
    let target = survey.function.target;
    let condition = text(&inst.operands[2]).map_or("", |name| name);
    let compares = CONDITIONS.iter().find(|(name, ..)| *name == condition);
    if compares.is_none() && !matches!(condition, "true" | "false") {
        let known = CONDITIONS.map(|(name, ..)| name).join(", ");
        return Err(refusal(inst, format!("the condition must be one of {known}, true and false")));
    }
    let masks = masks_to_clear(survey, point, saved).ok_or_else(|| {
        refusal(inst, "a saved mask is spilled or split, and would bring killed lanes back")
    })?;
    let sources = [&inst.operands[0], &inst.operands[1]];
    let in_one_step = |(_, alive, _): &(_, &str, _)| compare(code, alive, None, sources).is_some();
    if condition == "true" || (masks.is_empty() && compares.is_some_and(in_one_step)) {
        return Ok(());
    }
    let mut free = survey.free(point..=point + 1);
    let mut take =
        |len| take_sgprs(&mut free, len).ok_or_else(|| refusal(inst, "no SGPR is free for the killed lanes"));
    let killed = if compares.is_some() { take(target.wave.dwords())? } else { target.exec() };
    let spare = survey.is_scc_live(point).then(|| take(1)).transpose()?;
    if let Some((_, _, dies)) = compares {
        // On gfx9 a compare into an SGPR takes no literal.
        let through_sgpr = |code: &mut Code| {
            code.copy(killed.first.into(), sources[1])?;
            compare(code, dies, Some(killed), [sources[0], &Regs::from(killed.first).into()])
        };
        let compared = compare(code, dies, Some(killed), sources).or_else(|| through_sgpr(code));
        compared.ok_or_else(|| refusal(inst, "no compare takes these operands; put the first in a VGPR"))?;
    }
    code.save_scc(spare);
    for mask in masks.into_iter().chain([target.exec()]) {
        code.mask(Logic::AndNot, &[&mask, &mask, &killed]);
    }
    code.restore_scc(spare);
    Ok(())
}

/// Without a `result` it writes EXEC. The constant comes first, as only that order has a short encoding.
fn compare(code: &mut Code, test: &str, result: Option<Regs>, [a, b]: [&Operand; 2]) -> Option<()> {
    let mirrors = [("lt", "gt"), ("gt", "lt"), ("le", "ge"), ("ge", "le")];
    let mirrored = mirrors.iter().find_map(|(from, to)| Some([test.strip_suffix(from)?, to].concat()));
    let operands: Vec<_> = result.map(Operand::from).into_iter().chain([b.clone(), a.clone()]).collect();
    let op = Op::float_compare(mirrored.as_deref().unwrap_or(test))?;
    code.build(if result.is_some() { op } else { op.writing_exec()? }, &operands)
}
