//! Faults that an assembler accepts.

use index_vec::index_vec;

use super::facts::{Class, Facts};
use super::remedy::{Remedy, with_fields};
use super::rules::Cure;
use super::tracker::{Demand, Hazards};
use super::{AluWait, Finding, clause, sequences};
use crate::asm::{Function, Inst};
use crate::cfg::pending::{
    Conflict, NULL, in_flight_at_entries, on_any_path, settle, surely_in_flight_at_entries, waits_of,
};
use crate::cfg::{Cfg, Exit};
use crate::isa::errata::{self, Erratum};
use crate::isa::vopd::Obstacle;
use crate::isa::{Counter, Flags, Kind, Reg, RegSet, Target, Unit};

/// How to take what may or may not do harm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// It is no fault, and a line that cannot be read may be any cure.
    Acquits,
    /// It is a fault, and a line that cannot be read may open any hazard.
    Convicts,
}

pub fn faults(function: &Function, doubt: Doubt) -> Vec<Finding> {
    let target = function.target;
    let hazards = Hazards::new(function);
    let mut faults = missing_cures(&hazards, doubt);
    busy_registers(function, &hazards.cfg, doubt, &mut faults);
    for block in &function.blocks {
        for (at, inst) in block.insts.iter().enumerate() {
            faults.extend(misread_instruction(inst, target));
            faults.extend(unsafe_pair(inst, target));
            faults.extend(invalid_clause(&block.insts, at, target));
        }
    }
    for sequence in sequences::find(function) {
        faults.extend(sequence.flaw.map(|flaw| Finding::at(sequence.erratum, sequence.head, target, flaw)));
    }
    first_accesses_in_clauses(function, &mut faults);
    shifts_by_last_vgpr(function, &mut faults);
    faults
}

fn missing_cures(hazards: &Hazards, doubt: Doubt) -> Vec<Finding> {
    let found = hazards.follow(|block, state| {
        let mut found = Vec::new();
        let facts = &hazards.facts[block];
        for at in 0..=facts.len() {
            if doubt == Doubt::Acquits && facts.get(at).is_some_and(|facts| facts.is(Class::UNKNOWN)) {
                state.forgive_all();
                continue;
            }
            let mut demands = facts
                .get(at)
                .map_or_else(|| state.demands_at_end(hazards.ending(block)), |at| state.demands(at));
            if doubt == Doubt::Acquits {
                demands.retain(|demand| demand.reported_as.is_some());
                demands
                    .iter_mut()
                    .for_each(|demand| demand.erratum = demand.reported_as.unwrap_or(demand.erratum));
            }
            demands.iter().for_each(|demand| state.forgive(demand));
            // Of one rule's demands, only the largest is worth reading.
            demands.sort_by_key(|demand| match demand.cure {
                Cure::ParamValuField => (demand.what, demand.amount),
                _ => (demand.what, u8::MAX - demand.amount),
            });
            demands.dedup_by_key(|demand| demand.what);
            found.extend(demands.into_iter().map(|demand| (at, demand)));
            facts.get(at).into_iter().for_each(|facts| state.step(facts));
        }
        found
    });
    let blocks = found.into_iter().zip(&hazards.facts);
    let described = blocks.flat_map(|(found, facts)| {
        found.into_iter().filter_map(|(at, demand)| {
            Some(describe(&demand, facts.get(at).or(facts.last())?, at == facts.len()))
        })
    });
    described.collect()
}

