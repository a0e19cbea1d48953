//! Evidence that wavesat is right: equivalence of functions, proofs of rules, and a wave interpreter.

mod equivalence;
pub mod interpreter;
#[cfg(test)]
mod properties;
mod proof;

pub use equivalence::{Mismatch, equivalent};
pub use proof::{ProofError, RuleVerdict, Verdict as ProofVerdict, prove_rules, vet_rules};
