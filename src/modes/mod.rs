//! Pseudo-ops: mode placement, set_inactive and early termination.

use crate::asm::Function;
use crate::diagnostic::Diagnostic;

/// The function with real instructions for its pseudo-ops, as `-O0` prints it; `None` if it has none.
pub fn lower(function: &Function) -> Result<Option<Function>, Diagnostic> {
    todo!()
}
