//! Everything arbitrary about a run, as a function of its seed.

use super::Mode;
use crate::isa::Reg;

/// Combines two values into one that looks random.
pub fn mix(a: u64, b: u64) -> u64 {
    let spread = |x: u64| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread(spread(spread(a ^ 0x5851_f42d_4c95_7f2d).wrapping_add(b))).rotate_left(29)
}

pub fn mix_text(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| mix(hash, byte.into()))
}

const EDGE_CASES: [u32; 12] = [
    0,
    u32::MAX,
    0x7fff_ffff,
    0x8000_0000,
    0x8000_0001,
    0x0040_0000,
    0x0080_0000,
    0x0000_ffff,
    0x3f80_0000,
    0x7f80_0000,
    0x7fa0_0000,
    0xff80_0000,
];

/// Arbitrary values seldom get past a real kernel's bounds checks, so half the seeds look like a launch.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Temper {
    /// The first workgroup, small sizes, and only moderate floats, so that long sums meet no NaN.
    Calm,
    /// An early workgroup and small sizes.
    Tame,
    Wild,
}

#[derive(Clone, Copy)]
pub struct Seed {
    pub number: u64,
    /// Which of [`Seed::JUNKS`] fillings undefined registers get.
    pub junk: u64,
    /// Picks the functions that stand in for opcodes without a model.
    pub stand_in: u64,
}

impl Seed {
    pub const JUNKS: u64 = 8;

    pub fn hash(self, key: u64) -> u64 {
        mix(self.number, key)
    }

    fn temper(self) -> Temper {
        [Temper::Calm, Temper::Wild, Temper::Tame, Temper::Wild][(self.number + self.number / 4) as usize % 4]
    }

    /// Full, with partial quads, sparse, or a prefix of the lanes; never empty.
    pub fn exec(self, lanes: usize) -> u64 {
        let all = u64::MAX >> (64 - lanes);
        let lane = self.hash(1) % lanes as u64;
        let mask = match self.number % 4 {
            0 => all,
            1 => self.hash(2) | self.hash(3),
            2 => self.hash(2) & self.hash(3) & self.hash(4),
            _ => (1 << lane) - 1,
        };
        (mask | 1 << lane) & all
    }

    pub fn mode(self) -> Mode {
        let unusual = self.number % 3 == 2;
        Mode::all().nth(if unusual { self.hash(5) as usize % 32 } else { 0 }).unwrap_or(Mode::DEFAULT)
    }

    /// What a register holds at entry.
    pub fn register(self, reg: Reg, lane: usize) -> u32 {
        let key = mix(reg.index() as u64, lane as u64);
        match reg {
            Reg::SCC => self.hash(key) as u32 & 1,
            _ if self.temper() == Temper::Wild => self.data(key),
            _ if reg == Reg::vgpr(0) => lane as u32,
            _ if reg.is_vector() => self.data(key),
            _ if self.temper() == Temper::Calm => 0,
            _ => (self.hash(key) % 4) as u32,
        }
    }

    /// A small integer, a moderate float, an edge case or any bits.
    pub fn data(self, key: u64) -> u32 {
        let hash = self.hash(key);
        let bits = (hash >> 32) as u32;
        match if self.temper() == Temper::Calm { 3 } else { hash % 8 } {
            0..3 => bits % 16,
            3..6 => (bits & 0x81ff_ffff) + 0x3e80_0000,
            6 => EDGE_CASES[bits as usize % EDGE_CASES.len()],
            _ => bits,
        }
    }

    /// What a scalar load finds, which is often a size.
    pub fn argument(self, key: u64) -> u32 {
        if self.temper() == Temper::Wild { self.data(key) } else { 1 + (self.hash(key) % 80) as u32 }
    }

    /// What an undefined register holds. It ignores the register's number, so renaming keeps it.
    pub fn junk(self, lane: usize) -> u32 {
        match self.junk {
            1 => 0,
            2 => u32::MAX,
            3 => self.hash(mix(3, lane as u64)) as u32,
            4 => lane as u32 % 8,
            junk => self.data(mix(!(junk % 7), lane as u64)),
        }
    }

    /// An undefined SCC. Fillings 0 and 7 differ in nothing else, so a value that hangs on it always shows.
    pub fn junk_bit(self) -> bool {
        self.junk % 2 == 1
    }
}
