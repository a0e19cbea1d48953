//! Control flow, and what flows along it.

mod graph;
pub mod pending;

pub use graph::{Cfg, Exit};
