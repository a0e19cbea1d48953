//! `s_set_vgpr_msb`, which supplies bits 9:8 of VGPR numbers on gfx125x (LLVM's
//! AMDGPULowerVGPREncoding.cpp).

use rustc_hash::{FxHashMap, FxHashSet};

use super::distances;
use super::lines::Lines;
use crate::asm::{Block, Function, Hwreg, Inst, Operand};
use crate::diagnostic::{Line, Message, message};
use crate::isa::{Flags, Kind, Reg, Target};

/// Where MODE holds the same state.
const MODE_BITS: std::ops::Range<i64> = 12..20;

/// Gives each VGPR its full number, and freezes what depends on the mode. Fails where the mode is unclear.
pub fn apply(blocks: &mut [Block], lines: &Lines, target: Target) -> Result<(), Message> {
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
            let unclear = || message!["the s_set_vgpr_msb mode is unclear at ", Line::Input(line)];
            if inst.is_a(Kind::SetVgprMsb) {
                mode = number(inst.operands.first()).ok_or_else(unclear)? as u8;
                inst.frozen = true;
            } else if inst.is_a(Kind::SetReg) {
                let before = mode;
                mode = after_setreg(inst, before).ok_or_else(unclear)?;
                inst.frozen |= before | mode != 0;
            } else if mode != 0 {
                inst.frozen = true;
                inst.apply_vgpr_msb(mode);
                let exists =
                    inst.reads().chain(inst.writes()).all(|regs| !regs.first.is_vgpr() || target.has(regs));
                let is_right = exists && !inst.touches_everything() && agrees_with_comments(inst, lines);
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

/// The mode at a place where something other than an operand depends on it.
pub struct Exposed {
    pub line: u32,
    pub mode: u8,
}

impl Function {
    /// The mode at each call, return, trap and read of a hardware register, and where the text ends.
    pub fn exposed_vgpr_msb(&self) -> Vec<Exposed> {
        if !self.target.has(Reg::vgpr(256).into()) {
            return Vec::new();
        }
        let labels: FxHashSet<&str> =
            self.blocks.iter().flat_map(|block| &block.labels).map(|label| &**label).collect();
        let (mut exposed, mut mode, mut line) = (Vec::new(), 0, self.line);
        for block in &self.blocks {
            let stays_inside = block.jump.as_deref().is_some_and(|label| labels.contains(label));
            for inst in &block.insts {
                line = inst.origin.line;
                if inst.is_a(Kind::SetVgprMsb) {
                    mode = number(inst.operands.first()).map_or(mode, |new| new as u8);
                } else if inst.is_a(Kind::SetReg) {
                    mode = after_setreg(inst, mode).unwrap_or(mode);
                }
                let jumps = inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH) && !inst.is(Flags::ENDS_PROGRAM);
                let looks = inst.touches_everything() || inst.is_a(Kind::Trap) || inst.is_a(Kind::GetReg);
                if looks || (jumps && !stays_inside) {
                    exposed.push(Exposed { line, mode });
                }
                if inst.is(Flags::NO_FALL_THROUGH) {
                    mode = 0;
                }
            }
        }
        exposed.push(Exposed { line, mode });
        exposed
    }
}

fn number(operand: Option<&Operand>) -> Option<i64> {
    distances::number(&operand?.value)
}

fn after_setreg(inst: &Inst, mode: u8) -> Option<u8> {
    let Some(field) = inst.write_of(Hwreg::Mode) else { return Some(mode) };
    if field.may_be(Hwreg::Other) {
        return None;
    }
    let bits = i64::from(field.bits.start)..i64::from(field.bits.end);
    let overlaps = bits.start < MODE_BITS.end && MODE_BITS.start < bits.end;
    match number(inst.operands.get(1)).filter(|_| inst.form.mnemonic.contains("_imm32")) {
        // An immediate sets the state whatever bits it names, and has the result's field first.
        Some(value) if bits.start == 0 || value == 0 || !overlaps => {
            Some(((value >> MODE_BITS.start) as u8).rotate_right(2))
        }
        _ => (!overlaps).then_some(mode),
    }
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
