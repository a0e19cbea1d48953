//! Each hazard where it applies, and where it just does not.

use super::{both, cures, finishes, function, is_safe, listing};
use crate::finish::run;
use crate::hazards::{Gap, Spacing, lint};

const FILL: &str = "v_mov_b32 v20, 0;";
const DPP: &str = "v_mov_b32_dpp v1, v0 row_shr:1 row_mask:0xf bank_mask:0xf";

#[test]
fn gfx9_scalar_results_of_valu() {
    let load = "global_load_dword v1, v2, s[0:1]";
    cures("gfx900", &format!("v_readfirstlane_b32 s0, v0; +s_nop 4; {load}"));
    cures("gfx900", &format!("v_readfirstlane_b32 s0, v0; {FILL} s_mov_b32 s9, 0; +s_nop 2; {load}"));
    cures("gfx900", &format!("v_cmpx_eq_u32 vcc, v0, v0; +s_nop 4; {load}"));
    is_safe("gfx900", &format!("v_readfirstlane_b32 s2, v0; {load}"));
    is_safe("gfx900", &format!("s_mov_b32 s0, 0; {load}"));
    is_safe("gfx1030", &format!("v_readfirstlane_b32 s0, v0; {load}"));
    cures("gfx900", "v_readfirstlane_b32 s0, v0; +s_nop 3; v_readlane_b32 s1, v1, s0");
    is_safe("gfx900", "v_readfirstlane_b32 s0, v0; v_writelane_b32 v1, s0, 1");
    cures("gfx900", "v_cmp_eq_u32 vcc, v0, v1; +s_nop 3; v_div_fmas_f32 v0, v1, v2, v3");
    is_safe("gfx900", "s_mov_b64 vcc, 0; v_div_fmas_f32 v0, v1, v2, v3");
}

#[test]
fn gfx9_dpp() {
    cures("gfx900", &format!("v_mov_b32 v0, 0; +s_nop 1; {DPP}"));
    cures("gfx900", &format!("v_mov_b32 v1, 0; +s_nop 1; {DPP}"));
    is_safe("gfx900", &format!("v_mov_b32 v0, 0; {FILL} {FILL} {DPP}"));
    cures("gfx900", &format!("v_cmpx_eq_u32 vcc, v2, v2; +s_nop 4; {DPP}"));
    is_safe("gfx900", &format!("s_mov_b64 exec, -1; {DPP}"));
}

#[test]
fn gfx9_special_registers() {
    cures("gfx900", "s_mov_b32 m0, s0; +s_nop 0; v_interp_p1_f32 v1, v0, attr0.x");
    cures("gfx900", "s_mov_b32 m0, s0; +s_nop 0; s_sendmsg sendmsg(MSG_INTERRUPT)");
    is_safe("gfx900", "s_mov_b32 m0, s0; ds_read_b32 v0, v1");
    let set = "s_setreg_b32 hwreg(HW_REG_MODE, 0, 8), s0";
    cures("gfx900", &format!("{set}; +s_nop 1; s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 4)"));
    is_safe("gfx900", &format!("{set}; s_getreg_b32 s1, hwreg(HW_REG_STATUS)"));
    cures("gfx900", "s_mov_b32 vcc_lo, 0; +s_mov_b64 vcc, vcc; s_cbranch_vccz .L; .L:");
    is_safe("gfx900", "s_mov_b32 vcc_lo, 0; s_and_b64 vcc, vcc, exec; s_cbranch_vccz .L; .L:");
    finishes("gfx900", "s_mov_b64 vcc, 0; s_cbranch_scc0 .L; +s_mov_b64 vcc, vcc; s_cbranch_vccz .L; .L:");
}

