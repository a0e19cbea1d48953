//! Faults that an assembler accepts.

use super::clause;
use super::cure::{Remedy, with_fields};
use super::facts::Facts;
use super::rules::Cure;
use super::tracker::{Demand, Hazards};
use crate::asm::{Function, Inst};
use crate::cfg::pending::{Conflict, NULL, in_flight_at_entries};
use crate::cfg::{Cfg, Exit};
use crate::diagnostic::Diagnostic;
use crate::isa::vopd::Obstacle;
use crate::isa::{Family, Flags, RegSet, Target};

/// One finding.
pub struct Fault {
    /// The same for all faults of one rule.
    pub kind: &'static str,
    pub diagnostic: Diagnostic,
}

impl Fault {
    fn new(kind: &'static str, inst: &Inst, target: Target, problem: &str, cure: &str) -> Fault {
        let message = format!("`{}` {problem}; {cure}", inst.print(target));
        Fault { kind, diagnostic: Diagnostic::on_line(inst.origin.line, message) }
    }
}

/// The faults of `function`, and with `precautions` also those missing waits that may do no harm.
pub fn faults(function: &Function, precautions: bool) -> Vec<Fault> {
    let hazards = Hazards::new(function);
    let mut faults = missing_cures(&hazards, precautions);
    busy_registers(function, &hazards.cfg, &mut faults);
    for block in &function.blocks {
        for (at, inst) in block.insts.iter().enumerate() {
            faults.extend(unsafe_pair(inst, function.target));
            faults.extend(invalid_clause(&block.insts, at, function.target));
        }
    }
    shifts_by_last_vgpr(function, &mut faults);
    faults
}

fn missing_cures(hazards: &Hazards, precautions: bool) -> Vec<Fault> {
    let found = hazards.follow(|block, state| {
        let mut found = Vec::new();
        let facts = &hazards.facts[block];
        for at in 0..=facts.len() {
            let mut demands = facts
                .get(at)
                .map_or_else(|| state.demands_at_end(hazards.ending(block)), |at| state.demands(at));
            demands.retain(|demand| demand.is_certain || precautions);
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

fn describe(demand: &Demand, facts: &Facts, is_after: bool) -> Fault {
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
    Fault::new(demand.what, inst, target, &problem, &cure)
}

fn busy_registers(function: &Function, cfg: &Cfg, faults: &mut Vec<Fault>) {
    let target = function.target;
    let entries = in_flight_at_entries(function, cfg);
    for ((block, mut in_flight), exit) in function.blocks.iter().zip(entries).zip(&cfg.exits) {
        for inst in &block.insts {
            if let Some(conflict) = in_flight.check_step(inst) {
                let problem = match conflict.is_loading {
                    true => "uses {} while a load may still write it",
                    false => "overwrites {} while a memory instruction may still read it",
                };
                faults.push(busy(problem, inst, conflict, target));
                in_flight.wait(conflict.counter, conflict.left);
            }
        }
        let returns =
            |inst: &&Inst| *exit == Some(Exit::Return) && inst.reads().any(|regs| regs.first.number() == 30);
        if let (Some(inst), Some(conflict)) = (block.insts.last().filter(returns), in_flight.oldest_load()) {
            faults.push(busy("returns while a load may still write {}", inst, conflict, target));
        }
    }
}

fn busy(problem: &'static str, inst: &Inst, conflict: Conflict, target: Target) -> Fault {
    let cure = format!("put `{}` before it", conflict.counter.wait_text(target, conflict.left));
    let regs = if conflict.regs.first == NULL { "null".into() } else { conflict.regs.to_string() };
    Fault::new(problem, inst, target, &problem.replace("{}", &regs), &cure)
}

fn unsafe_pair(inst: &Inst, target: Target) -> Option<Fault> {
    let (problem, cure) = match inst.pair_encoding(target)?.err()? {
        Obstacle::Overlap => {
            ("lets its first half overwrite a register of its second", "swap the halves or split the pair")
        }
        Obstacle::Erratum if target.generation() == 11 => (
            "has two sources of equal parity in one slot, so one may be read stale",
            "commute a half, use another register or split the pair",
        ),
        Obstacle::Erratum => (
            "reads the last VGPR of a granule beside an f64 half, which may give a wrong value",
            "use another register or split the pair",
        ),
        // The assembler refuses the others, or LLVM and the ISA disagree about them.
        Obstacle::Opcode | Obstacle::Scalars | Obstacle::Bank => return None,
    };
    Some(Fault::new(problem, inst, target, problem, cure))
}

fn invalid_clause(insts: &[Inst], at: usize, target: Target) -> Option<Fault> {
    let problem = "covers instructions that may not share a clause";
    let cure = match clause::valid_part(insts, at)? {
        0 | 1 => "remove it".into(),
        valid => format!("write `s_clause {}`", valid - 1),
    };
    Some(Fault::new(problem, &insts[at], target, problem, &cure))
}

/// gfx90a misreads the amount of a 64-bit shift from the last allocated VGPR (`fixShift64HighRegBug`).
fn shifts_by_last_vgpr(function: &Function, faults: &mut Vec<Fault>) {
    if function.target.family != Family::Gfx90a {
        return;
    }
    let used: RegSet = function.insts().flat_map(|inst| inst.reads().chain(inst.writes())).collect();
    for inst in function.insts().filter(|inst| inst.is(Flags::PURE)) {
        let is_shift = ["v_lshlrev_b64", "v_lshrrev_b64", "v_ashrrev_i64"].contains(&inst.op().name());
        let amount = inst.operands.get(1).and_then(|operand| operand.regs()).map(|regs| regs.first);
        if is_shift
            && amount
                .is_some_and(|reg| reg.is_vgpr() && reg.number() % 8 == 7 && !used.contains(reg.offset(1)))
        {
            let problem = "shifts by what may be the last allocated VGPR, which gfx90a misreads";
            faults.push(Fault::new(
                problem,
                inst,
                function.target,
                problem,
                "copy the amount to a lower VGPR",
            ));
        }
    }
}
