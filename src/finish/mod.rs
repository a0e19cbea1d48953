//! Hazard waits, delay hints and clauses: taken out before a function is rewritten, and put back after.
//!
//! The hardware's rules are in `rules`, `tracked_sgprs` and `lane_masks`. `tracker` follows them through
//! a function, and `strip`, `cure`, `lint` and `spacing` are four uses of its answers.

mod alu_wait;
mod clause;
mod conventions;
mod cure;
mod delay;
mod facts;
mod groups;
mod lane_masks;
mod lint;
mod rules;
mod spacing;
mod strip;
#[cfg(test)]
pub mod tests;
mod tracked_sgprs;
mod tracker;

pub use facts::wait_states;
pub use spacing::{Gap, Spacing};
pub use tracked_sgprs::{
    Sgprs, has_untracked_pairs, pairs_tracked_by, sgprs, tracked_at_entries, waits_for_tracked, whole_pairs,
};

use self::alu_wait::AluWait;
use crate::asm::{Function, Inst};
use crate::diagnostic::Diagnostic;
use crate::isa::Target;

/// Removes the hints, and the hazard waits that [`run`] regenerates. Freezes what must stay in place.
/// Fails, with the reason, for a function whose hazards wavesat does not model.
pub fn strip(function: &mut Function) -> Result<(), String> {
    strip::run(function)
}

/// Adds the hazard waits that the function lacks, and `s_delay_alu` and `s_clause` if `hints` is set.
/// Otherwise it only puts right the hints that are there.
pub fn run(function: &mut Function, hints: bool) {
    clause::repair(function);
    cure::run(function);
    if hints {
        clause::form(function);
    }
    delay::run(function, hints);
}

/// Errata, missing waits, registers used while busy and broken conventions, in the order of their lines.
pub fn lint(function: &Function) -> Vec<Diagnostic> {
    let mut findings = conventions::findings(function);
    findings.extend(lint::faults(function, false).into_iter().map(|fault| fault.diagnostic));
    findings.sort_by_key(|finding| finding.line);
    findings
}

/// The first fault that `after` has and `before` does not have on the same source line.
pub fn new_fault(before: &Function, after: &Function) -> Option<Diagnostic> {
    let found = lint::faults(after, true);
    if found.is_empty() {
        return None;
    }
    let mut known = rustc_hash::FxHashMap::default();
    for fault in lint::faults(before, true) {
        *known.entry((fault.kind, fault.diagnostic.line)).or_insert(0) += 1;
    }
    let is_new = |fault: &lint::Fault| {
        let left = known.entry((fault.kind, fault.diagnostic.line)).or_insert(0);
        *left -= 1;
        *left < 0
    };
    found.into_iter().find(is_new).map(|fault| fault.diagnostic)
}

/// Whether `inst` is a wait for every VALU result, `va_vdst(0)`.
pub fn drains_valu(inst: &Inst, target: Target) -> bool {
    AluWait::of(inst, target).contains(AluWait::VA_VDST)
}

/// Puts each instruction of `new` before the one at its index, which never falls.
fn insert(insts: &mut Vec<Inst>, new: Vec<(usize, Inst)>) {
    if new.is_empty() {
        return;
    }
    let mut old = std::mem::replace(insts, Vec::with_capacity(insts.len() + new.len())).into_iter();
    let mut taken = 0;
    for (at, inst) in new {
        insts.extend(old.by_ref().take(at - taken));
        insts.push(inst);
        taken = at;
    }
    insts.extend(old);
}
