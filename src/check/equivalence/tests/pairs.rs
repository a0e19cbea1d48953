//! Each test has a rewrite that is right, and edits of it that are wrong.

use super::{SHIPPED, function};
use crate::isa::Wave;
use crate::pipeline::compare::equivalent_by_any_route;
use crate::rules::Engine;

#[derive(Clone, Copy)]
struct Setting {
    mcpu: &'static str,
    wave: Wave,
    whole_quads: bool,
}

const GFX1100: Setting = Setting { mcpu: "gfx1100", wave: Wave::W32, whole_quads: false };

impl Setting {
    /// Masks are written for wave32, and widened for wave64.
    fn widen(self, code: &str) -> String {
        let widths = [("exec_lo", "exec"), ("vcc_lo", "vcc"), ("s20", "s[20:21]"), ("s22", "s[22:23]")];
        let line = |line: &str| {
            let is_mask_op =
                line.trim_start().starts_with("s_") && widths.iter().any(|(name, _)| line.contains(name));
            let line = if is_mask_op { line.replace("_b32", "_b64") } else { line.to_owned() };
            widths.iter().fold(line, |line, (narrow, wide)| line.replace(narrow, wide))
        };
        if self.wave == Wave::W32 {
            code.to_owned()
        } else {
            code.split('|').map(line).collect::<Vec<_>>().join("|")
        }
    }

    /// Each fault replaces the first match of a text in `after`.
    #[track_caller]
    fn assert(self, before: &str, after: &str, faults: &[(&str, &str)]) {
        let read = |code: &str| function(self.mcpu, self.wave, &self.widen(code));
        let before = read(before);
        let engine = Engine::new(&SHIPPED, before.target);
        let check = |after: &str| equivalent_by_any_route(&before, &read(after), &engine, self.whole_quads);
        assert_eq!(check(after), Ok(()), "{:?}", self.wave);
        for (right, wrong) in faults {
            assert!(after.contains(right), "`{right}` is not in the program");
            assert!(check(&after.replacen(right, wrong, 1)).is_err(), "`{wrong}` passed for `{right}`");
        }
    }
}

#[track_caller]
pub fn assert_in_both_waves(before: &str, after: &str, faults: &[(&str, &str)]) {
    GFX1100.assert(before, after, faults);
    Setting { wave: Wave::W64, ..GFX1100 }.assert(before, after, faults);
}

#[track_caller]
pub fn assert_on(mcpu: &'static str, before: &str, after: &str, faults: &[(&str, &str)]) {
    let wave = if mcpu.starts_with("gfx9") { Wave::W64 } else { Wave::W32 };
    Setting { mcpu, wave, ..GFX1100 }.assert(before, after, faults);
}

pub fn store(reg: &str) -> String {
    format!("global_store_b32 v0, {reg}, s[0:1] | s_endpgm")
}

#[test]
fn pairs_read_before_they_write() {
    GFX1100.assert(
        "; wavesat: live-out v0, v1 | v_sub_f32 v4, v1, v2 | v_fma_f32 v1, v0, v3, v1 | v_mov_b32 v0, v4",
        "; wavesat: live-out v0, v1 | v_dual_fmac_f32 v1, v3, v0 :: v_dual_subrev_f32 v0, v2, v1",
        &[
            ("v_dual_fmac_f32 v1, v3, v0 :: v_dual_subrev", "v_fmac_f32 v1, v3, v0 | v_subrev"),
            ("subrev", "sub"),
        ],
    );
}

