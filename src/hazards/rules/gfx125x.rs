//! The hazards that only gfx125x has.

use super::{
    AluWait, Class, Cure, Facts, RULE, RegList, Rule, by_valu, errata, is_read, is_scalar, is_touched,
    is_written, token_if, vector_results,
};
use crate::asm::Hwreg;
use crate::isa::Family::Gfx125x;
use crate::isa::{Kind, Reg, Regs};

pub const RULES: &[Rule] = &[
    Rule {
        what: "reads {} directly after a transcendental instruction wrote it",
        holds: |facts| facts.inst.writes().collect(),
        trips: |window, facts| !facts.is(Class::TRANS) && is_read(window, facts),
        ..COEXECUTES
    },
    // Both halves of a pair count, which LLVM 22 overlooks.
    Rule {
        what: "overwrites {} while a transcendental instruction reads it",
        holds: |facts| facts.sources().collect(),
        trips: |window, facts| !facts.is(Class::TRANS) && is_written(window, facts),
        ..COEXECUTES
    },
    Rule {
        erratum: errata::WMMA_COEXECUTION,
        what: "uses {} while a WMMA is writing it",
        first: Class::MATRIX,
        length: coexecution,
        trips: |window, facts| !facts.is(Class::MATRIX) && is_touched(window, facts),
        ..COEXECUTES
    },
    Rule {
        erratum: errata::WMMA_COEXECUTION,
        what: "overwrites {} while a WMMA reads it",
        first: Class::MATRIX,
        holds: |facts| facts.sources().filter(|regs| regs.first.is_vector()).collect(),
        length: coexecution,
        trips: |window, facts| !facts.is(Class::MATRIX) && is_written(window, facts),
        ..COEXECUTES
    },
    Rule {
        erratum: errata::SCRATCH_BASE,
        what: "reads the scratch base too soon after a write of {}",
        first: Class::VALU.union(Class::SALU).union(Class::SMEM),
        holds: |facts| {
            facts.inst.writes().filter(|regs| regs.overlaps(Regs::new(Reg::sgpr(102), 2))).collect()
        },
        length: |_| 10,
        second: Class::SCRATCH_BASE,
        trips: |_, _| true,
        ages: |window, facts| {
            window.count_if(
                facts.is(Class::VALU | Class::SALU) && facts.inst.writes().any(|to| is_scalar(&to)),
            );
            window.close_if(facts.wait.contains(AluWait::SA_SDST | AluWait::VA_SDST));
        },
        cure: Cure::Wait(AluWait::SA_SDST.union(AluWait::VA_SDST)),
        ..RULE
    },
    Rule {
        erratum: errata::TRANS16_OVERWRITE,
        what: "writes {} while a 16-bit transcendental instruction may still write half of it",
        first: Class::TRANS,
        holds: |facts| if may_write_half(facts) { vector_results(facts) } else { RegList::new() },
        length: |_| 4,
        trips: is_written,
        ages: |window, facts| {
            by_valu(window, facts);
            window.close_if(facts.wait.contains(AluWait::VA_VDST));
        },
        cure: Cure::Wait(AluWait::VA_VDST),
        ..RULE
    },
    Rule {
        erratum: errata::SETREG_VGPR_MSB,
        what: "is lost directly after a write of MODE",
        first: Class::SETREG,
        holds: |facts| token_if(facts.inst.write_of(Hwreg::Mode).is_some()),
        second: Class::SALU,
        trips: |_, facts| facts.is_a(Kind::SetVgprMsb),
        ..RULE
    },
];

fn may_write_half(facts: &Facts) -> bool {
    facts.is_a(Kind::From16BitFloat) || facts.is(Class::DPP)
}

/// gfx125x runs TRANS and WMMA beside other VALU instructions.
const COEXECUTES: Rule = Rule {
    erratum: errata::TRANS_COEXECUTION,
    first: Class::TRANS,
    ages: by_valu,
    cure: Cure::VectorNops,
    ..RULE
};

/// How many VALU instructions run beside a WMMA.
pub fn coexecution(facts: &Facts) -> u8 {
    let is_wide = |matrix| facts.inst.modifier(matrix).is_none_or(|format| format.ends_with('8'));
    let is_slow = facts.is(Class::UNKNOWN)
        || facts.inst.form.is_slow_wmma()
        || (facts.is_a(Kind::MixedFormats) && (is_wide("matrix_a_fmt") || is_wide("matrix_b_fmt")));
    match facts.target.family {
        Gfx125x if facts.inst.form.is_small_wmma() => 0,
        Gfx125x if facts.target.name != "gfx1250" => 16,
        Gfx125x => 4 << u8::from(is_slow) >> u8::from(facts.is_a(Kind::SparseMatrix)),
        _ => 0,
    }
}
