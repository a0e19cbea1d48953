//! Registers, counted in dwords, in one numbering for every target.

use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

/// One 32-bit register, or SCC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(u16);

impl Reg {
    /// One more than the largest [`Reg::index`].
    pub const COUNT: usize = 1536;
    /// How many numbered SGPRs the largest target has.
    pub const SGPRS: u16 = 106;
    pub const VCC_LO: Reg = Reg(106);
    pub const VCC_HI: Reg = Reg(107);
    const TTMP0: u16 = 108;
    pub const M0: Reg = Reg(124);
    pub const EXEC_LO: Reg = Reg(126);
    pub const EXEC_HI: Reg = Reg(127);
    pub const SCC: Reg = Reg(128);
    pub const FLAT_SCRATCH_LO: Reg = Reg(130);
    pub const FLAT_SCRATCH_HI: Reg = Reg(131);
    pub const XNACK_MASK_LO: Reg = Reg(132);
    pub const XNACK_MASK_HI: Reg = Reg(133);
    /// Every scalar register has an index below this.
    pub const SCALARS: usize = 134;
    const V0: u16 = 256;
    const A0: u16 = 1280;

    pub const fn sgpr(number: u16) -> Reg {
        Reg(number)
    }

    pub const fn ttmp(number: u16) -> Reg {
        Reg(Self::TTMP0 + number)
    }

    /// `number` includes the bits that `s_set_vgpr_msb` supplies, so it reaches 1023.
    pub const fn vgpr(number: u16) -> Reg {
        Reg(Self::V0 + number)
    }

    pub const fn agpr(number: u16) -> Reg {
        Reg(Self::A0 + number)
    }

