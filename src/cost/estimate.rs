//! The cycles that one wave spends in a function, and the function's score.

use smallvec::SmallVec;

use super::{Banked, CostModel, MemoryQueue, ReadPorts, Work, has_banks};
use crate::asm::{Function, Inst};
use crate::cfg::Cfg;
use crate::hazards::{drains_valu, wait_states};
use crate::isa::{Reg, Regs, Target, Unit};

/// Static estimates for one function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    /// What the model minimizes.
    pub score: u64,
    /// One wave's cycles, weighted by loop depth.
    pub cycles: u64,
    /// The cycles for which it takes the VALU, bank stalls included, weighted likewise.
    pub busy: u64,
}

/// Runs one wave through the blocks in text order. It issues in order and stalls for ALU results, which
/// all arrive by the end of their block. Memory stalls it only at a counter wait, in any later block.
pub fn estimate(function: &Function, model: &dyn CostModel) -> Estimate {
    let target = function.target;
    let prices = Work::NAMED.map(|(_, work)| u64::from(model.price(work, target)));
    let (cycle_price, byte_price) = (u64::from(model.cycle_price()), u64::from(model.byte_price()));
    let mut wave = Wave::new(model, target);
    let mut total = Estimate::default();
    for (block, &depth) in function.blocks.iter().zip(&Cfg::new(function).depth) {
        let (start, mut price, mut bytes) = (wave.now, 0, 0);
        let (mut ports, mut busy, mut stalls) = (ReadPorts::default(), 0, 0);
        for inst in &block.insts {
            let (work, times) = (Work::of(inst, target), u64::from(slots(inst).max(1)));
            wave.issue(inst, work, times);
            price += prices[work as usize] * times;
            if inst.unit() == Unit::Valu {
                let cycles = wave.issue_cycles[work as usize];
                busy += cycles;
                if has_banks(target) {
                    let halves: SmallVec<[Banked; 2]> = inst.halves().map(Banked::of).collect();
                    stalls += u64::from(ports.issue(&halves, cycles as u32));
                }
            }
            // Else a model that asks for hints would score code without them as the cheaper.
            if !(work == Work::Hint && model.delay_hints()) {
                bytes += u64::from(inst.bytes(target));
            }
        }
        wave.now = wave.now.max(wave.drained);
        let (cycles, weight) = (wave.now - start, model.loop_weight(depth));
        price += stalls * u64::from(model.bank_stall_price());
        total.busy = total.busy.saturating_add((busy + stalls).saturating_mul(weight));
        let score = (price + cycles * cycle_price).saturating_mul(weight).saturating_add(bytes * byte_price);
        total.score = total.score.saturating_add(score);
        total.cycles = total.cycles.saturating_add(cycles.saturating_mul(weight));
    }
    total
}

/// The issue slots that an instruction takes: none for a hint, and n + 1 for `s_nop n`.
pub fn slots(inst: &Inst) -> u32 {
    u32::from(wait_states(inst))
}

/// One wave's clock. All times count from the start of the function.
struct Wave {
    target: Target,
    issue_cycles: [u64; Work::NAMED.len()],
    latencies: [u64; Work::NAMED.len()],
    now: u64,
    /// When every ALU result so far has arrived.
    drained: u64,
    /// When each register's ALU result arrives.
    ready: [u64; Reg::COUNT],
    /// When each memory instruction in flight completes.
    memory: MemoryQueue<u64>,
}

impl Wave {
    fn new(model: &dyn CostModel, target: Target) -> Wave {
        Wave {
            target,
            issue_cycles: Work::NAMED.map(|(_, work)| u64::from(model.issue_cycles(work, target))),
            latencies: Work::NAMED.map(|(_, work)| u64::from(model.latency(work, target))),
            now: 0,
            drained: 0,
            ready: [0; Reg::COUNT],
            memory: MemoryQueue::new(target),
        }
    }

    fn issue(&mut self, inst: &Inst, work: Work, times: u64) {
        self.memory.wait(inst, |done| self.now = self.now.max(done));
        if work == Work::Wait && drains_valu(inst, self.target) {
            self.now = self.now.max(self.drained);
        }
        if self.now < self.drained {
            inst.reads()
                .flat_map(Regs::iter)
                .for_each(|reg| self.now = self.now.max(self.ready[reg.index()]));
        }
        let done = self.now + self.latencies[work as usize];
        if work.is_memory() {
            self.memory.issue(inst, done);
        } else {
            inst.writes().flat_map(Regs::iter).for_each(|reg| {
                self.ready[reg.index()] = done;
                self.drained = self.drained.max(done);
            });
        }
        self.now += self.issue_cycles[work as usize] * times;
    }
}
