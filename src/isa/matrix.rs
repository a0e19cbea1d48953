//! What the mnemonic of a matrix instruction says about its shape and its factors.

use super::Form;

/// The unit of CDNA that multiplies an MFMA's factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factors {
    F64,
    F32,
    /// Anything narrower, xf32 included.
    Narrow,
}

impl Form {
    pub fn factors(&self) -> Factors {
        match self.mnemonic {
            name if name.ends_with("f64") => Factors::F64,
            name if name.ends_with("_f32") => Factors::F32,
            _ => Factors::Narrow,
        }
    }

    /// How many rows an MFMA's result has.
    pub fn matrix_rows(&self) -> u8 {
        match self.mnemonic {
            name if name.contains("_4x4x") => 4,
            name if name.contains("_16x16x") => 16,
            _ => 32,
        }
    }

    /// Whether an MFMA of gfx942 or later multiplies several blocks at once, as `4x4x4_16b` does.
    pub fn has_matrix_blocks(&self) -> bool {
        self.mnemonic.contains("b_")
    }

    /// Whether a WMMA of gfx125x is one of the small f32 and f64 forms, which run on the VALU itself.
    pub fn is_small_wmma(&self) -> bool {
        self.mnemonic.contains("x4_")
    }

    /// Whether a WMMA of gfx125x takes twice the usual time, whatever its modifiers.
    pub fn is_slow_wmma(&self) -> bool {
        self.mnemonic.contains("_iu") || self.mnemonic.contains("32x16x128")
    }
}
