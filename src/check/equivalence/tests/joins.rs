//! What survives where paths meet, and what must not.

use super::pairs::{assert_in_both_waves, store};

#[test]
fn a_value_depends_on_the_path_that_brought_it() {
    let program = |x: &str| {
        format!(
            "s_cbranch_scc1 .Lelse | v_mov_b32 {x}, v1 | s_branch .Lend | .Lelse: | v_mov_b32 {x}, v2 | .Lend: | {}",
            store(x)
        )
    };
    let swapped = (
        "v4, v1 | s_branch .Lend | .Lelse: | v_mov_b32 v4, v2",
        "v4, v2 | s_branch .Lend | .Lelse: | v_mov_b32 v4, v1",
    );
    assert_in_both_waves(&program("v3"), &program("v4"), &[swapped, ("v4, v2", "v4, v1")]);
}

#[test]
fn the_same_inputs_at_two_joins_are_two_values() {
    let choose = |x: &str, test: &str| {
        format!(
            "v_mov_b32 {x}, v1 | s_cmp_eq_u32 {test}, 0 | s_cbranch_scc1 .L{test} | v_mov_b32 {x}, v2 | .L{test}:"
        )
    };
    let program = |x: &str| format!("{} | {} | {}", choose(x, "s4"), choose("v5", "s5"), store(x));
    assert_in_both_waves(&program("v3"), &program("v4"), &[("v0, v4", "v0, v5")]);
}

#[test]
fn a_register_may_hold_junk_in_the_lanes_of_another_ring() {
    let program = |x: &str| {
        format!(
            "v_mov_b32 v3, 1 | s_and_saveexec_b32 s20, vcc_lo | v_mov_b32 {x}, v1 | s_cbranch_scc1 .Lend \
             | v_mov_b32 {x}, v2 | .Lend: | global_store_b32 v0, {x}, s[2:3] | v_mov_b32 v3, 2 \
             | s_mov_b32 exec_lo, s20 | {}",
            store("v3")
        )
    };
    assert_in_both_waves(&program("v4"), &program("v3"), &[("| v_mov_b32 v3, 2", "")]);
}

#[test]
fn a_mask_keeps_the_bound_of_both_paths() {
    let program = |other: &str, narrow: &str| {
        format!(
            "v_cmp_lt_f32 s20, v1, v2 | s_cbranch_scc1 .Lend | {other} | .Lend: | {narrow} | {}",
            store("v1")
        )
    };
    let (and, mov) = ("s_and_b32 exec_lo, exec_lo, s20", "s_mov_b32 exec_lo, s20");
    assert_in_both_waves(&program("s_mov_b32 s20, 0", and), &program("s_mov_b32 s20, 0", mov), &[]);
    assert_in_both_waves(
        &program("s_mov_b32 s20, s22", and),
        &program("s_mov_b32 s20, s22 | s_nop 0", and),
        &[(and, mov)],
    );
}

#[test]
fn paths_may_bring_different_masks() {
    let program = |x: &str| {
        format!(
            "v_mov_b32 {x}, 1 | s_mov_b32 s20, exec_lo | v_cmpx_lt_f32 v1, v2 | s_cbranch_scc1 .Lend \
             | v_cmpx_lt_f32 v1, v5 | v_mov_b32 {x}, 2 | .Lend: | v_add_nc_u32 {x}, v1, {x} \
             | s_mov_b32 exec_lo, s20 | {}",
            store(x)
        )
    };
    let faults = [
        ("v_cmpx_lt_f32 v1, v5 | v_mov_b32 v4, 2", "v_mov_b32 v4, 2 | v_cmpx_lt_f32 v1, v5"),
        ("v4, 1", "v4, 3"),
    ];
    assert_in_both_waves(&program("v3"), &program("v4"), &faults);
}

#[test]
fn only_the_branch_that_is_taken_without_lanes_shows_that_there_are_none() {
    let program = |branch: &str, first: &str| {
        format!(
            "s_and_saveexec_b32 s20, vcc_lo | {first} | {branch} .Lend | v_mov_b32 v3, v2 | .Lend: | {}",
            store("v3")
        )
    };
    let (kept, skip) = ("v_mov_b32 v3, v1", "s_cbranch_execz");
    assert_in_both_waves(&program(skip, kept), &program(skip, "s_nop 0"), &[]);
    for branch in ["s_cbranch_execnz", "s_cbranch_scc1"] {
        assert_in_both_waves(
            &program(branch, kept),
            &program(branch, &format!("s_nop 0 | {kept}")),
            &[(kept, "s_nop 0")],
        );
    }
}

