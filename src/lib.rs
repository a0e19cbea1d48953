//! An equality-saturation optimizer for register-allocated AMDGPU assembly.
//!
#![doc = include_str!("../docs/library.md")]

mod api;
mod asm;
mod cfg;
mod check;
#[doc(hidden)]
pub mod cli;
mod cost;
mod diagnostic;
mod driver;
mod egraph;
mod extract;
mod finish;
mod isa;
mod modes;
mod optimize;
mod report;
mod rules;
#[doc(hidden)]
pub mod stages;
mod text;
mod toolchain;

pub use api::{Builder, Optimized, Optimizer};
pub use asm::Stage;
pub use cost::{CostModel, CostTable, Work};
pub use diagnostic::Diagnostic;
pub use isa::{Target, Wave};
pub use optimize::Level;
