//! What code costs.

mod banks;
mod estimate;
mod file;
mod memory;
pub mod metrics;
mod table;
mod work;

use std::sync::Arc;

pub use banks::{Banked, ReadPorts, has_banks};
pub use estimate::{Estimate, estimate, slots};
pub use memory::MemoryQueue;
pub use metrics::Metrics;
pub use table::CostTable;
pub use work::Work;

use crate::isa::Target;

/// Prices code. A block costs its instructions' prices plus [`CostModel::cycle_price`] for each cycle
/// that one wave spends in it, times its loop weight, plus [`CostModel::byte_price`] for each byte.
///
/// Each method must always give the same answer to the same question, and none above 100,000.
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
    /// The price of a cycle that the VALU loses to a conflict of register banks.
    fn bank_stall_price(&self) -> u32 {
        0
    }
    /// The price of one byte of code.
    fn byte_price(&self) -> u32;
    /// How much more a block weighs inside `depth` loops.
    fn loop_weight(&self, depth: u32) -> u64;
    /// Whether the output gets `s_delay_alu` hints. If so, the bytes of hints are free.
    fn delay_hints(&self) -> bool;
}

/// The default model.
pub(crate) fn throughput() -> Arc<dyn CostModel> {
    Arc::new(CostTable::default())
}

#[cfg(test)]
mod tests;