fn describe(demand: &Demand, facts: &Facts, is_after: bool) -> Finding {
    let (inst, target, demands) = (facts.inst, *facts.target, std::slice::from_ref(demand));
    let regs = demand.regs.map_or("a register".into(), |regs| regs.to_string());
    let mut problem = demand.what.replace("{}", &regs);
    if is_after {
        problem = format!("ends a block whose end {problem}");
    }
    let place = if is_after { "after" } else { "before" };
    let cure = match (with_fields(inst, demands, target), Remedy::first_for(demands, Some(facts))) {
        (Some(load), _) => format!("write `{}`", load.print(target)),
        (_, Some(Remedy::VectorNop)) if demand.amount > 1 => {
            format!("put {} `v_nop` {place} it", demand.amount)
        }
        (_, Some(Remedy::Nop(_))) if demand.amount > 8 => {
            format!("put {} wait states {place} it", demand.amount)
        }
        (_, Some(remedy)) => format!("put `{}` {place} it", remedy.text(target)),
        (_, None) => format!("put a VALU instruction other than `v_nop` {place} it"),
    };
    Finding::at(demand.erratum, inst, target, format!("{problem}; {cure}"))
}

fn busy_registers(function: &Function, cfg: &Cfg, doubt: Doubt, faults: &mut Vec<Finding>) {
    let target = function.target;
    let entries = match doubt {
        Doubt::Acquits => surely_in_flight_at_entries(function, cfg),
        Doubt::Convicts => in_flight_at_entries(function, cfg),
    };
    for ((block, mut in_flight), exit) in function.blocks.iter().zip(entries).zip(&cfg.exits) {
        for inst in &block.insts {
            if let Some(conflict) = in_flight.check_step(inst) {
                let problem = match conflict.is_loading {
                    true => "uses {} while a load may still write it",
                    false => "overwrites {} while a memory instruction may still read it",
                };
                faults.push(busy(errata::BUSY_REGISTER, problem, inst, conflict, target));
                in_flight.wait(conflict.counter, conflict.left);
            }
        }
        let returns =
            |inst: &&Inst| *exit == Some(Exit::Return) && inst.reads().any(|regs| regs.first.number() == 30);
        if let (Some(inst), Some(conflict)) = (block.insts.last().filter(returns), in_flight.oldest_load()) {
            let problem = "returns while a load may still write {}";
            faults.push(busy(errata::CALL_WAITS, problem, inst, conflict, target));
        }
    }
}

fn busy(
    erratum: &'static Erratum,
    problem: &str,
    inst: &Inst,
    conflict: Conflict,
    target: Target,
) -> Finding {
    let wait = conflict.counter.wait_text(target, conflict.left);
    let regs = if conflict.regs.first == NULL { "null".into() } else { conflict.regs.to_string() };
    Finding::at(erratum, inst, target, format!("{}; put `{wait}` before it", problem.replace("{}", &regs)))
}

fn misread_instruction(inst: &Inst, target: Target) -> Option<Finding> {
    let erratum = inst.erratum(target)?;
    let problem = if erratum == errata::DPP_REVERSED {
        "takes its second source from another lane, not its first; use a separate DPP move"
    } else if erratum == errata::WAVE64_MASK_SOURCE {
        "overwrites a source with its mask before the upper half of the wave has read it; use another register"
    } else if erratum == errata::CVT_FP8_VOP1 {
        "is unreliable in this encoding; use the SDWA form"
    } else if overlaps_only_high_addend(inst) || is_small_mfma(inst, target) {
        return None;
    } else {
        "overwrites a source that a later pass still reads; use other registers for the result"
    };
    Some(Finding::at(erratum, inst, target, problem))
}

/// LLVM does this to get a 32-bit multiply-add, whose high words nobody defines or reads.
fn overlaps_only_high_addend(inst: &Inst) -> bool {
    let [result, _carry, a, b, addend] = &inst.operands[..] else { return false };
    let overlaps =
        |reg: Option<Reg>| result.regs().zip(reg).is_some_and(|(result, reg)| result.contains(reg));
    inst.is_a(Kind::Mad64)
        && ![a, b, addend].into_iter().any(|source| overlaps(source.regs().map(|regs| regs.first)))
}

/// One with a result of up to four registers has read all its sources before it writes.
fn is_small_mfma(inst: &Inst, target: Target) -> bool {
    target.has_agprs() && inst.is(Flags::MATRIX) && inst.writes().all(|result| result.len <= 4)
}

