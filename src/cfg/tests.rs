use super::*;
use crate::asm::BlockId;
use crate::asm::Function;
use crate::finish::tests::function;
use crate::isa::Reg;

struct Analysed {
    function: Function,
    cfg: Cfg,
    masks: Masks,
    liveness: Liveness,
}

fn analyse(program: &str, whole_quads: bool) -> Analysed {
    let function = function("gfx1100", program);
    let cfg = Cfg::new(&function);
    let masks = Masks::new(&function, &cfg, whole_quads);
    let liveness = Liveness::new(&function, &cfg, &masks);
    Analysed { function, cfg, masks, liveness }
}

impl Analysed {
    fn first_exec(&self) -> MaskId {
        self.masks.at_entry(BlockId::FIRST).exec()
    }

    /// EXEC at the last instruction.
    fn last_exec(&self) -> MaskId {
        *self.liveness.execs(self.function.blocks.last_idx()).last().unwrap()
    }

    fn is_live_in(&self, vgpr: u16) -> bool {
        self.liveness.at_entry(BlockId::FIRST).lanes(&self.masks, Reg::vgpr(vgpr)).is_some()
    }

    fn ends_in_whole_quads(&self) -> bool {
        self.masks.is_whole_quads(MaskFact::Exactly(self.last_exec()))
    }
}

const IF_ELSE: &str = "v_cmp_lt_u32 vcc_lo, v0, v1
    s_and_saveexec_b32 s0, vcc_lo
    s_xor_b32 s0, exec_lo, s0
    s_cbranch_execz .Lelse
    v_mov_b32 v2, 1
.Lelse:
    s_and_not1_saveexec_b32 s0, s0
    s_cbranch_execz .Ljoin
    v_mov_b32 v3, 2
.Ljoin:
    s_or_b32 exec_lo, exec_lo, s0
    global_store_b64 v0, v[2:3], s[2:3]
    s_endpgm";

const DIVERGENT_LOOP: &str = "s_mov_b32 s0, 0
.Lloop:
    v_mov_b32 v4, v0
    v_add_nc_u32 v0, v4, v1
    v_cmp_lt_u32 vcc_lo, v0, v1
    s_or_b32 s0, vcc_lo, s0
    s_and_not1_b32 exec_lo, exec_lo, s0
    s_cbranch_execnz .Lloop
    s_or_b32 exec_lo, exec_lo, s0
    global_store_b32 v1, v0, s[2:3]
    s_endpgm";

#[test]
fn if_and_else_give_the_mask_back() {
    let code = analyse(IF_ELSE, false);
    assert_eq!(code.last_exec(), code.first_exec());
}

#[test]
fn a_write_on_one_side_leaves_the_other_lanes_live() {
    let code = analyse(IF_ELSE, false);
    assert!(code.is_live_in(2) && code.is_live_in(3));
}

#[test]
fn a_write_under_the_outer_mask_ends_the_need() {
    let code = analyse(&format!("v_mov_b32 v2, 0\n{IF_ELSE}"), false);
    assert!(!code.is_live_in(2) && code.is_live_in(3));
}

#[test]
fn a_loop_stays_within_its_entry_mask() {
    let code = analyse(DIVERGENT_LOOP, false);
    assert_eq!(code.cfg.depth, [0, 1, 0]);
    assert!(code.masks.is_subset(code.last_exec(), code.first_exec()));
    assert!(!code.masks.is_subset(code.first_exec(), code.masks.at_entry(BlockId::new(1)).exec()));
    assert!(code.is_live_in(0) && !code.is_live_in(4));
}

#[test]
fn a_loop_that_widens_exec_does_not() {
    let code =
        analyse(&DIVERGENT_LOOP.replace("s_or_b32 s0, vcc_lo, s0", "s_wqm_b32 exec_lo, exec_lo"), false);
    assert!(!code.masks.is_subset(code.masks.at_entry(BlockId::new(1)).exec(), code.first_exec()));
}

#[test]
fn a_cross_lane_read_needs_the_inactive_lanes() {
    let reader = |read: &str| format!("s_mov_b32 s9, exec_lo\nv_mov_b32 v2, 0\n{read}\ns_endpgm");
    assert!(analyse(&reader("v_readlane_b32 s0, v2, 5"), false).is_live_in(2));
    assert!(!analyse(&reader("v_add_nc_u32 v3, v2, v2"), false).is_live_in(2));
}

#[test]
fn a_branch_keeps_whole_quads_only_by_assumption() {
    let branch = |narrow: &str| {
        format!(
            "s_mov_b32 s8, exec_lo\ns_wqm_b32 exec_lo, exec_lo\n{narrow}\ns_cbranch_execz .Lend\n.Lend:\ns_endpgm"
        )
    };
    let on_a_compare = branch("v_cmp_lt_u32 vcc_lo, v0, v1\ns_and_saveexec_b32 s0, vcc_lo");
    assert!(analyse(&branch(""), false).ends_in_whole_quads());
    assert!(!analyse(&on_a_compare, false).ends_in_whole_quads());
    assert!(analyse(&on_a_compare, true).ends_in_whole_quads());
    // Going back to the exact mask is no branch.
    assert!(!analyse(&branch("s_and_saveexec_b32 s0, s8"), true).ends_in_whole_quads());
}

#[test]
fn a_jump_into_a_loop_is_not_dominated_by_its_head() {
    let program = "s_mov_b32 s9, exec_lo\ns_cbranch_scc0 .Lmiddle\n.Lhead:\ns_cmp_eq_u32 s0, 0\n.Lmiddle:\ns_cbranch_scc0 .Lhead\ns_endpgm";
    let cfg = analyse(program, false).cfg;
    assert!(
        cfg.dominates(BlockId::FIRST, BlockId::new(2)) && cfg.dominates(BlockId::new(2), BlockId::new(3))
    );
    assert!(
        !cfg.dominates(BlockId::new(1), BlockId::new(2)) && !cfg.dominates(BlockId::new(2), BlockId::new(1))
    );
}
