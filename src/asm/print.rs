//! Prints one instruction as LLVM does.

use std::fmt::{self, Write};

use super::encode::{self, Source};
use super::{Inst, Operand, Part, Value};
use crate::isa::{Constant, Flags, Form, OperandSpec, Reg, Regs, Takes, Target, Unit};

impl Inst {
    /// Its text, without indentation or line end.
    pub fn print(&self, target: Target) -> String {
        let mut text = String::with_capacity(64);
        let written = match self.dual {
            Some(_) => self.write_pair(&mut text, target),
            None => self.write_single(&mut text, target),
        };
        written.expect("a string takes any text");
        text
    }

    fn write_single(&self, out: &mut String, target: Target) -> fmt::Result {
        if self.unit() == Unit::Unknown {
            return out.write_str(self.modifiers.as_deref().unwrap_or_default());
        }
        out.push_str(self.form.mnemonic);
        self.write_operands(out, target, &self.operands)?;
        self.modifiers.iter().try_for_each(|modifiers| write!(out, " {modifiers}"))
    }

    pub(super) fn write_operands(
        &self,
        out: &mut String,
        target: Target,
        operands: &[Operand],
    ) -> fmt::Result {
        for (at, group) in operands.chunk_by(|a, b| a.slot == b.slot).enumerate() {
            // An export's target is no operand to the assembler.
            out.push_str(if at == 0 || (at == 1 && self.unit() == Unit::Export) { " " } else { ", " });
            let [open, close] = if group.len() > 1 { ["[", "]"] } else { ["", ""] };
            for (member, operand) in group.iter().enumerate() {
                out.push_str(if member == 0 { open } else { ", " });
                write_operand(out, target, self.form, self.spec(operand), operand)?;
            }
            out.push_str(close);
        }
        Ok(())
    }
}

fn write_operand(
    out: &mut String,
    target: Target,
    form: &Form,
    spec: &OperandSpec,
    operand: &Operand,
) -> fmt::Result {
    // `-1` is another number than `neg(1)`.
    let [open, close] = match (operand.neg, operand.abs) {
        (true, true) => ["-|", "|"],
        (false, true) => ["|", "|"],
        (true, false) if operand.regs().is_some() => ["-", ""],
        (true, false) => ["neg(", ")"],
        (false, false) if operand.sext => ["sext(", ")"],
        (false, false) => ["", ""],
    };
    out.push_str(open);
    match &operand.value {
        Value::Regs(regs) => write_registers(out, *regs, operand.part)?,
        Value::Bits(bits) => write_number(out, target, form, spec, *bits)?,
        Value::Null => out.push_str("null"),
        Value::Text(text) => out.push_str(text),
    }
    out.write_str(close)
}

fn write_registers(out: &mut String, regs: Regs, part: Part) -> fmt::Result {
    let half = match part {
        Part::Whole => "",
        Part::Low16 => ".l",
        Part::High16 => ".h",
    };
    if regs.first.is_vgpr() && regs.first.number() > 0xff {
        let low = Regs::new(Reg::vgpr(regs.first.number() & 0xff), regs.len);
        return write!(out, "{low}{half} /*{regs}{half}*/");
    }
    write!(out, "{regs}{half}")
}

fn write_number(out: &mut String, target: Target, form: &Form, spec: &OperandSpec, bits: u64) -> fmt::Result {
    let Some(constant) = spec.constant else {
        return match bits as i64 {
            field
                if !spec.takes.contains(Takes::HEX)
                    && (field <= 64 || form.flags.intersects(Flags::BRANCH | Flags::CALL)) =>
            {
                write!(out, "{field}")
            }
            field if field < 0 => write!(out, "-{:#x}", field.unsigned_abs()),
            field => write!(out, "{field:#x}"),
        };
    };
    if encode::number(target, form, spec, bits) == Some(Source::Inline) {
        if let Some(integer) = constant.inline_integer(bits) {
            return write!(out, "{integer}");
        }
        if let Some(float) = constant.inline_float(bits) {
            return out.write_str(float);
        }
    }
    match constant {
        Constant::F64 if bits as u32 == 0 => write!(out, "{:#x}", bits >> 32),
        _ if constant.is_16_bits() && bits > 0xffff => write!(out, "{}", bits as i32),
        _ => write!(out, "{bits:#x}"),
    }
}
