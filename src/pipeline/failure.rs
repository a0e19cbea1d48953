//! The ways in which a rewrite can turn out unfit to print. Each is a bug or a limit of wavesat, so each is
//! told and counted, even where another rewrite then takes its place.

use std::fmt;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Line, Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The checker found a value that it could not match.
    Mismatch,
    /// The checker spent its budget.
    OutOfSteps,
    /// It has a hazard or an erratum that the input did not have.
    Unsafe,
    /// A pair or an instruction that was chosen has no encoding.
    Unencodable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    pub cause: Diagnostic,
}

impl Failure {
    /// Why a function that has no other rewrite is skipped.
    pub(super) fn as_reason(&self) -> Message {
        let reason = message![format!("its rewrite {}: ", self.kind), self.cause.said()];
        match self.cause.line {
            0 => reason,
            line => message![reason, " (at ", Line::Input(line), ")"],
        }
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FailureKind::Mismatch => "did not pass the check",
            FailureKind::OutOfSteps => "could not be checked within the budget",
            FailureKind::Unsafe => "would not be safe",
            FailureKind::Unencodable => "could not be encoded",
        })
    }
}

/// How many functions had a failure of each kind. Reports store it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureCounts {
    pub mismatch: u64,
    pub out_of_steps: u64,
    pub r#unsafe: u64,
    pub unencodable: u64,
}

impl FailureCounts {
    /// The counts for one function.
    pub fn of(failures: &[Failure]) -> FailureCounts {
        let count = |kind| u64::from(failures.iter().any(|failure| failure.kind == kind));
        FailureCounts {
            mismatch: count(FailureKind::Mismatch),
            out_of_steps: count(FailureKind::OutOfSteps),
            r#unsafe: count(FailureKind::Unsafe),
            unencodable: count(FailureKind::Unencodable),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == FailureCounts::default()
    }

    pub fn by_kind(&self) -> [(FailureKind, u64); 4] {
        [
            (FailureKind::Mismatch, self.mismatch),
            (FailureKind::OutOfSteps, self.out_of_steps),
            (FailureKind::Unsafe, self.r#unsafe),
            (FailureKind::Unencodable, self.unencodable),
        ]
    }
}

impl AddAssign for FailureCounts {
    fn add_assign(&mut self, more: FailureCounts) {
        self.mismatch = self.mismatch.saturating_add(more.mismatch);
        self.out_of_steps = self.out_of_steps.saturating_add(more.out_of_steps);
        self.r#unsafe = self.r#unsafe.saturating_add(more.r#unsafe);
        self.unencodable = self.unencodable.saturating_add(more.unencodable);
    }
}
