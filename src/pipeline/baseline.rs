//! What every result is measured and checked against.

use std::borrow::Cow;

use crate::asm::Function;
use crate::diagnostic::Diagnostic;
use crate::{finish, modes};

/// The function as `-O0` prints it: its pseudo-ops lowered, with the waits that this calls for.
/// Fails where a pseudo-op is refused.
pub fn lowered(function: &Function) -> Result<Cow<'_, Function>, Diagnostic> {
    let Some(mut lowered) = modes::lower(function)? else { return Ok(Cow::Borrowed(function)) };
    finish::run(&mut lowered, false);
    Ok(Cow::Owned(lowered))
}

/// The same, or the function itself where it cannot be lowered.
pub fn baseline(function: &Function) -> Cow<'_, Function> {
    lowered(function).unwrap_or(Cow::Borrowed(function))
}
