//! Stands in for the wait decoding of `cfg::pending` and `finish`: it sees no waits.

use crate::asm::Inst;
use crate::isa::{Flags, Target};

#[derive(Clone, Copy, PartialEq)]
pub enum Counter {
    X,
}

impl Counter {
    pub const COUNT: usize = 1;
}

pub fn counters_of(inst: &Inst, target: Target) -> impl Iterator<Item = Counter> {
    std::iter::empty()
}

pub fn waits_of(inst: &Inst, target: Target) -> Vec<(Counter, u8)> {
    Vec::new()
}

pub fn wait_states(inst: &Inst) -> u8 {
    u8::from(!inst.is(Flags::HINT))
}

pub fn drains_valu(inst: &Inst, target: Target) -> bool {
    false
}
