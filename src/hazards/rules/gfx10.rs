//! The errata of gfx10. Most have no limit in distance: only certain instructions end them.

use super::{
    AluWait, Class, Cure, Facts, RULE, Rule, Window, by_wait_states, errata, exec_result, is_scalar, only_if,
    token_if,
};
use crate::cfg::pending::{discards, number, waits_of};
use crate::isa::{Counter, Flags, Kind, Reg, Unit};

pub const RULES: &[Rule] = &[
    SCALAR_SOURCE,
    // The opcode that LLVM's assembler picks for an LDS access lists M0 as read.
    Rule { first: Class::DS, holds: |_| only_if(true, Reg::M0), is_certain: |_, _| false, ..SCALAR_SOURCE },
    Rule {
        erratum: errata::SMEM_SCALAR_SOURCE,
        what: "overwrites {}, which a scalar load may not have read yet",
        first: Class::SMEM,
        holds: |facts| facts.inst.reads().collect(),
        trips: overwrites_scalar,
        ages: |window, facts| window.close_if(breaks_scalar_chain(facts)),
        cure: Cure::NullMove,
        ..RULE
    },
    Rule {
        erratum: errata::EXEC_READ_VCMPX,
        what: "overwrites {}, which an instruction outside the VALU may not have read yet",
        first: Class::SALU.union(Class::SMEM).union(Class::VECTOR_IO),
        holds: |facts| only_if(facts.inst.reads().any(|regs| regs.first.is_exec()), facts.target.exec()),
        trips: |_, facts| facts.inst.writes_exec(),
        ages: |window, facts| window.close_if(facts.wait.contains(AluWait::SA_SDST) || writes_mask(facts)),
        cure: Cure::Wait(AluWait::SA_SDST),
        ..RULE
    },
    Rule {
        erratum: errata::LDS_BRANCH_VMEM,
        what: "may overtake an access of the other kind (LDS or memory) from before a branch",
        first: Class::DS.union(Class::VMEM),
        holds: |_| token_if(true),
        tag: segment,
        second: Class::DS.union(Class::VMEM),
        trips: |window, facts| window.tag & BRANCHED != 0 && segment(facts) & !window.tag != 0,
        ages: |window, facts| {
            window.tag |= if facts.inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH) { BRANCHED } else { 0 };
            window.close_if(segment(facts) != 0 || waits_for(facts, Counter::Store));
        },
        cure: Cure::StoreWait,
        escapes: false,
        ..RULE
    },
    Rule {
        erratum: errata::NSA_BUFFER_OFFSET,
        what: "has an offset that is misread directly after a long image instruction",
        first: Class::BUFFER,
        holds: |facts| token_if(is_long_image(facts)),
        second: Class::BUFFER,
        trips: |_, facts| {
            facts.inst.modifier("offset").is_some_and(|at| number(at).is_none_or(|at| at & 6 != 0))
        },
        ..RULE
    },
    Rule {
        erratum: errata::NSA_AFTER_EXEC,
        what: "is a long image instruction directly after a scalar write of {}, which can hang",
        first: Class::SALU,
        holds: exec_result,
        second: Class::BUFFER,
        trips: |_, facts| is_long_image(facts),
        ..RULE
    },
    Rule {
        erratum: errata::NSA_AFTER_WRITELANE,
        what: "has an address list, directly after `v_writelane`",
        first: Class::LANE_ACCESS,
        holds: |facts| token_if(facts.is_a(Kind::WriteLane)),
        second: Class::BUFFER,
        trips: |_, facts| facts.inst.has_address_list(),
        ..RULE
    },
    Rule {
        erratum: errata::ATOMIC_DENORM_MODE,
        what: "changes the mode too soon after a floating-point atomic",
        first: Class::VMEM,
        holds: |facts| token_if(facts.is_a(Kind::FloatAtomic)),
        length: |_| 3,
        second: Class::DENORM_MODE,
        trips: |_, _| true,
        ages: |window, facts| {
            by_wait_states(window, facts);
            window.close_if(facts.is(Class::VALU) || facts.inst.is(Flags::COUNTER_WAIT));
        },
        ..RULE
    },
];

const SCALAR_SOURCE: Rule = Rule {
    erratum: errata::VMEM_SCALAR_SOURCE,
    what: "overwrites {}, which a vector memory instruction may not have read yet",
    first: Class::VMEM.union(Class::DS),
    holds: |facts| facts.inst.reads().filter(is_scalar).collect(),
    second: Class::SALU.union(Class::SMEM),
    trips: overwrites_scalar,
    ages: |window, facts| window.close_if(facts.is(Class::VALU) || has_read_sources(facts)),
    cure: Cure::Wait(AluWait::VM_VSRC),
    ..RULE
};

/// Set in the tag, beside the [`segment`], once a branch has passed.
const BRANCHED: u32 = 4;

/// 1 for LDS, 2 for memory, and 0 for anything else.
fn segment(facts: &Facts) -> u32 {
    match facts.inst.unit() {
        Unit::Ds => 1,
        Unit::Vmem | Unit::Flat => 2,
        _ => 0,
    }
}

fn is_long_image(facts: &Facts) -> bool {
    facts.inst.is(Flags::IMAGE) && facts.inst.bytes(*facts.target) >= 16
}

fn overwrites_scalar(window: &Window, facts: &Facts) -> bool {
    facts.inst.writes().any(|regs| is_scalar(&regs) && window.covers(regs))
}

fn waits_for(facts: &Facts, counter: Counter) -> bool {
    facts.inst.is(Flags::COUNTER_WAIT) && waits_of(facts.inst, *facts.target).contains(&(counter, 0))
}

/// Whether every earlier vector memory instruction has read its sources after this wait.
pub fn has_read_sources(facts: &Facts) -> bool {
    facts.wait.contains(AluWait::VM_VSRC)
        || (facts.is_a(Kind::Waitcnt)
            && [Counter::Exp, Counter::Load, Counter::Ds]
                .into_iter()
                .all(|counter| waits_for(facts, counter)))
}

fn breaks_scalar_chain(facts: &Facts) -> bool {
    match facts.inst.unit() {
        _ if facts.inst.is(Flags::COUNTER_WAIT) => waits_for(facts, Counter::Ds),
        Unit::Salu => true,
        Unit::Control => facts.inst.writes().next().is_some(),
        _ => false,
    }
}

/// A compare or a carry, even one that goes to `null`.
fn writes_mask(facts: &Facts) -> bool {
    facts.is(Class::VALU)
        && !facts.is(Class::LANE_ACCESS)
        && (facts.inst.writes().any(|regs| is_scalar(&regs)) || discards(facts.inst))
}
