//! Targets, registers, opcodes, errata and VOPD legality.

mod constant;
mod control;
mod counter;
pub mod errata;
mod field;
mod form;
mod idioms;
mod kinds;
mod matrix;
mod pseudo;
mod reg;
pub mod sequences;
pub mod spelling;
mod table;
mod target;
#[cfg(test)]
mod tests;
pub mod vopd;

pub use constant::Constant;
pub use control::{BranchTest, Logic, MaskOp, MaskWrite};
pub use counter::Counter;
pub use field::Field;
pub use form::{Access, DataType, Encoding, Flags, Form, Op, OperandSpec, Takes, Unit, split_suffix};
pub use kinds::Kind;
pub use matrix::Factors;
pub use pseudo::{Mode, Pseudo};
pub use reg::{Reg, RegSet, Regs};
pub use target::{Family, Target, Wave};
