//! The bytes and halves of a register that an SDWA instruction can read in place.

use std::sync::LazyLock;

use super::Op;
use super::idioms::known;

/// A part of a source, extended to 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// What `src0_sel` and `src1_sel` call it.
    pub select: &'static str,
    pub is_signed: bool,
    /// The plain operation that gives the same value.
    pub op: Op,
    /// The sources of that operation: constants, and `None` for the register.
    pub args: &'static [Option<u32>],
}

static FIELDS: LazyLock<[Field; 12]> = LazyLock::new(|| {
    let field = |select, is_signed, name, args| Field { select, is_signed, op: known(name), args };
    [
        field("BYTE_0", false, "v_and_b32", &[Some(0xff), None]),
        field("BYTE_1", false, "v_bfe_u32", &[None, Some(8), Some(8)]),
        field("BYTE_2", false, "v_bfe_u32", &[None, Some(16), Some(8)]),
        field("BYTE_3", false, "v_lshrrev_b32", &[Some(24), None]),
        field("WORD_0", false, "v_and_b32", &[Some(0xffff), None]),
        field("WORD_1", false, "v_lshrrev_b32", &[Some(16), None]),
        field("BYTE_0", true, "v_bfe_i32", &[None, Some(0), Some(8)]),
        field("BYTE_1", true, "v_bfe_i32", &[None, Some(8), Some(8)]),
        field("BYTE_2", true, "v_bfe_i32", &[None, Some(16), Some(8)]),
        field("BYTE_3", true, "v_ashrrev_i32", &[Some(24), None]),
        field("WORD_0", true, "v_bfe_i32", &[None, Some(0), Some(16)]),
        field("WORD_1", true, "v_ashrrev_i32", &[Some(16), None]),
    ]
});

impl Field {
    pub fn all() -> impl Iterator<Item = Field> {
        FIELDS.iter().copied()
    }
}
