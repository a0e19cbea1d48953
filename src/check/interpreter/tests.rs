use super::first_difference;
use crate::asm::{Function, Module, ReadOptions};
use crate::isa::{Reg, Regs, Wave};

/// `code` has ` / ` between its lines.
fn function(mcpu: &str, wave: Wave, code: &str) -> Function {
    let options = ReadOptions { mcpu: Some(mcpu.into()), wave: Some(wave), ..ReadOptions::default() };
    let text = format!("main:\n{}\n", code.replace(" / ", "\n"));
    let module = Module::read(&text, &options).unwrap_or_else(|error| panic!("{code}: {error}"));
    module.functions.into_iter().next().expect("the text has code")
}

fn assert_verdicts(mcpu: &str, wave: Wave, same: bool, pairs: &[(&str, &str)]) {
    for (before, after) in pairs {
        let difference = first_difference(&function(mcpu, wave, before), &function(mcpu, wave, after), 0..12);
        assert_eq!(difference.is_none(), same, "{before}\n{after}\n{difference:?}");
    }
}

/// Runs `code` in every lane, with the lane's number in v1, and checks v0 against `expected`.
fn assert_lanes(mcpu: &str, wave: Wave, code: &str, expected: impl Fn(u32) -> u32) {
    let all = if wave == Wave::W32 { "s_mov_b32 exec_lo, -1" } else { "s_mov_b64 exec, -1" };
    let start = format!(
        "; wavesat: live-out v0 / {all} / v_mbcnt_lo_u32_b32 v1, -1, 0 / v_mbcnt_hi_u32_b32 v1, -1, v1"
    );
    let writes = (0..wave.lanes())
        .map(|lane| format!("s_mov_b32 s0, {} / v_writelane_b32 v0, s0, {lane}", expected(lane)));
    let table = writes.collect::<Vec<_>>().join(" / ");
    let found = format!("{start} / {code} / {all}");
    assert_verdicts(mcpu, wave, true, &[(&format!("{found} / {table}"), &found)]);
}

#[test]
fn lanes_are_routed() {
    let dpp = |mcpu, wave, control: &str, expected: fn(u32) -> u32| {
        assert_lanes(mcpu, wave, &format!("v_mov_b32 v0, 99 / v_mov_b32_dpp v0, v1 {control}"), expected);
    };
    let (w32, w64) = (Wave::W32, Wave::W64);
    dpp("gfx1100", w32, "quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf", |lane| lane ^ 1);
    dpp("gfx1100", w32, "row_shr:2 row_mask:0xf bank_mask:0xf", |n| if n % 16 < 2 { 99 } else { n - 2 });
    dpp("gfx1100", w64, "row_shl:1 row_mask:0xf bank_mask:0xf bound_ctrl:1", |n| {
        (n + 1) * u32::from(n % 16 < 15)
    });
    dpp("gfx1100", w32, "row_xmask:4 row_mask:0x2 bank_mask:0x1", |n| if n / 4 == 4 { n ^ 4 } else { 99 });
    dpp("gfx1100", w32, "dpp8:[7,6,5,4,3,2,1,0]", |lane| lane ^ 7);
    dpp("gfx900", w64, "row_bcast:31 row_mask:0xc bank_mask:0xf", |n| if n < 32 { 99 } else { 31 });
    assert_lanes("gfx1100", w64, "v_permlanex16_b32 v0, v1, -1, -1", |lane| (lane ^ 16) | 15);
    assert_lanes("gfx1100", w64, "v_permlane64_b32 v0, v1", |lane| lane ^ 32);
    assert_lanes("gfx1100", w32, "v_readlane_b32 s1, v1, 37 / v_mov_b32 v0, s1", |_| 5);
    let first =
        "s_mov_b32 exec_lo, 24 / v_readfirstlane_b32 s1, v1 / s_mov_b32 exec_lo, -1 / v_mov_b32 v0, s1";
    assert_lanes("gfx1100", w32, first, |_| 3);
}

#[test]
fn a_divergent_loop_counts_in_each_lane() {
    let code = "v_mov_b32 v0, 0 / v_mov_b32 v2, 0 / .Lloop: / v_add_nc_u32 v0, v0, v2 / \
                v_add_nc_u32 v2, 1, v2 / \
                v_cmpx_le_u32 v2, v1 / s_cbranch_execnz .Lloop";
    for wave in [Wave::W32, Wave::W64] {
        assert_lanes("gfx1100", wave, code, |lane| lane * (lane + 1) / 2);
    }
}

#[test]
fn memory_keeps_what_was_stored() {
    let code = "v_lshlrev_b32 v2, 2, v1 / ds_store_b32 v2, v1 offset:4 / v_xor_b32 v2, 4, v2 / \
                ds_load_b32 v0, v2 offset:4";
    assert_lanes("gfx1100", Wave::W32, code, |lane| lane ^ 1);
    let code = "v_not_b32 v2, v1 / scratch_store_b8 off, v2, s0 / scratch_load_i8 v0, off, s0";
    assert_lanes("gfx1100", Wave::W32, code, |lane| !lane);
}

