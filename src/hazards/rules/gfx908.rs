//! gfx908 keeps accumulators in its matrix unit, and `v_accvgpr_*` moves are not interlocked with it.

use super::mfma::{self, ADDEND, is_in, passes, reads_as_factor};
use super::{Class, Facts, RULE, Rule, Window, by_wait_states, errata, is_read, is_written};
use crate::isa::Family;

pub const RULES: &[Rule] = &[
    Rule { length: |_| 4, second: Class::MATRIX, trips: reads_as_factor, ..RESULT },
    Rule { length: |facts| passes(facts) + 2, second: Class::ACCVGPR_READ, ..RESULT },
    Rule { length: |facts| passes(facts) - 1, second: Class::ACCVGPR_WRITE, trips: is_written, ..RESULT },
    Rule {
        erratum: errata::MFMA_ADDEND,
        length: |_| 2,
        second: Class::MATRIX,
        trips: |window, facts| is_in(window, facts, ADDEND) && facts.operand(ADDEND) != window.regs,
        ..RESULT
    },
    Rule {
        erratum: errata::MFMA_ADDEND_OVERWRITE,
        what: "overwrites {} while an MFMA reads it",
        holds: |facts| facts.operand(ADDEND).into_iter().collect(),
        length: |facts| passes(facts).saturating_sub(3),
        second: Class::ACCVGPR_WRITE,
        trips: is_written,
        ..RESULT
    },
    Rule { second: Class::MATRIX, ..MOVED_IN },
    Rule { length: |_| 3, second: Class::MATRIX, trips: reads_as_factor, ..MOVED_IN },
    Rule { length: |_| 3, second: Class::ACCVGPR_READ, ..MOVED_IN },
    Rule {
        erratum: errata::ACCVGPR_MOVE,
        what: "reads {} too soon after `v_accvgpr_read` wrote it",
        first: Class::ACCVGPR_READ,
        length: |_| 2,
        second: Class::VMEM.union(Class::DS),
        ..RULE
    },
    // The tag is set once such a move has passed.
    Rule {
        erratum: errata::ACCVGPR_MOVE,
        what: "reads {} with only a `v_accvgpr` move after the VALU instruction that wrote it",
        length: |_| 2,
        second: Class::VMEM.union(Class::DS),
        trips: |window, facts| window.tag != 0 && is_read(window, facts),
        ages: note_move,
        escapes: false,
        ..RULE
    },
];

const RESULT: Rule = Rule { only_if: |target| target.family == Family::Gfx908, ..mfma::RESULT };

const MOVED_IN: Rule = Rule {
    erratum: errata::ACCVGPR_MOVE,
    what: "reads {} too soon after `v_accvgpr_write` wrote it",
    first: Class::ACCVGPR_WRITE,
    ..RULE
};

fn note_move(window: &mut Window, facts: &Facts) {
    window.tag |= u32::from(facts.is(Class::ACCVGPR_READ | Class::ACCVGPR_WRITE));
    by_wait_states(window, facts);
}
