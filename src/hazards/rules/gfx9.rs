//! gfx9 interlocks few of its dependences: wait states must separate them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{
    Class, Cure, Facts, RULE, RegList, Rule, SCALAR_RESULT, errata, exec_result, is_touched, is_written,
    only_if, token_if,
};
use crate::cfg::pending::texts;
use crate::isa::{Family, Flags, Kind, Reg, Regs};

pub const RULES: &[Rule] = &[
    Rule {
        erratum: errata::VALU_SGPR_VMEM,
        what: "reads {} too soon after a VALU instruction wrote it",
        length: |_| 5,
        second: Class::VMEM,
        trips: |window, facts| facts.inst.reads().any(|regs| !regs.first.is_vector() && window.covers(regs)),
        ..SCALAR_RESULT
    },
    Rule {
        erratum: errata::LANE_SELECT,
        what: "selects a lane by {} too soon after a VALU instruction wrote it",
        length: |_| 4,
        second: Class::LANE_ACCESS,
        trips: |window, facts| facts.operand(2).is_some_and(|regs| window.covers(regs)),
        ..SCALAR_RESULT
    },
    Rule {
        erratum: errata::DIV_FMAS,
        what: "scales by {} too soon after a VALU instruction wrote it",
        holds: |facts| facts.inst.writes().filter(|regs| regs.first.is_vcc()).collect(),
        length: |_| 4,
        second: Class::DIV_FMAS,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        erratum: errata::DPP_SOURCE,
        what: "uses {} through DPP too soon after it was written",
        first: Class::VALU.union(Class::VMEM).union(Class::DS),
        length: |_| 2,
        tag: |facts| u32::from(facts.is(Class::VALU)),
        second: Class::DPP,
        trips: is_touched,
        is_certain: |window, facts| {
            window.tag != 0 && routed_source(facts).is_some_and(|regs| window.covers(regs))
        },
        precaution: Some(errata::DPP_OPERAND),
        ..RULE
    },
    Rule {
        erratum: errata::DPP_EXEC,
        what: "uses DPP too soon after a VALU instruction wrote {}",
        holds: exec_result,
        length: |_| 5,
        second: Class::DPP,
        trips: |_, _| true,
        ..RULE
    },
    M0_READ,
    Rule { erratum: errata::M0_LDS_LOAD, trips: |_, facts| loads_into_lds(facts), ..M0_READ },
    Rule {
        erratum: errata::VSKIP,
        what: "runs too soon after a write of MODE.vskip",
        first: Class::SETREG,
        holds: |facts| token_if(facts.inst.writes_vskip()),
        length: |_| 2,
        second: Class::VALU.union(Class::VECTOR_IO),
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        erratum: errata::SETREG,
        what: "uses a hardware register too soon after s_setreg wrote it",
        first: Class::SETREG,
        holds: |_| token_if(true),
        length: |_| 2,
        tag: hardware_register,
        second: Class::SETREG.union(Class::GETREG),
        trips: |window, facts| window.tag == 0 || [0, window.tag].contains(&hardware_register(facts)),
        ..RULE
    },
    Rule {
        erratum: errata::WIDE_STORE,
        what: "overwrites {} before a wide store has read it",
        first: Class::VMEM,
        holds: wide_store_data,
        length: |facts| u8::from(facts.target.family >= Family::Gfx942) + u8::from(!has_sgpr_offset(facts)),
        trips: is_written,
        ..RULE
    },
    Rule {
        erratum: errata::STALE_VCCZ,
        what: "branches on VCCZ, which a write of only {} left stale",
        first: Class::VALU.union(Class::SALU).union(Class::SMEM),
        holds: |facts| facts.inst.writes().filter(|regs| regs.first.is_vcc() && regs.len == 1).collect(),
        second: Class::VCC_BRANCH,
        trips: |_, _| true,
        ages: |window, facts| window.close_if(facts.inst.writes().any(|regs| regs == facts.target.vcc())),
        cure: Cure::VccCopy,
        escapes: false,
        ..RULE
    },
];

const M0_READ: Rule = Rule {
    erratum: errata::M0_READ,
    what: "reads {} too soon after a scalar instruction wrote it",
    first: Class::SALU,
    holds: |facts| only_if(facts.inst.writes().any(|regs| regs.first == Reg::M0), Reg::M0),
    second: Class::NEEDS_M0,
    trips: |_, facts| !loads_into_lds(facts),
    ..RULE
};

fn routed_source(facts: &Facts) -> Option<Regs> {
    let mut sources = facts.inst.operands.iter().filter(|operand| !operand.access.writes());
    sources.nth(usize::from(facts.inst.routes_second_source(*facts.target)))?.regs()
}

fn loads_into_lds(facts: &Facts) -> bool {
    facts.is(Class::VMEM) && facts.is_a(Kind::Load)
}

/// A number for the name in `hwreg(NAME, ...)`; 0 where it is spelled another way.
fn hardware_register(facts: &Facts) -> u32 {
    let name = texts(facts.inst).find_map(|text| text.split_once("HW_REG_")?.1.split([',', ')', ' ']).next());
    name.map_or(0, |name| FxBuildHasher.hash_one(name) as u32 | 1)
}

fn wide_store_data(facts: &Facts) -> RegList {
    let applies = facts.inst.is(Flags::STORES) && !facts.inst.is(Flags::IMAGE);
    facts.sources().filter(|regs| applies && regs.first.is_vector() && regs.len > 2).collect()
}

fn has_sgpr_offset(facts: &Facts) -> bool {
    facts.is(Class::BUFFER) && facts.sources().any(|regs| !regs.first.is_vector() && regs.len == 1)
}
