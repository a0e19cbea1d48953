//! What the world outside a wave can see of its run.

use std::fmt;

use super::state::{State, lanes_of};
use crate::isa::Reg;

/// One value that an event depends on.
#[derive(Clone, Copy)]
pub struct Seen {
    /// Where it was read, which is for messages and takes no part in comparisons.
    pub reg: Option<Reg>,
    pub lane: u8,
    pub value: u32,
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.value)?;
        match self.reg {
            Some(reg) if reg.is_vector() => write!(f, " in lane {} of {reg}", self.lane),
            Some(reg) => write!(f, " in {reg}"),
            None => Ok(()),
        }
    }
}

/// An instruction with an effect, or the function's exit.
pub struct Event {
    pub line: u32,
    pub name: &'static str,
    /// A hash of its modifiers.
    pub variant: u64,
    /// EXEC, where that matters to it.
    pub exec: Option<u64>,
    pub seen: Vec<Seen>,
}

impl Event {
    pub fn new(line: u32, name: &'static str) -> Event {
        Event { line, name, variant: 0, exec: None, seen: Vec::new() }
    }

    /// Records `reg`, in `lanes` if it is a vector register, as `bits` picks from it.
    pub fn see(&mut self, state: &State, reg: Reg, lanes: u64, bits: impl Fn(u32) -> u32) {
        let lanes = lanes_of(if reg.is_vector() { lanes } else { 1 });
        let seen = |lane| Seen { reg: Some(reg), lane: lane as u8, value: bits(state.get(reg, lane)) };
        self.seen.extend(lanes.map(seen));
    }

    pub fn see_whole(&mut self, state: &State, regs: impl Iterator<Item = Reg>) {
        regs.for_each(|reg| self.see(state, reg, state.all_lanes(), |value| value));
    }

    /// Whether the two differ at most in the values that they see.
    pub fn is_like(&self, other: &Event) -> bool {
        (self.name, self.variant, self.exec, self.seen.len())
            == (other.name, other.variant, other.exec, other.seen.len())
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.exec.map_or(Ok(()), |exec| write!(f, " under EXEC {exec:#x}"))
    }
}
