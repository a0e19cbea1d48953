//! Forms clauses, and puts right those that are there.

use crate::asm::{Function, Inst};
use crate::hazards::clause::{
    around_first_accesses, first_vector_accesses, longest, span, uses_sampler, valid_part,
};
use crate::hazards::groups;
use crate::isa::{Family, Flags, Kind, Target, Unit, errata};

fn header(target: Target, members: usize) -> Option<Inst> {
    Inst::parse(target, &format!("{} {:#x}", Kind::Clause.name(), members - 1), 0).ok()
}

/// Cuts each clause off at the first instruction that may not be in it, and starts it after the wave's
/// first vector memory access.
pub fn repair(function: &mut Function) {
    cut_off(function);
    for (block, at, first) in around_first_accesses(function) {
        let insts = &mut function.blocks[block].insts;
        let Some(clause) = span(insts, at).filter(|_| !insts[at].frozen) else { continue };
        let old = insts.remove(at);
        let members = clause.end - first - 1;
        // A filler may not lead a clause.
        if members > 1 && insts[first].unit() != Unit::Control {
            let later = header(function.target, members).map(|new| Inst { origin: old.origin, ..new });
            insts.splice(first..first, later);
        }
    }
}

fn cut_off(function: &mut Function) {
    for block in &mut function.blocks {
        for at in (0..block.insts.len()).rev() {
            let Some(valid) =
                valid_part(&block.insts, at, function.target).filter(|_| !block.insts[at].frozen)
            else {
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
    if !errata::INVALID_CLAUSE.affects(target) {
        return;
    }
    for (block, first_access) in first_vector_accesses(function).into_iter_enumerated() {
        let insts = &function.blocks[block].insts;
        if !insts.windows(2).any(|pair| are_alike(&pair[0], &pair[1], target)) {
            continue;
        }
        let closed = groups::closed_places(function, block);
        let mut headers = Vec::new();
        let mut start = 0;
        while start < insts.len() {
            let joins = |&at: &usize| {
                first_access != Some(start)
                    && !closed[at - 1]
                    && !closed[at]
                    && extends(&insts[start..at], &insts[at], target)
            };
            let members = 1 + (start + 1..insts.len().min(start + longest(target))).take_while(joins).count();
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
        matches!(inst.unit(), Unit::Smem | Unit::Vmem | Unit::Flat)
            && inst.is(Flags::LOADS)
            && !inst.is(Flags::STORES | Flags::ATOMIC | Flags::BARRIER)
            && !inst.frozen
            && inst.writes().next().is_some()
            && !inst.is_a(Kind::Bvh)
            // An image instruction with a list of addresses may hang a gfx101x clause.
            && !(target.family == Family::Gfx101x && inst.is(Flags::IMAGE))
    };
    let kind = |inst: &Inst| (inst.form.mnemonic.split('_').next(), uses_sampler(inst));
    // Scalar operands name the base where there are any; else the vector address does.
    let base = |inst: &Inst| {
        let sources = || inst.operands.iter().filter(|op| !op.access.writes()).filter_map(|op| op.regs());
        sources().find(|regs| !regs.first.is_vector()).or_else(|| sources().next())
    };
    is_plain_load(a) && is_plain_load(b) && kind(a) == kind(b) && base(a) == base(b)
}
