//! The hazards of gfx11 and later. Their windows count VALU instructions, and a pair counts as one.

use super::gfx10::has_read_sources;
use super::gfx125x::coexecution;
use super::{
    AluWait, Class, Cure, Facts, RULE, Rule, Window, by_valu, errata, exec_result, is_written, token_if,
    vector_operands, vector_results,
};
use crate::asm::{Operand, Part};
use crate::cfg::pending::number;
use crate::isa::{Access, Kind, Reg, Regs, Target, Wave};

/// The count of VALU instructions at which a parameter load waits for none.
pub const NO_VALU_WAIT: u8 = 15;

pub const RULES: &[Rule] = &[
    Rule {
        erratum: errata::VCMPX_PERMLANE,
        what: "follows v_cmpx with no VALU instruction between",
        first: Class::CMPX,
        holds: exec_result,
        second: Class::PERMLANE,
        trips: |_, _| true,
        ages: |window, facts| window.close_if(facts.is(Class::VALU) && !facts.is_a(Kind::VectorNop)),
        cure: Cure::VectorCopy,
        escapes: false,
        ..RULE
    },
    TRANS_RESULT,
    Rule { tag: |_| 0, ..PARTLY_FORWARDED },
    Rule { tag: |_| 1, ..PARTLY_FORWARDED },
    Rule { tag: |_| 2, ..PARTLY_FORWARDED },
    PARAM_AFTER_VALU,
    // TRANS results overtake others, so that no count but 0 is safe after one.
    Rule {
        first: Class::TRANS,
        holds: |_| token_if(true),
        trips: |_, facts| valu_field(facts) > 0,
        is_certain: |_, _| false,
        ..PARAM_AFTER_VALU
    },
    PARAM_AFTER_MEMORY,
    Rule { only_if: |target| target.generation() >= 12, cure: Cure::ParamMemoryField, ..PARAM_AFTER_MEMORY },
    Rule {
        erratum: errata::WMMA_RESULT,
        what: "multiplies {} directly after the WMMA that wrote it",
        first: Class::MATRIX,
        length: |facts| 1 + coexecution(facts),
        second: Class::MATRIX,
        trips: |window, facts| factors(facts).any(|regs| window.covers(regs)),
        ages: by_valu,
        cure: Cure::VectorNops,
        ..RULE
    },
];

/// The tag has the half that was written, if only one was, and whether a second TRANS has passed.
const TRANS_RESULT: Rule = Rule {
    erratum: errata::TRANS_USE,
    what: "reads {} too soon after a transcendental instruction wrote it",
    first: Class::TRANS,
    length: |_| 6,
    tag: result_half,
    trips: reads_vector,
    // LLVM takes the two halves of a VGPR for separate registers, which ACO does not.
    is_certain: |window, facts| {
        let operands = facts.inst.halves().flat_map(|half| &half.operands);
        // Writing one half does not read the other, as far as this hazard goes.
        let sources = operands.filter(|op| {
            op.access == Access::Read
                || (op.access.reads() && op.part == Part::Whole)
                || facts.is_a(Kind::Fmac)
        });
        sources
            .filter(|op| half_bit(op.part) | window.tag & BOTH_HALVES != BOTH_HALVES)
            .filter_map(Operand::regs)
            .any(|regs| regs.first.is_vector() && window.covers(regs))
    },
    ages: |window, facts| {
        window.close_if(facts.drains_valu() || (facts.is(Class::TRANS) && window.tag & SECOND_TRANS != 0));
        window.tag |= if facts.is(Class::TRANS) { SECOND_TRANS } else { 0 };
        by_valu(window, facts);
    },
    cure: Cure::Wait(AluWait::VA_VDST),
    ..RULE
};

const BOTH_HALVES: u32 = 3;
const SECOND_TRANS: u32 = 4;

fn half_bit(part: Part) -> u32 {
    match part {
        Part::Whole => 0,
        Part::Low16 => 1,
        Part::High16 => 2,
    }
}

fn result_half(facts: &Facts) -> u32 {
    facts.inst.operands.first().map_or(0, |result| half_bit(result.part))
}

/// The matrices A and B, and a sparse matrix's index.
fn factors(facts: &Facts) -> impl Iterator<Item = Regs> {
    let last = if facts.is_a(Kind::SparseMatrix) { 3 } else { 2 };
    (1..=last).filter_map(|slot| facts.operand(slot))
}

fn reads_vector(window: &Window, facts: &Facts) -> bool {
    facts.sources().any(|regs| regs.first.is_vector() && window.covers(regs))
}

