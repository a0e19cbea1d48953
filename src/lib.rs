//! An equality-saturation optimizer for register-allocated AMDGPU assembly.
//!
#![doc = include_str!("../docs/library.md")]
// Reports, experiments and proofs are there for the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod asm;
mod cfg;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod container;
mod control;
mod cost;
mod diagnostic;
mod egraph;
mod extract;
mod files;
mod finish;
mod hazards;
mod ir;
mod isa;
#[cfg(test)]
mod layout_tests;
mod modes;
mod names;
mod pipeline;
mod report;
mod rules;
#[doc(hidden)]
pub mod stages;
mod text;
mod workbench;

pub use api::{Builder, Comparison, Counters, Finding, Optimized, OptimizedFile, Optimizer};
pub use asm::Stage;
pub use cost::{CostModel, CostTable, Work};
pub use diagnostic::Diagnostic;
pub use isa::errata::Severity;
pub use isa::{Target, Wave};
pub use pipeline::Level;
