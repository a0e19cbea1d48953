//! Hazard waits, delay hints and clauses: taken out before a function is rewritten, and put back after.

use crate::asm::Function;
use crate::diagnostic::Diagnostic;

/// Removes the hints, and the hazard waits that [`run`] regenerates. Freezes what must stay in place.
/// Fails, with the reason, for a function whose hazards wavesat does not model.
pub fn strip(function: &mut Function) -> Result<(), String> {
    todo!()
}

/// Adds the hazard waits that the function lacks, and `s_delay_alu` if `delay_hints` is set.
pub fn run(function: &mut Function, delay_hints: bool) {
    todo!()
}

/// Errata, missing waits and registers used while busy.
pub fn lint(function: &Function) -> Vec<Diagnostic> {
    todo!()
}

/// The first fault that `after` has and `before` does not.
pub fn new_fault(before: &Function, after: &Function) -> Option<Diagnostic> {
    todo!()
}
