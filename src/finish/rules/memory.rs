//! Rules about memory instructions and messages that stand next to each other.
//!
//! With XNACK, a run of adjacent loads may be replayed from its start, so none of them may overwrite a
//! register that one of them reads.

use super::{Class, Facts, RULE, RegList, Rule, Window, gfx9::GFX9, is_written, token_if, wait_states};
use crate::cfg::pending::{immediate, texts};
use crate::isa::Family::{self, Gfx90a, Gfx101x, Gfx110x, Gfx115x, Gfx120x, Gfx125x, Gfx900, Gfx942, Gfx950};
use crate::isa::Flags;

const REPLAYS_SCALAR_LOADS: &[Family] = &[Gfx900, Gfx90a, Gfx942, Gfx950, Gfx101x, Gfx125x];

pub const RULES: &[Rule] = &[
    Rule { families: REPLAYS_SCALAR_LOADS, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_RESULT },
    Rule { families: REPLAYS_SCALAR_LOADS, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_SOURCE },
    Rule { families: REPLAYS_SCALAR_LOADS, first: Class::SMEM, second: Class::SMEM, ..REPLAYED_STORE },
    REPLAYED_RESULT,
    REPLAYED_SOURCE,
    REPLAYED_STORE,
    // SIInsertWaitcnts.cpp
    Rule {
        what: "releases the VGPRs with no s_nop directly before it",
        families: &[Gfx110x, Gfx115x, Gfx120x],
        first: Class::all().difference(Class::UNKNOWN),
        holds: |facts| token_if(facts.name() != "s_nop"),
        second: Class::MESSAGE,
        trips: |_, facts| {
            immediate(facts.inst) == Some(3) || texts(facts.inst).any(|text| text.contains("DEALLOC_VGPRS"))
        },
        escapes: false,
        ..RULE
    },
];

const REPLAYED: Rule = Rule {
    families: GFX9,
    only_if: |target| target.xnack,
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
