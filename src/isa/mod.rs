//! Targets, registers, opcodes and VOPD legality.

mod form;
mod reg;
mod target;
pub mod vopd;

pub use form::{Access, DataType, Encoding, Flags, Form, Op, OperandSpec, Takes, Unit};
pub use reg::{Reg, RegSet, Regs};
pub use target::{Family, Target, Wave};
