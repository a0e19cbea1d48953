//! What the bits of an instruction say without a disassembler: its length, and which of its fields the
//! hardware ignores. The formats are those of each ISA guide's chapter "Microcode Formats".

use super::Words;
use crate::asm::Inst;
use crate::isa::{Family, Flags, Kind, Target, errata};

/// The values of a source field that announce more words.
const DPP8: u32 = 233;
const DPP8_FI: u32 = 234;
const SDWA: u32 = 249;
const DPP16: u32 = 250;
const LITERAL64: u32 = 254;
pub const LITERAL: u32 = 255;
const INLINE_ZERO: u32 = 0x80;
const EXEC_LO: u32 = 0x7e;

fn bits(word: u32, first: u32, count: u32) -> u32 {
    word >> first & ((1 << count) - 1)
}

/// SOP1, SOP2, SOPC, SOPK or SOPP.
pub fn is_scalar(word: u32) -> bool {
    word >> 30 == 0b10
}

pub fn is_sopp(word: u32) -> bool {
    word >> 23 == 0x17f
}

/// How many words the instruction at the start of `code` has. That may be more than there are.
pub fn length(code: &[u32], target: Target) -> usize {
    let word = |at: usize| code.get(at).copied().unwrap_or(0);
    let (first, second, generation) = (word(0), word(1), target.generation());
    if is_scalar(first) {
        return 1 + scalar_literal(first, target);
    }
    if first >> 31 == 0 {
        return 1 + vop2_constant(bits(first, 25, 6), target).max(extension(bits(first, 0, 9), target));
    }
    if is_scaled_matrix(code, target) {
        return 4;
    }
    if is_vop3(first, target) {
        let has_dpp = generation > 10 && matches!(bits(second, 0, 9), DPP8 | DPP8_FI | DPP16);
        return 2 + [0, 9, 18]
            .iter()
            .map(|&at| literal(bits(second, at, 9), target))
            .fold(has_dpp.into(), usize::max);
    }
    match (first >> 26, generation) {
        // VINTRP
        (0x35, 9) | (0x32, 10) => 1,
        // VOPD, where opcodes 1 and 2 have a constant
        (0x32, 11..) => {
            let has_constant = [bits(first, 22, 4), bits(first, 17, 5)].iter().any(|op| matches!(op, 1 | 2));
            2 + usize::from(has_constant || [first, second].iter().any(|&half| bits(half, 0, 9) == LITERAL))
        }
        // VINTERP, LDSDIR and VOPD3
        (0x33, 11..) => match first >> 24 {
            0xcd => 2,
            0xcf if target.family == Family::Gfx125x => 3,
            _ => 1,
        },
        // MIMG, with its further addresses
        (0x3c, 10) => 2 + bits(first, 1, 2) as usize,
        (0x3c, 11) => 2 + bits(first, 0, 1) as usize,
        // VBUFFER, VIMAGE, VSAMPLE and VFLAT
        (0x31 | 0x34 | 0x39 | 0x3b, 12) => 3,
        // SMEM, EXP, VOP3 and MIMG
        (0x30 | 0x31 | 0x34 | 0x3c, 9) => 2,
        // DS, FLAT, MUBUF and MTBUF, then SMEM and EXP
        (0x36, _) | (0x37 | 0x38 | 0x3a, 9..=11) | (0x3d | 0x3e, 10..) => 2,
        _ => 1,
    }
}

/// The words of the literal that a source field announces.
fn literal(source: u32, target: Target) -> usize {
    match source {
        LITERAL => 1,
        LITERAL64 if target.family == Family::Gfx125x => 2,
        _ => 0,
    }
}

fn scalar_literal(word: u32, target: Target) -> usize {
    let source = |at| literal(bits(word, at, 8), target);
    let setreg_imm32 = match target.generation() {
        9 => 20,
        10 => 21,
        _ => 19,
    };
    match word >> 23 {
        0x17f => 0,
        0x17e => source(0).max(source(8)),
        0x17d => source(0),
        _ if word >> 28 == 0xb => usize::from(bits(word, 23, 5) == setreg_imm32),
        // `s_fmaak_f32` and `s_fmamk_f32`
        _ if target.generation() > 10 && matches!(bits(word, 23, 7), 69 | 70) => 1,
        _ => source(0).max(source(8)),
    }
}

