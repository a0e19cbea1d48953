//! IEEE arithmetic on bit patterns, under a MODE.
//!
//! The guides do not say which of several NaN operands survives. Here it is the largest once quieted,
//! so that commuting an operation changes nothing while every other change to a NaN shows.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use super::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    F16,
    F32,
    F64,
}

/// Evaluates `$body` with `$soft` as the soft-float type of `$format`.
macro_rules! with_soft_float {
    ($format:expr, $soft:ident => $body:expr) => {
        match $format {
            Format::F16 => {
                type $soft = Half;
                $body
            }
            Format::F32 => {
                type $soft = Single;
                $body
            }
            Format::F64 => {
                type $soft = Double;
                $body
            }
        }
    };
}

/// Arithmetic in one format.
#[derive(Clone, Copy)]
pub struct Fpu {
    pub format: Format,
    pub mode: Mode,
    pub ignores_ieee_bit: bool,
}

impl Fpu {
    pub fn in_format(self, format: Format) -> Fpu {
        Fpu { format, ..self }
    }

    pub fn flushing(self) -> Fpu {
        Fpu { mode: Mode(self.mode.0 & !0xf0), ..self }
    }

    pub fn toward_zero(self) -> Fpu {
        Fpu { mode: Mode(self.mode.0 | 0xf), ..self }
    }

    /// The sign bit, positive infinity and the quiet bit.
    fn layout(self) -> (u64, u64, u64) {
        match self.format {
            Format::F16 => (1 << 15, 0x7c00, 1 << 9),
            Format::F32 => (1 << 31, 0x7f80_0000, 1 << 22),
            Format::F64 => (1 << 63, 0x7ff << 52, 1 << 51),
        }
    }

    fn magnitude(self, x: u64) -> u64 {
        x & (self.layout().0 - 1)
    }

    fn is_nan(self, x: u64) -> bool {
        self.magnitude(x) > self.layout().1
    }

    fn is_signalling(self, x: u64) -> bool {
        self.is_nan(x) && x & self.layout().2 == 0
    }

    /// Whether it is zero once MODE has had its say.
    pub fn is_zero(self, x: u64) -> bool {
        self.magnitude(self.input(x)) == 0
    }

    /// The bit of `v_cmp_class` that describes it.
    pub fn class(self, x: u64) -> u32 {
        let (sign, infinity, quiet) = self.layout();
        let size = match self.magnitude(x) {
            size if size > infinity => return u32::from(size & quiet != 0),
            size if size == infinity => 3,
            size if size & infinity != 0 => 2,
            size => u32::from(size != 0),
        };
        if x & sign == 0 { 6 + size } else { 5 - size }
    }

    fn flushed(self, x: u64, keep_denormals: bool) -> u64 {
        let (sign, infinity, _) = self.layout();
        if keep_denormals || x & infinity != 0 { x & (sign | (sign - 1)) } else { x & sign }
    }

    pub fn input(self, x: u64) -> u64 {
        self.flushed(x, self.mode.keeps_denormal_inputs(self.format == Format::F32))
    }

    fn result(self, x: u64) -> u64 {
        self.flushed(x, self.mode.keeps_denormal_results(self.format == Format::F32))
    }

    fn round(self) -> Round {
        match self.mode.rounding(self.format == Format::F32) {
            0 => Round::NearestTiesToEven,
            1 => Round::TowardPositive,
            2 => Round::TowardNegative,
            _ => Round::TowardZero,
        }
    }

    /// The host computes the commonest case, much faster than the soft floats do.
    fn is_native(self) -> bool {
        self.format == Format::F32 && self.mode.rounding(true) == 0
    }

    fn surviving_nan(self, operands: &[u64]) -> Option<u64> {
        let mut survivor = None;
        for &x in operands {
            if self.is_nan(x) {
                survivor = survivor.max(Some(self.input(x) | self.layout().2));
            }
        }
        survivor
    }

    /// What an operation on `operands` leaves, given its rounded result.
    fn finish(self, operands: &[u64], rounded: u64) -> u64 {
        if !self.is_nan(rounded) {
            return self.result(rounded);
        }
        let (sign, infinity, quiet) = self.layout();
        self.surviving_nan(operands).unwrap_or(sign | infinity | quiet)
    }

    fn host(self, x: u64) -> f32 {
        f32::from_bits(self.input(x) as u32)
    }