#[test]
fn gfx9_wide_stores() {
    let store = "global_store_dwordx4 v[0:1], v[4:7], off";
    cures("gfx900", &format!("{store}; +s_nop 0; v_mov_b32 v7, 0"));
    cures("gfx942", &format!("{store}; +s_nop 1; v_mov_b32 v7, 0"));
    is_safe("gfx900", &format!("{store}; v_mov_b32 v0, 0"));
    is_safe("gfx900", "global_store_dwordx2 v[0:1], v[4:5], off; v_mov_b32 v4, 0");
    is_safe("gfx900", "buffer_store_dwordx4 v[4:7], off, s[0:3], s4; v_mov_b32 v4, 0");
    cures("gfx950", "buffer_store_dwordx4 v[4:7], off, s[0:3], s4; +s_nop 0; v_mov_b32 v4, 0");
}

#[test]
fn gfx942_forwarding() {
    for program in [
        "v_cmp_eq_u32 vcc, v0, v1; +s_nop 1; v_cndmask_b32 v0, v1, v2, vcc",
        "v_cmpx_eq_u32 vcc, v0, v1; +s_nop 3; v_readfirstlane_b32 s0, v2",
        "v_mov_b32 v0, 0; +s_nop 0; v_readlane_b32 s0, v0, 1",
        "v_rcp_f32 v0, v1; +s_nop 0; v_add_f32 v2, v0, v0",
        "v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD; +s_nop 0; v_mov_b32 v0, 0",
        "v_fma_f16 v0, v1, v2, v3 op_sel:[0,0,0,1]; +s_nop 0; v_mov_b32 v1, v0",
        "v_pk_mul_f32 v[0:1], v[2:3], v[4:5]; +s_nop 0; v_mov_b32 v2, v1",
    ] {
        cures("gfx942", program);
        is_safe("gfx90a", &program.replace("+s_nop", "#"));
    }
    is_safe("gfx942", "v_rcp_f32 v0, v1; v_exp_f32 v2, v0");
    is_safe("gfx942", "v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,0]; v_mov_b32 v1, v0");
    is_safe("gfx942", "v_cmpx_eq_u32 vcc, v0, v1; v_mov_b32 v0, 0");
    cures("gfx950", "v_mov_b32 v0, 0; +s_nop 1; v_permlane16_swap_b32 v0, v1");
    cures("gfx950", "v_cmpx_eq_u32 vcc, v2, v2; +s_nop 3; v_permlane32_swap_b32 v0, v1");
    is_safe("gfx950", "v_mov_b32 v2, 0; v_permlane16_swap_b32 v0, v1");
}

#[test]
fn dot_products_and_mfma() {
    let dot = "v_dot4_i32_i8 v0, v1, v2, v0";
    cures("gfx90a", &format!("{dot}; +s_nop 2; v_mov_b32 v1, v0"));
    cures("gfx90a", &format!("{dot}; +s_nop 2; v_dot4_i32_i8 v3, v0, v2, v3"));
    is_safe("gfx90a", &format!("{dot}; {dot}"));
    let mfma = "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[8:11]";
    cures("gfx942", &format!("v_mov_b32 v4, 0; +s_nop 1; {mfma}"));
    cures("gfx942", &format!("v_cmpx_eq_u32 vcc, v0, v0; +s_nop 3; {mfma}"));
    is_safe("gfx942", &format!("v_mov_b32 v12, 0; {mfma}; v_mov_b32 v4, 0"));
    is_safe("gfx942", &format!("{mfma}; v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]"));
    for (nop, second) in [
        (6, "v_mov_b32 v12, v3"),
        (6, "ds_write_b32 v12, v3"),
        (6, "ds_read_b32 v3, v12"),
        (6, "v_mfma_f32_16x16x16_f16 v[12:15], v[0:1], v[6:7], 0"),
        (4, "v_mfma_f32_16x16x16_f16 v[12:15], v[6:7], v[6:7], v[2:5]"),
        (2, "v_mov_b32 v8, 0"),
    ] {
        finishes("gfx942", &format!("{mfma}; +s_nop {nop}; {second}"));
    }
    finishes(
        "gfx90a",
        "v_mfma_f32_32x32x8f16 a[0:15], v[0:1], v[2:3], a[0:15]; +s_nop 7; +s_nop 7; +s_nop 2; v_accvgpr_read_b32 v0, a3",
    );
}

