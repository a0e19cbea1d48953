//! What the library gives back.

use crate::diagnostic::Diagnostic;
use crate::isa::errata::Severity;
use crate::pipeline::record::{FunctionReport, Totals};

/// What [`Optimizer::optimize`](crate::Optimizer::optimize) gives back.
#[derive(Clone, Debug)]
pub struct Optimized {
    pub(super) text: String,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) counters: Counters,
}

impl Optimized {
    /// The optimized assembly.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Unknown instructions, and the functions that were skipped or failed validation, with reasons.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The cost model's score for the input, with its pseudo-ops lowered.
    pub fn score_before(&self) -> u64 {
        self.counters.score_before
    }

    /// The score for the output. It is higher than before only where an erratum had to be repaired.
    pub fn score_after(&self) -> u64 {
        self.counters.score_after
    }

    /// What was done, in numbers.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }
}

/// What [`Optimizer::optimize_bytes`](crate::Optimizer::optimize_bytes) gives back.
#[derive(Clone, Debug)]
pub struct OptimizedFile {
    pub(super) bytes: Vec<u8>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) counters: Counters,
}

impl OptimizedFile {
    /// A file of the same kind as the input.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The same, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// What was passed over, skipped or failed validation, with reasons.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What was done, in numbers.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }
}

/// The totals of a run, as its report has them. Slots and scores are static estimates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// All that were read; in a bundle, once for each chip.
    pub functions: u64,
    /// Those that became cheaper.
    pub functions_improved: u64,
    /// Those that were left alone, also at the user's wish.
    pub functions_skipped: u64,
    /// Those whose result failed validation, and was dropped.
    pub check_failures: u64,
    /// VOPD pairs whose halves were not a pair in the input.
    pub pairs_created: u64,
    /// Pairs of the input that broke an erratum.
    pub unsafe_pairs_repaired: u64,
    /// Literals moved to an SGPR so that a pair could form.
    pub literals_materialized: u64,
    /// Pairs that did not form for lack of such an SGPR.
    pub candidates_without_free_sgpr: u64,
    /// How many fewer instructions write EXEC.
    pub exec_writes_removed: u64,
    /// VALU issue slots of the input; a pair is one.
    pub valu_before: u64,
    /// Those of the output.
    pub valu_after: u64,
    /// The cost model's score for the input.
    pub score_before: u64,
    /// That for the output.
    pub score_after: u64,
}

impl Counters {
    pub(super) fn of(functions: &[FunctionReport]) -> Counters {
        let mut totals = Totals::default();
        functions.iter().for_each(|function| totals.count(function));
        Counters {
            functions: totals.functions,
            functions_improved: totals.functions_improved,
            functions_skipped: totals.functions_skipped,
            check_failures: totals.check_failures,
            pairs_created: totals.changes.pairs_created,
            unsafe_pairs_repaired: totals.changes.unsafe_pairs_repaired,
            literals_materialized: totals.changes.literals_materialized,
            candidates_without_free_sgpr: totals.changes.candidates_without_free_sgpr,
            exec_writes_removed: totals.changes.exec_writes_removed,
            valu_before: totals.before.valu,
            valu_after: totals.after.valu,
            score_before: totals.before.score,
            score_after: totals.after.score,
        }
    }
}

/// What [`Optimizer::check`](crate::Optimizer::check) gives back.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    pub(super) functions: u64,
    pub(super) is_different: bool,
    pub(super) findings: Vec<Diagnostic>,
}

impl Comparison {
    /// Whether the files were shown to compute the same.
    pub fn is_equivalent(&self) -> bool {
        self.findings.is_empty()
    }

    /// Whether they were shown to differ. Files may be neither.
    pub fn is_different(&self) -> bool {
        self.is_different
    }

    /// How many functions the first file has.
    pub fn functions(&self) -> u64 {
        self.functions
    }

    /// Each thing that differs, or was not shown to be the same.
    pub fn findings(&self) -> &[Diagnostic] {
        &self.findings
    }
}

/// A place where code runs into an erratum or a hazard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What `wavesat lint --allow` takes.
    pub name: &'static str,
    /// How sure it is that this is a fault.
    pub severity: Severity,
    /// The place, the cause and the cure.
    pub diagnostic: Diagnostic,
}