#[test]
fn both_sides_of_a_branch_make_one_renamed_value() {
    let program = |x: &str, restore: &str| {
        format!(
            "v_cmp_lt_f32 vcc_lo, v1, v2 | s_and_saveexec_b32 s20, vcc_lo | s_xor_b32 s20, exec_lo, s20 \
             | s_cbranch_execz .Lelse | v_add_f32 {x}, v1, v2 \
             | .Lelse: | s_and_not1_saveexec_b32 s20, s20 | s_cbranch_execz .Lend | v_mul_f32 {x}, v1, v2 \
             | .Lend: | {restore} | {}",
            store(x)
        )
    };
    let restore = "s_or_b32 exec_lo, exec_lo, s20";
    let faults = [(restore, "s_nop 0"), ("v_mul_f32 v4", "v_mul_f32 v3"), ("execz .Lend", "execnz .Lend")];
    assert_in_both_waves(&program("v3", restore), &program("v4", restore), &faults);
}

#[test]
fn a_masked_write_does_not_free_a_register() {
    let program = |temporary: &str| {
        format!(
            "v_mov_b32 v3, 1 | s_mov_b32 s20, exec_lo | v_cmpx_lt_f32 v1, v2 | v_mul_f32 {temporary}, v1, v2 \
             | global_store_b32 v0, {temporary}, s[2:3] | s_mov_b32 exec_lo, s20 | {}",
            store("v3")
        )
    };
    let faults = [("v5, v1, v2 | global_store_b32 v0, v5", "v3, v1, v2 | global_store_b32 v0, v3")];
    assert_in_both_waves(&program("v4"), &program("v5"), &faults);
}

#[test]
fn lanes_that_left_a_loop_keep_their_values() {
    let program = |count: &str, last: &str, temporary: &str| {
        format!(
            "v_mov_b32 {count}, 0 | s_mov_b32 s20, 0 \
             | .Lloop: | v_xor_b32 {temporary}, {count}, v1 | v_mul_lo_u32 {last}, {temporary}, v1 \
             | v_add_nc_u32 {count}, 1, {count} | v_cmp_gt_u32 vcc_lo, {count}, v2 | s_or_b32 s20, vcc_lo, s20 \
             | s_and_not1_b32 exec_lo, exec_lo, s20 | s_cbranch_execnz .Lloop \
             | s_or_b32 exec_lo, exec_lo, s20 | {}",
            store(last)
        )
    };
    let clobber = "s_or_saveexec_b32 s22, -1 | v_mov_b32 v7, 0 | s_mov_b32 exec_lo, s22 | v_xor_b32";
    let faults = [("v6, 1, v6", "v6, 2, v6"), ("v_mov_b32 v6, 0", "v_mov_b32 v6, 1"), ("v_xor_b32", clobber)];
    assert_in_both_waves(&program("v3", "v4", "v5"), &program("v6", "v7", "v7"), &faults);
}

#[test]
fn registers_that_enter_a_loop_equal_need_not_stay_so() {
    let program = |[a, b, c]: [&str; 3]| {
        format!(
            "v_mov_b32 {a}, 0 | v_mov_b32 {b}, 0 | v_mov_b32 {c}, 0 | s_mov_b32 s4, 0 \
             | .Lloop: | global_store_b32 v0, {c}, s[2:3] | v_mov_b32 {c}, {b} | v_mov_b32 {b}, {a} \
             | v_add_nc_u32 {a}, v1, {a} | s_add_i32 s4, s4, 1 | s_cmp_lt_u32 s4, s5 | s_cbranch_scc1 .Lloop | s_endpgm"
        )
    };
    // The first shows only in the third round.
    let faults = [("v0, v3, s[2:3]", "v0, v5, s[2:3]"), ("s4, s4, 1", "s4, s4, 2")];
    assert_in_both_waves(&program(["v3", "v4", "v5"]), &program(["v4", "v5", "v3"]), &faults);
}

#[test]
fn a_loop_may_lose_a_write_that_changes_nothing() {
    let program = |write: &str| {
        format!(
            "v_mov_b32 v3, 5 | .Lloop: | global_store_b32 v0, v3, s[2:3] | {write} \
             | s_add_i32 s4, s4, 1 | s_cmp_lt_u32 s4, s5 | s_cbranch_scc1 .Lloop | s_endpgm"
        )
    };
    GFX1100.assert(&program("v_mov_b32 v3, 5"), &program("s_nop 0"), &[("s_nop 0", "v_mov_b32 v3, 6")]);
}

