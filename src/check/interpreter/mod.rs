//! A lane-accurate interpreter for one wave.

mod alu;

pub use alu::{Alu, Mode, Outputs};