#[test]
fn two_blocks_may_share_both_successors() {
    let program = |x: &str| {
        format!(
            "s_cbranch_scc1 .Lb | v_mov_b32 {x}, 1 | s_cbranch_vccz .Ly | .Lx: | v_add_nc_u32 {x}, v1, {x} | s_branch .Ly \
             | .Lb: | v_mov_b32 {x}, 2 | s_cbranch_vccz .Lx | .Ly: | {}",
            store(x)
        )
    };
    assert_in_both_waves(&program("v3"), &program("v4"), &[("v4, 1", "v4, 2"), ("v4, 2", "v4, 1")]);
}

#[test]
fn a_write_that_changes_nothing_may_go_from_a_long_row_of_masked_writes() {
    let program = |again: &str| {
        let write = |at: usize| {
            let again = if at % 7 == 3 { again } else { "s_nop 0" };
            format!(
                "v_cmpx_lt_u32 {at}, v1 | v_mov_b32 v3, {at} | v_mov_b32 v4, v3 | v_cmpx_lt_u32 {at}, v2 | {again} \
                 | s_mov_b32 exec_lo, s20 | "
            )
        };
        format!("s_mov_b32 s20, exec_lo | {} {}", (0..64).map(write).collect::<String>(), store("v3"))
    };
    assert_in_both_waves(&program("v_mov_b32 v3, v4"), &program("s_nop 0"), &[("v3, 5 ", "v3, 6 ")]);
}

#[test]
fn a_dead_write_on_one_path_is_not_seen_under_the_mask_of_the_other() {
    let program = |write: &str| {
        format!(
            "s_mov_b32 s20, exec_lo | s_cbranch_scc1 .Lall | {write} | s_branch .Lend | .Lall: | s_mov_b32 exec_lo, -1 \
             | .Lend: | v_mov_b32 v3, v2 | s_mov_b32 exec_lo, s20"
        )
    };
    assert_in_both_waves(
        &program("v_mov_b32 v3, v1"),
        &program("s_nop 0"),
        &[("v_mov_b32 v3, v2", "s_nop 0")],
    );
}

#[test]
fn a_compare_may_run_in_only_the_lanes_of_one_write() {
    let program = |narrowing: &str| {
        format!(
            "s_and_saveexec_b32 s20, s22 | v_mov_b32 v3, v1 | v_cmp_lt_u32 vcc_lo, v1, v2 \
             | s_mov_b32 exec_lo, s20 | {narrowing} | {}",
            store("v2")
        )
    };
    let before = program("v_cmp_gt_f32 s22, 1.0, v3 | s_and_b32 exec_lo, vcc_lo, s22");
    let after = program("s_mov_b32 exec_lo, vcc_lo | v_cmpx_gt_f32 1.0, v3");
    let faults = [
        ("1.0, v3", "1.0, v2"),
        ("v_mov_b32 v3, v1", "v_mov_b32 v3, v2"),
        ("exec_lo, vcc_lo", "exec_lo, s22"),
    ];
    assert_in_both_waves(&before, &after, &faults);
}

#[test]
fn a_value_may_be_computed_later_and_in_another_way() {
    let in_loop = |x: &str| {
        format!(
            ".Lloop: | ds_load_b32 v9, {x} | v_add_nc_u32 {x}, 0x200, {x} | s_cbranch_scc1 .Lloop | s_endpgm"
        )
    };
    let before = format!(
        "v_mad_u64_u32 v[4:5], null, 0x120, v1, v[2:3] | s_cbranch_vccz .Lend | v_mov_b32 v6, v4 | {} \
         | .Lend: | s_endpgm",
        in_loop("v6")
    );
    let after = format!(
        "s_cbranch_vccz .Lend | v_lshl_add_u32 v7, v1, 5, v2 | v_lshl_add_u32 v7, v1, 8, v7 | {} \
         | .Lend: | s_endpgm",
        in_loop("v7")
    );
    assert_in_both_waves(&before, &after, &[("v1, 8", "v1, 7"), ("5, v2", "5, v3")]);
}

#[test]
fn each_path_may_compute_a_value_in_its_own_way() {
    let program = |second: &str| {
        format!(
            "s_cbranch_scc0 .Lother | v_or_b32 v4, v1, v2 | v_xor_b32 v5, v4, v3 | v_add_nc_u32 v5, v5, v1 \
             | v_add_nc_u32 v6, v5, v2 | ds_store_b32 v6, v5 | s_endpgm \
             | .Lother: | v_or_b32 v4, v1, v2 | v_xor_b32 v5, v4, v3 | {second} \
             | .Lloop: | ds_store_b32 v6, v1 | v_add_nc_u32 v6, 4, v6 | s_cbranch_vccz .Lloop | s_endpgm"
        )
    };
    let before = program("v_add_nc_u32 v5, v5, v1 | v_add_nc_u32 v6, v5, v2");
    assert_in_both_waves(&before, &program("v_add3_u32 v6, v5, v1, v2"), &[("v5, v1, v2", "v5, v1, v3")]);
}