#[test]
fn a_loop_with_two_entries_is_followed() {
    let program = |x: &str, y: &str| {
        format!(
            "v_mov_b32 {x}, 1 | v_mov_b32 {y}, 9 | s_cmp_eq_u32 s4, 0 | s_cbranch_scc1 .Lsecond \
             | .Lfirst: | v_add_nc_u32 {x}, {y}, {x} | .Lsecond: | v_mul_lo_u32 {x}, v1, {x} \
             | s_add_i32 s4, s4, 1 | s_cmp_lt_u32 s4, s5 | s_cbranch_scc1 .Lfirst | {}",
            store(x)
        )
    };
    let faults = [("v_mov_b32 v5, 1", "v_mov_b32 v5, 2"), ("v5, v6, v5", "v5, v5, v5")];
    assert_in_both_waves(&program("v3", "v4"), &program("v5", "v6"), &faults);
}

#[test]
fn a_value_from_an_earlier_block_serves_a_narrower_mask() {
    let program = |again: &str, stored: &str| {
        format!(
            "v_mov_b32 v3, 1 | v_cmp_lt_f32 s22, v1, v2 | s_and_saveexec_b32 s20, s22 | v_mov_b32 v3, v2 \
             | s_mov_b32 exec_lo, s20 | v_mul_lo_u32 v4, v3, v1 | s_and_b32 exec_lo, exec_lo, s22 \
             | s_cbranch_execz .Lend | {again} | v_rcp_f32 v6, {stored} | global_store_b32 v0, v6, s[0:1] | .Lend: | s_endpgm"
        )
    };
    let faults = [("s_and_b32 exec_lo", "s_and_not1_b32 exec_lo"), ("v4, v3, v1", "v4, v1, v1")];
    assert_in_both_waves(&program("v_mul_lo_u32 v5, v3, v1", "v5"), &program("s_nop 0", "v4"), &faults);
}

#[test]
fn cross_lane_readers_see_inactive_lanes() {
    let program = |x: &str| {
        format!(
            "s_or_saveexec_b32 s20, -1 | v_mov_b32 {x}, 0 | s_mov_b32 exec_lo, s20 | v_mov_b32 {x}, v1 \
             | v_readlane_b32 s4, {x}, 31 | v_mov_b32 v5, s4 | {}",
            store("v5")
        )
    };
    assert_in_both_waves(&program("v3"), &program("v4"), &[("v_mov_b32 v4, 0", "s_nop 0")]);
}

#[test]
fn set_inactive_may_become_a_select() {
    let tail = "v_add_nc_u32_dpp v4, v3, v3 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1 | s_mov_b32 exec_lo, s20";
    let invert = "s_not_b32 exec_lo, exec_lo";
    assert_in_both_waves(
        &format!(
            "v_mov_b32 v3, v1 | {invert} | v_mov_b32 v3, 7 | {invert} | s_or_saveexec_b32 s20, -1 | {tail} | {}",
            store("v4")
        ),
        &format!("s_or_saveexec_b32 s20, -1 | v_cndmask_b32 v3, 7, v1, s20 | {tail} | {}", store("v4")),
        &[("v3, 7, v1", "v3, v1, 7")],
    );
}

