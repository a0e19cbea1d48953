//! Evidence that wavesat is right: equivalence of functions, proofs of rules, and a wave interpreter.

mod equivalence;
pub mod interpreter;
mod proof;
#[cfg(test)]
mod properties;

pub use equivalence::{Finding, Mismatch, Verdict, compare, equivalent};
pub use proof::{RuleVerdict, Verdict as ProofVerdict, prove_rules, vet_rules};
