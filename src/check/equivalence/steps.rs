//! The budget for all the checking of one function.

use crate::asm::Function;

const BASE_STEPS: usize = 1 << 24;
const STEPS_PER_INSTRUCTION: usize = 4000;

/// Steps are counted, never seconds, so that the result does not depend on the machine.
pub struct Steps {
    left: usize,
}

impl Steps {
    pub fn for_function(function: &Function) -> Steps {
        Steps { left: BASE_STEPS + STEPS_PER_INSTRUCTION * function.insts().count() }
    }

    #[cfg(test)]
    pub fn none() -> Steps {
        Steps { left: 0 }
    }

    pub fn are_spent(&self) -> bool {
        self.left == 0
    }

    pub(super) fn spend(&mut self, steps: usize) {
        self.left = self.left.saturating_sub(steps);
    }
}
