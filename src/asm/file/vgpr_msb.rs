//! `s_set_vgpr_msb`, which supplies bits 9:8 of VGPR numbers on gfx125x (LLVM's
//! AMDGPULowerVGPREncoding.cpp).

use rustc_hash::FxHashMap;

use super::expr;
use super::lines::Lines;
use crate::asm::{Block, Inst, Operand, Value};
use crate::isa::{Flags, Unit};

const VGPRS: u16 = 1024;
/// The mode has two bits for each of three sources, and then two for the result.
const RESULT_FIELD: usize = 3;
/// Where MODE holds the same state.
const MODE_BITS: std::ops::Range<i64> = 12..20;

/// Gives each VGPR its full number, and freezes what depends on the mode. Fails where the mode is unclear.
pub fn apply(blocks: &mut [Block], lines: &Lines) -> Result<(), String> {
    let mut at_label = FxHashMap::default();
    let mut agree = |label: &str, mode: u8| match *at_label.entry(label.to_owned()).or_insert(mode) == mode {
        true => Ok(()),
        false => Err(format!("`{label}` is reached with different s_set_vgpr_msb modes")),
    };
    let mut mode = 0;
    for block in blocks {
        if block.is_entry && mode != 0 {
            return Err("an entry point has an s_set_vgpr_msb mode".into());
        }
        block.labels.iter().try_for_each(|label| agree(label, mode))?;
        for inst in &mut block.insts {
            let line = inst.origin.line;
            let unclear = || format!("the s_set_vgpr_msb mode is unclear at line {line}");
            if inst.form.mnemonic == "s_set_vgpr_msb" {
                mode = number(inst.operands.first()).ok_or_else(unclear)? as u8;
                inst.frozen = true;
            } else if inst.form.mnemonic.starts_with("s_setreg") && may_change_mode(inst, mode) {
                return Err(unclear());
            } else if mode != 0 {
                inst.frozen = true;
                let is_right =
                    !inst.touches_everything() && raise(inst, mode) && agrees_with_comments(inst, lines);
                is_right.then_some(()).ok_or_else(unclear)?;
            }
        }
        block.jump.iter().try_for_each(|label| agree(label, mode))?;
        if block.insts.last().is_some_and(|inst| inst.is(Flags::NO_FALL_THROUGH)) {
            mode = 0;
        }
    }
    Ok(())
}

fn number(operand: Option<&Operand>) -> Option<i64> {
    match &operand?.value {
        Value::Bits(bits) => Some(bits.cast_signed()),
        Value::Text(text) => expr::number(text),
        _ => None,
    }
}

fn may_change_mode(inst: &Inst, mode: u8) -> bool {
    let (is_mode, bits) = match inst.operands.first().map(|operand| &operand.value) {
        Some(Value::Text(text)) if text.starts_with("hwreg(") => {
            let mut parts = text["hwreg(".len()..].trim_end_matches(')').split(',').map(str::trim);
            let is_mode = parts
                .next()
                .is_some_and(|name| name == "1" || name.ends_with("WAVE_MODE") || name == "HW_REG_MODE");
            let [first, size] = [0, 32].map(|whole| parts.next().and_then(expr::number).unwrap_or(whole));
            (is_mode, first..first.saturating_add(size))
        }
        _ => (number(inst.operands.first()).is_none_or(|field| field & 0x3f == 1), 0..32),
    };
    // An immediate overwrites the state whatever bits the instruction names.
    is_mode
        && match number(inst.operands.get(1)) {
            Some(value) => {
                mode != 0
                    || value >> MODE_BITS.start & 0xff != 0
                    || (bits.start > 0 && value != 0 && overlaps(&bits))
            }
            None => overlaps(&bits),
        }
}

fn overlaps(bits: &std::ops::Range<i64>) -> bool {
    bits.start < MODE_BITS.end && MODE_BITS.start < bits.end
}

/// Adds the high bits to both halves. False where it is not known which field an operand takes.
fn raise(inst: &mut Inst, mode: u8) -> bool {
    let mnemonic = inst.form.mnemonic;
    let is_buffer = inst.unit() == Unit::Vmem;
    let (mut has_result, mut sources) = (false, 0);
    for (place, operand) in inst.operands.iter_mut().enumerate() {
        let is_vector = operand.regs().is_some_and(|regs| regs.first.is_vgpr());
        // The data of a buffer store and the LDS address of a load to LDS sit in the result's field.
        let sits_first = place == 0 && (is_buffer || mnemonic.contains("_to_lds"));
        let field = if (is_vector && operand.access.writes() && !has_result) || sits_first {
            has_result = true;
            RESULT_FIELD
        } else if operand.access.writes() && !is_vector
            || operand.value == Value::Null && place < 2 && sources == 0 && mnemonic.contains("_co_")
        {
            continue;
        } else {
            sources += 1;
            sources - 1
        };
        if let Value::Regs(regs) = &mut operand.value
            && is_vector
        {
            let is_beyond_fields = field >= RESULT_FIELD && sources > RESULT_FIELD;
            let high = if is_beyond_fields { 0 } else { u16::from(mode >> (2 * field) & 3) << 8 };
            if mnemonic.contains("addtid") || regs.first.number() + high + u16::from(regs.len) > VGPRS {
                return false;
            }
            regs.first = regs.first.offset(high);
        }
    }
    inst.dual.as_deref_mut().is_none_or(|half| raise(half, mode))
}

/// LLVM prints each full number in a comment, such as `/*v770*/`.
fn agrees_with_comments(inst: &Inst, lines: &Lines) -> bool {
    let line = inst.origin.line;
    let trailing = lines.after_code(line).trim_start().split_inclusive("*/").next();
    let mut comments = lines.inner_comments(line).chain(trailing).filter_map(|comment| {
        let number = comment.strip_prefix("/*v")?.trim_start_matches('[');
        number[..number.find(|letter: char| !letter.is_ascii_digit())?].parse::<u16>().ok()
    });
    let named = || inst.halves().flat_map(|half| &half.operands).filter_map(Operand::regs);
    comments.all(|number| named().any(|regs| regs.first.is_vgpr() && regs.first.number() == number))
}
