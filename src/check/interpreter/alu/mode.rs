//! The floating-point fields of the MODE register.

use std::fmt;

/// MODE: rounding in bits 3:0, denormals in bits 7:4 (f32 first, then f16 and f64), and IEEE in bit 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(pub u32);

impl Mode {
    /// Round to nearest even, keep denormals, IEEE.
    pub const DEFAULT: Mode = Mode(0xf0 | Mode::IEEE);
    const IEEE: u32 = 1 << 9;

    /// Every rounding, denormal and IEEE setting, the same for each format; the default comes first.
    pub fn all() -> impl Iterator<Item = Mode> + Clone {
        (0..32)
            .map(|n| Mode(Mode::DEFAULT.0 ^ ((n & 3) * 0x50) ^ ((n >> 2 & 3) * 5) ^ ((n >> 4) * Mode::IEEE)))
    }

    /// 0 to nearest even, 1 up, 2 down, 3 toward zero.
    pub(super) fn rounding(self, single: bool) -> u32 {
        self.0 >> if single { 0 } else { 2 } & 3
    }

    pub(super) fn keeps_denormal_inputs(self, single: bool) -> bool {
        self.0 >> if single { 4 } else { 6 } & 1 == 1
    }

    pub(super) fn keeps_denormal_results(self, single: bool) -> bool {
        self.0 >> if single { 5 } else { 7 } & 1 == 1
    }

    pub(super) fn is_ieee(self) -> bool {
        self.0 & Mode::IEEE != 0
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounding = ["to nearest", "up", "down", "toward zero"][self.rounding(true) as usize];
        let denormals = match (self.keeps_denormal_inputs(true), self.keeps_denormal_results(true)) {
            (true, true) => "keep denormals",
            (true, false) => "flush denormal results",
            (false, true) => "flush denormal inputs",
            (false, false) => "flush denormals",
        };
        write!(f, "round {rounding}, {denormals}, IEEE {}", if self.is_ieee() { "on" } else { "off" })
    }
}
