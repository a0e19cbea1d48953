//! Every erratum and hazard that wavesat knows: its name, its chips, its source and what wavesat does.
//!
//! Code that models a row takes the chips from it. `docs/hazards.md` shows the same table.

mod table;
#[cfg(test)]
mod tests;

use std::fmt;

pub use table::*;

use super::{Family, Target};

/// One row of the table.
#[derive(Debug)]
pub struct Erratum {
    /// What `lint` prints and `--allow` takes.
    pub name: &'static str,
    families: &'static [Family],
    /// How `lint` reports it; `None` if it does not look for it.
    pub severity: Option<Severity>,
    #[cfg(test)]
    description: Description,
}

/// The columns that only the manual shows.
#[cfg(test)]
#[derive(Debug)]
struct Description {
    treatment: Treatment,
    what: &'static str,
    source: &'static str,
}

/// What the optimizer does about an erratum.
#[cfg(test)]
#[derive(Clone, Copy, Debug)]
enum Treatment {
    /// It works the waits out anew.
    Cures,
    /// It changes such code in its input.
    Repairs,
    /// It never makes such code.
    Avoids,
    /// It leaves the instructions or fields in question as they are.
    Keeps,
    /// It leaves the whole function as it is.
    Skips,
}

/// How sure it is that a finding of `lint` is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A compiler avoids such code, but no guide forbids it and no fault is known.
    Warning,
    /// One of AMD's guides forbids it, or the fault has been reproduced.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

impl Erratum {
    /// Whether any chip that `target` may run on has it.
    pub fn affects(&self, target: Target) -> bool {
        target.families().iter().any(|family| self.families.contains(family))
    }
}

impl PartialEq for Erratum {
    fn eq(&self, other: &Erratum) -> bool {
        self.name == other.name
    }
}
