//! Hazard waits, delay hints and clauses: taken out before a function is rewritten, and put back after.

mod alignment;
mod clause;
mod cure;
mod delay;
mod drains;
mod strip;
#[cfg(test)]
pub mod tests;

pub use alignment::keep_runs_aligned;

use crate::asm::{Function, Inst};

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
