//! A lane-accurate interpreter for one wave, which tells two functions apart by running them.
//!
//! A run starts from seeded registers and leaves a trace: each instruction that is not pure arithmetic,
//! with its mask and the operands that it reads, and then whatever is live at the exit. Pure instructions
//! without semantics hash their operands' values, so any function can run; a difference that hangs on such
//! a hash is no witness. There is no timing: a missing wait goes unseen.

mod alu;
mod compare;
mod effects;
mod lanes;
mod memory;
mod pure;
mod run;
mod seed;
mod selects;
mod state;
#[cfg(test)]
mod tests;
mod trace;
#[cfg(test)]
mod waits;

pub use alu::{Alu, Mode, Outputs};
#[cfg(test)]
pub use compare::first_difference;
pub use compare::{Witness, find_witness};
#[cfg(test)]
pub use waits::first_lost_wait;