/// In wave64: a VALU instruction writes A, EXEC changes, one of the next three writes B, and one of the
/// five after that reads both. The window is on A. Its tag counts down the VALU instructions before B,
/// notes the change of EXEC, and at last holds B.
const PARTLY_FORWARDED: Rule = Rule {
    erratum: errata::PARTIAL_FORWARDING,
    what: "reads {} from before a change of EXEC together with a result from after it",
    only_if: |target| target.wave == Wave::W64,
    length: |_| 5,
    trips: |window, facts| {
        second_result(window).is_some_and(|b| forwarded(facts).any(|regs| regs.overlaps(b)))
            && forwarded(facts).any(|regs| regs.first.is_vector() && window.covers(regs))
    },
    // LLVM does not count the halves of one 64-bit source as two.
    is_certain: |window, facts| {
        let b = second_result(window);
        facts
            .sources()
            .any(|regs| regs.first.is_vector() && window.covers(regs) && b.is_none_or(|b| !regs.overlaps(b)))
    },
    ages: follow_forwarding,
    cure: Cure::Wait(AluWait::VA_VDST),
    escapes: false,
    ..RULE
};

const COUNTDOWN: u32 = 3;
const EXEC_CHANGED: u32 = 4;

/// LLVM takes the result of a DPP instruction for a source too, even if no lane keeps its old value.
fn forwarded(facts: &Facts) -> impl Iterator<Item = Regs> {
    facts.sources().chain(facts.operand(0).filter(|regs| facts.is(Class::DPP) && regs.first.is_vector()))
}

fn second_result(window: &Window) -> Option<Regs> {
    (window.tag >> 16 != 0)
        .then(|| Regs::new(Reg::from_index(window.tag as usize >> 16), (window.tag >> 8) as u8))
}

fn follow_forwarding(window: &mut Window, facts: &Facts) {
    window.close_if(facts.drains_valu());
    if facts.is(Class::SALU) && facts.inst.writes_exec() {
        window.tag |= EXEC_CHANGED;
    } else if facts.is(Class::VALU) {
        let results = vector_results(facts);
        let is_replaced = |old: Regs| old.iter().all(|reg| results.iter().any(|new| new.contains(reg)));
        window.close_if(window.regs.is_some_and(is_replaced));
        match (second_result(window), results.first()) {
            (Some(b), _) => {
                window.count_if(true);
                window.close_if(is_replaced(b));
            }
            _ if window.tag & COUNTDOWN > 0 => window.tag -= 1,
            (None, Some(b)) if window.tag & EXEC_CHANGED != 0 => {
                window.tag = (b.first.index() as u32) << 16 | u32::from(b.len) << 8 | EXEC_CHANGED;
            }
            _ => window.close_if(true),
        }
    }
}

/// The tag is set once a TRANS instruction has run.
const PARAM_AFTER_VALU: Rule = Rule {
    erratum: errata::PARAM_LOAD_VALU,
    what: "overwrites {} before a VALU instruction is done with it",
    holds: vector_operands,
    length: |_| NO_VALU_WAIT,
    tag: |facts| u32::from(facts.is(Class::TRANS)),
    second: Class::PARAM_LOAD,
    trips: |window, facts| is_written(window, facts) && valu_field(facts) > window.valu_allowed(),
    ages: |window, facts| {
        window.tag |= u32::from(facts.is(Class::TRANS));
        by_valu(window, facts);
        window.close_if(facts.is(Class::VECTOR_IO));
    },
    cure: Cure::ParamValuField,
    escapes: false,
    ..RULE
};

impl Window {
    /// How many VALU instructions a parameter load may leave outstanding.
    pub fn valu_allowed(&self) -> u8 {
        if self.tag == 0 { NO_VALU_WAIT - self.left } else { 0 }
    }
}

const PARAM_AFTER_MEMORY: Rule = Rule {
    erratum: errata::PARAM_LOAD_MEMORY,
    what: "overwrites {} before a memory instruction is done with it",
    only_if: |target| target.generation() == 11,
    first: Class::VMEM.union(Class::DS),
    holds: vector_operands,
    second: Class::PARAM_LOAD,
    trips: |window, facts| is_written(window, facts) && !waits_for_memory(facts),
    ages: |window, facts| {
        window.close_if(facts.is(Class::VALU | Class::EXPORT) || has_read_sources(facts));
        window.close_if(facts.is(Class::PARAM_LOAD) && waits_for_memory(facts));
    },
    cure: Cure::Wait(AluWait::VM_VSRC),
    escapes: false,
    ..RULE
};

/// What a parameter load calls its waits for VALU and, if it has one, for memory instructions.
pub fn param_load_fields(target: Target) -> (&'static str, Option<&'static str>) {
    if target.generation() >= 12 { ("wait_va_vdst", Some("wait_vm_vsrc")) } else { ("wait_vdst", None) }
}

/// A field that is not written is 0.
fn field(facts: &Facts, name: &str) -> u64 {
    facts.inst.modifier(name).map_or(0, |value| number(value).unwrap_or(u64::MAX))
}

fn valu_field(facts: &Facts) -> u8 {
    field(facts, param_load_fields(*facts.target).0).min(NO_VALU_WAIT.into()) as u8
}

fn waits_for_memory(facts: &Facts) -> bool {
    param_load_fields(*facts.target).1.is_some_and(|name| field(facts, name) == 0)
}