#[test]
fn strict_wqm_goes_only_where_quads_are_whole() {
    let program = |narrow: &str, widen: &str| {
        format!(
            "s_wqm_b32 exec_lo, exec_lo | {narrow} | s_mov_b32 s22, exec_lo | {widen} \
             | global_store_b32 v0, v1, s[0:1] | s_mov_b32 exec_lo, s22 | .Lend: | s_endpgm"
        )
    };
    let (widen, branch) = (
        "s_wqm_b32 exec_lo, exec_lo",
        "v_cmp_lt_f32 vcc_lo, v1, v2 | s_and_saveexec_b32 s20, vcc_lo | s_cbranch_execz .Lend",
    );
    assert_in_both_waves(&program("s_nop 0", widen), &program("s_nop 0", "s_nop 1"), &[(widen, "s_nop 0")]);
    let (before, after) = (program(branch, widen), program(branch, "s_nop 1"));
    let assumed = Setting { whole_quads: true, ..GFX1100 };
    assumed.assert(&before, &after, &[(widen, "s_nop 0")]);
    GFX1100.assert(
        &before,
        &program(branch, &format!("s_nop 1 | {widen}")),
        &[(&format!("s_nop 1 | {widen}"), "s_nop 1")],
    );
}

#[test]
fn a_result_is_not_there_before_its_wait() {
    let loads = "global_load_b32 v1, v0, s[0:1] | global_load_b32 v2, v0, s[2:3]";
    let tail = format!("v_add_f32 v3, v3, v2 | {}", store("v3"));
    GFX1100.assert(
        &format!("{loads} | s_waitcnt vmcnt(1) | s_waitcnt vmcnt(0) | v_mul_f32 v3, v1, v1 | {tail}"),
        &format!("{loads} | s_waitcnt vmcnt(1) | v_mul_f32 v3, v1, v1 | s_waitcnt vmcnt(0) | {tail}"),
        &[
            ("s_waitcnt vmcnt(1) | v_mul_f32 v3, v1, v1", "v_mul_f32 v3, v1, v1 | s_waitcnt vmcnt(1)"),
            ("s_waitcnt vmcnt(0) | v_add_f32 v3, v3, v2", "v_add_f32 v3, v3, v2 | s_waitcnt vmcnt(0)"),
            ("s_waitcnt vmcnt(0) |", ""),
            (loads, "global_load_b32 v2, v0, s[2:3] | global_load_b32 v1, v0, s[0:1]"),
        ],
    );
}

#[test]
fn an_export_holds_its_sources() {
    let export = "exp param0 v1, v1, v1, v1";
    Setting { mcpu: "gfx1030", ..GFX1100 }.assert(
        &format!(
            "{export} | s_waitcnt expcnt(0) | v_mov_b32 v1, 0 | exp pos0 v1, v1, v1, v1 done | s_endpgm"
        ),
        &format!(
            "{export} | v_mov_b32 v2, 0 | s_waitcnt expcnt(0) | exp pos0 v2, v2, v2, v2 done | s_endpgm"
        ),
        &[("v_mov_b32 v2, 0", "v_mov_b32 v2, 0 | v_mov_b32 v1, 0")],
    );
}

#[test]
fn float_operations_stay_on_their_side_of_a_mode_write() {
    let (round, sum, bits) = ("s_round_mode 1", "v_add_f32 v3, v1, v2", "v_xor_b32 v4, v1, v2");
    GFX1100.assert(
        &format!("{bits} | {round} | {sum}"),
        &format!("{round} | {sum} | {bits}"),
        &[(&format!("{round} | {sum}"), &format!("{sum} | {round}"))],
    );
}

#[test]
fn scc_and_halves_of_registers_are_values() {
    GFX1100.assert(
        "; wavesat: live-out v3, s4 | s_cmp_eq_u32 s1, s2 | s_cselect_b32 s4, 1, 2 | s_and_b32 s5, s1, s2 | v_mov_b32 v3, s5 | v_mov_b16 v3.l, v1.l",
        "; wavesat: live-out v3, s4 | s_and_b32 s6, s1, s2 | s_cmp_eq_u32 s1, s2 | s_cselect_b32 s4, 1, 2 | v_mov_b32 v3, s6 | v_mov_b16 v3.l, v1.l",
        &[
            ("s_and_b32 s6, s1, s2 | s_cmp_eq_u32 s1, s2", "s_cmp_eq_u32 s1, s2 | s_and_b32 s6, s1, s2"),
            ("v_mov_b32 v3, s6", "s_nop 0"),
            ("v1.l", "v1.h"),
        ],
    );
}