#[test]
fn replayed_loads() {
    let (own, other) = ("global_load_dword v0, v[0:1], off", "global_load_dword v4, v[2:3], off");
    cures("gfx900", &format!("{own}; +s_nop 0; {other}"));
    cures("gfx900", &format!("{other}; +s_nop 0; {own}"));
    cures("gfx900", &format!("{other}; +s_nop 0; global_load_dword v2, v[6:7], off"));
    cures("gfx900", &format!("{other}; +s_nop 0; global_store_dword v[6:7], v8, off"));
    finishes("gfx900", &format!("global_store_dword v[6:7], v4, off; +s_nop 0; {other}"));
    is_safe("gfx900", &format!("{other}; global_load_dword v5, v[2:3], off"));
    is_safe("gfx900", &format!("{own}; s_load_dword s0, s[0:1], 0x0; {other}"));
    is_safe("gfx900:xnack-", &format!("{own}; {other}"));
    is_safe("gfx1010", &format!("{own}; {other}"));
    cures("gfx1010", "s_load_dword s4, s[0:1], 0x0; +s_nop 0; s_load_dword s0, s[2:3], 0x0");
    cures("gfx1250", "s_load_b32 s0, s[0:1], 0x0; +s_nop 0; s_load_b32 s4, s[2:3], 0x0");
    is_safe("gfx1100", "s_load_b32 s0, s[0:1], 0x0; s_load_b32 s4, s[2:3], 0x0");
}

#[test]
fn gfx101x_errata() {
    let store = "global_store_dword v0, v1, s[0:1]";
    let vm_vsrc = "+s_waitcnt_depctr depctr_vm_vsrc(0)";
    for program in [
        format!("{store}; s_nop 7; {vm_vsrc}; s_mov_b32 s1, 0"),
        format!("{store}; {vm_vsrc}; s_and_saveexec_b32 s4, s5"),
        "s_load_dword s4, s[0:1], 0x0; +s_mov_b32 null, 0; v_readfirstlane_b32 s0, v0".into(),
        "s_mov_b32 s0, exec_lo; +s_waitcnt_depctr depctr_sa_sdst(0); v_cmpx_eq_u32 v0, v1".into(),
    ] {
        cures("gfx1010", &program);
        is_safe("gfx1030", &program.replace('+', "#"));
    }
    is_safe("gfx1010", &format!("{store}; {FILL} s_mov_b32 s1, 0"));
    is_safe("gfx1010", &format!("{store}; s_waitcnt 0; s_mov_b32 s1, 0"));
    finishes("gfx1010", &format!("ds_write_b32 v0, v1; {vm_vsrc}; s_mov_b32 m0, 0"));
    is_safe("gfx1010", "s_load_dword s4, s[0:1], 0x0; s_mov_b32 s5, 0; v_readfirstlane_b32 s0, v0");
    is_safe("gfx1010", "s_mov_b32 s0, exec_lo; v_cmp_eq_u32 vcc_lo, v0, v1; v_cmpx_eq_u32 v0, v1");
    finishes(
        "gfx1010",
        &format!("ds_write_b32 v0, v1; s_branch .L; .L:; +s_waitcnt_vscnt null, 0x0; {store}"),
    );
    is_safe("gfx1010", &format!("ds_write_b32 v0, v1; {store}"));
    is_safe("gfx1010", &format!("{store}; s_branch .L; .L:; {store}"));
    is_safe("gfx1010", &format!("{store}; .L:; ds_write_b32 v0, v1; s_cbranch_scc0 .L"));
    let image = "image_sample_d v8, [v0, v2, v4, v6, v1, v3], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D";
    cures("gfx1010", &format!("{image}; +s_nop 0; buffer_load_dword v9, off, s[0:3], 0 offset:4"));
    is_safe("gfx1010", &format!("{image}; buffer_load_dword v9, off, s[0:3], 0 offset:8"));
    cures("gfx1030", "global_atomic_fmax v[0:1], v2, off; +s_nop 2; s_denorm_mode 3");
    is_safe("gfx1030", &format!("global_atomic_fmax v[0:1], v2, off; {FILL} s_denorm_mode 3"));
}

