//! Which bits of a value are known.

use super::formula::{Domain, Primitive};

/// The bits that are zero, and those that are one, in every lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownBits {
    pub zeros: u64,
    pub ones: u64,
}

impl KnownBits {
    pub const UNKNOWN: KnownBits = KnownBits { zeros: 0, ones: 0 };
    const ZERO_OR_ONE: KnownBits = KnownBits { zeros: !1, ones: 0 };

    pub fn exactly(bits: u64) -> KnownBits {
        KnownBits { zeros: !bits, ones: bits }
    }

    pub fn value(self) -> Option<u64> {
        (self.zeros | self.ones == u64::MAX).then_some(self.ones)
    }

    /// The largest unsigned value that it allows.
    pub fn max(self) -> u64 {
        !self.zeros
    }

    /// The value with every bit outside `mask` cleared.
    pub fn masked(self, mask: u64) -> KnownBits {
        KnownBits { zeros: self.zeros | !mask, ones: self.ones & mask }
    }

    /// What holds for a value that is either of the two.
    pub fn either(self, other: KnownBits) -> KnownBits {
        KnownBits { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    fn not(self) -> KnownBits {
        KnownBits { zeros: self.ones, ones: self.zeros }
    }

    fn map(self, shift: impl Fn(u64) -> u64) -> KnownBits {
        KnownBits { zeros: shift(self.zeros), ones: shift(self.ones) }
    }

    fn add(self, other: KnownBits, carry: u64) -> KnownBits {
        // Carries grow with the operands, so one on which the extreme sums agree is known.
        let least = self.ones.wrapping_add(other.ones).wrapping_add(carry);
        let most = self.max().wrapping_add(other.max()).wrapping_add(carry);
        let carries_differ = (least ^ self.ones ^ other.ones) ^ (most ^ self.max() ^ other.max());
        let known = (self.zeros | self.ones) & (other.zeros | other.ones) & !carries_differ;
        KnownBits { zeros: !least & known, ones: least & known }
    }

    fn mul(self, other: KnownBits) -> KnownBits {
        let low = self.zeros.trailing_ones() + other.zeros.trailing_ones();
        let high = self.max().checked_mul(other.max()).map_or(0, above);
        KnownBits { zeros: !u64::MAX.unbounded_shl(low) | high, ones: 0 }
    }

    fn shift(self, primitive: Primitive, amount: KnownBits) -> KnownBits {
        let amount = amount.masked(63);
        let least = amount.ones;
        match (primitive, amount.value()) {
            (Primitive::Ashr, Some(by)) => self.map(|bits| primitive.apply(bits, by)),
            (Primitive::Ashr, None) => KnownBits::UNKNOWN,
            (_, Some(by)) => {
                KnownBits { zeros: !primitive.apply(self.max(), by), ones: primitive.apply(self.ones, by) }
            }
            (Primitive::Shl, None) => {
                KnownBits { zeros: !(u64::MAX.unbounded_shl(self.zeros.trailing_ones()) << least), ones: 0 }
            }
            (_, None) => KnownBits { zeros: above(self.max() >> least), ones: 0 },
        }
    }
}

/// The bits above the highest one of `value`.
fn above(value: u64) -> u64 {
    !u64::MAX.unbounded_shr(value.leading_zeros())
}

/// Evaluates formulas to [`KnownBits`].
pub struct Knowledge;

impl Domain for Knowledge {
    type Value = KnownBits;

    fn number(&mut self, bits: u64) -> KnownBits {
        KnownBits::exactly(bits)
    }

    fn primitive(&mut self, primitive: Primitive, a: KnownBits, b: KnownBits) -> KnownBits {
        if let (Some(a), Some(b)) = (a.value(), b.value()) {
            return KnownBits::exactly(primitive.apply(a, b));
        }
        let differ = (a.zeros & b.ones) | (a.ones & b.zeros);
        match primitive {
            Primitive::Add => a.add(b, 0),
            Primitive::Sub => a.add(b.not(), 1),
            Primitive::Mul => a.mul(b),
            Primitive::And => KnownBits { zeros: a.zeros | b.zeros, ones: a.ones & b.ones },
            Primitive::Or => KnownBits { zeros: a.zeros & b.zeros, ones: a.ones | b.ones },
            Primitive::Xor => KnownBits { zeros: (a.zeros & b.zeros) | (a.ones & b.ones), ones: differ },
            Primitive::Shl | Primitive::Lshr | Primitive::Ashr => a.shift(primitive, b),
            Primitive::Eq if differ != 0 => KnownBits::exactly(0),
            Primitive::Less if a.max() < b.ones => KnownBits::exactly(1),
            Primitive::Less if a.ones >= b.max() => KnownBits::exactly(0),
            Primitive::Eq | Primitive::Less => KnownBits::ZERO_OR_ONE,
        }
    }

    fn select(&mut self, condition: KnownBits, then: KnownBits, otherwise: KnownBits) -> KnownBits {
        if condition.ones != 0 {
            then
        } else if condition.max() == 0 {
            otherwise
        } else {
            then.either(otherwise)
        }
    }
}
