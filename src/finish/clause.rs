//! `s_clause`, which keeps other waves from coming between like instructions (RDNA3 ISA 5.2,
//! SIInsertHardClauses.cpp).

use std::ops::Range;

use super::groups;
use crate::asm::{Function, Inst};
use crate::cfg::pending::immediate;
use crate::isa::{Family, Flags, Target, Unit};

/// An `s_clause` at `at` with the instructions that it covers, as far as the block has them.
pub fn span(insts: &[Inst], at: usize) -> Option<Range<usize>> {
    Some(at..insts.len().min(at + 1 + length(&insts[at])?))
}

fn length(inst: &Inst) -> Option<usize> {
    (inst.is(Flags::HINT) && inst.form.mnemonic == "s_clause")
        .then(|| immediate(inst).unwrap_or(0) as usize % 64 + 1)
}

/// How many of the instructions after an `s_clause` at `at` may be in it, if that is fewer than it covers.
pub fn valid_part(insts: &[Inst], at: usize) -> Option<usize> {
    let members = &insts[at + 1..span(insts, at)?.end];
    let kind = |inst: &Inst| match inst.unit() {
        Unit::Vmem | Unit::Flat => Some(Unit::Vmem),
        unit @ (Unit::Smem | Unit::Ds | Unit::Valu) => Some(unit),
        _ => None,
    };
    if members.iter().any(|inst| inst.unit() == Unit::Unknown) {
        return None;
    }
    let first = members.first().and_then(kind);
    let fits = |inst: &&Inst| match inst.form.mnemonic {
        "s_nop" | "s_set_vgpr_msb" => true,
        "s_delay_alu" => first == Some(Unit::Valu),
        _ => kind(inst) == first,
    };
    let valid = if first.is_some() { members.iter().take_while(fits).count() } else { 0 };
    (Some(valid) < length(&insts[at])).then_some(valid)
}

fn header(target: Target, members: usize) -> Option<Inst> {
    Inst::parse(target, &format!("s_clause {:#x}", members - 1), 0).ok()
}

/// Cuts each clause off at the first instruction that may not be in it.
pub fn repair(function: &mut Function) {
    for block in &mut function.blocks {
        for at in (0..block.insts.len()).rev() {
            let Some(valid) = valid_part(&block.insts, at).filter(|_| !block.insts[at].frozen) else {
                continue;
            };
            match (valid > 1).then(|| header(function.target, valid)).flatten() {
                Some(shorter) => block.insts[at] = Inst { origin: block.insts[at].origin.clone(), ..shorter },
                None => _ = block.insts.remove(at),
            }
        }
    }
}

/// Gives a clause to each run of like loads from one base that has none.
pub fn form(function: &mut Function) {
    let target = function.target;
    let longest = match target.family {
        Family::Gfx101x | Family::Gfx103x | Family::Gfx125x => 63,
        Family::Gfx110x | Family::Gfx115x | Family::Gfx120x => 32,
        _ => return,
    };
    for block in 0..function.blocks.len() {
        let insts = &function.blocks[block].insts;
        if !insts.windows(2).any(|pair| are_alike(&pair[0], &pair[1], target)) {
            continue;
        }
        let closed = groups::closed_places(function, block);
        let mut headers = Vec::new();
        let mut start = 0;
        while start < insts.len() {
            let joins = |&at: &usize| {
                !closed[at - 1] && !closed[at] && extends(&insts[start..at], &insts[at], target)
            };
            let members = 1 + (start + 1..insts.len().min(start + longest)).take_while(joins).count();
            if members > 1 {
                headers.extend(header(target, members).map(|inst| (start, inst)));
            }
            start += members;
        }
        super::insert(&mut function.blocks[block].insts, headers);
    }
}

fn extends(run: &[Inst], next: &Inst, target: Target) -> bool {
    let overwrites = |a: &Inst, b: &Inst| a.writes().any(|to| b.reads().any(|from| from.overlaps(to)));
    // A replay runs the whole clause again.
    let survives_replay =
        |load| !overwrites(load, next) && !overwrites(next, load) && !overwrites(load, load);
    run.last().is_some_and(|last| are_alike(last, next, target))
        && (!target.xnack || (run.iter().all(survives_replay) && !overwrites(next, next)))
}

fn are_alike(a: &Inst, b: &Inst, target: Target) -> bool {
    let is_plain_load = |inst: &Inst| {
        let name = inst.form.mnemonic;
        matches!(inst.unit(), Unit::Smem | Unit::Vmem | Unit::Flat)
            && inst.is(Flags::LOADS)
            && !inst.is(Flags::STORES | Flags::ATOMIC | Flags::BARRIER)
            && !inst.frozen
            && inst.writes().next().is_some()
            && !name.contains("bvh")
            // An image instruction with a list of addresses may hang a gfx101x clause.
            && !(target.family == Family::Gfx101x && inst.is(Flags::IMAGE))
    };
    let kind = |inst: &Inst| (inst.form.mnemonic.split('_').next(), inst.is(Flags::SAMPLES));
    // Scalar operands name the base where there are any; else the vector address does.
    let base = |inst: &Inst| {
        let sources = || inst.operands.iter().filter(|op| !op.access.writes()).filter_map(|op| op.regs());
        sources().find(|regs| !regs.first.is_vector()).or_else(|| sources().next())
    };
    is_plain_load(a) && is_plain_load(b) && kind(a) == kind(b) && base(a) == base(b)
}
