//! One function's way through wavesat.

mod outcome;

use std::sync::Arc;

pub use outcome::{Counters, Outcome, Status, Timings, Trace, Unpaired};

use crate::asm::Function;
use crate::cost::CostModel;
use crate::diagnostic::Diagnostic;
use crate::rules::RuleSet;

/// How hard wavesat tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Only lower pseudo-ops.
    O0,
    /// Keep register names.
    O1,
    /// Rename registers too.
    #[default]
    O2,
    /// Search for longer.
    O3,
}

#[derive(Clone)]
pub struct Settings {
    pub level: Level,
    pub rules: Arc<RuleSet>,
    pub cost: Arc<dyn CostModel>,
    /// `--assume whole-quads`: no branch splits a quad.
    pub whole_quads: bool,
    /// Validate each result.
    pub check: bool,
    /// Solve small blocks exactly.
    pub exact: bool,
    /// Apply each rule once and keep the newest form, instead of saturating and choosing.
    pub greedy: bool,
    /// Time each rule.
    pub time_rules: bool,
    /// Record a [`Trace`].
    pub trace: bool,
}

/// Settings, with the rules compiled once for each target that turns up. Threads share one.
pub struct Optimizer {
    settings: Settings,
}

impl Optimizer {
    pub fn new(settings: Settings) -> Optimizer {
        Optimizer { settings }
    }

    /// Fails only where a pseudo-op is refused.
    pub fn function(&self, function: &Function) -> Result<Outcome, Diagnostic> {
        Ok(Outcome::kept(function.clone(), Status::Unchanged))
    }
}
