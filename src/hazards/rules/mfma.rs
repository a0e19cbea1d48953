//! What must wait for an MFMA from gfx90a on, which depends on how many passes it takes.
//!
//! The passes are read from the mnemonic. Stripping does not rely on them: it freezes all that follows an
//! MFMA for longer than any rule here asks.

use super::{
    Class, Facts, RULE, Rule, Window, by_wait_states, errata, is_read, is_touched, is_written, token_if,
};
use crate::cfg::pending::number;
use crate::isa::Family::{Gfx90a, Gfx950};
use crate::isa::{Factors, Kind, Target};

/// The place of C among the written operands.
pub const ADDEND: usize = 3;

pub const RULES: &[Rule] = &[
    Rule {
        length: |facts| result_delay(facts, false),
        trips: |window, facts| !facts.is(Class::MATRIX) && is_touched(window, facts),
        ..RESULT
    },
    Rule { length: |facts| result_delay(facts, true), second: Class::VECTOR_IO, trips: is_read, ..RESULT },
    Rule {
        length: |facts| result_delay(facts, false),
        second: Class::VECTOR_IO,
        trips: is_written,
        ..RESULT
    },
    Rule {
        length: |facts| result_delay(facts, false),
        second: Class::MATRIX,
        trips: reads_as_factor,
        ..RESULT
    },
    Rule {
        length: chain_delay,
        trips: |window, facts| is_whole(window, facts) && is_same_opcode(window, facts),
        ..AS_ADDEND
    },
    Rule {
        length: overlap_delay,
        trips: |window, facts| !is_whole(window, facts) && is_unforwarded(window, facts),
        ..AS_ADDEND
    },
    // On gfx90a an f64 MFMA reads its addend one wait state earlier.
    Rule {
        only_if: |target| target.family == Gfx90a,
        length: |facts| overlap_delay(facts) + u8::from(!is_f64(facts)),
        trips: |window, facts| is_f64(facts) && !is_whole(window, facts) && is_unforwarded(window, facts),
        ..AS_ADDEND
    },
    Rule {
        erratum: errata::MFMA_ADDEND_OPCODE,
        what: "adds {} too soon after an MFMA of another opcode wrote it",
        length: overlap_delay,
        trips: |window, facts| {
            is_whole(window, facts) && !is_same_opcode(window, facts) && is_unforwarded(window, facts)
        },
        ..AS_ADDEND
    },
    Rule {
        erratum: errata::DGEMM_FMA,
        what: "runs too soon after an f64 MFMA",
        holds: |facts| token_if(is_f64(facts)),
        length: |_| 2,
        trips: |_, facts| facts.is_a(Kind::FmaF64),
        ..RESULT
    },
    // The tag is set once an f64 MFMA has passed.
    Rule {
        erratum: errata::DGEMM_HIDES_WRITE,
        what: "reads {} with only an f64 MFMA after the VALU instruction that wrote it",
        length: |_| 2,
        second: Class::VECTOR_IO,
        trips: |window, facts| window.tag != 0 && is_read(window, facts),
        ages: |window, facts| {
            window.tag |= u32::from(facts.is(Class::MATRIX) && is_f64(facts));
            by_wait_states(window, facts);
        },
        escapes: false,
        ..RULE
    },
    Rule {
        erratum: errata::MFMA_ADDEND_OVERWRITE,
        what: "overwrites {} while an MFMA reads it",
        holds: |facts| {
            facts.operand(addend_slot(facts)).filter(|_| reads_addend_late(facts)).into_iter().collect()
        },
        length: |facts| passes(facts) - 1,
        second: Class::VALU.union(Class::VECTOR_IO),
        trips: |window, facts| !facts.is(Class::MATRIX) && is_written(window, facts),
        ..RESULT
    },
];

pub const RESULT: Rule = Rule {
    erratum: errata::MFMA_RESULT,
    what: "uses {} while an MFMA is writing it",
    only_if: Target::has_unified_agprs,
    first: Class::MATRIX,
    ages: |window, facts| {
        window.tag |= if facts.is(Class::MATRIX) { BEHIND_MFMA } else { 0 };
        by_wait_states(window, facts);
    },
    is_certain: |window, _| window.tag & BEHIND_MFMA == 0,
    precaution: Some(errata::MFMA_BEHIND_MFMA),
    ..RULE
};

/// Set in the tag once another MFMA has passed. That counts as one wait state, but it issues only when
/// the first has had its passes.
const BEHIND_MFMA: u32 = 4;

