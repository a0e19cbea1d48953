//! gfx9 interlocks few of its dependences: wait states must separate them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::mfma::WITH_MFMA;
use super::{
    Class, Cure, Facts, RULE, RegList, Rule, Window, exec_result, is_read, is_touched, is_written, only_if,
    scalar_results, token_if, vector_results,
};
use crate::cfg::pending::texts;
use crate::isa::Family::{self, Gfx90a, Gfx900, Gfx942, Gfx950};
use crate::isa::{Encoding, Flags, Reg};

pub const GFX9: &[Family] = &[Gfx900, Gfx90a, Gfx942, Gfx950];

const CDNA3: &[Family] = &[Gfx942, Gfx950];

pub const RULES: &[Rule] = &[
    Rule {
        what: "reads {} too soon after a VALU instruction wrote it",
        families: GFX9,
        holds: scalar_results,
        length: |_| 5,
        second: Class::VMEM,
        trips: |window, facts| facts.inst.reads().any(|regs| !regs.first.is_vector() && window.covers(regs)),
        ..RULE
    },
    Rule {
        what: "selects a lane by {} too soon after a VALU instruction wrote it",
        families: GFX9,
        holds: scalar_results,
        length: |_| 4,
        second: Class::LANE_ACCESS,
        trips: |window, facts| facts.operand(2).is_some_and(|regs| window.covers(regs)),
        ..RULE
    },
    Rule {
        what: "scales by {} too soon after a VALU instruction wrote it",
        families: GFX9,
        holds: |facts| facts.inst.writes().filter(|regs| regs.first.is_vcc()).collect(),
        length: |_| 4,
        second: Class::DIV_FMAS,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        what: "uses {} through DPP too soon after it was written",
        families: GFX9,
        first: Class::VALU.union(Class::VMEM).union(Class::DS),
        length: |_| 2,
        second: Class::DPP,
        trips: is_touched,
        ..RULE
    },
    Rule {
        what: "uses DPP too soon after a VALU instruction wrote {}",
        families: GFX9,
        holds: exec_result,
        length: |_| 5,
        second: Class::DPP,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        what: "reads {} too soon after a scalar instruction wrote it",
        families: GFX9,
        first: Class::SALU,
        holds: |facts| only_if(facts.inst.writes().any(|regs| regs.first == Reg::M0), Reg::M0),
        second: Class::NEEDS_M0,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        what: "uses a hardware register too soon after s_setreg wrote it",
        families: GFX9,
        first: Class::SETREG,
        holds: |_| token_if(true),
        length: |_| 2,
        tag: hardware_register,
        second: Class::SETREG.union(Class::GETREG),
        trips: |window, facts| window.tag == 0 || [0, window.tag].contains(&hardware_register(facts)),
        ..RULE
    },
    Rule {
        what: "overwrites {} before a wide store has read it",
        families: GFX9,
        first: Class::VMEM,
        holds: wide_store_data,
        length: |facts| u8::from(CDNA3.contains(&facts.target.family)) + u8::from(!has_sgpr_offset(facts)),
        trips: is_written,
        ..RULE
    },
    Rule {
        what: "branches on VCCZ, which a write of only {} left stale",
        families: GFX9,
        first: Class::VALU.union(Class::SALU).union(Class::SMEM),
        holds: |facts| facts.inst.writes().filter(|regs| regs.first.is_vcc() && regs.len == 1).collect(),
        second: Class::VCC_BRANCH,
        trips: |_, _| true,
        ages: |window, facts| window.close_if(facts.inst.writes().any(|regs| regs == facts.target.vcc())),
        cure: Cure::VccCopy,
        escapes: false,
        ..RULE
    },
    Rule {
        what: "reads {} as data too soon after a VALU instruction wrote it",
        families: CDNA3,
        holds: scalar_results,
        length: |_| 2,
        ..RULE
    },
    Rule {
        what: "reaches a lane too soon after a VALU instruction wrote {}",
        families: CDNA3,
        holds: exec_result,
        length: |_| 4,
        second: Class::LANE_ACCESS,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        what: "reads a lane of {} too soon after a VALU instruction wrote it",
        families: CDNA3,
        second: Class::LANE_ACCESS,
        trips: |window, facts| facts.name().starts_with("v_read") && is_read(window, facts),
        ..RULE
    },
    Rule {
        what: "reads {} directly after a transcendental instruction wrote it",
        families: CDNA3,
        first: Class::TRANS,
        trips: |window, facts| !facts.is(Class::TRANS) && is_read(window, facts),
        ..RULE
    },
    Rule {
        what: "uses {} directly after a write that placed its bits",
        families: CDNA3,
        holds: |facts| if places_bits(facts) { vector_results(facts) } else { RegList::new() },
        trips: is_touched,
        ..RULE
    },
    Rule {
        what: "swaps lanes too soon after v_cmpx wrote {}",
        families: &[Gfx950],
        first: Class::CMPX,
        holds: exec_result,
        length: |_| 4,
        second: Class::PERMLANE,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        what: "swaps lanes of {} too soon after a VALU instruction wrote it",
        families: &[Gfx950],
        length: |_| 2,
        second: Class::PERMLANE,
        trips: is_touched,
        ..RULE
    },
    Rule {
        what: "uses {} too soon after a dot product wrote it",
        families: WITH_MFMA,
        first: Class::DOT,
        length: |_| 3,
        tag: opcode,
        second: Class::VALU.union(Class::VECTOR_IO),
        trips: follows_dot,
        ..RULE
    },
    Rule {
        what: "multiplies {} too soon after a VALU instruction wrote it",
        families: WITH_MFMA,
        holds: |facts| if facts.is(Class::MATRIX) { RegList::new() } else { vector_results(facts) },
        length: |_| 2,
        second: Class::MATRIX,
        ..RULE
    },
    Rule {
        what: "multiplies too soon after a VALU instruction wrote {}",
        families: WITH_MFMA,
        holds: exec_result,
        length: |_| 4,
        second: Class::MATRIX,
        trips: |_, _| true,
        ..RULE
    },
];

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