#[test]
fn permlane_after_cmpx() {
    let (cmpx, permlane) = ("v_cmpx_eq_u32 v0, v1", "v_permlane16_b32 v2, v3, s0, s1");
    for chip in ["gfx1010", "gfx1100", "gfx1151", "gfx1200", "gfx1250"] {
        cures(chip, &format!("{cmpx}; s_mov_b32 s4, 0; +v_mov_b32 v3, v3; {permlane}"));
        finishes(chip, &format!("{cmpx}; v_nop; +v_mov_b32 v3, v3; {permlane}"));
        is_safe(chip, &format!("{cmpx}; {FILL} {permlane}"));
    }
    is_safe("gfx1030", &format!("{cmpx}; {permlane}"));
}

const VA_VDST: &str = "+s_waitcnt_depctr depctr_va_vdst(0)";

#[test]
fn gfx110x_transcendental_results() {
    let (trans, user) = ("v_rcp_f32 v0, v1;", "v_add_f32 v2, v0, v0");
    cures("gfx1100", &format!("{trans} {} {VA_VDST}; {user}", FILL.repeat(5)));
    is_safe("gfx1100", &format!("{trans} {} {user}", FILL.repeat(6)));
    cures("gfx1100", &format!("{trans} v_exp_f32 v3, v1; {VA_VDST}; {user}"));
    is_safe("gfx1100", &format!("{trans} v_exp_f32 v3, v1; v_exp_f32 v4, v1; {user}"));
    is_safe("gfx1100", &format!("{trans} ds_store_b32 v4, v5; {user}"));
    is_safe("gfx1151", &format!("{trans} {user}"));
    cures("gfx1100", &format!("{trans} {VA_VDST}; v_dual_mov_b32 v3, 0 :: v_dual_mov_b32 v2, v0"));
    cures("gfx1100", &format!(".L:; {VA_VDST}; {user}; {trans} s_cbranch_scc0 .L"));
    let other_half = format!("v_rcp_f16 v0.h, v1.l; {VA_VDST}; v_add_f16 v2.l, v0.l, v0.l");
    finishes("gfx1100", &other_half);
    assert_eq!(lint(&both("gfx1100", &other_half).0), []);
}

#[test]
fn gfx11_wave64_partial_forwarding() {
    let program = |before: usize, after: usize, wait: &str| {
        let (before, after) = (FILL.repeat(before), FILL.repeat(after));
        format!(
            "v_mov_b32 v0, 0; {before} s_mov_b64 exec, -1; v_mov_b32 v1, 0; {after} {wait}; v_add_f32 v2, v0, v1"
        )
    };
    for (before, after) in [(0, 0), (1, 2), (2, 4)] {
        cures("gfx1100/64", &program(before, after, VA_VDST));
    }
    let one_source = program(0, 0, VA_VDST).replace("v_add_f32 v2, v0, v1", "v_cvt_f32_f64 v2, v[0:1]");
    finishes("gfx1100/64", &one_source);
    assert_eq!(lint(&both("gfx1100/64", &one_source).0), []);
    is_safe("gfx1100/64", &program(3, 0, ""));
    is_safe("gfx1100/64", &program(0, 5, ""));
    is_safe("gfx1200/64", &program(0, 0, ""));
    is_safe("gfx1100/64", "v_mov_b32 v0, 0; v_mov_b32 v1, 0; s_mov_b64 exec, -1; v_add_f32 v2, v0, v1");
}

