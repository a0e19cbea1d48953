//! Waits that may come earlier or later, beside those that may be fences.

use super::pairs::assert_on;
use super::{SHIPPED, equivalent, function};
use crate::isa::Wave;
use crate::rules::Engine;

/// Whether `wait`, which stands between two instructions, may follow the second as `later`.
fn may_pass(mcpu: &str, first: &str, wait: &str, second: &str, later: &str) -> bool {
    let wave = if mcpu.starts_with("gfx9") { Wave::W64 } else { Wave::W32 };
    let before = function(mcpu, wave, &format!("{first} | {wait} | {second} | s_endpgm"));
    let after = function(mcpu, wave, &format!("{first} | {second} | {later} | s_endpgm"));
    equivalent(&before, &after, &Engine::new(&SHIPPED, before.target), false).is_ok()
}

#[test]
fn a_wait_passes_only_plain_loads_of_its_own_kind() {
    let (first, second) = ("global_load_b32 v2, v0, s[0:1]", "global_load_b32 v3, v1, s[0:1]");
    let passes = |first, second, later| may_pass("gfx1100", first, "s_waitcnt vmcnt(0)", second, later);
    assert!(passes(first, second, "s_waitcnt vmcnt(1)"));
    assert!(!passes(first, second, "s_waitcnt vmcnt(2)"));
    for fenced in [
        "global_load_b32 v3, v1, s[0:1] glc",
        "global_store_b32 v1, v3, s[0:1]",
        "global_atomic_add_u32 v3, v1, v4, s[0:1] glc",
        "flat_load_b32 v3, v[4:5]",
        "ds_load_b32 v3, v1",
        "s_load_b32 s4, s[0:1]",
        "image_sample_lz v3, v[4:5], s[4:11], s[12:15] dmask:0x1 dim:SQ_RSRC_IMG_2D",
        "buffer_gl0_inv",
        "s_barrier",
    ] {
        assert!(!passes(first, fenced, "s_waitcnt vmcnt(0)"), "{fenced}");
    }
    for acquire in ["global_load_b32 v2, v0, s[0:1] glc", "global_atomic_add_u32 v2, v0, v4, s[0:1] glc"] {
        assert!(!passes(acquire, second, "s_waitcnt vmcnt(0)"), "{acquire}");
    }
}

#[test]
fn on_gfx9_a_wait_for_a_store_passes_no_load() {
    let load = "global_load_dword v3, v1, s[0:1]";
    let passes = |first| may_pass("gfx900", first, "s_waitcnt vmcnt(0)", load, "s_waitcnt vmcnt(1)");
    assert!(passes("global_load_dword v2, v0, s[0:1]"));
    assert!(!passes("global_store_dword v0, v2, s[0:1] | global_load_dword v4, v0, s[0:1]"));
}

#[test]
fn scalar_loads_keep_no_order() {
    let passes = |later| {
        may_pass("gfx1100", "s_load_b32 s4, s[0:1]", "s_waitcnt lgkmcnt(0)", "s_load_b32 s5, s[2:3]", later)
    };
    assert!(passes("s_waitcnt lgkmcnt(0)") && !passes("s_waitcnt lgkmcnt(1)"));
}

#[test]
fn on_gfx1250_a_full_wait_between_global_loads_may_be_an_acquire() {
    let (first, second) = ("global_load_b32 v2, v0, s[0:1]", "global_load_b32 v3, v1, s[0:1]");
    let passes =
        |mcpu, first, second| may_pass(mcpu, first, "s_wait_loadcnt 0x0", second, "s_wait_loadcnt 0x1");
    assert!(passes("gfx1200", first, second) && !passes("gfx1250", first, second));
    assert!(passes("gfx1250", "scratch_load_b32 v2, v0, off", second));
    assert!(passes("gfx1250", first, "scratch_load_b32 v3, v1, off"));
    assert!(may_pass("gfx1250", first, "s_wait_loadcnt 0x1", second, "s_wait_loadcnt 0x2"));
}

#[test]
fn a_wait_may_leave_a_loop_that_gives_it_nothing_to_wait_for() {
    let program = |outside: &str, inside: &str, last: &str| {
        format!(
            "ds_store_b32 v0, v1 | {outside} | .Lloop: | {inside} | s_barrier | {last} | s_add_i32 s2, s2, 1 \
             | s_cmp_lt_u32 s2, s3 | s_cbranch_scc1 .Lloop | s_endpgm"
        )
    };
    let (wait, store) = ("s_waitcnt lgkmcnt(0)", "global_store_b32 v0, v1, s[0:1]");
    assert_on("gfx1100", &program("", wait, store), &program(wait, "", store), &[(wait, "s_nop 0")]);
    let lds = "ds_store_b32 v0, v2";
    assert_on(
        "gfx1100",
        &program("", wait, lds),
        &program(wait, wait, lds),
        &[(&format!(".Lloop: | {wait}"), ".Lloop:")],
    );
}

#[test]
fn a_wait_for_loads_stands_for_one_on_their_addresses_but_not_on_those_of_stores() {
    let program = |first: &str, wait: &str| {
        format!(
            "{first} | global_load_b32 v2, v0, s[0:1] | {wait} | s_wait_loadcnt 0x0 \
             | global_atomic_add_u32 v1, v2, s[2:3] | s_endpgm"
        )
    };
    let (wait, store) = ("s_wait_xcnt 0x0", "global_store_b32 v0, v3, s[4:5]");
    assert_on("gfx1250", &program("", wait), &program("", "s_nop 0"), &[]);
    assert_on(
        "gfx1250",
        &program(store, wait),
        &program(store, &format!("s_nop 0 | {wait}")),
        &[(wait, "s_nop 0")],
    );
}

#[test]
fn the_halves_of_a_pair_may_stand_ahead_of_a_wait_as_the_pair_did() {
    let program = |work: &str| format!("ds_load_b32 v4, v0 | {work} | s_waitcnt lgkmcnt(0)");
    let before = program("v_dual_mov_b32 v1, v3 :: v_dual_add_f32 v2, v4, v5");
    assert_eq!(
        super::check_with(&SHIPPED, &before, &program("v_mov_b32 v1, v3 | v_add_f32 v2, v4, v5")),
        Ok(())
    );
}
