//! Which registers a memory instruction still holds.

use super::Cfg;
use crate::asm::{BlockId, Function, Inst};
use crate::isa::RegSet;

/// The memory instructions in flight at one point.
#[derive(Clone)]
pub struct InFlight {}

impl InFlight {
    /// Registers that a load may still write: nothing else may read or write them.
    pub fn loading(&self) -> &RegSet {
        todo!()
    }

    /// Registers that an instruction may still read late: nothing may write them.
    pub fn reading(&self) -> &RegSet {
        todo!()
    }

    /// Whether `inst` can change this state: a memory instruction, a wait, or anything that drains one.
    pub fn is_affected_by(inst: &Inst) -> bool {
        todo!()
    }

    /// Moves past `inst`.
    pub fn step(&mut self, inst: &Inst) {
        todo!()
    }
}

/// The state at the start of each block, over all paths.
pub fn in_flight_at_entries(function: &Function, cfg: &Cfg) -> Vec<InFlight> {
    todo!()
}
