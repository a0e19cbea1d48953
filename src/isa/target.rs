//! The chips that wavesat knows, and their register budgets.

use super::{Reg, Regs};

/// Chips that share an instruction table, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Gfx900,
    Gfx90a,
    Gfx942,
    Gfx950,
    Gfx101x,
    Gfx103x,
    Gfx110x,
    Gfx115x,
    Gfx120x,
    Gfx125x,
}

/// How many lanes a wave has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wave {
    /// 32 lanes, on gfx10 and later.
    W32,
    /// 64 lanes.
    W64,
}

impl Wave {
    /// 32 or 64.
    pub fn lanes(self) -> u32 {
        32 * u32::from(self.dwords())
    }

    /// The size of a lane mask.
    pub(crate) fn dwords(self) -> u8 {
        match self {
            Wave::W32 => 1,
            Wave::W64 => 2,
        }
    }
}

/// A chip in the mode that some code runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The chip, such as `gfx1100`.
    pub(crate) name: &'static str,
    pub(crate) family: Family,
    pub(crate) wave: Wave,
    /// Whether a memory instruction may be replayed.
    pub(crate) xnack: bool,
}

impl Target {
    /// Reads a name such as `gfx1100` or `gfx900:xnack-`. Without `wave`, the chip's default applies.
    pub(crate) fn parse(name: &str, wave: Option<Wave>) -> Result<Target, String> {
        todo!()
    }

    /// 9, 10, 11 or 12.
    pub(crate) fn generation(self) -> u8 {
        match self.family {
            Family::Gfx900 | Family::Gfx90a | Family::Gfx942 | Family::Gfx950 => 9,
            Family::Gfx101x | Family::Gfx103x => 10,
            Family::Gfx110x | Family::Gfx115x => 11,
            Family::Gfx120x | Family::Gfx125x => 12,
        }
    }

    pub(crate) fn exec(self) -> Regs {
        Regs::new(Reg::EXEC_LO, self.wave.dwords())
    }

    pub(crate) fn vcc(self) -> Regs {
        Regs::new(Reg::VCC_LO, self.wave.dwords())
    }

    /// What the first number of a tuple of `len` registers from `first`'s file must be a multiple of.
    pub(crate) fn alignment(self, first: Reg, len: u8) -> u16 {
        todo!()
    }

    /// The most VGPRs that allow as many waves per SIMD as `vgprs` does.
    pub(crate) fn vgprs_at_same_occupancy(self, vgprs: u16) -> u16 {
        todo!()
    }
}