#[test]
fn calls_and_indexed_moves_see_every_register() {
    for reader in ["s_swappc_b64 s[30:31], s[4:5]", "v_movrels_b32 v0, v2"] {
        let program = |first: &str, second: &str| format!("{first} | {second} | {reader} | {}", store("v0"));
        let (first, second) = ("v_mov_b32 v8, 1", "v_mov_b32 v9, 2");
        GFX1100.assert(&program(first, second), &program(second, first), &[("v9", "v10")]);
    }
}

#[test]
fn a_called_function_writes_no_new_register() {
    GFX1100.assert(
        "v_add_f32 v0, v1, v2 | s_setpc_b64 s[30:31]",
        "v_add_f32 v0, v2, v1 | s_setpc_b64 s[30:31]",
        &[
            ("s_setpc", "v_swap_b32 v4, v5 | v_swap_b32 v4, v5 | s_setpc"),
            ("v0, v2, v1", "v4, v2, v1 | v_mov_b32 v0, v4"),
        ],
    );
}

#[test]
fn code_that_counts_bytes_keeps_them() {
    let address =
        "s_getpc_b64 s[4:5] | s_add_u32 s4, s4, table@rel32@lo+4 | s_addc_u32 s5, s5, table@rel32@hi+12";
    GFX1100.assert(
        &format!("v_mov_b32 v1, 0 | {address}"),
        &format!("{address} | v_mov_b32 v1, 0"),
        &[("| s_addc", "| s_nop 0 | s_addc")],
    );
}

#[test]
fn labels_and_splits_may_differ() {
    GFX1100.assert(
        "s_cbranch_scc1 .La | v_mov_b32 v1, 1 | s_branch .Lb | .Lb: | v_mov_b32 v2, 2 | .La: | v_mov_b32 v3, 3",
        "s_cbranch_scc1 .Lskip | v_mov_b32 v2, 2 | v_mov_b32 v1, 1 | .Lskip: | v_mov_b32 v3, 3",
        &[("v_mov_b32 v1, 1 | .Lskip:", ".Lskip: | v_mov_b32 v1, 1"), ("s_cbranch_scc1", "s_branch")],
    );
}

#[test]
fn a_block_may_lose_all_its_instructions() {
    let program = |inner_end: &str| {
        format!(
            "s_and_saveexec_b32 s20, vcc_lo | s_cbranch_execz .Louter | v_cmp_lt_f32 vcc_lo, v1, v2 \
             | s_and_saveexec_b32 s22, vcc_lo | s_cbranch_execz .Linner | v_mov_b32 v3, 1 | .Linner: | {inner_end} \
             | .Louter: | s_mov_b32 exec_lo, s20 | {}",
            store("v3")
        )
    };
    assert_in_both_waves(&program("s_or_b32 exec_lo, exec_lo, s22"), &program(""), &[("lo, s20", "lo, s22")]);
}

#[test]
fn an_address_may_become_one_multiply_add() {
    let tail = "global_store_b32 v[2:3], v0, off | s_endpgm";
    assert_in_both_waves(
        &format!(
            "v_ashrrev_i32 v2, 31, v1 | v_lshlrev_b64 v[2:3], 2, v[1:2] | v_add_co_u32 v2, vcc_lo, s0, v2 \
             | v_add_co_ci_u32 v3, null, s1, v3, vcc_lo | {tail}"
        ),
        &format!("v_mad_i64_i32 v[2:3], null, v1, 4, s[0:1] | {tail}"),
        &[("i64_i32", "u64_u32"), ("v1, 4", "v1, 8")],
    );
}

