//! Evidence that wavesat is right: equivalence of functions, proofs of rules, and a wave interpreter.

mod equivalence;
pub mod interpreter;
#[cfg(test)]
mod properties;

pub use equivalence::{Mismatch, equivalent};