fn unsafe_pair(inst: &Inst, target: Target) -> Option<Finding> {
    let (erratum, problem) = match inst.pair_encoding(target)?.err()? {
        Obstacle::Overlap => (
            errata::VOPD_OVERLAP,
            "lets its first half overwrite a register of its second; swap the halves or split the pair",
        ),
        Obstacle::Erratum if errata::VOPD_PARITY.affects(target) => (
            errata::VOPD_PARITY,
            "has two sources of equal parity in one slot, so one may be read stale; commute a half, use \
             another register or split the pair",
        ),
        Obstacle::Erratum => (
            errata::VOPD_F64,
            "reads the last VGPR of a granule beside an f64 half, which may give a wrong value; use \
             another register or split the pair",
        ),
        // The assembler refuses the others, or LLVM and the ISA disagree about them.
        Obstacle::Opcode | Obstacle::Scalars | Obstacle::Bank => return None,
    };
    Some(Finding::at(erratum, inst, target, problem))
}

fn invalid_clause(insts: &[Inst], at: usize, target: Target) -> Option<Finding> {
    let cure = match clause::valid_part(insts, at, target)? {
        0 | 1 => "remove it".into(),
        valid => format!("write `s_clause {}`", valid - 1),
    };
    let problem = format!("covers instructions that may not share a clause; {cure}");
    Some(Finding::at(errata::INVALID_CLAUSE, &insts[at], target, &problem))
}

fn first_accesses_in_clauses(function: &Function, faults: &mut Vec<Finding>) {
    for (block, _, first) in clause::around_first_accesses(function) {
        let problem = "may be the wave's first vector memory instruction; take it out of its clause";
        let inst = &function.blocks[block].insts[first];
        faults.push(Finding::at(errata::FIRST_VMEM_CLAUSE, inst, function.target, problem));
    }
}

fn shifts_by_last_vgpr(function: &Function, faults: &mut Vec<Finding>) {
    if !errata::SHIFT64_LAST_VGPR.affects(function.target) {
        return;
    }
    let used: RegSet = function.insts().flat_map(|inst| inst.reads().chain(inst.writes())).collect();
    for inst in function.insts() {
        if inst.shift64_amount().is_some_and(|reg| reg.number() % 8 == 7 && !used.contains(reg.offset(1))) {
            let problem = "shifts by what may be the last allocated VGPR, which is misread; copy the amount to a lower VGPR";
            faults.push(Finding::at(errata::SHIFT64_LAST_VGPR, inst, function.target, problem));
        }
    }
}

/// The barriers that a vector memory instruction may reach with no wait between. One is no fault, as
/// the barrier may be for LDS alone; one more than before is a lost fence.
pub fn unfenced_barriers(function: &Function) -> Vec<Finding> {
    let target = function.target;
    if !errata::BARRIER_FENCE.affects(target)
        || !function.insts().any(|inst| inst.is_a(Kind::WorkgroupBarrier))
    {
        return Vec::new();
    }
    let mut found = function.per_block(Vec::new());
    settle(&Cfg::new(function), &mut index_vec![false; found.len()], on_any_path, |block, is_unfenced| {
        found[block].clear();
        for inst in &function.blocks[block].insts {
            if inst.is_a(Kind::WorkgroupBarrier) && *is_unfenced {
                let problem = "has lost the wait for the memory accesses before it";
                found[block].push(Finding::at(errata::BARRIER_FENCE, inst, target, problem));
            }
            let is_fence = AluWait::of(inst, target).contains(AluWait::VM_VSRC)
                || waits_of(inst, target).contains(&(Counter::Store, 0));
            let accesses = matches!(inst.unit(), Unit::Vmem | Unit::Flat) || inst.is(Flags::CALL);
            *is_unfenced = accesses || (*is_unfenced && !is_fence);
        }
    });
    found.raw.concat()
}