#[test]
fn a_scalar_select_is_a_mask() {
    let tail = format!("s_and_b32 exec_lo, exec_lo, s20 | {}", store("v1"));
    assert_in_both_waves(
        &format!(
            "v_cmp_lt_f32 vcc_lo, v1, v2 | s_cselect_b32 s20, -1, 0 | s_and_b32 s20, s20, vcc_lo | {tail}"
        ),
        &format!("v_cmp_lt_f32 vcc_lo, v1, v2 | s_cselect_b32 exec_lo, vcc_lo, 0 | {}", store("v1")),
        &[("vcc_lo, 0", "0, vcc_lo")],
    );
}

#[test]
fn a_fused_operation_may_have_a_zero_that_the_optimizer_did_not_see() {
    let program = |fused: &str| {
        format!(
            "; wavesat: live-out v5, v6 | v_mov_b32 v0, 0 | v_xor_b32 v3, v1, v2 | {fused} | v_rcp_f32 v5, v3 | v_sqrt_f32 v6, v4"
        )
    };
    let (before, after) =
        (program("v_xor_b32 v4, v0, v1 | v_xor_b32 v4, v4, v2"), program("v_xor3_b32 v4, v0, v1, v2"));
    GFX1100.assert(&before, &after, &[("v_xor3", "v_or3")]);
}

#[test]
fn a_loop_may_be_entered_with_another_spelling_of_its_mask() {
    let program = |narrow: &str| {
        format!(
            "v_cmp_lt_f32 s20, v1, v2 | s_cbranch_scc0 .Ljoin | v_cmp_lt_f32 s20, v1, v3 | .Ljoin: | {narrow} \
             | .Lloop: | global_store_b32 v0, v1, s[0:1] | v_add_nc_u32 v1, 1, v1 | v_cmpx_gt_u32 v2, v1 \
             | s_cbranch_execnz .Lloop | s_endpgm"
        )
    };
    let (before, after) = (program("s_and_b32 exec_lo, exec_lo, s20"), program("s_mov_b32 exec_lo, s20"));
    assert_in_both_waves(&before, &after, &[("s_mov_b32", "s_not_b32")]);
}

#[test]
fn a_total_dpp_move_may_fold_into_its_reader() {
    let lanes = "row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1";
    assert_in_both_waves(
        &format!("v_mov_b32_dpp v3, v1 {lanes} | v_sub_f32 v4, v2, v3 | {}", store("v4")),
        &format!("v_subrev_f32_dpp v4, v1, v2 {lanes} | {}", store("v4")),
        &[
            ("v_subrev", "v_sub"),
            ("v1, v2", "v2, v1"),
            ("v1, v2", "-v1, v2"),
            ("row_shr:1", "row_shr:2"),
            ("bank_mask:0xf", "bank_mask:0x7"),
            (" bound_ctrl:1", ""),
        ],
    );
}

#[test]
fn a_sum_of_three_may_take_two_steps() {
    GFX1100.assert(
        &format!("v_lshl_add_u32 v4, v1, 2, v2 | v_add3_u32 v5, v4, v3, v6 | {}", store("v5")),
        &format!(
            "v_lshlrev_b32 v4, 2, v1 | v_add_nc_u32 v4, v2, v4 | v_add_nc_u32 v5, v3, v4 | v_add_nc_u32 v5, v5, v6 | {}",
            store("v5")
        ),
        &[("2, v1", "3, v1"), ("v4, v2, v4", "v4, v1, v4"), ("v5, v5, v6", "v5, v5, v3")],
    );
}

#[test]
fn a_constant_that_a_law_half_folds_may_enter_a_loop() {
    let rest = format!(
        ".Lloop: | v_mul_lo_u32 v4, v4, v1 | s_add_i32 s4, s4, -1 | s_cmp_lg_u32 s4, 0 | s_cbranch_scc1 .Lloop | {}",
        store("v4")
    );
    GFX1100.assert(
        &format!("v_mov_b32 v3, 8 | v_or3_b32 v4, 0, 5, v3 | {rest}"),
        &format!("v_mov_b32 v4, 13 | {rest}"),
        &[("13", "12")],
    );
}