/// Whether the result passes the logic that shifts bits into place, which forwarding goes around.
fn places_bits(facts: &Facts) -> bool {
    let (inst, name) = (facts.inst, facts.name());
    let selects = |modifier| inst.modifier(modifier).map(|list| list.matches(['0', '1']));
    match inst.form.encoding {
        Encoding::Sdwa => inst.modifier("dst_sel").is_some_and(|place| place != "DWORD"),
        _ if facts.is(Class::MATRIX) || name.starts_with("v_accvgpr") => false,
        // LLVM keeps the first bit of op_sel_hi where VOP3 keeps the destination's op_sel.
        Encoding::Packed => {
            let first_is_high = selects("op_sel_hi").and_then(|mut bits| bits.next()).map(|bit| bit == "1");
            first_is_high.unwrap_or(!name.contains("_mix")) || name.contains("_mixhi")
        }
        Encoding::E64 if name.starts_with("v_cvt_") && name.contains("_fp4_") => true,
        Encoding::E64 if name.starts_with("v_cvt_") && (name.contains("_fp8_") || name.contains("_bf8_")) => {
            selects("op_sel").is_some_and(|bits| bits.skip(2).any(|bit| bit == "1"))
        }
        Encoding::E64 => selects("op_sel").is_some_and(|mut bits| bits.next_back() == Some("1")),
        _ => false,
    }
}

fn opcode(facts: &Facts) -> u32 {
    (facts.inst.op().index() as u32) << 3 | facts.inst.form.encoding as u32
}

/// Only the same opcode may take the result at once, and only as its accumulator.
fn follows_dot(window: &Window, facts: &Facts) -> bool {
    if window.tag == opcode(facts) {
        (1..3).filter_map(|slot| facts.operand(slot)).any(|regs| window.covers(regs))
    } else {
        is_touched(window, facts)
    }
}
