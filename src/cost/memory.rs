//! Which earlier memory instructions a counter wait waits for.

use std::collections::VecDeque;

use crate::asm::Inst;
use crate::cfg::pending::{counters_of, waits_of};
use crate::isa::{Counter, Target};

/// The memory instructions in flight, oldest first on each counter, each with a tag of the caller's.
/// This is for timing only: it takes every counter to count down in order.
#[derive(Clone)]
pub struct MemoryQueue<T> {
    target: Target,
    queues: [VecDeque<T>; Counter::COUNT],
}

impl<T: Copy> MemoryQueue<T> {
    pub fn new(target: Target) -> MemoryQueue<T> {
        MemoryQueue { target, queues: Default::default() }
    }

    /// Records `inst`, if it is a memory instruction.
    pub fn issue(&mut self, inst: &Inst, tag: T) {
        // xcnt counts only address translation, which ends long before the data arrives.
        for counter in counters_of(inst, self.target).filter(|&counter| counter != Counter::X) {
            self.queues[counter as usize].push_back(tag);
        }
    }

    /// Calls `retired` with the tag of each instruction that `inst` waits for, and forgets those.
    pub fn wait(&mut self, inst: &Inst, mut retired: impl FnMut(T)) {
        for (counter, left) in waits_of(inst, self.target) {
            let queue = &mut self.queues[counter as usize];
            queue.drain(..queue.len().saturating_sub(usize::from(left))).for_each(&mut retired);
        }
    }
}