#[test]
fn gfx11_wave64_lane_masks() {
    let select = "v_cndmask_b32 v0, v1, v2, s[0:1]; v_cndmask_b32 v3, v1, v2, vcc;";
    let program =
        |write, field| format!("{select} {write}; +s_waitcnt_depctr {field}; s_mov_b64 s[4:5], s[0:1]");
    cures("gfx1100/64", &program("s_mov_b64 s[0:1], 0", "depctr_sa_sdst(0)"));
    cures("gfx1151/64", &program("v_cmp_eq_u32 s[0:1], v4, v5", "depctr_va_sdst(0)"));
    cures("gfx1100/64", &program("v_cmp_eq_u32 vcc, v4, v5", "depctr_va_vcc(0)"));
    cures(
        "gfx1100/64",
        &program("s_mov_b32 s0, 0; v_cmp_eq_u32 vcc, v4, v5", "depctr_sa_sdst(0) depctr_va_vcc(0)"),
    );
    is_safe("gfx1100/64", "v_add_f32 v0, s0, v1; s_mov_b32 s0, 0; s_mov_b32 s1, s0");
    is_safe("gfx1100", "v_cndmask_b32 v0, v1, v2, s0; s_mov_b32 s0, 0; s_mov_b32 s1, s0");
}

#[test]
fn gfx120x_tracked_sgprs() {
    let (track, sa_sdst) = ("v_mov_b32 v0, s1;", "+s_wait_alu depctr_sa_sdst(0)");
    cures("gfx1200", &format!("{track} s_mov_b32 s0, 0; {FILL} {sa_sdst}; s_mov_b32 s4, s0"));
    cures(
        "gfx1200",
        &format!("{track} v_cmp_eq_u32 s0, v1, v2; +s_wait_alu depctr_va_sdst(0); v_mov_b32 v1, s0"),
    );
    cures("gfx1200", &format!(".L:; s_mov_b32 s0, 0; {sa_sdst}; v_mov_b32 v1, s0; s_cbranch_scc0 .L"));
    cures("gfx1200", &format!("v_mov_b32 v0, ttmp9; s_mov_b32 s1, 0; {sa_sdst}; s_mov_b32 s4, s1"));
    cures(
        "gfx1200",
        &format!("{track} s_mov_b32 s0, 0; global_store_b32 v[0:1], v2, off; {sa_sdst}; s_mov_b32 s4, s0"),
    );
    is_safe("gfx1200", &format!("{track} s_mov_b32 s2, 0; v_mov_b32 v1, s2"));
    is_safe("gfx1200", &format!("{track} s_mov_b32 s0, 0; s_load_b32 s8, s[6:7], 0x0; s_mov_b32 s4, s0"));
    is_safe("gfx1200", &format!("{track} v_cmp_eq_u32 s0, v1, v2; s_mov_b32 s4, s0; v_mov_b32 v1, s0"));
    is_safe("gfx1250", &format!("{track} s_mov_b32 s0, 0; s_mov_b32 s4, s0"));
    // A callee sees no pending write, and may have read any SGPR.
    let call = "s_swappc_b64 s[30:31], s[8:9]";
    cures(
        "gfx1200",
        &format!("{track} s_mov_b32 s0, 0; {sa_sdst}; {call}; s_mov_b32 s6, 0; {sa_sdst}; s_mov_b32 s7, s6"),
    );
}

#[test]
fn gfx120x_waits_are_shared() {
    let select = "v_cndmask_b32 v0, s0, v1, vcc_lo";
    let (compare, wait) = ("v_cmp_eq_u32 vcc_lo, v2, v3", "+s_wait_alu depctr_sa_sdst(0)");
    let tail = "v_cndmask_b32 v4, v5, v6, vcc_lo";
    finishes(
        "gfx1200",
        &format!("{select}; {compare}; s_mov_b32 s0, 0; {wait} depctr_va_vcc(0); s_mov_b32 s4, s0; {tail}"),
    );
    cures(
        "gfx1200",
        &format!(
            "{select}; s_mov_b32 s0, 0; {wait}; s_mov_b32 s4, s0; {compare}; +s_wait_alu depctr_va_vcc(0); {tail}"
        ),
    );
}

