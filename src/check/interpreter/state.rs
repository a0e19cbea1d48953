//! The registers of a wave.

use super::Mode;
use super::seed::{Seed, mix, mix_text};
use crate::asm::{Operand, Part, Value};
use crate::isa::{Reg, RegSet, Regs, Target};

/// One value for each lane.
pub type Column = [u64; 64];

/// The lanes of `mask`, lowest first.
pub fn lanes_of(mask: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// A decimal or hexadecimal number.
pub fn number(text: &str) -> Option<u64> {
    match text.trim().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.trim().parse::<i64>().ok().map(|value| value as u64),
    }
}

pub struct State {
    pub target: Target,
    pub mode: Mode,
    pub seed: Seed,
    /// Indexed by [`Reg::index`]. A scalar register uses lane 0 alone.
    registers: Vec<[u32; 64]>,
}

impl State {
    /// The state at entry, as far as the registers in `used` go.
    pub fn new(target: Target, seed: Seed, used: &RegSet, undefined: &RegSet) -> State {
        let mut state = State { target, mode: seed.mode(), seed, registers: vec![[0; 64]; Reg::COUNT] };
        for reg in used.iter() {
            let is_junk = undefined.contains(reg);
            for lane in 0..if reg.is_vector() { state.lanes() } else { 1 } {
                state.set(reg, lane, if is_junk { seed.junk(lane) } else { seed.register(reg, lane) });
            }
        }
        state.set_scalar(target.exec(), seed.exec(state.lanes()));
        state
    }

    pub fn lanes(&self) -> usize {
        self.target.wave.lanes() as usize
    }

    pub fn all_lanes(&self) -> u64 {
        u64::MAX >> (64 - self.lanes())
    }

    pub fn exec(&self) -> u64 {
        self.value(self.target.exec(), 0)
    }

    pub fn get(&self, reg: Reg, lane: usize) -> u32 {
        self.registers[reg.index()][if reg.is_vector() { lane } else { 0 }]
    }

    pub fn set(&mut self, reg: Reg, lane: usize, value: u32) {
        self.registers[reg.index()][if reg.is_vector() { lane } else { 0 }] = value;
    }

    /// The bits of one or two registers, or a hash of a longer tuple.
    pub fn value(&self, regs: Regs, lane: usize) -> u64 {
        let first = u64::from(self.get(regs.first, lane));
        match regs.len {
            1 => first,
            2 => first | u64::from(self.get(regs.first.offset(1), lane)) << 32,
            _ => regs.iter().fold(0, |hash, reg| mix(hash, self.get(reg, lane).into())),
        }
    }

    /// The inverse of [`State::value`]: a longer tuple gets hashes of `value`.
    pub fn set_value(&mut self, regs: Regs, lane: usize, value: u64) {
        for at in 0..u16::from(regs.len) {
            let bits = if regs.len <= 2 { value >> (32 * at) } else { mix(value, at.into()) };
            self.set(regs.first.offset(at), lane, bits as u32);
        }
    }

    pub fn set_scalar(&mut self, regs: Regs, value: u64) {
        self.set_value(regs, 0, value);
    }

    /// An operand's bits, before `-x` and `|x|`. A symbol stands for a value that depends on its text.
    pub fn read(&self, operand: &Operand, lane: usize) -> u64 {
        match &operand.value {
            &Value::Regs(regs) => match operand.part {
                Part::Whole => self.value(regs, lane),
                Part::Low16 => self.value(regs, lane) & 0xffff,
                Part::High16 => self.value(regs, lane) >> 16,
            },
            &Value::Bits(bits) => bits,
            Value::Null => 0,
            Value::Text(text) => match &**text {
                "off" => 0,
                "undef" => u64::from(self.seed.junk(lane)) * 0x1_0000_0001,
                text => number(text).unwrap_or_else(|| mix_text(text) >> 32),
            },
        }
    }

    pub fn column(&self, operand: &Operand) -> Column {
        if !operand.regs().is_some_and(|regs| regs.first.is_vector()) {
            return [self.read(operand, 0); 64];
        }
        let mut column = [0; 64];
        for (lane, value) in column[..self.lanes()].iter_mut().enumerate() {
            *value = self.read(operand, lane);
        }
        column
    }

    /// Writes a destination in one lane; a 16-bit part keeps the other half.
    pub fn write(&mut self, regs: Regs, part: Part, lane: usize, value: u64) {
        let merged = match part {
            Part::Whole => value,
            Part::Low16 => self.value(regs, lane) & 0xffff_0000 | value & 0xffff,
            Part::High16 => self.value(regs, lane) & 0xffff | value << 16,
        };
        self.set_value(regs, lane, merged);
    }
}
