//! The operations that the optimizer writes or looks for of its own accord, and not through a rule.

use std::sync::LazyLock;

use super::{Op, Regs};

fn known(name: &str) -> Op {
    Op::named(name).expect("some chip has each operation that is named here")
}

static MOVES: LazyLock<[Op; 4]> =
    LazyLock::new(|| ["s_mov_b32", "s_mov_b64", "v_mov_b32", "v_mov_b64"].map(known));
static SHORT_MOVE: LazyLock<Op> = LazyLock::new(|| known("s_movk_i32"));
static SELECT: LazyLock<Op> = LazyLock::new(|| known("v_cndmask_b32"));
static ACCUMULATING: LazyLock<[Op; 3]> =
    LazyLock::new(|| ["v_fma_f32", "v_dot2_f32_f16", "v_dot2_f32_bf16"].map(known));

impl Op {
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

    /// `s_and_b32` for `s_and_saveexec_b32`.
    pub fn logic_of_saveexec(self) -> Option<Op> {
        let (logic, width) = self.name().split_once("_saveexec")?;
        Op::named(&format!("{logic}{width}"))
    }
}
