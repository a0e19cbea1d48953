//! The operand of `s_getreg` and `s_setreg`.

use std::ops::Range;

use super::{Inst, Value, expression};
use crate::isa::{Kind, Target};

/// The hardware registers that wavesat tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hwreg {
    Mode,
    /// STATUS, and gfx12's STATE_PRIV: both show SCC.
    Status,
    SchedMode,
    Other,
}

/// Some bits of a hardware register.
#[derive(Clone, Debug)]
pub struct HwregField {
    /// `None` where the text does not show which.
    register: Option<Hwreg>,
    pub bits: Range<u32>,
}

impl HwregField {
    pub fn may_be(&self, register: Hwreg) -> bool {
        self.register.is_none_or(|known| known == register)
    }
}

/// MODE.vskip on gfx9, which turns vector instructions off.
const VSKIP_BIT: u32 = 28;

impl Inst {
    /// The field that `s_getreg` reads or `s_setreg` writes; `None` for any other instruction.
    pub fn hwreg_field(&self) -> Option<HwregField> {
        let operand = if self.is_a(Kind::SetReg) {
            self.operands.first()?
        } else {
            self.operands.get(1).filter(|_| self.is_a(Kind::GetReg))?
        };
        let field = match &operand.value {
            Value::Bits(bits) => Some(decode(*bits as u32)),
            Value::Text(text) => parse(text),
            _ => None,
        };
        Some(field.unwrap_or(HwregField { register: None, bits: 0..32 }))
    }

    /// The field that it writes, if it is an `s_setreg` that may write `register`.
    pub fn write_of(&self, register: Hwreg) -> Option<HwregField> {
        self.hwreg_field().filter(|field| field.may_be(register) && self.is_a(Kind::SetReg))
    }

    pub fn writes_vskip(&self) -> bool {
        self.write_of(Hwreg::Mode).is_some_and(|field| field.bits.contains(&VSKIP_BIT))
    }

    /// Whether the vector instructions after it may be skipped.
    pub fn may_set_vskip(&self, target: Target) -> bool {
        let Some(field) = self.write_of(Hwreg::Mode) else { return false };
        let is_clear = |value: u64| value >> (VSKIP_BIT - field.bits.start) & 1 == 0;
        target.generation() == 9
            && self.writes_vskip()
            && !matches!(self.operands[1].value, Value::Bits(value) if is_clear(value))
    }
}

/// The 16-bit encoding: the register's number, the offset, and the size less one.
fn decode(encoded: u32) -> HwregField {
    let (offset, size) = (encoded >> 6 & 31, (encoded >> 11 & 31) + 1);
    HwregField { register: Some(numbered(encoded & 63)), bits: offset..offset + size }
}

/// `hwreg(NAME)` or `hwreg(NAME, OFFSET, SIZE)`.
fn parse(text: &str) -> Option<HwregField> {
    let mut parts = text.strip_prefix("hwreg(")?.strip_suffix(')')?.split(',').map(str::trim);
    let number = |part: &str| u8::try_from(expression::constant(part)?).ok().map(u32::from);
    let name = parts.next()?;
    let register = match name.strip_prefix("HW_REG_").map(|name| name.trim_start_matches("WAVE_")) {
        Some("MODE") => Hwreg::Mode,
        Some("STATUS" | "STATE_PRIV") => Hwreg::Status,
        Some("SCHED_MODE") => Hwreg::SchedMode,
        Some(_) => Hwreg::Other,
        None => numbered(number(name)?),
    };
    let offset = parts.next().map_or(Some(0), number)?;
    let size = parts.next().map_or(Some(32), number)?;
    Some(HwregField { register: Some(register), bits: offset..offset + size })
}

/// Number 4 is HW_ID before gfx12; taking it for STATE_PRIV there is only careful.
fn numbered(number: u32) -> Hwreg {
    match number {
        1 => Hwreg::Mode,
        2 | 4 => Hwreg::Status,
        26 => Hwreg::SchedMode,
        _ => Hwreg::Other,
    }
}
