//! What code costs.

use crate::asm::{Function, Inst};
use crate::isa::Target;

/// The classes of instruction that a cost model tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// A full-rate VALU instruction, or a VOPD pair.
    Valu,
    /// A 64-bit shift, add or compare.
    HalfRate,
    /// A 32-bit integer multiply.
    QuarterRate,
    /// A transcendental function.
    Trans,
    /// Double-precision arithmetic.
    F64,
    /// WMMA or MFMA.
    Matrix,
    /// Scalar arithmetic.
    Salu,
    /// A scalar instruction that writes EXEC.
    ExecWrite,
    /// A scalar load.
    Smem,
    /// An LDS access.
    Lds,
    /// A vector memory access or an export.
    Vmem,
    /// A branch or another control instruction.
    Control,
    /// A wait, or one wait state of an `s_nop`.
    Wait,
    /// `s_delay_alu` or `s_clause`.
    Hint,
}

impl Work {
    pub(crate) fn of(inst: &Inst) -> Work {
        todo!()
    }
}

/// Prices code. A block costs its instructions' prices plus [`CostModel::cycle_price`] for each cycle
/// that one wave spends in it, times its loop weight, plus [`CostModel::byte_price`] for each byte.
pub trait CostModel: Send + Sync {
    /// The name that reports show.
    fn name(&self) -> &str;
    /// The price of issuing one instruction.
    fn price(&self, work: Work, target: Target) -> u32;
    /// The cycles until the next instruction can issue.
    fn issue_cycles(&self, work: Work, target: Target) -> u32;
    /// The cycles from issue until the result can be used.
    fn latency(&self, work: Work, target: Target) -> u32;
    /// The price of one cycle.
    fn cycle_price(&self) -> u32;
    /// The price of one byte of code.
    fn byte_price(&self) -> u32;
    /// How much more a block weighs inside `depth` loops.
    fn loop_weight(&self, depth: u32) -> u64;
    /// Whether the output gets `s_delay_alu` hints.
    fn delay_hints(&self) -> bool;
}

/// The default model.
pub(crate) fn throughput() -> std::sync::Arc<dyn CostModel> {
    todo!()
}

/// Static estimates for one function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    /// What the model minimizes.
    pub score: u64,
    /// One wave's cycles, weighted by loop depth.
    pub cycles: u64,
}

pub(crate) fn estimate(function: &Function, model: &dyn CostModel) -> Estimate {
    todo!()
}
