//! What may stand in an `s_clause`, which keeps other waves from coming between like instructions.

use std::ops::Range;

use crate::asm::{BlockId, Function, FunctionKind, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::cfg::pending::{immediate, on_any_path, settle};
use crate::isa::{Family, Flags, Kind, Target, Unit, errata};

/// An `s_clause` at `at` with the instructions that it covers, as far as the block has them.
pub fn span(insts: &[Inst], at: usize) -> Option<Range<usize>> {
    Some(at..insts.len().min(at + 1 + length(&insts[at])?))
}

fn length(inst: &Inst) -> Option<usize> {
    inst.is_a(Kind::Clause).then(|| immediate(inst).unwrap_or(0) as usize % 64 + 1)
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
    let fits = |inst: &&Inst| match inst.unit() {
        Unit::Control if inst.is_a(Kind::Nop) || inst.is_a(Kind::SetVgprMsb) => true,
        Unit::Control if inst.is_a(Kind::DelayAlu) => first == Some(Unit::Valu),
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

pub fn longest(target: Target) -> usize {
    match target.family {
        Family::Gfx110x | Family::Gfx115x | Family::Gfx120x => 32,
        _ => 63,
    }
}

pub fn uses_sampler(inst: &Inst) -> bool {
    inst.is(Flags::SAMPLES) || inst.is_a(Kind::MsaaLoad)
}

/// For each block, the place of an instruction that may be the wave's first vector memory access, on a
/// target where that may not be in a clause.
pub fn first_vector_accesses(function: &Function) -> PerBlock<Option<usize>> {
    let mut places = function.per_block(None);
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
    first_vector_accesses(function).into_iter_enumerated().filter_map(in_clause).collect()
}
