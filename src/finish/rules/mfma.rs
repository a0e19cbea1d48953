//! What must wait for an MFMA, which depends on how many passes it takes.
//!
//! The passes are read from the mnemonic. Stripping does not rely on them: it freezes all that follows an
//! MFMA for longer than any rule here asks.

use super::{Class, Facts, RULE, Rule, Window, is_read, is_touched, is_written};
use crate::isa::Family::{self, Gfx90a, Gfx942, Gfx950};

pub const WITH_MFMA: &[Family] = &[Gfx90a, Gfx942, Gfx950];

/// The place of C among the written operands.
const ADDEND: usize = 3;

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
        trips: |window, facts| (1..ADDEND).any(|slot| is_in(window, facts, slot)),
        ..RESULT
    },
    // An accumulator passes from one MFMA to the next only as a whole, and only if the tag is set.
    Rule {
        length: |facts| passes(facts) + u8::from(is_narrow(facts) || is_f64(facts) && passes(facts) > 4),
        tag: |facts| u32::from(passes(facts) > 2 || facts.target.family == Gfx90a),
        second: Class::MATRIX,
        trips: |window, facts| {
            is_in(window, facts, ADDEND) && (window.tag == 0 || facts.operand(ADDEND) != window.regs)
        },
        ..RESULT
    },
    Rule {
        what: "overwrites {} while an MFMA reads it",
        holds: |facts| facts.operand(ADDEND).filter(|_| reads_addend_late(facts)).into_iter().collect(),
        length: |facts| passes(facts) - 1,
        second: Class::VALU.union(Class::VECTOR_IO),
        trips: |window, facts| !facts.is(Class::MATRIX) && is_written(window, facts),
        ..RESULT
    },
];

const RESULT: Rule =
    Rule { what: "uses {} while an MFMA is writing it", families: WITH_MFMA, first: Class::MATRIX, ..RULE };

fn is_in(window: &Window, facts: &Facts, slot: usize) -> bool {
    facts.operand(slot).is_some_and(|regs| window.covers(regs))
}

fn is_f64(facts: &Facts) -> bool {
    facts.name().ends_with("f64")
}

/// Whether it runs on the dense matrix unit of gfx942 and later, as all with narrow factors do.
fn is_narrow(facts: &Facts) -> bool {
    facts.target.family != Gfx90a && !is_f64(facts) && !facts.name().ends_with("_f32")
}

fn reads_addend_late(facts: &Facts) -> bool {
    is_narrow(facts) || (facts.target.family == Gfx90a && !is_f64(facts))
}

fn passes(facts: &Facts) -> u8 {
    let name = facts.name();
    let is_halved = is_narrow(facts) && !name.contains("b_");
    match () {
        () if name.contains("_4x4x") => 2 << u8::from(is_f64(facts)),
        () if name.contains("_16x16x") => 8 >> u8::from(is_halved),
        () => 16 >> u8::from(is_halved),
    }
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