/// The words of the constant in `v_fmaak`, `v_fmamk` and their kin.
fn vop2_constant(opcode: u32, target: Target) -> usize {
    match (opcode, target.generation()) {
        (23 | 24 | 36 | 37, 9) | (32 | 33, 10) | (44 | 45 | 55 | 56, 10..) => 1,
        (35 | 36, 12) if target.family == Family::Gfx125x => 2,
        _ => 0,
    }
}

/// The words that the first source of a VOP1, VOP2 or VOPC instruction adds.
fn extension(source: u32, target: Target) -> usize {
    match source {
        DPP16 => 1,
        SDWA => usize::from(target.has_sdwa()),
        DPP8 | DPP8_FI => usize::from(target.generation() >= 10),
        _ => literal(source, target),
    }
}

/// VOP3 or VOP3P, on gfx10 and later.
fn is_vop3(word: u32, target: Target) -> bool {
    match target.generation() {
        9 => false,
        10 => matches!(word >> 26, 0x33 | 0x35),
        _ => word >> 26 == 0x35 || word >> 24 == 0xcc,
    }
}

/// An `ld_scale` and the matrix instruction that it feeds, which LLVM takes for one.
fn is_scaled_matrix(code: &[u32], target: Target) -> bool {
    let [scale, _, matrix, ..] = code else { return false };
    matches!(
        (target.family, scale >> 16, matrix >> 16),
        (Family::Gfx950, 0xd3ac, 0xd3ad | 0xd3ae) | (Family::Gfx125x, 0xcc35 | 0xcc3a, 0xcc33 | 0xcc88)
    )
}

/// Fills the ignored fields as LLVM 23 does. Earlier releases leave them 0.
pub fn fill_ignored(words: &mut [u32], inst: &Inst, target: Target) {
    let is_scaled = is_scaled_matrix(words, target);
    let [first, second, ..] = words else { return };
    if !errata::UNUSED_SOURCE_FIELDS.affects(target)
        || !is_vop3(*first, target)
        || inst.form.operands.is_empty()
    {
        return;
    }
    if is_scaled {
        *second = *second & !(0x1ff << 18) | INLINE_ZERO << 18;
        return;
    }
    let results = inst.form.operands.iter().take_while(|spec| spec.access.writes()).count();
    for unused in (inst.form.operands.len() - results) as u32..3 {
        if bits(*second, 9 * unused, 9) == 0 {
            *second |= INLINE_ZERO << (9 * unused);
        }
    }
    if inst.is(Flags::COMPARE) && results == 0 && bits(*first, 0, 8) == 0 {
        *first |= EXEC_LO;
    }
}

/// The words as a release before LLVM 23 has them, if their last `unused` source fields are not used. Those
/// before LLVM 22 decode no others.
pub fn with_cleared(words: &[u32], unused: u32, target: Target) -> Option<Words> {
    let mut words = Words::from_slice(words);
    let [first, second, ..] = &mut words[..] else { return None };
    for field in (3 - unused..3).map(|source| 9 * source) {
        if !is_vop3(*first, target) || bits(*second, field, 9) != INLINE_ZERO {
            return None;
        }
        *second &= !(INLINE_ZERO << field);
    }
    Some(words)
}

/// The same words for any two encodings of `inst` that differ only in bits that the hardware ignores.
pub fn canonical(words: &[u32], inst: &Inst, target: Target) -> Words {
    let mut words = Words::from_slice(words);
    fill_ignored(&mut words, inst, target);
    let is_packed = inst.is_a(Kind::PackedMath);
    // AMD's own assembler clears `op_sel_hi` for a third source that is not there, and LLVM sets it.
    if is_packed && inst.form.bytes == 8 && inst.operands.len() == 3 {
        words[0] |= 1 << 14;
    }
    // LLVM 23 extends the sign of a 16-bit literal.
    let mut numbers = inst.operands.iter().filter(|operand| operand.regs().is_none());
    let is_short = numbers.all(|operand| inst.spec(operand).constant.is_some_and(|kind| kind.is_16_bits()));
    let has_literal = words.len() == usize::from(inst.form.bytes / 4) + 1 && !is_scalar(words[0]);
    if has_literal && is_short && !is_packed && inst.dual.is_none() && inst.modifier("op_sel").is_none() {
        let last = words.len() - 1;
        if words[last] >> 15 == 0x1_ffff {
            words[last] &= 0xffff;
        }
    }
    words
}
