//! Experiments: finding rules in a corpus, and comparing timings from a GPU.

pub mod cost_comparison;
pub mod mine;
pub mod rule_bench;
pub mod timings;

pub use cost_comparison::CostComparison;
pub use rule_bench::{RuleBench, Subject, rules_named};

/// Tells a progress bar of a new stage and its total size, and of sizes that are done.
pub trait Stages: Sync {
    fn begin(&self, name: &'static str, total: usize);
    fn advance(&self, size: usize);
}