#[test]
fn a_trap_handler_sees_every_register() {
    let program = |first: &str, second: &str| format!("{first} | {second} | s_trap 1 | s_endpgm");
    let (first, second) = ("v_mov_b32 v0, 1", "s_mov_b32 s9, 2");
    GFX1100.assert(&program(first, second), &program(second, first), &[("v0, 1", "v0, 2"), ("s9", "s8")]);
    let restoring =
        |restore: &str| format!("s_and_saveexec_b32 s20, vcc_lo | s_trap 2 | {restore} | {}", store("v1"));
    let (before, after) = (restoring("s_or_b32 exec_lo, exec_lo, s20"), restoring("s_mov_b32 exec_lo, s20"));
    GFX1100.assert(&before, &after, &[]);
}

#[test]
fn the_vgpr_msb_mode_counts_where_other_code_sees_it() {
    let ends = ["s_set_pc_i64 s[30:31]", "s_trap 1 | s_endpgm", "s_getreg_b32 s0, hwreg(1)", "s_nop 0"];
    for end in ends {
        Setting { mcpu: "gfx1250", ..GFX1100 }.assert(
            &format!("v_mov_b32 v2, v3 | {end}"),
            &format!("v_mov_b32 v2, v3 | s_set_vgpr_msb 1 | s_set_vgpr_msb 0 | {end}"),
            &[("| s_set_vgpr_msb 0", "")],
        );
    }
}

#[test]
fn the_status_register_shows_scc_vcc_and_exec() {
    let program = |first: &str, second: &str| {
        format!(
            "{first} | {second} | s_getreg_b32 s2, hwreg(HW_REG_STATUS) | s_mov_b32 exec_lo, -1 | v_mov_b32 v1, s2 | {}",
            store("v1")
        )
    };
    let (scc, masks) = ("s_cmp_eq_u32 s0, s1", "s_mov_b32 vcc_lo, s4 | s_mov_b32 exec_lo, s5");
    let faults = [(scc, "s_nop 0"), ("vcc_lo, s4", "vcc_lo, s6"), ("exec_lo, s5", "exec_lo, s6")];
    GFX1100.assert(&program(scc, masks), &program(masks, scc), &faults);
}

#[test]
fn a_rule_may_match_at_a_half_that_the_optimizer_did_not_know_to_be_zero() {
    let (index, tail) = ("v_and_b32 v1, 63, v5", "global_store_b32 v[2:3], v0, off | s_endpgm");
    GFX1100.assert(
        &format!(
            "{index} | v_mov_b32 v2, 0 | v_lshlrev_b64 v[2:3], 2, v[1:2] | v_add_co_u32 v2, vcc_lo, s0, v2 \
             | v_add_co_ci_u32 v3, null, s1, v3, vcc_lo | {tail}"
        ),
        &format!("{index} | v_mad_u64_u32 v[2:3], null, v1, 4, s[0:1] | {tail}"),
        &[("v1, 4", "v1, 8")],
    );
}

#[test]
fn a_fused_form_matches_its_two_steps_on_a_chip_without_pairs() {
    let tail = ".Lloop: | ds_write_b32 v4, v1 | v_add_u32 v4, 8, v4 | s_cbranch_scc1 .Lloop | s_endpgm";
    let head = "v_lshlrev_b32 v2, 4, v0 | v_or_b32 v1, s4, v2";
    let gfx900 = Setting { mcpu: "gfx900", wave: Wave::W64, whole_quads: false };
    gfx900.assert(
        &format!("{head} | v_lshl_or_b32 v4, v0, 4, s4 | {tail}"),
        &format!("{head} | v_mov_b32 v4, v1 | {tail}"),
        &[("v4, v1 | .L", "v4, v2 | .L")],
    );
}
