//! `s_clause`, which keeps other waves from coming between like instructions (RDNA3 ISA 5.2,
//! SIInsertHardClauses.cpp).

use std::ops::Range;

use super::groups;
use crate::asm::{BlockId, Function, FunctionKind, Inst};
use crate::cfg::Cfg;
use crate::cfg::pending::{immediate, on_any_path, settle};
use crate::isa::{Family, Flags, Target, Unit, errata};

/// An `s_clause` at `at` with the instructions that it covers, as far as the block has them.
pub fn span(insts: &[Inst], at: usize) -> Option<Range<usize>> {
    Some(at..insts.len().min(at + 1 + length(&insts[at])?))
}

fn length(inst: &Inst) -> Option<usize> {
    (inst.is(Flags::HINT) && inst.form.mnemonic == "s_clause")
        .then(|| immediate(inst).unwrap_or(0) as usize % 64 + 1)
}

/// How many of the instructions after an `s_clause` at `at` may be in it, if that is fewer than it covers.
pub fn valid_part(insts: &[Inst], at: usize, target: Target) -> Option<usize> {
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
        _ if target.family == Family::Gfx101x && inst.has_address_list() => false,
        _ => {
            kind(inst) == first
                && (target.generation() < 11 || uses_sampler(inst) == uses_sampler(&members[0]))
        }
    };
    let valid =
        if first.is_some() { members.iter().take(longest(target)).take_while(fits).count() } else { 0 };
    (Some(valid) < length(&insts[at])).then_some(valid)
}

fn longest(target: Target) -> usize {
    match target.family {
        Family::Gfx110x | Family::Gfx115x | Family::Gfx120x => 32,
        _ => 63,
    }
}

fn uses_sampler(inst: &Inst) -> bool {
    inst.is(Flags::SAMPLES) || inst.form.mnemonic == "image_msaa_load"
}

/// For each block, the place of an instruction that may be the wave's first vector memory access, on a
/// target where that may not be in a clause.
fn first_vector_accesses(function: &Function) -> Vec<Option<usize>> {
    let mut places = vec![None; function.blocks.len()];
    if !errata::FIRST_VMEM_CLAUSE.affects(function.target) || function.kind == FunctionKind::Callable {
        return places;
    }
    let cfg = Cfg::new(function);
    settle(&cfg, &mut cfg.is_root.to_vec(), on_any_path, |block, has_had_none| {
        let first = function.blocks[block]
            .insts
            .iter()
            .position(|inst| matches!(inst.unit(), Unit::Vmem | Unit::Flat));
        places[block] = first.filter(|_| *has_had_none);
        *has_had_none &= first.is_none();
    });
    places
}

/// The block, the `s_clause` and the place of each such instruction that is in a clause.
pub fn around_first_accesses(function: &Function) -> Vec<(BlockId, usize, usize)> {
    // Bare code need not be where a wave starts.
    if function.kind != FunctionKind::Entry {
        return Vec::new();
    }
    let in_clause = |(block, first): (BlockId, Option<usize>)| {
        let (insts, first) = (&function.blocks[block].insts, first?);
        let covers = |&at: &usize| span(insts, at).is_some_and(|span| span.contains(&first));
        Some((block, (0..first).find(covers)?, first))
    };
    first_vector_accesses(function).into_iter().enumerate().filter_map(in_clause).collect()
}

fn header(target: Target, members: usize) -> Option<Inst> {
    Inst::parse(target, &format!("s_clause {:#x}", members - 1), 0).ok()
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
    for (block, first_access) in first_vector_accesses(function).into_iter().enumerate() {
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
    let kind = |inst: &Inst| (inst.form.mnemonic.split('_').next(), uses_sampler(inst));
    // Scalar operands name the base where there are any; else the vector address does.
    let base = |inst: &Inst| {
        let sources = || inst.operands.iter().filter(|op| !op.access.writes()).filter_map(|op| op.regs());
        sources().find(|regs| !regs.first.is_vector()).or_else(|| sources().next())
    };
    is_plain_load(a) && is_plain_load(b) && kind(a) == kind(b) && base(a) == base(b)
}
