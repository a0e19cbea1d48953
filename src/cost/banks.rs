//! The cycles that the VALU waits for its register file, from gfx10 on.
//!
//! Each of four banks, by register number modulo 4, yields one VGPR a cycle. A small cache spares the read of
//! a source that is the same as in the instruction before. Both were measured on gfx1201 (rdna4-study): pairs
//! with six fresh sources take 1.5 cycles, or 2.5 with three in one bank, and a single with two in one bank
//! takes 1. That a fresh result comes by forwarding, and how far a bank reads ahead, are our guesses.

use smallvec::SmallVec;

use crate::asm::Inst;
use crate::isa::{Reg, Regs, Target};

const BANKS: usize = 4;
/// Three sources for each half of a pair.
const PORTS: usize = 6;
/// A result takes five cycles to reach the register file, so this many later instructions get it directly.
const FORWARDED: usize = 4;

pub fn has_banks(target: Target) -> bool {
    target.generation() >= 10
}

/// The VGPRs of one instruction, or of one half of a pair.
#[derive(Clone, Copy, Debug, Default)]
pub struct Banked {
    pub result: Option<Regs>,
    /// An accumulator comes last.
    pub sources: [Option<Regs>; 3],
}

impl Banked {
    pub fn of(half: &Inst) -> Banked {
        let vgprs = |at: usize| half.operands[at].regs().filter(|regs| regs.first.is_vgpr());
        let all = || 0..half.operands.len();
        let mut banked = Banked {
            result: all().find(|&at| half.operands[at].access.writes()).and_then(vgprs),
            ..Banked::default()
        };
        let sources = all().filter(|&at| !half.operands[at].access.writes());
        let tied =
            all().take(1).filter(|&at| half.operands[at].access.writes() && half.operands[at].access.reads());
        for (source, at) in banked.sources.iter_mut().zip(sources.chain(tied)) {
            *source = vgprs(at);
        }
        banked
    }
}

/// The register file as a run of VALU instructions leaves it.
#[derive(Clone, Default)]
pub struct ReadPorts {
    /// Whether each bank was busy in the last cycle. If not, it reads one source of the next instruction early.
    is_behind: [bool; BANKS],
    /// The last VGPR that each port read from each bank.
    cached: [[Option<Reg>; BANKS]; PORTS],
    /// The results of the latest instructions, newest first.
    forwarded: [[Option<Regs>; 2]; FORWARDED],
}

fn bank(reg: Reg) -> usize {
    usize::from(reg.number()) % BANKS
}

/// Visits each VGPR that the halves read, with its port.
fn for_each_read(halves: &[Banked], mut visit: impl FnMut(usize, Reg)) {
    for (half, banked) in halves.iter().enumerate() {
        for (source, regs) in banked.sources.iter().enumerate() {
            let Some(regs) = regs else { continue };
            regs.iter().for_each(|reg| visit(half * banked.sources.len() + source, reg));
        }
    }
}

impl ReadPorts {
    /// How many VGPRs each bank must yield for these halves.
    fn demand(&self, halves: &[Banked]) -> [u32; BANKS] {
        let (mut fetched, mut demand) = (SmallVec::<[Reg; 8]>::new(), [0; BANKS]);
        for_each_read(halves, |port, reg| {
            let is_at_hand = self.cached[port][bank(reg)] == Some(reg)
                || self
                    .forwarded
                    .as_flattened()
                    .iter()
                    .any(|regs| regs.is_some_and(|regs| regs.contains(reg)))
                || fetched.contains(&reg);
            if !is_at_hand {
                fetched.push(reg);
                demand[bank(reg)] += 1;
            }
        });
        demand
    }

    /// For each bank, the cycles from now until it has yielded its part.
    fn done(&self, demand: [u32; BANKS]) -> [u32; BANKS] {
        std::array::from_fn(|bank| demand[bank].saturating_sub(u32::from(!self.is_behind[bank])))
    }

    /// What a full-rate instruction would cost next: the cycles that it stalls, and the VGPRs that it fetches.
    pub fn forecast(&self, halves: &[Banked]) -> (u32, u32) {
        let demand = self.demand(halves);
        (self.done(demand).into_iter().max().unwrap_or(0).saturating_sub(1), demand.iter().sum())
    }

    /// Issues an instruction that takes `cycles` by itself, and returns by how many more it stalls.
    pub fn issue(&mut self, halves: &[Banked], cycles: u32) -> u32 {
        let done = self.done(self.demand(halves));
        let taken = done.into_iter().fold(cycles.max(1), u32::max);
        self.is_behind = done.map(|done| done == taken);
        for_each_read(halves, |port, reg| self.cached[port][bank(reg)] = Some(reg));
        self.forwarded.rotate_right(1);
        self.forwarded[0] = [0, 1].map(|half| halves.get(half).and_then(|half| half.result));
        taken - cycles.max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stalls of 32 instructions or pairs, each half of which reads these VGPRs plus `stride` times its place.
    fn stalls(halves: &[[u16; 3]], stride: u16) -> u32 {
        let mut ports = ReadPorts::default();
        let issue = |step: u16| {
            let source = |number: u16| Some(Regs::from(Reg::vgpr(number + step % 8 * stride)));
            let banked = |half: &[u16; 3]| Banked { result: None, sources: half.map(source) };
            ports.issue(&halves.iter().map(banked).collect::<Vec<_>>(), 1)
        };
        (0..32).map(issue).sum()
    }

    #[test]
    fn a_single_with_sources_in_three_banks_never_stalls() {
        assert_eq!(stalls(&[[0, 1, 2]], 16), 0);
    }

    #[test]
    fn three_fresh_sources_in_one_bank_take_three_cycles() {
        // The first instruction has one read ahead.
        assert_eq!(stalls(&[[0, 4, 8]], 16), 2 * 32 - 1);
    }

    #[test]
    fn six_fresh_sources_take_a_cycle_and_a_half_if_the_banks_take_turns() {
        assert!((15..=16).contains(&stalls(&[[0, 1, 2], [3, 4, 5]], 6)));
    }

    #[test]
    fn a_source_that_its_port_read_last_is_free() {
        assert_eq!(stalls(&[[0, 4, 8]], 0), 1);
    }
}
