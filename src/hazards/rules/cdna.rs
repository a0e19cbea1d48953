//! The wait states that CDNA adds to those of gfx9, other than for an MFMA's own result.

use super::{
    Class, Facts, RULE, RegList, Rule, SCALAR_RESULT, Window, errata, exec_result, is_read, is_touched,
    vector_results,
};
use crate::isa::{DataType, Encoding, Kind};

pub const RULES: &[Rule] = &[
    Rule {
        erratum: errata::VALU_SGPR_VALU,
        what: "reads {} as data too soon after a VALU instruction wrote it",
        length: |_| 2,
        trips: is_read_as_data,
        ..SCALAR_RESULT
    },
    Rule {
        erratum: errata::VALU_MASK_VALU,
        what: "reads {} as a mask too soon after a VALU instruction wrote it",
        length: |_| 2,
        trips: |window, facts| is_read(window, facts) && !is_read_as_data(window, facts),
        ..SCALAR_RESULT
    },
    Rule {
        erratum: errata::EXEC_LANE_ACCESS,
        what: "reaches a lane too soon after a VALU instruction wrote {}",
        holds: exec_result,
        length: |_| 4,
        second: Class::LANE_ACCESS,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        erratum: errata::READLANE_SOURCE,
        what: "reads a lane of {} too soon after a VALU instruction wrote it",
        second: Class::LANE_ACCESS,
        trips: |window, facts| facts.is_a(Kind::ReadLane) && is_read(window, facts),
        ..RULE
    },
    Rule {
        erratum: errata::TRANS_FORWARDING,
        what: "reads {} directly after a transcendental instruction wrote it",
        first: Class::TRANS,
        trips: |window, facts| !facts.is(Class::TRANS) && is_read(window, facts),
        ..RULE
    },
    Rule {
        erratum: errata::DST_SEL_FORWARDING,
        what: "uses {} directly after a write that placed its bits",
        holds: |facts| if places_bits(facts) { vector_results(facts) } else { RegList::new() },
        trips: is_touched,
        ..RULE
    },
    Rule {
        erratum: errata::PACKED_FORWARDING,
        what: "uses {} directly after a packed instruction wrote it",
        holds: |facts| if may_place_packed_bits(facts) { vector_results(facts) } else { RegList::new() },
        trips: is_touched,
        ..RULE
    },
    Rule {
        erratum: errata::PERMLANE_SWAP,
        what: "swaps lanes too soon after v_cmpx wrote {}",
        first: Class::CMPX,
        holds: exec_result,
        length: |_| 4,
        second: Class::PERMLANE,
        trips: |_, _| true,
        ..RULE
    },
    Rule {
        erratum: errata::PERMLANE_SWAP,
        what: "swaps lanes of {} too soon after a VALU instruction wrote it",
        length: |_| 2,
        second: Class::PERMLANE,
        trips: is_touched,
        ..RULE
    },
    Rule {
        erratum: errata::DOT_RESULT,
        what: "uses {} too soon after a dot product wrote it",
        first: Class::DOT,
        length: |_| 3,
        tag: opcode,
        second: Class::VALU.union(Class::VECTOR_IO),
        trips: follows_dot,
        ..RULE
    },
    Rule {
        erratum: errata::MFMA_SOURCE,
        what: "takes {} to the matrix unit too soon after a VALU instruction wrote it",
        holds: |facts| {
            if facts.is(Class::MATRIX | Class::ACCVGPR_WRITE) {
                RegList::new()
            } else {
                vector_results(facts)
            }
        },
        length: |_| 2,
        second: Class::MATRIX.union(Class::ACCVGPR_WRITE),
        ..RULE
    },
    Rule {
        erratum: errata::MFMA_SOURCE,
        what: "uses the matrix unit too soon after a VALU instruction wrote {}",
        holds: exec_result,
        length: |_| 4,
        second: Class::MATRIX.union(Class::ACCVGPR_WRITE),
        trips: |_, _| true,
        ..RULE
    },
];

/// Whether the result passes the logic that shifts bits into place, which forwarding goes around.
fn places_bits(facts: &Facts) -> bool {
    let inst = facts.inst;
    let selects = |modifier| inst.modifier(modifier).map(|list| list.matches(['0', '1']));
    match inst.form.encoding {
        Encoding::Sdwa => inst.modifier("dst_sel").is_some_and(|place| place != "DWORD"),
        Encoding::Packed => facts.is_a(Kind::MixedToHighHalf),
        Encoding::E64 if facts.is_a(Kind::ToFp4) => false,
        Encoding::E64 if facts.is_a(Kind::Conversion) && facts.is_a(Kind::ToFp8) => {
            selects("op_sel").is_some_and(|bits| bits.skip(2).any(|bit| bit == "1"))
        }
        Encoding::E64 => selects("op_sel").is_some_and(|mut bits| bits.next_back() == Some("1")),
        _ => false,
    }
}

/// LLVM keeps the first bit of op_sel_hi where VOP3 keeps the destination's op_sel, and so waits for it.
fn may_place_packed_bits(facts: &Facts) -> bool {
    if facts.inst.form.encoding == Encoding::E64 {
        return facts.is_a(Kind::ToFp4);
    }
    if facts.inst.form.encoding != Encoding::Packed
        || facts.is(Class::MATRIX)
        || facts.is_a(Kind::AccvgprMove)
    {
        return false;
    }
    let first_is_high = facts.inst.modifier("op_sel_hi").map(|bits| bits.starts_with("[1"));
    facts.is_a(Kind::MixedToLowHalf)
        || (first_is_high.unwrap_or(!facts.is_a(Kind::MixedPrecision)) && !places_bits(facts))
}

fn is_read_as_data(window: &Window, facts: &Facts) -> bool {
    let inst = facts.inst;
    let sources = inst.operands.iter().filter(|operand| operand.access.reads());
    sources
        .filter(|operand| inst.spec(operand).data != DataType::LaneMask)
        .any(|operand| operand.regs().is_some_and(|regs| window.covers(regs)))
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
