//! The operations that the optimizer writes or looks for of its own accord, and not through a rule.

use std::sync::LazyLock;

use super::{Op, Regs};

pub(super) fn known(name: &str) -> Op {
    Op::named(name).expect("some chip has each operation that is named here")
}

static MOVES: LazyLock<[Op; 4]> =
    LazyLock::new(|| ["s_mov_b32", "s_mov_b64", "v_mov_b32", "v_mov_b64"].map(known));
static SHORT_MOVE: LazyLock<Op> = LazyLock::new(|| known("s_movk_i32"));
static SELECT: LazyLock<Op> = LazyLock::new(|| known("v_cndmask_b32"));
static ACCUMULATING: LazyLock<[Op; 3]> =
    LazyLock::new(|| ["v_fma_f32", "v_dot2_f32_f16", "v_dot2_f32_bf16"].map(known));

static PACKINGS: LazyLock<[(Op, Op); 7]> = LazyLock::new(|| {
    [
        ("v_add_f32", "v_pk_add_f32"),
        ("v_mul_f32", "v_pk_mul_f32"),
        ("v_fma_f32", "v_pk_fma_f32"),
        ("v_mov_b32", "v_pk_mov_b32"),
        ("v_fmac_f32", "v_pk_fma_f32"),
        ("v_fmaak_f32", "v_pk_fma_f32"),
        ("v_fmamk_f32", "v_pk_fma_f32"),
    ]
    .map(|(single, packed)| (known(single), known(packed)))
});
static IDENTITIES: LazyLock<[(Op, u32); 8]> = LazyLock::new(|| {
    [
        ("v_add_nc_u32", 0),
        ("v_or_b32", 0),
        ("v_xor_b32", 0),
        ("v_max_u32", 0),
        ("v_and_b32", u32::MAX),
        ("v_min_u32", u32::MAX),
        ("v_max_i32", i32::MIN.cast_unsigned()),
        ("v_min_i32", i32::MAX.cast_unsigned()),
    ]
    .map(|(name, bits)| (known(name), bits))
});
static NAMED: LazyLock<[Op; 7]> = LazyLock::new(|| {
    ["v_add_nc_u32", "v_mul_lo_u32", "v_mad_u32", "v_mad_u64_u32", "s_mul_i32", "v_add_f32", "v_fma_f32"]
        .map(known)
});

impl Op {
    pub fn sum() -> Op {
        NAMED[0]
    }

    /// The low 32 bits of a product.
    pub fn product() -> Op {
        NAMED[1]
    }

    /// Whether the low 32 bits of its result are the product of two sources, plus any third.
    pub fn is_product(self) -> bool {
        NAMED[1..4].contains(&self)
    }

    /// `a * b + c` with a 64-bit result. With `b` as 1 it is what `global_load v0, a, c` takes for its address.
    pub fn wide_product() -> Op {
        NAMED[3]
    }

    pub fn scalar_product() -> Op {
        NAMED[4]
    }

    pub fn float_sum() -> Op {
        NAMED[5]
    }

    pub fn fma() -> Op {
        NAMED[6]
    }

    /// The operation that does this one twice, on the halves of 64-bit operands. A subtraction has none:
    /// as a sum with a negated source it would give a NaN the other sign.
    pub fn packed(self) -> Option<Op> {
        PACKINGS.iter().find(|(single, _)| *single == self).map(|&(_, packed)| packed)
    }

    /// What each half of a packed 32-bit operation does.
    pub fn unpacked(self) -> Option<Op> {
        PACKINGS.iter().find(|(_, packed)| *packed == self).map(|&(single, _)| single)
    }

    /// The source with which it gives its other source, bit for bit. Float operations have none, as they
    /// may flush a denormal or quiet a NaN.
    pub fn identity(self) -> Option<u32> {
        IDENTITIES.iter().find(|(op, _)| *op == self).map(|&(_, bits)| bits)
    }

    /// The move that fills one or two registers.
    pub fn move_to(regs: Regs) -> Op {
        MOVES[2 * usize::from(regs.first.is_vector()) + usize::from(regs.len > 1)]
    }

    /// The scalar move that holds a 16-bit constant in its own word.
    pub fn short_move() -> Op {
        *SHORT_MOVE
    }

    /// The choice of one of two values in each lane, by a mask.
    pub fn select() -> Op {
        *SELECT
    }

    pub fn is_move(self) -> bool {
        MOVES.contains(&self)
    }

    /// Whether it is the move of one VGPR.
    pub fn is_vector_move(self) -> bool {
        self == MOVES[2]
    }

    /// Whether it has a shorter twin that overwrites its third source, as `v_fma_f32` has `v_fmac_f32`.
    pub fn has_accumulating_twin(self) -> bool {
        ACCUMULATING.contains(&self)
    }

    /// Whether it works on the global wave sync unit.
    pub fn is_gws(self) -> bool {
        self.name().starts_with("ds_gws")
    }

    /// `v_cmpx_lt_f32` for `v_cmp_lt_f32`.
    pub fn writing_exec(self) -> Option<Op> {
        Op::named(&self.name().replace("v_cmp", "v_cmpx"))
    }

    pub fn not_writing_exec(self) -> Option<Op> {
        Op::named(&self.name().replace("v_cmpx", "v_cmp"))
    }

    /// `v_cmp_lt_f32` for `lt`.
    pub fn float_compare(relation: &str) -> Option<Op> {
        Op::named(&format!("v_cmp_{relation}_f32"))
    }

    /// `s_and_b32` for `s_and_saveexec_b32`.
    pub fn logic_of_saveexec(self) -> Option<Op> {
        let (logic, width) = self.name().split_once("_saveexec")?;
        Op::named(&format!("{logic}{width}"))
    }
}
