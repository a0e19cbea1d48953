//! Which two VALU instructions may issue as one.

use smallvec::SmallVec;

use super::{Op, Reg, Regs, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DualEncoding {
    Vopd,
    Vopd3,
}

/// All that pairing needs to know about one instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Half {
    pub op: Op,
    /// The VGPRs at the ports dst, src0, src1 and src2.
    pub ports: [Option<Regs>; 4],
    /// The scalar registers that it reads, a select's mask included.
    pub scalars: SmallVec<[Reg; 2]>,
    pub literal: Option<u32>,
    /// Whether it may be X and Y, indexed by [`DualEncoding`].
    pub as_x: [bool; 2],
    pub as_y: [bool; 2],
}

/// How the register numbers at one port of X and one port of Y must differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Apart {
    pub x_port: u8,
    pub y_port: u8,
    /// 2 for parity, 4 for banks.
    pub modulus: u8,
    /// Whether one register may feed both ports.
    pub may_share: bool,
}

/// Why two halves cannot issue together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Opcode,
    /// Two literals, or more scalar sources than the bus carries.
    Scalars,
    Bank,
    /// The halves write one register, or X writes a source of Y where that is forbidden.
    Overlap,
    /// It assembles, but an erratum applies.
    Erratum,
}

/// The checks that do not depend on VGPR numbers.
pub fn check_shape(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    todo!()
}

/// The parity and bank rules for this pair, errata included.
pub fn bank_rules(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> SmallVec<[Apart; 4]> {
    todo!()
}

/// Every check, given that both halves read their sources before either writes.
pub fn check(target: Target, encoding: DualEncoding, x: &Half, y: &Half) -> Result<(), Obstacle> {
    todo!()
}
