//! Evidence that wavesat is right: equivalence of functions, proofs of rules, and a wave interpreter.

mod equivalence;
pub mod interpreter;

pub use equivalence::{Mismatch, equivalent};
