//! Translation validation.

use crate::asm::Function;
use crate::rules::Engine;

/// The first value that the checker could not match.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub before_line: u32,
    pub after_line: u32,
    pub what: String,
}

/// Shows that `after` computes what `before` does. Neither has pseudo-ops.
pub fn equivalent(
    before: &Function,
    after: &Function,
    rules: &Engine,
    whole_quads: bool,
) -> Result<(), Mismatch> {
    todo!()
}
