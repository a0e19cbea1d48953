//! The budget for all the checking of one function.

use crate::asm::Function;

/// A step takes about a tenth of a microsecond. Most functions need 20 to 60 for each instruction, and the
/// hardest that are known about 1,000.
const STEPS_PER_INSTRUCTION: usize = 2000;
/// One search by the rules may take 100,000 steps, however short the function is.
const BASE_STEPS: usize = 4_000_000;

/// Steps are counted, never seconds, so that the result does not depend on the machine.
pub struct Steps {
    left: usize,
}

impl Steps {
    pub fn new(count: usize) -> Steps {
        Steps { left: count }
    }

    pub fn for_function(function: &Function) -> Steps {
        Steps::new(BASE_STEPS + STEPS_PER_INSTRUCTION * function.insts().count())
    }

    pub fn are_spent(&self) -> bool {
        self.left == 0
    }

    pub(super) fn left(&self) -> usize {
        self.left
    }
}