    pub const fn from_index(index: usize) -> Reg {
        Reg(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The number within its own file: 5 for s5, ttmp5, v5 and a5.
    pub const fn number(self) -> u16 {
        match self.0 {
            Self::A0.. => self.0 - Self::A0,
            Self::V0.. => self.0 - Self::V0,
            Self::TTMP0..124 => self.0 - Self::TTMP0,
            number => number,
        }
    }

    pub const fn offset(self, by: u16) -> Reg {
        Reg(self.0 + by)
    }

    /// One of s0 to s105.
    pub const fn is_sgpr(self) -> bool {
        self.0 < Self::SGPRS
    }

    pub const fn is_ttmp(self) -> bool {
        matches!(self.0, Self::TTMP0..124)
    }

    pub const fn is_vcc(self) -> bool {
        matches!(self, Self::VCC_LO | Self::VCC_HI)
    }

    pub const fn is_exec(self) -> bool {
        matches!(self, Self::EXEC_LO | Self::EXEC_HI)
    }

    pub const fn is_vgpr(self) -> bool {
        matches!(self.0, Self::V0..Self::A0)
    }

    pub const fn is_agpr(self) -> bool {
        self.0 >= Self::A0
    }

    /// A VGPR or an AGPR: it holds one value per lane.
    pub const fn is_vector(self) -> bool {
        self.0 >= Self::V0
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Regs::from(*self).fmt(f)
    }
}

impl fmt::Debug for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Consecutive registers of one file, such as `v[4:7]` or `vcc`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Regs {
    pub first: Reg,
    pub len: u8,
}

impl Regs {
    /// The registers that have a name instead of a number.
    pub const NAMED: [(&'static str, Regs); 14] = [
        ("vcc", Regs::new(Reg::VCC_LO, 2)),
        ("vcc_lo", Regs::new(Reg::VCC_LO, 1)),
        ("vcc_hi", Regs::new(Reg::VCC_HI, 1)),
        ("exec", Regs::new(Reg::EXEC_LO, 2)),
        ("exec_lo", Regs::new(Reg::EXEC_LO, 1)),
        ("exec_hi", Regs::new(Reg::EXEC_HI, 1)),
        ("m0", Regs::new(Reg::M0, 1)),
        ("scc", Regs::new(Reg::SCC, 1)),
        ("flat_scratch", Regs::new(Reg::FLAT_SCRATCH_LO, 2)),
        ("flat_scratch_lo", Regs::new(Reg::FLAT_SCRATCH_LO, 1)),
        ("flat_scratch_hi", Regs::new(Reg::FLAT_SCRATCH_HI, 1)),
        ("xnack_mask", Regs::new(Reg::XNACK_MASK_LO, 2)),
        ("xnack_mask_lo", Regs::new(Reg::XNACK_MASK_LO, 1)),
        ("xnack_mask_hi", Regs::new(Reg::XNACK_MASK_HI, 1)),
    ];

    pub const fn new(first: Reg, len: u8) -> Regs {
        Regs { first, len }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Reg> + Clone {
        (self.first.0..self.end()).map(Reg)
    }

    pub fn contains(self, reg: Reg) -> bool {
        (self.first.0..self.end()).contains(&reg.0)
    }

    pub fn overlaps(self, other: Regs) -> bool {
        self.first.0 < other.end() && other.first.0 < self.end()
    }

    fn end(self) -> u16 {
        self.first.0 + u16::from(self.len)
    }
}

impl From<Reg> for Regs {
    fn from(reg: Reg) -> Regs {
        Regs::new(reg, 1)
    }
}

impl fmt::Display for Regs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = match self.first {
            reg if reg.is_vgpr() => "v",
            reg if reg.is_sgpr() => "s",
            reg if reg.is_agpr() => "a",
            reg if reg.is_ttmp() => "ttmp",
            _ => match Self::NAMED.iter().find(|(_, regs)| regs == self) {
                Some((name, _)) => return f.write_str(name),
                None => "s",
            },
        };
        match (self.first.number(), u16::from(self.len)) {
            (number, 1) => write!(f, "{file}{number}"),
            (number, len) => write!(f, "{file}[{number}:{}]", number + len - 1),
        }
    }
}

impl fmt::Debug for Regs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of registers. It has a fixed size so that dataflow states copy without allocating.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RegSet([u64; Reg::COUNT / 64]);

impl RegSet {
    pub const ALL: RegSet = RegSet([u64::MAX; Reg::COUNT / 64]);

    pub fn contains(&self, reg: Reg) -> bool {
        self.0[reg.index() / 64] >> (reg.index() % 64) & 1 == 1
    }

    pub fn contains_any(&self, regs: Regs) -> bool {
        regs.iter().any(|reg| self.contains(reg))
    }

    pub fn insert(&mut self, regs: impl Into<Regs>) {
        for reg in regs.into().iter() {
            self.0[reg.index() / 64] |= 1 << (reg.index() % 64);
        }
    }

    pub fn remove(&mut self, regs: impl Into<Regs>) {
        for reg in regs.into().iter() {
            self.0[reg.index() / 64] &= !(1 << (reg.index() % 64));
        }
    }

    /// The tuples of `len` of its members that start at a multiple of `len`.
    pub fn aligned_runs(&self, len: u8) -> impl Iterator<Item = Regs> + '_ {
        let firsts = self.iter().filter(move |reg| reg.number() % u16::from(len) == 0);
        firsts.map(move |reg| Regs::new(reg, len)).filter(|regs| regs.iter().all(|reg| self.contains(reg)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Reg> + '_ {
        self.0.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(at, &word)| {
            std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| Reg::from_index(at * 64 + rest.trailing_zeros() as usize))
        })
    }
}

impl BitOrAssign<&RegSet> for RegSet {
    fn bitor_assign(&mut self, other: &RegSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

impl BitAndAssign<&RegSet> for RegSet {
    fn bitand_assign(&mut self, other: &RegSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

impl SubAssign<&RegSet> for RegSet {
    fn sub_assign(&mut self, other: &RegSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= !other);
    }
}

impl<R: Into<Regs>> Extend<R> for RegSet {
    fn extend<I: IntoIterator<Item = R>>(&mut self, regs: I) {
        regs.into_iter().for_each(|regs| self.insert(regs));
    }
}

impl<R: Into<Regs>> FromIterator<R> for RegSet {
    fn from_iter<I: IntoIterator<Item = R>>(regs: I) -> RegSet {
        let mut set = RegSet::default();
        set.extend(regs);
        set
    }
}

impl fmt::Debug for RegSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
