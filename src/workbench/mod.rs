//! Experiments: finding rules in a corpus, and comparing timings from a GPU.

pub mod mine;
pub mod timings;