    fn soft<F: Float>(self, x: u64) -> F {
        F::from_bits(self.input(x).into())
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        self.finish(&[a, b], self.sum(a, b))
    }

    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.finish(&[a, b], self.sum(a, b ^ self.layout().0))
    }

    fn sum(self, a: u64, b: u64) -> u64 {
        if self.is_native() {
            return (self.host(a) + self.host(b)).to_bits().into();
        }
        with_soft_float!(self.format, F => bits(self.soft::<F>(a).add_r(self.soft(b), self.round()).value))
    }

    pub fn mul(self, a: u64, b: u64) -> u64 {
        let product = if self.is_native() {
            (self.host(a) * self.host(b)).to_bits().into()
        } else {
            with_soft_float!(self.format, F => bits(self.soft::<F>(a).mul_r(self.soft(b), self.round()).value))
        };
        self.finish(&[a, b], product)
    }

    pub fn fma(self, a: u64, b: u64, c: u64) -> u64 {
        let fused = if self.is_native() {
            self.host(a).mul_add(self.host(b), self.host(c)).to_bits().into()
        } else {
            with_soft_float!(self.format, F => {
                bits(self.soft::<F>(a).mul_add_r(self.soft(b), self.soft(c), self.round()).value)
            })
        };
        self.finish(&[a, b, c], fused)
    }

    pub fn ldexp(self, a: u64, exponent: i32) -> u64 {
        let exponent = exponent.clamp(-4096, 4096);
        let scaled =
            with_soft_float!(self.format, F => bits(self.soft::<F>(a).scalbn_r(exponent, self.round())));
        self.finish(&[a], scaled)
    }

    pub fn integral(self, a: u64, round: Round) -> u64 {
        let whole =
            with_soft_float!(self.format, F => bits(self.soft::<F>(a).round_to_integral(round).value));
        self.finish(&[a], whole)
    }

    pub fn round_integer(self, n: i64) -> u64 {
        with_soft_float!(self.format, F => bits(F::from_i128_r(n.into(), self.round()).value))
    }

    /// Its exact value.
    pub fn value(self, a: u64) -> f64 {
        match self.format {
            Format::F32 => self.host(a).into(),
            Format::F64 => f64::from_bits(self.input(a)),
            Format::F16 => {
                let wide: Double = self.soft::<Half>(a).convert(&mut false).value;
                f64::from_bits(bits(wide))
            }
        }
    }

    pub fn convert(self, a: u64, format: Format) -> u64 {
        let to = self.in_format(format);
        let converted = with_soft_float!(self.format, F => with_soft_float!(format, T => {
            bits::<T>(self.soft::<F>(a).convert_r(to.round(), &mut false).value)
        }));
        if to.is_nan(converted) { converted | to.layout().2 } else { to.result(converted) }
    }

    pub fn compare(self, a: u64, b: u64) -> Option<Ordering> {
        self.value(a).partial_cmp(&self.value(b))
    }

    /// The lesser or greater of two numbers, where -0 is less than +0.
    fn extreme(self, a: u64, b: u64, wanted: Ordering) -> u64 {
        let first = self.value(a).total_cmp(&self.value(b)) == wanted;
        self.result(self.input(if first { a } else { b }))
    }

    /// `v_min` and `v_max`, which prefer a number to a NaN unless IEEE mode meets a signalling one.
    fn extreme_number(self, a: u64, b: u64, wanted: Ordering) -> u64 {
        let signals = self.mode.is_ieee() && !self.ignores_ieee_bit;
        match (self.is_nan(a), self.is_nan(b)) {
            (false, false) => self.extreme(a, b, wanted),
            (true, true) if !signals && !self.ignores_ieee_bit => self.input(a).max(self.input(b)),
            (true, false) if !(signals && self.is_signalling(a)) => self.result(self.input(b)),
            (false, true) if !(signals && self.is_signalling(b)) => self.result(self.input(a)),
            _ => self.minimum(a, b),
        }
    }

    pub fn min(self, a: u64, b: u64) -> u64 {
        self.extreme_number(a, b, Ordering::Less)
    }

    pub fn max(self, a: u64, b: u64) -> u64 {
        self.extreme_number(a, b, Ordering::Greater)
    }

    pub fn minimum(self, a: u64, b: u64) -> u64 {
        self.surviving_nan(&[a, b]).unwrap_or_else(|| self.extreme(a, b, Ordering::Less))
    }

    pub fn maximum(self, a: u64, b: u64) -> u64 {
        self.surviving_nan(&[a, b]).unwrap_or_else(|| self.extreme(a, b, Ordering::Greater))
    }

    pub fn median(self, a: u64, b: u64, c: u64) -> u64 {
        if [a, b, c].iter().any(|&x| self.is_nan(x)) {
            return self.min(self.min(a, b), c);
        }
        let top = self.max(self.max(a, b), c);
        match [a, b].map(|x| self.compare(top, x) == Some(Ordering::Equal)) {
            [true, _] => self.max(b, c),
            [_, true] => self.max(a, c),
            _ => self.max(a, b),
        }
    }
}

fn bits<F: Float>(x: F) -> u64 {
    x.to_bits() as u64
}
