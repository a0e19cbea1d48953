//! The term language, the rule files, and saturation.

mod engine;
mod set;
mod term;

pub use engine::{Engine, Facts, Graph, Limits, MaskOracle, RuleStats, Saturation, StopReason};
pub use set::{Fusion, RuleId, RuleSet};
pub use term::{Head, Node, Output};
