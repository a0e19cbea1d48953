//! Rules about memory instructions and messages that stand next to each other.
//!
//! With XNACK, a run of adjacent loads may be replayed from its start, so none of them may overwrite a
//! register that one of them reads.

use super::{Class, Facts, RULE, RegList, Rule, Window, errata, is_written, token_if, wait_states};
use crate::cfg::pending::{immediate, texts};
use crate::isa::{Flags, Kind};

pub const RULES: &[Rule] = &[
    Rule { only_if: |target| target.xnack, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_RESULT },
    Rule { only_if: |target| target.xnack, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_SOURCE },
    Rule { only_if: |target| target.xnack, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_STORE },
    REPLAYED_RESULT,
    REPLAYED_SOURCE,
    REPLAYED_STORE,
    // The tag is set after a store.
    Rule {
        erratum: errata::SCALAR_STORE_RUN,
        what: "forms a run with the scalar memory instruction before it, and one of them stores",
        first: Class::SMEM,
        holds: |_| token_if(true),
        tag: |facts| u32::from(is_scalar_store(facts)),
        second: Class::SMEM,
        trips: |window, facts| window.tag != 0 || is_scalar_store(facts),
        escapes: false,
        ..RULE
    },
    Rule {
        erratum: errata::DEALLOC_NOP,
        what: "releases the VGPRs with no s_nop directly before it",
        first: Class::all().difference(Class::UNKNOWN),
        holds: |facts| token_if(!facts.is_a(Kind::Nop)),
        second: Class::MESSAGE,
        trips: |_, facts| {
            immediate(facts.inst) == Some(3) || texts(facts.inst).any(|text| text.contains("DEALLOC_VGPRS"))
        },
        escapes: false,
        ..RULE
    },
];

const REPLAYED: Rule = Rule {
    erratum: errata::XNACK_REPLAY,
    only_if: |target| target.xnack && target.generation() == 9,
    first: Class::VMEM,
    tag: |facts| facts.class.intersection(Class::SMEM).bits(),
    second: Class::VMEM,
    ages: by_leaving_the_run,
    escapes: false,
    ..RULE
};

/// Set in the tag for a load that overwrites its own address, and so must stand alone.
const ALONE: u32 = 1;

const REPLAYED_RESULT: Rule = Rule {
    what: "may not be replayed together with the load of {} before it",
    holds: |facts| facts.inst.writes().collect(),
    tag: |facts| (REPLAYED.tag)(facts) | if overwrites_own_source(facts) { ALONE } else { 0 },
    trips: |window, facts| {
        window.tag & ALONE != 0
            || facts.inst.is(Flags::STORES)
            || overwrites_own_source(facts)
            || facts.inst.reads().any(|regs| window.covers(regs))
    },
    ..REPLAYED
};

const REPLAYED_SOURCE: Rule = Rule {
    what: "overwrites {}, which a replay of the load before it would read",
    holds: |facts| if has_result(facts) { facts.sources().collect() } else { RegList::new() },
    trips: is_written,
    ..REPLAYED
};

const AFTER_A_LOAD: u32 = 2;

/// LLVM lets the first load after a store overwrite the store's sources.
const REPLAYED_STORE: Rule = Rule {
    what: "overwrites {}, which a replay of the store before it would read",
    holds: |facts| if has_result(facts) { RegList::new() } else { facts.sources().collect() },
    trips: is_written,
    ages: |window, facts| {
        window.tag |= if has_result(facts) { AFTER_A_LOAD } else { 0 };
        by_leaving_the_run(window, facts);
    },
    is_certain: |window, _| window.tag & AFTER_A_LOAD != 0,
    ..REPLAYED
};

/// Cache operations and clock reads count as stores too, but have no address.
fn is_scalar_store(facts: &Facts) -> bool {
    facts.inst.is(Flags::STORES) && facts.sources().next().is_some()
}

fn has_result(facts: &Facts) -> bool {
    facts.inst.writes().next().is_some()
}

fn overwrites_own_source(facts: &Facts) -> bool {
    facts.inst.writes().any(|result| facts.sources().any(|source| source.overlaps(result)))
}

fn by_leaving_the_run(window: &mut Window, facts: &Facts) {
    let run = if window.tag & Class::SMEM.bits() != 0 { Class::SMEM } else { Class::VMEM };
    window.close_if(!facts.is(run) && wait_states(facts.inst) > 0);
}
