//! An equality-saturation optimizer for register-allocated AMDGPU assembly.
#![allow(dead_code, unused_imports, unused_variables)]

mod asm;
mod cfg;
mod check;
#[doc(hidden)]
pub mod cli;
mod cost;
mod diagnostic;
mod finish;
mod isa;
mod modes;
mod optimize;
mod rules;
