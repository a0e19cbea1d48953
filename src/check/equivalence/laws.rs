//! The few identities that the checker knows without the rules. They spare it a saturation for each
//! commuted or respelled instruction.

use std::sync::LazyLock;

use crate::isa::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    /// Its value is its argument.
    Copies,
    /// Its first two arguments may change places.
    Commutes,
    /// It commutes, and tells whether two integers are equal, or whether they are not.
    Tests { is_equal: bool },
    /// It commutes, and with 0 as one argument it is the other.
    Adds,
    /// It is this operation, twice over its three arguments.
    Chains(Op),
    /// It is its third argument where one of this many first arguments is 0, and those commute.
    Vanishes(usize),
    /// It is this operation, on the same arguments.
    Like(Op),
    /// It is this operation, with the first two arguments swapped.
    Reverses(Op),
    /// Its second argument in the lanes of its third, else its first.
    Selects,
}

const COPIES: &str =
    "v_mov_b32 v_mov_b64 s_mov_b32 s_mov_b64 v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32";
const COMMUTING: &str = "v_add_f32 v_mul_f32 v_mul_dx9_zero_f32 v_min_f32 v_max_f32 v_fma_f32 \
    v_and_b32 v_xnor_b32 v_min_i32 v_max_i32 v_min_u32 v_max_u32 v_mul_u32_u24 \
    v_mul_i32_i24 v_mul_lo_u32 v_cmp_eq_f32 v_cmp_neq_f32 v_add_lshl_u32 v_xad_u32";
const CHAINED: [(&str, &str); 3] =
    [("v_add3_u32", "v_add_nc_u32"), ("v_or3_b32", "v_or_b32"), ("v_xor3_b32", "v_xor_b32")];
const ALIKE: [(&str, &str); 4] = [
    ("s_mul_i32", "v_mul_lo_u32"),
    ("v_fmac_f32", "v_fma_f32"),
    ("v_fmaak_f32", "v_fma_f32"),
    ("v_fmamk_f32", "v_fma_f32"),
];
const REVERSED: [(&str, &str); 8] = [
    ("v_subrev_f32", "v_sub_f32"),
    ("v_subrev_nc_u32", "v_sub_nc_u32"),
    ("v_cmp_gt_f32", "v_cmp_lt_f32"),
    ("v_cmp_ge_f32", "v_cmp_le_f32"),
    ("v_cmp_gt_i32", "v_cmp_lt_i32"),
    ("v_cmp_ge_i32", "v_cmp_le_i32"),
    ("v_cmp_gt_u32", "v_cmp_lt_u32"),
    ("v_cmp_ge_u32", "v_cmp_le_u32"),
];

pub fn all() -> impl Iterator<Item = (Op, Law)> {
    let op = |name| Op::named(name).expect("the tables have every operation that a law names");
    let each = move |names: &'static str, law| names.split_whitespace().map(move |name| (op(name), law));
    each(COPIES, Law::Copies)
        .chain(each(COMMUTING, Law::Commutes))
        .chain(each("v_add_nc_u32 v_or_b32 v_xor_b32", Law::Adds))
        .chain(each("v_cmp_eq_u32", Law::Tests { is_equal: true }))
        .chain(each("v_cmp_ne_u32", Law::Tests { is_equal: false }))
        .chain(each("v_cndmask_b32", Law::Selects))
        .chain(each("v_and_or_b32 v_mad_u32_u24 v_mad_i32_i24", Law::Vanishes(2)))
        .chain(each("v_lshl_or_b32 v_lshl_add_u32", Law::Vanishes(1)))
        .chain(CHAINED.map(|(name, other)| (op(name), Law::Chains(op(other)))))
        .chain(ALIKE.map(|(name, other)| (op(name), Law::Like(op(other)))))
        .chain(REVERSED.map(|(name, other)| (op(name), Law::Reverses(op(other)))))
}

pub fn of(op: Op) -> Option<Law> {
    static BY_OP: LazyLock<Vec<Option<Law>>> = LazyLock::new(|| {
        let mut laws = Vec::new();
        for (op, law) in all() {
            laws.resize(laws.len().max(op.index() + 1), None);
            laws[op.index()] = Some(law);
        }
        laws
    });
    BY_OP.get(op.index()).copied().flatten()
}
