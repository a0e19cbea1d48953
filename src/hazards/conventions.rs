//! What a function owes to its descriptor, its caller and the other waves. Optimizing changes none of it.

use index_vec::index_vec;

use super::Finding;
use crate::asm::{Function, FunctionKind, Inst, Prefetch};
use crate::cfg::Cfg;
use crate::cfg::pending::{counters_of, settle, waits_of};
use crate::diagnostic::{Line, message};
use crate::isa::{Counter, Family, Flags, Kind, Reg, RegSet, Regs, Unit, errata};

pub fn findings(function: &Function) -> Vec<Finding> {
    let mut findings = undeclared_registers(function);
    findings.extend(missing_entry_wait(function));
    findings.extend(stores_across_barriers(function));
    findings.extend(prefetch_past_the_code(function));
    findings
}

fn prefetch_past_the_code(function: &Function) -> Option<Finding> {
    let Prefetch { cache_lines, bytes_present, line } = function.budget.prefetch?;
    let present = Prefetch::lines_in(bytes_present);
    (cache_lines > present).then(|| {
        let message = format!("`{}` prefetches past the end of the code, which may fault; write `.amdhsa_inst_pref_size {present}`", function.name);
        Finding::on_line(errata::INST_PREFETCH, line, message)
    })
}

/// A caller may have loads in flight (SIInsertWaitcnts.cpp).
fn missing_entry_wait(function: &Function) -> Option<Finding> {
    use Counter::{Bvh, Ds, Exp, Km, Load, Sample};
    let target = function.target;
    let counters: &[Counter] = match target.family {
        Family::Gfx125x => &[Load, Ds, Km],
        Family::Gfx120x => &[Load, Ds, Km, Exp, Sample, Bvh],
        _ => &[Load, Ds, Exp],
    };
    let is_preamble =
        |inst: &&Inst| inst.unit() == Unit::Control && !inst.is(Flags::CALL | Flags::NO_FALL_THROUGH);
    let waits: Vec<_> =
        function.insts().take_while(is_preamble).flat_map(|inst| waits_of(inst, target)).collect();
    let missing = counters.iter().find(|&&counter| !waits.contains(&(counter, 0)))?;
    let first = function.insts().next().filter(|_| function.kind == FunctionKind::Callable)?;
    if function.insts().find(|inst| !is_preamble(inst)).is_some_and(|inst| inst.unit() == Unit::Unknown) {
        return None;
    }
    let message = format!(
        "`{}` may be called with loads in flight; start it with `{}`",
        function.name,
        missing.wait_text(target, 0)
    );
    Some(Finding::on_line(errata::CALL_WAITS, first.origin.line, message))
}

/// A barrier does not wait for memory, so other waves may pass it and read LDS before a store has landed.
fn stores_across_barriers(function: &Function) -> Vec<Finding> {
    /// The state is how many LDS accesses follow the last store that is in flight.
    const NO_STORE: u8 = u8::MAX;
    let target = function.target;
    let mut found = function.per_block(Vec::new());
    let merge = |age: &mut u8, other: &u8| std::mem::replace(age, *other.min(age)) > *other;
    settle(&Cfg::new(function), &mut index_vec![NO_STORE; found.len()], merge, |block, age| {
        found[block].clear();
        for inst in &function.blocks[block].insts {
            let is_barrier = inst.is_a(Kind::WorkgroupBarrier);
            if is_barrier && *age != NO_STORE {
                let wait = Counter::Ds.wait_text(target, 0);
                let problem = format!(
                    "lets other waves go on while an LDS store may be in flight; put `{wait}` before it"
                );
                found[block].push(Finding::at(errata::LDS_STORE_AT_BARRIER, inst, target, &problem));
            }
            let is_awaited =
                waits_of(inst, target).iter().any(|&(counter, left)| counter == Counter::Ds && left <= *age);
            if is_awaited || is_barrier || inst.touches_everything() {
                *age = NO_STORE;
            } else if inst.unit() == Unit::Ds
                && counters_of(inst, target).any(|counter| counter == Counter::Ds)
            {
                *age = if inst.is(Flags::STORES) && inst.writes().next().is_none() {
                    0
                } else {
                    age.saturating_add(1)
                };
            }
        }
    });
    found.raw.concat()
}

/// The assembler accepts a descriptor whose counts are too small.
fn undeclared_registers(function: &Function) -> Vec<Finding> {
    let Some(declared) = function.budget.declared else { return Vec::new() };
    // LLVM gives an operand whose value does not matter any `s_set_vgpr_msb` mode.
    let is_meant = |regs: &Regs| !regs.first.is_vgpr() || regs.first.number() < 256;
    let uses = |inst| Inst::reads(inst).filter(is_meant).chain(Inst::writes(inst));
    let used: RegSet = function.insts().flat_map(uses).collect();
    let at_first_use = |reg, lack: String| {
        let inst = function.insts().find(|inst| uses(inst).any(|regs| regs.contains(reg)))?;
        let problem =
            message![format!("uses {reg}, but the descriptor at "), Line::Input(declared.line), " ", lack];
        Some(Finding::at(errata::UNDECLARED_REGISTER, inst, function.target, &problem))
    };
    let beyond = |file: &str, is_in_file: fn(Reg) -> bool, count: Option<u16>| {
        let (reg, count) = used.iter().filter(|&reg| is_in_file(reg)).last().zip(count)?;
        let needed = reg.number() + 1;
        (needed > count).then(|| at_first_use(reg, format!("declares {count} {file}; declare {needed}")))?
    };
    let vcc = used.iter().find(|reg| reg.is_vcc() && !declared.vcc);
    let findings = [
        beyond("VGPRs", Reg::is_vgpr, Some(declared.vgprs)),
        beyond("AGPRs", Reg::is_agpr, declared.agprs),
        beyond("SGPRs", Reg::is_sgpr, declared.sgprs),
        vcc.and_then(|vcc| at_first_use(vcc, "does not reserve VCC; write `.amdhsa_reserve_vcc 1`".into())),
    ];
    findings.into_iter().flatten().collect()
}