#[test]
fn parameter_loads() {
    let finished = |chip, before: &str, load: &str| {
        let mut function = function(chip, &format!("{before} {load}; s_endpgm"));
        run(&mut function, false);
        listing(&function).into_iter().nth_back(1).unwrap()
    };
    let load = |count: u8| format!("lds_param_load v0, attr0.x wait_vdst:{count}");
    let reader = "v_add_f32 v1, v0, v0;";
    assert_eq!(finished("gfx1100", &format!("{reader} {FILL} {FILL}"), &load(15)), load(2));
    assert_eq!(finished("gfx1100", &format!("{reader} {FILL} {FILL}"), &load(1)), load(1));
    assert_eq!(finished("gfx1100", &format!("{reader} v_exp_f32 v3, v4;"), &load(15)), load(0));
    assert_eq!(finished("gfx1100", &format!("{reader} ds_store_b32 v4, v5;"), &load(15)), load(15));
    assert_eq!(finished("gfx1100", FILL, &load(15)), load(15));
    cures("gfx1100", &format!("ds_store_b32 v0, v1; +s_waitcnt_depctr depctr_vm_vsrc(0); {}", load(15)));
    is_safe("gfx1100", &format!("ds_store_b32 v0, v1; {FILL} {}", load(15)));
    let load = |memory: u8| format!("ds_param_load v0, attr0.x wait_va_vdst:15 wait_vm_vsrc:{memory}");
    assert_eq!(finished("gfx1200", "ds_store_b32 v0, v1;", &load(1)), load(0));
    assert_eq!(finished("gfx1200", "ds_store_b32 v2, v1;", &load(1)), load(1));
}

#[test]
fn wmma_chains() {
    let first = "v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]";
    cures(
        "gfx1100",
        &format!("{first}; +v_nop; v_wmma_f32_16x16x16_f16 v[24:31], v[0:7], v[16:23], v[24:31]"),
    );
    is_safe("gfx1100", &format!("{first}; {first}; v_mov_b32 v8, v0"));
}

#[test]
fn gfx1250_coexecution() {
    let trans = "v_exp_f32 v0, v1";
    cures("gfx1250", &format!("{trans}; s_mov_b32 s0, 0; +v_nop; v_mov_b32 v2, v0"));
    cures("gfx1250", &format!("{trans}; +v_nop; v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v1, 0"));
    is_safe("gfx1250", &format!("{trans}; {FILL} v_mov_b32 v1, v0"));
    is_safe("gfx1250", &format!("{trans}; v_log_f32 v1, v0"));
    let wmma = "v_wmma_f32_16x16x32_bf16 v[0:7], v[8:15], v[24:31], v[32:39];";
    let nops = |count| "+v_nop;".repeat(count);
    cures("gfx1250", &format!("{wmma} {} v_mov_b32 v40, v7", nops(4)));
    cures("gfx1250", &format!("{wmma} {FILL} {} v_dual_mov_b32 v41, 0 :: v_dual_mov_b32 v8, 0", nops(3)));
    cures("gfx1250", &format!("{wmma} {} v_mov_b32 v32, 0", nops(4)));
    cures("gfx1250", &format!("{wmma} {} v_wmma_f32_16x16x32_bf16 v[40:47], v[0:7], v[24:31], 0", nops(5)));
    cures(
        "gfx1250",
        &format!("v_wmma_i32_16x16x64_iu8 v[0:7], v[8:15], v[24:31], 0; {} v_mov_b32 v8, 0", nops(8)),
    );
    is_safe("gfx1250", &format!("{wmma} v_mov_b32 v40, v8"));
    let base = "s_mov_b32 s0, src_flat_scratch_base_lo";
    cures("gfx1250", &format!("s_mov_b32 s102, 0; +s_wait_alu depctr_sa_sdst(0) depctr_va_sdst(0); {base}"));
    is_safe("gfx1250", &format!("s_mov_b32 s102, 0; {} {base}", "s_mov_b32 s1, 0;".repeat(10)));
}

#[test]
fn releasing_vgprs() {
    let release = "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)";
    finishes("gfx1100", &format!("{FILL} +s_nop 0; {release}"));
    is_safe("gfx1250", &format!("{FILL} {release}"));
    is_safe("gfx1100", &format!("{FILL} s_sendmsg sendmsg(MSG_INTERRUPT)"));
}