#[test]
fn a_16_bit_result_keeps_the_other_half_after_gfx9() {
    let high = |code: &str| format!("v_mov_b32 v0, 0x70000 / {code}");
    assert_lanes("gfx1100", Wave::W32, &high("v_mov_b16 v0.h, v1.l"), |lane| lane << 16);
    assert_lanes("gfx1030", Wave::W32, &high("v_add_nc_u16 v0, v1, v1"), |lane| 0x70000 + 2 * lane);
    assert_lanes("gfx900", Wave::W64, &high("v_add_u16 v0, v1, v1"), |lane| 2 * lane);
}

#[test]
fn equal_programs_are_not_told_apart() {
    assert_verdicts(
        "gfx1100",
        Wave::W32,
        true,
        &[
            ("v_sub_f32 v0, v1, v2", "v_subrev_f32_e64 v0, v2, v1"),
            ("v_fma_f32 v0, v1, v2, v0", "v_fmac_f32 v0, v2, v1"),
            ("v_swap_b32 v0, v1", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0"),
            ("s_and_saveexec_b32 s0, s1", "s_mov_b32 s0, exec_lo / s_and_b32 exec_lo, s1, s0"),
            (
                "v_cmpx_lt_f32 v0, v1 / s_mov_b32 s0, 0",
                "v_cmp_gt_f32 s0, v1, v0 / s_mov_b32 exec_lo, s0 / s_mov_b32 s0, 0",
            ),
            (
                "; wavesat: live-out v0 / v_set_inactive_b32 v0, v1, 7",
                "; wavesat: live-out v0 / v_mov_b32 v0, v1 / s_not_b32 exec_lo, exec_lo / \
                 v_mov_b32 v0, 7 / s_not_b32 exec_lo, exec_lo",
            ),
            (
                "v_rcp_f32 v0, v1 / ds_store_b32 v2, v0 / s_endpgm",
                "v_rcp_f32_e64 v5, v1 / ds_store_b32 v2, v5 / s_endpgm",
            ),
        ],
    );
}

#[test]
fn wrong_programs_are_told_apart() {
    assert_verdicts(
        "gfx1100",
        Wave::W32,
        false,
        &[
            ("v_sub_f32 v0, v1, v2", "v_sub_f32 v0, v2, v1"),
            ("v_rcp_f32 v0, v1", "v_rsq_f32 v0, v1"),
            ("v_add_f32 v0, v1, v2 clamp", "v_add_f32 v0, v1, v2"),
            ("v_mul_f32 v0, 1.0, v1", "v_mov_b32 v0, v1"),
            ("s_add_u32 s0, s1, s2", "s_add_i32 s0, s1, s2"),
            ("s_wqm_b32 exec_lo, exec_lo / s_cmp_eq_u32 0, 0", "s_cmp_eq_u32 0, 0"),
            ("v_mov_b32 v0, 1 / s_not_b32 exec_lo, exec_lo", "s_not_b32 exec_lo, exec_lo / v_mov_b32 v0, 1"),
            ("v_mov_b32 v0, v3 / v_mov_b32 v1, v0", "v_dual_mov_b32 v0, v3 :: v_dual_mov_b32 v1, v0"),
            ("ds_store_b32 v0, v1 / ds_store_b32 v2, v3", "ds_store_b32 v2, v3 / ds_store_b32 v0, v1"),
            ("ds_store_b32 v0, v1 offset:4", "ds_store_b32 v0, v1 offset:8"),
            ("exp mrt0 v0, off, off, off done / s_endpgm", "exp mrt1 v0, off, off, off done / s_endpgm"),
            (
                "v_mov_b32 v9, 1 / s_swappc_b64 s[30:31], s[4:5] / s_endpgm",
                "s_swappc_b64 s[30:31], s[4:5] / s_endpgm",
            ),
            ("v_add_f32 v0, v1, v2 / s_round_mode 0x3", "s_round_mode 0x3 / v_add_f32 v0, v1, v2"),
            ("s_endpgm", ".Lspin: / s_branch .Lspin"),
        ],
    );
}

#[test]
fn only_values_made_from_undefined_registers_may_change() {
    let differs = |before: &str, after: &str| {
        let [mut before, after] = [before, after].map(|code| function("gfx1100", Wave::W32, code));
        before.budget.undefined_at_entry.insert(Regs::new(Reg::vgpr(4), 4));
        first_difference(&before, &after, 0..4).is_some()
    };
    assert!(!differs("ds_store_b32 v0, v4 / s_endpgm", "ds_store_b32 v0, v1 / s_endpgm"));
    assert!(differs("ds_store_b32 v0, v1 / s_endpgm", "ds_store_b32 v0, v4 / s_endpgm"));
    assert!(differs("ds_store_b32 v0, v4 / s_endpgm", "ds_store_b32 v1, v1 / s_endpgm"));
}
