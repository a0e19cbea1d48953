//! Evidence that wavesat is right: equivalence of functions, proofs of rules, and a wave interpreter.

mod equivalence;
pub mod interpreter;
mod proof;
#[cfg(test)]
mod properties;

pub use equivalence::{
    Mismatch, Rerouted, Steps, equivalent, equivalent_block_by_block, equivalent_within, is_identical,
};
pub use proof::{Proof, ProofError, Prover, RuleVerdict, Verdict as ProofVerdict, prove_rules, vet_rules};