#[test]
fn spacing_is_what_curing_would_add() {
    let gap = |chip, program| {
        let function = function(chip, program);
        let insts = &function.blocks[0].insts;
        Spacing::new(function.target).between(&insts[0], &insts[1])
    };
    let trans_use = "v_rcp_f32 v0, v1; v_add_f32 v2, v0, v0";
    assert_eq!(gap("gfx942", trans_use), Gap { slots: 1, valu: 0 });
    assert_eq!(gap("gfx1100", trans_use), Gap { slots: 0, valu: 6 });
    assert_eq!(gap("gfx1200", trans_use), Gap::default());
    assert_eq!(gap("gfx1250", "v_rcp_f32 v0, v1; v_mov_b32 v1, 0"), Gap { slots: 0, valu: 1 });
    assert_eq!(gap("gfx1100", "v_rcp_f32 v0, v1; v_mov_b32 v1, 0"), Gap::default());
    assert_eq!(gap("gfx900", "v_readfirstlane_b32 s0, v0; global_load_dword v1, v2, s[0:1]").slots, 5);
}

#[test]
fn neighbours_that_llvm_22_does_not_part() {
    let image = "s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D";
    let long = format!("image_sample_d v[0:3], [v4, v6, v8, v10, v12, v14], {image}");
    let short = format!("image_sample v[0:3], [v4, v6], {image}");
    cures("gfx1030", &format!("s_mov_b32 exec_lo, s20; +s_nop 0; {long}"));
    is_safe("gfx1030", &format!("s_mov_b32 exec_lo, s20; {short}"));
    cures("gfx1010", &format!("v_writelane_b32 v20, s20, 0; +s_nop 0; {short}"));
    is_safe("gfx1030", &format!("v_writelane_b32 v20, s20, 0; {short}"));
    cures("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 28, 1), 0; +s_nop 1; ds_read_b32 v0, v1");
    is_safe("gfx900", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 28), 0; ds_read_b32 v0, v1");
    let wait = "s_wait_alu depctr_va_vdst(0)";
    cures("gfx1250", &format!("v_rcp_f16 v0, v1; v_mov_b32 v3, v4; +{wait}; v_mov_b32 v0, v2"));
    is_safe("gfx1250", "v_rcp_f32 v0, v1; v_mov_b32 v3, v4; v_mov_b32 v0, v2");
}

#[test]
fn gfx908_moves_accumulators_without_interlocks() {
    cures("gfx908", "v_mov_b32 v0, 0; +s_nop 1; v_accvgpr_write_b32 a0, v0");
    cures("gfx908", "v_accvgpr_write_b32 a0, 0; +s_nop 2; v_accvgpr_read_b32 v0, a0");
    cures("gfx908", "v_accvgpr_read_b32 v0, a0; +s_nop 1; ds_write_b32 v1, v0");
    cures("gfx908", "v_mov_b32 v0, 0; v_accvgpr_read_b32 v2, a0; +s_nop 0; ds_write_b32 v1, v0");
    is_safe("gfx90a", "v_accvgpr_read_b32 v0, a0; ds_write_b32 v1, v0");
}

#[test]
fn an_addend_waits_by_both_opcodes() {
    let (f16, f32) = ("v_mfma_f32_16x16x16_f16", "v_mfma_f32_16x16x4_f32");
    let first = format!("{f16} v[0:3], v[20:21], v[22:23], 0");
    is_safe("gfx942", &format!("{first}; {f16} v[0:3], v[20:21], v[22:23], v[0:3]"));
    finishes("gfx942", &format!("{first}; +s_nop 4; {f16} v[8:11], v[20:21], v[22:23], v[2:5]"));
    finishes("gfx950", &format!("{first}; +s_nop 5; {f32} v[0:3], v20, v21, v[0:3]"));
    is_safe("gfx942", &format!("{f32} v[0:3], v20, v21, 0; {f16} v[8:11], v[20:21], v[22:23], v[2:5]"));
    let narrow = "v_mfma_f32_32x32x64_f8f6f4 v[0:15], v[16:19], v[24:27], v[0:15] cbsz:4 blgp:4";
    finishes("gfx950", &format!("{narrow}; +s_nop 7; +s_nop 3; v_mov_b32 v40, v0"));
}
