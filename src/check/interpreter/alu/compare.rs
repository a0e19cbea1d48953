//! `v_cmp`, `v_cmpx`, `s_cmp` and `s_cmpk`.

use std::cmp::Ordering;

use super::float::{Format, Fpu};
use super::float_ops::format_named;
use super::{Mode, field};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

#[derive(Clone, Copy)]
pub enum Compare {
    /// True for the orderings in `accepts`. The second operand is `b_bits` wide.
    Integer {
        accepts: u8,
        signed: bool,
        bits: u32,
        b_bits: u32,
    },
    Float {
        accepts: u8,
        format: Format,
    },
    Class(Format),
}

impl Compare {
    pub fn named(name: &str) -> Option<Compare> {
        let [_, kind @ ("cmp" | "cmpx" | "cmpk"), predicate, data] = name.split('_').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        if let Some(format) = format_named(data) {
            return Some(match predicate {
                "class" => Compare::Class(format),
                _ => Compare::Float { accepts: orderings(predicate)?, format },
            });
        }
        let bits = data.strip_prefix(['i', 'u'])?.parse().ok()?;
        let b_bits = if kind == "cmpk" { 16 } else { bits };
        Some(Compare::Integer { accepts: orderings(predicate)?, signed: data.starts_with('i'), bits, b_bits })
    }

    pub fn holds(self, a: u64, b: u64, mode: Mode) -> bool {
        let fpu = |format| Fpu { format, mode, ignores_ieee_bit: false };
        let (accepts, ordering) = match self {
            Compare::Class(format) => return b >> fpu(format).class(a) & 1 == 1,
            Compare::Float { accepts, format } => (accepts, fpu(format).compare(a, b)),
            Compare::Integer { accepts, signed, bits, b_bits } => {
                let (a, b) = (field(a, 0, bits, signed), field(b, 0, b_bits, signed));
                (accepts, Some(if signed { (a as i64).cmp(&(b as i64)) } else { a.cmp(&b) }))
            }
        };
        let found = match ordering {
            Some(Ordering::Less) => LESS,
            Some(Ordering::Equal) => EQUAL,
            Some(Ordering::Greater) => GREATER,
            None => UNORDERED,
        };
        accepts & found != 0
    }
}

fn orderings(predicate: &str) -> Option<u8> {
    Some(match predicate {
        "f" => 0,
        "lt" => LESS,
        "eq" => EQUAL,
        "le" => LESS | EQUAL,
        "gt" => GREATER,
        "lg" | "ne" => LESS | GREATER,
        "ge" => GREATER | EQUAL,
        "o" => !UNORDERED,
        "u" => UNORDERED,
        "t" | "tru" => !0,
        _ => !orderings(predicate.strip_prefix('n')?)?,
    })
}