/// The tag holds the first MFMA's opcode, above [`WAS_F64`], [`WAS_NARROW`] and [`BEHIND_MFMA`].
const AS_ADDEND: Rule = Rule {
    erratum: errata::MFMA_ADDEND,
    tag: |facts| {
        opcode_tag(facts)
            | if is_f64(facts) {
                WAS_F64
            } else if is_narrow(facts) {
                WAS_NARROW
            } else {
                0
            }
    },
    second: Class::MATRIX,
    ..RESULT
};
const WAS_F64: u32 = 1;
const WAS_NARROW: u32 = 2;

fn opcode_tag(facts: &Facts) -> u32 {
    (facts.inst.op().index() as u32) << 3
}

fn is_same_opcode(window: &Window, facts: &Facts) -> bool {
    window.tag & !(WAS_F64 | WAS_NARROW | BEHIND_MFMA) == opcode_tag(facts)
}

/// A sparse MFMA adds to its result, and has an index in the place of C.
fn addend_slot(facts: &Facts) -> usize {
    if facts.is_a(Kind::SparseMatrix) { 0 } else { ADDEND }
}

fn is_whole(window: &Window, facts: &Facts) -> bool {
    facts.operand(addend_slot(facts)) == window.regs
}

/// Whether the addend must be waited for. The hardware interlocks it between some kinds of MFMA.
fn is_unforwarded(window: &Window, facts: &Facts) -> bool {
    let is_interlocked = match facts.target.family {
        Gfx90a => window.tag & WAS_F64 != 0 && !is_f64(facts),
        _ => window.tag & WAS_NARROW == 0 && is_narrow(facts),
    };
    is_in(window, facts, addend_slot(facts)) && !is_interlocked
}

/// The wait states before the same opcode takes the whole result as its addend.
fn chain_delay(facts: &Facts) -> u8 {
    match passes(facts) {
        4 if is_f64(facts) => 4,
        2 if facts.target.family != Gfx90a => 2,
        _ => 0,
    }
}

/// The wait states before the result is an addend in any other way.
fn overlap_delay(facts: &Facts) -> u8 {
    let is_gfx950 = facts.target.family == Gfx950;
    match passes(facts) {
        4 if is_f64(facts) => 4,
        _ if is_f64(facts) && is_gfx950 => 17,
        _ if is_f64(facts) => 9,
        passes if is_narrow(facts) => passes + 1 + u8::from(is_gfx950),
        passes => passes,
    }
}

/// Whether it reads the registers as anything but its addend: as A, B, an index or a scale.
pub fn reads_as_factor(window: &Window, facts: &Facts) -> bool {
    (1..facts.inst.operands.len()).any(|slot| slot != addend_slot(facts) && is_in(window, facts, slot))
}

pub fn is_in(window: &Window, facts: &Facts, slot: usize) -> bool {
    facts.operand(slot).is_some_and(|regs| window.covers(regs))
}

fn is_f64(facts: &Facts) -> bool {
    facts.inst.form.factors() == Factors::F64
}

/// Whether it runs on the dense matrix unit of gfx942 and later, as all with narrow factors do.
fn is_narrow(facts: &Facts) -> bool {
    facts.target.family > Gfx90a && facts.inst.form.factors() == Factors::Narrow
}

fn reads_addend_late(facts: &Facts) -> bool {
    is_narrow(facts) || (facts.target.family == Gfx90a && !is_f64(facts))
}

pub fn passes(facts: &Facts) -> u8 {
    let form = facts.inst.form;
    let is_halved = is_narrow(facts) && !form.has_matrix_blocks() && !has_8_bit_factor(facts);
    match form.matrix_rows() {
        4 => 2 << u8::from(is_f64(facts)),
        16 => 8 >> u8::from(is_halved),
        _ => 16 >> u8::from(is_halved),
    }
}

/// An `f8f6f4` form has the format of A in `cbsz` and that of B in `blgp`; 0 and 1 have 8 bits.
fn has_8_bit_factor(facts: &Facts) -> bool {
    let is_8_bit = |field| facts.inst.modifier(field).and_then(number).is_none_or(|format| format < 2);
    facts.is_a(Kind::MixedFormats) && (is_8_bit("cbsz") || is_8_bit("blgp"))
}

fn result_delay(facts: &Facts, to_memory: bool) -> u8 {
    let (passes, family) = (passes(facts), facts.target.family);
    match (is_f64(facts), passes, to_memory) {
        (true, 4, false) => 6,
        (true, 4, true) => 9,
        (true, _, true) => 18,
        (true, _, false) if family == Gfx950 => 19,
        _ if family == Gfx90a || is_f64(facts) => passes + 3,
        _ if is_narrow(facts) => passes + 3 + u8::from(family == Gfx950 && passes > 2),
        _ => passes + 2,
    }
}
