//! The term language, the rule files, and saturation.

mod agenda;
mod engine;
mod facts;
mod formula;
mod futility;
mod known;
mod matcher;
pub mod meaning;
mod parse;
mod rewrite;
mod rule;
mod set;
mod sexp;
mod signature;
mod splits;
mod targets;
mod term;
#[cfg(test)]
mod tests;
mod transform;

pub use engine::{Engine, Limits, MaskOracle, NoMasks, RuleStats, Saturation, Step, StopReason};
pub use facts::{Facts, Graph, SIGN_BIT};
pub use formula::{Concrete, Domain, Formula, Numbers, Primitive};
pub use futility::futile_rules;
pub use rewrite::{Guard, Pattern, Rewrite, Variable};
pub use rule::{Fusion, Rule};
pub use set::{RuleId, RuleSet};
pub use signature::{Arg, Place, Scc, Signature, Sort};
pub use splits::Split;
pub use targets::every_target;
pub use term::{Head, Node, Output};
pub use transform::Transform;
