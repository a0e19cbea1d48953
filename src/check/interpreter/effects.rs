//! Instructions that do more than compute. Each records all that it reads, so a result that is not
//! modelled can be fresh data: two runs that get so far with equal traces get equal results.

use super::Mode;
use super::alu::whole_quads;
use super::memory::{Memory, Transfer};
use super::seed::{mix, mix_text};
use super::state::{State, lanes_of};
use super::trace::{Event, Seen};
use crate::asm::{Hwreg, Inst, Operand, Part};
use crate::cfg::may_touch_any_register;
use crate::isa::{Flags, Reg, RegSet, Regs, Unit};

/// Registers that every calling convention lets a callee overwrite.
const CALLER_SAVED: [Regs; 3] =
    [Regs::new(Reg::sgpr(0), 4), Regs::new(Reg::VCC_LO, 2), Regs::new(Reg::vgpr(0), 40)];

pub struct Effect<'a> {
    inst: &'a Inst,
    transfer: Option<Transfer<'a>>,
    variant: u64,
}

impl<'a> Effect<'a> {
    pub fn decode(inst: &'a Inst) -> Effect<'a> {
        let words = inst.modifiers.as_deref().unwrap_or_default().split_whitespace();
        let meaningful = words.filter(|word| !word.starts_with("wait_"));
        let variant = meaningful.fold(0, |hash, word| mix(hash, mix_text(word)));
        Effect { inst, transfer: Transfer::decode(inst), variant }
    }

    /// What it reads. A call, a trap or an unknown line reads all of `used`.
    pub fn observe(&self, state: &State, used: &RegSet) -> Event {
        let inst = self.inst;
        let mut event = Event { variant: self.variant, ..Event::new(inst.origin.line, inst.op().name()) };
        if may_touch_any_register(inst) {
            event.see_whole(state, used.iter());
        }
        for regs in &inst.form.implicit_reads {
            if regs.first.is_exec() {
                event.exec = Some(state.exec());
            } else {
                event.see_whole(state, regs.iter());
            }
        }
        let reads_quads =
            inst.is(Flags::NEEDS_WQM) || (inst.is(Flags::INTERP) && state.target.generation() >= 11);
        let lanes = if reads_quads { whole_quads(state.exec()) } else { state.exec() };
        let address = inst.global_address(state.target);
        for (at, operand) in inst.operands.iter().enumerate().filter(|(_, operand)| operand.access.reads()) {
            if address.is_none_or(|places| !places.contains(&at)) {
                self.see_operand(&mut event, state, operand, lanes);
            }
        }
        // Memory sees only the sum of an address's parts.
        if let Some([vector, base]) = address.map(|places| places.map(|at| &inst.operands[at])) {
            for lane in lanes_of(lanes) {
                let sum =
                    state.read(vector, lane).wrapping_add(base.regs().map_or(0, |_| state.read(base, 0)));
                let reg = vector.regs().map(|regs| regs.first);
                event.seen.extend([sum, sum >> 32].map(|word| Seen {
                    reg,
                    lane: lane as _,
                    value: word as u32,
                }));
            }
        }
        event
    }

    fn see_operand(&self, event: &mut Event, state: &State, operand: &Operand, lanes: u64) {
        let Some(regs) = operand.regs() else {
            return event.seen.push(Seen { reg: None, lane: 0, value: state.read(operand, 0) as u32 });
        };
        let stored = self.transfer.as_ref().filter(|transfer| std::ptr::eq(transfer.data, operand));
        let bits = stored.map_or(u32::MAX, Transfer::data_bits);
        let (shift, bits) = match operand.part {
            Part::Whole => (0, bits),
            // Such a result replaces its half, and the other half stays where it is.
            _ if operand.access.writes() => return,
            Part::Low16 => (0, bits & 0xffff),
            Part::High16 => (16, bits & 0xffff),
        };
        regs.iter().for_each(|reg| event.see(state, reg, lanes, |value| value >> shift & bits));
    }

    /// Writes its results; `serial` is its place in the trace.
    pub fn apply(&self, state: &mut State, memory: &mut Memory, serial: u64) {
        let inst = self.inst;
        if let Some(transfer) = &self.transfer {
            return memory.transfer(transfer, state);
        }
        let lanes = match inst.unit() {
            Unit::LdsDirect => whole_quads(state.exec()),
            _ if inst.is(Flags::WRITES_INACTIVE) => state.all_lanes(),
            _ => state.exec(),
        };
        let named = inst.operands.iter().filter(|operand| operand.access.writes());
        let named = named.filter_map(|operand| Some((operand.regs()?, operand.part)));
        let clobbered = CALLER_SAVED.iter().filter(|_| inst.touches_everything());
        let unnamed = inst.form.implicit_writes.iter().chain(clobbered).map(|&regs| (regs, Part::Whole));
        let results = named.chain(unnamed).flat_map(|(regs, part)| regs.iter().map(move |reg| (reg, part)));
        for (at, (reg, part)) in results.enumerate() {
            for lane in lanes_of(if reg.is_vector() { lanes } else { 1 }) {
                let value = state.seed.data(mix(serial, (64 * at + lane) as u64));
                state.write(reg.into(), part, lane, (if reg == Reg::SCC { value & 1 } else { value }).into());
            }
        }
        if let Some((offset, width, value)) = mode_write(inst, state) {
            let field = (((1u64 << width) - 1) << offset) as u32;
            state.mode = Mode(state.mode.0 & !field | (value << offset) as u32 & field);
        }
    }
}

/// The offset, width and new value of the MODE field that `inst` sets.
fn mode_write(inst: &Inst, state: &State) -> Option<(u64, u64, u64)> {
    let value = state.read(inst.operands.last()?, 0);
    match inst.op().name() {
        "s_round_mode" => Some((0, 4, value)),
        "s_denorm_mode" => Some((4, 4, value)),
        _ => {
            let bits = inst.write_of(Hwreg::Mode)?.bits;
            Some((u64::from(bits.start % 32), bits.len().min(32) as u64, value))
        }
    }
}
