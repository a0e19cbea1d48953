//! What an ALU operation computes in one lane, after the pseudocode in AMD's RDNA3, RDNA4 and CDNA
//! instruction set guides. Approximations (`v_rcp_f32`, `v_exp_f32`, ...) have no semantics here.

mod compare;
mod float;
mod float_ops;
mod mode;
mod scalar;
#[cfg(test)]
mod tests;
mod vector;

use compare::Compare;
use float::{Format, Fpu};
pub use mode::Mode;
pub use scalar::whole_quads;

use crate::isa::{Op, Target};

/// The results of an operation in one lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outputs {
    /// The first result, zero-extended; 0 or 1 for a compare.
    pub value: u64,
    /// This lane's bit of the carry mask.
    pub carry: bool,
    pub scc: bool,
}

impl From<u64> for Outputs {
    fn from(value: u64) -> Outputs {
        Outputs { value, carry: false, scc: value != 0 }
    }
}

impl From<u32> for Outputs {
    fn from(value: u32) -> Outputs {
        u64::from(value).into()
    }
}

impl From<i32> for Outputs {
    fn from(value: i32) -> Outputs {
        (value as u32).into()
    }
}

impl From<u16> for Outputs {
    fn from(value: u16) -> Outputs {
        u64::from(value).into()
    }
}

impl From<bool> for Outputs {
    fn from(value: bool) -> Outputs {
        u64::from(value).into()
    }
}

impl From<(u32, bool)> for Outputs {
    fn from((value, overflow): (u32, bool)) -> Outputs {
        Outputs { value: value.into(), carry: overflow, scc: overflow }
    }
}

type Narrow = fn(u32, u32, u32) -> Outputs;
type Wide = fn(u64, u64, u64) -> Outputs;
type Floating = fn(Fpu, u64, u64, u64) -> u64;

#[derive(Clone, Copy)]
enum Semantics {
    Narrow(Narrow),
    Wide(Wide),
    Float(Format, Floating),
    Compare(Compare),
    Bitop3,
}

/// The meaning of one operation on one target.
#[derive(Clone, Copy)]
pub struct Alu {
    semantics: Semantics,
    /// Minimum and maximum follow IEEE 754-2019, whatever MODE says.
    ignores_ieee_bit: bool,
}

impl Alu {
    /// `None` for an operation whose bits the pseudocode does not fix, or that is not modelled.
    pub fn of(op: Op, target: Target) -> Option<Alu> {
        Alu::named(op.name(), target.generation())
    }

    pub(super) fn named(name: &str, generation: u8) -> Option<Alu> {
        let semantics = Compare::named(name)
            .map(Semantics::Compare)
            .or((name == "v_bitop3_b32").then_some(Semantics::Bitop3))
            .or_else(|| scalar::narrow(name).or_else(|| vector::narrow(name)).map(Semantics::Narrow))
            .or_else(|| scalar::wide(name).or_else(|| vector::wide(name)).map(Semantics::Wide))
            .or_else(|| float_ops::named(name).map(|(format, run)| Semantics::Float(format, run)))?;
        Some(Alu { semantics, ignores_ieee_bit: generation >= 12 })
    }

    /// `args` are the sources in written order, then a destination that is also read, then SCC or a truth table. A lane
    /// mask is this lane's bit. Arguments beyond those that the operation takes are ignored.
    pub fn eval(&self, args: &[u64], mode: Mode) -> Outputs {
        let (a, b, c) = match *args {
            [] => (0, 0, 0),
            [a] => (a, 0, 0),
            [a, b] => (a, b, 0),
            [a, b, c, ..] => (a, b, c),
        };
        match self.semantics {
            Semantics::Narrow(run) => run(a as u32, b as u32, c as u32),
            Semantics::Wide(run) => run(a, b, c),
            Semantics::Float(format, run) => {
                run(Fpu { format, mode, ignores_ieee_bit: self.ignores_ieee_bit }, a, b, c).into()
            }
            Semantics::Bitop3 => {
                bitop3(args.get(3).map_or(0, |&table| table as u8), a as u32, b as u32, c as u32).into()
            }
            Semantics::Compare(compare) => compare.holds(a, b, mode).into(),
        }
    }
}

/// `v_bitop3_b32`: bit `4a + 2b + c` of `table`, in each position.
pub fn bitop3(table: u8, a: u32, b: u32, c: u32) -> u32 {
    let literal = |x: u32, wanted: u8| if wanted == 0 { !x } else { x };
    let rows = (0..8u8).filter(|row| table >> row & 1 == 1);
    rows.fold(0, |sum, row| sum | literal(a, row & 4) & literal(b, row & 2) & literal(c, row & 1))
}

/// The `width` bits of `value` from bit `offset` up. An arithmetic shift feeds a signed field.
fn field(value: u64, offset: u32, width: u32, signed: bool) -> u64 {
    let unused = 64 - width.min(64);
    match (width, signed) {
        (0, _) => 0,
        (_, true) => (value as i64 >> offset << unused >> unused) as u64,
        (_, false) => value >> offset << unused >> unused,
    }
}

/// A count of leading or trailing bits, or -1 where no bit of `width` ended it.
fn found(count: u32, width: u32) -> Outputs {
    (if count >= width { u32::MAX } else { count }).into()
}

fn add_with_carry(a: u32, b: u32, carry: u32) -> Outputs {
    let sum = u64::from(a) + u64::from(b) + u64::from(carry & 1);
    (sum as u32, sum >> 32 != 0).into()
}

fn sub_with_borrow(a: u32, b: u32, borrow: u32) -> Outputs {
    let taken = u64::from(b) + u64::from(borrow & 1);
    (a.wrapping_sub(taken as u32), taken > u64::from(a)).into()
}
