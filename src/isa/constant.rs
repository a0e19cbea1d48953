//! Inline constants: the numbers that an operand can hold without a literal.

/// How an operand reads a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// 32 bits, integer or float; also each half of packed 32-bit data.
    B32,
    B64,
    /// A 32-bit literal is its high half.
    F64,
    I16,
    F16,
    Bf16,
    PackedI16,
    PackedF16,
    PackedBf16,
}

/// The inline floats as LLVM prints them, with their bits as f16, bf16, f32 and f64.
const FLOATS: [(&str, [u64; 4]); 9] = [
    ("0.5", [0x3800, 0x3f00, 0x3f00_0000, 0x3fe0 << 48]),
    ("-0.5", [0xb800, 0xbf00, 0xbf00_0000, 0xbfe0 << 48]),
    ("1.0", [0x3c00, 0x3f80, 0x3f80_0000, 0x3ff0 << 48]),
    ("-1.0", [0xbc00, 0xbf80, 0xbf80_0000, 0xbff0 << 48]),
    ("2.0", [0x4000, 0x4000, 0x4000_0000, 0x4000 << 48]),
    ("-2.0", [0xc000, 0xc000, 0xc000_0000, 0xc000 << 48]),
    ("4.0", [0x4400, 0x4080, 0x4080_0000, 0x4010 << 48]),
    ("-4.0", [0xc400, 0xc080, 0xc080_0000, 0xc010 << 48]),
    ("0.15915494", [0x3118, 0x3e22, 0x3e22_f983, 0x3fc4_5f30_6dc9_c882]),
];

impl Constant {
    pub fn is_64_bits(self) -> bool {
        matches!(self, Constant::B64 | Constant::F64)
    }

    pub fn is_16_bits(self) -> bool {
        matches!(self, Constant::I16 | Constant::F16 | Constant::Bf16)
    }

    /// Whether these bits need no literal.
    pub fn is_inline(self, bits: u64) -> bool {
        self.inline_integer(bits).is_some() || self.inline_float(bits).is_some()
    }

    /// The integer from -16 to 64 that has these bits.
    pub fn inline_integer(self, bits: u64) -> Option<i64> {
        let value = match self {
            Constant::B64 | Constant::F64 => bits as i64,
            Constant::F16 | Constant::Bf16 if bits <= 0xffff => i64::from(bits as i16),
            _ => i64::from(u32::try_from(bits).ok()? as i32),
        };
        (-16..=64).contains(&value).then_some(value)
    }

    /// The spelling of the inline float that has these bits.
    pub fn inline_float(self, bits: u64) -> Option<&'static str> {
        let column = self.float_column();
        let (text, _) = FLOATS.iter().find(|(_, each)| each[column] == bits)?;
        Some(if self.is_64_bits() && text.len() > 4 { "0.15915494309189532" } else { text })
    }

    /// The bits that a number with a decimal point gives; `None` where that takes rounding to 16 bits, or
    /// where an integer operand gets bits that depend on the chip.
    pub fn float_bits(self, value: f64) -> Option<u64> {
        let single = u64::from((value as f32).to_bits());
        match self {
            Constant::B32 => (value as f32).is_finite().then_some(single),
            Constant::F64 => Some(value.to_bits()),
            Constant::B64 => Some(value.to_bits()).filter(|&bits| self.is_inline(bits)),
            Constant::I16 | Constant::PackedI16 => None,
            _ if single == 0 => Some(0),
            _ => FLOATS.iter().find(|(_, each)| each[2] == single).map(|(_, each)| each[self.float_column()]),
        }
    }

    fn float_column(self) -> usize {
        match self {
            Constant::F16 | Constant::PackedF16 => 0,
            Constant::Bf16 | Constant::PackedBf16 => 1,
            Constant::B32 | Constant::I16 | Constant::PackedI16 => 2,
            Constant::B64 | Constant::F64 => 3,
        }
    }
}
