//! Changes of branches and masks that are right, beside edits of them that are wrong.

use super::pairs::{assert_in_both_waves, assert_on, store};
use super::{SHIPPED, function};
use crate::cfg::flow::Route;
use crate::check::equivalence::compares::{inverses, scalar_inverse};
use crate::check::interpreter::{Alu, Mode};
use crate::check::{Rerouted, equivalent};
use crate::isa::{Op, Target, Wave};
use crate::rules::Engine;

#[test]
fn each_inverse_holds_on_the_interpreter_for_nans_too() {
    const FLOATS: [f32; 5] = [0.0, -0.0, 1.0, f32::NEG_INFINITY, f32::NAN];
    let (target, mut tested) = (Target::parse("gfx1100", None).unwrap(), 0);
    for op in Op::all() {
        assert_eq!(op.inverse_compare(), inverses(op).map(|ops| ops[0]), "{}", op.name());
        let Some([inverse, swapped]) = inverses(op).filter(|_| Alu::of(op, target).is_some()) else {
            continue;
        };
        let is_wide = op.name().ends_with("64");
        let values = FLOATS.map(|it| if is_wide { f64::from(it).to_bits() } else { it.to_bits().into() });
        let holds = |op, args: [u64; 2]| Alu::of(op, target).unwrap().eval(&args, Mode::DEFAULT).value != 0;
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let expected = !holds(op, [a, b]);
            assert_eq!([holds(inverse, [a, b]), holds(swapped, [b, a])], [expected; 2], "{}", op.name());
        }
        tested += 1;
    }
    assert!(tested >= 26, "only {tested} compares were tested");
}

#[test]
fn blocks_may_stand_in_any_order_under_any_labels() {
    let end = store("v1");
    assert_in_both_waves(
        &format!(
            "s_branch .Lbody | .Llatch: | s_add_i32 s2, s2, 1 | s_cmp_lt_u32 s2, s3 | s_cbranch_scc0 .Lend \
             | .Lbody: | s_bitcmp1_b32 s5, s2 | s_cbranch_scc1 .Llatch | v_floor_f32 v1, v1 | s_branch .Llatch \
             | .Lend: | {end}"
        ),
        &format!(
            ".La: | s_bitcmp1_b32 s5, s2 | s_cbranch_scc0 .Lc | .Lb: | s_add_i32 s2, s2, 1 | s_cmp_lt_u32 s2, s3 \
             | s_cbranch_scc1 .La | {end} | .Lc: | v_floor_f32 v1, v1 | s_branch .Lb"
        ),
        &[
            ("s_cbranch_scc0 .Lc", "s_cbranch_scc1 .Lc"),
            ("s_cbranch_scc1 .La", "s_cbranch_scc0 .La"),
            ("s_cbranch_scc1 .La", "s_cbranch_vccnz .La"),
            ("s_cbranch_scc1 .La", "s_cbranch_scc1 .Lb"),
            ("s_branch .Lb", "s_branch .La"),
            ("s_branch .Lb", "s_branch .Lc"),
        ],
    );
}

#[test]
fn a_tail_may_be_copied() {
    let program = |first: &str| {
        let end = store("v1");
        format!("s_cbranch_scc1 .Lb | v_floor_f32 v1, v1 | {first} | .Lb: | v_ceil_f32 v1, v1 | .Lc: | {end}")
    };
    assert_in_both_waves(&program("s_branch .Lc"), &program(&store("v1")), &[("v0, v1", "v0, v2")]);
}

#[test]
fn code_that_never_ends_is_not_code_that_does() {
    assert_in_both_waves(
        ".La: | s_sleep 1 | s_branch .La",
        "s_branch .Lb | .Lb: | s_sleep 1 | s_branch .Lb",
        &[
            ("s_sleep 1 | s_branch .Lb", "s_sleep 1 | s_endpgm"),
            (".Lb: | s_sleep 1 | s_branch .Lb", ".Lb: | s_branch .Lb"),
        ],
    );
}

fn skipping(region: &str, skip: &str) -> String {
    let end = store("v1");
    format!(
        "s_and_saveexec_b32 s20, vcc_lo | {skip} | {region} | .Ljoin: | s_or_b32 exec_lo, exec_lo, s20 \
         | v_add_nc_u32 v1, s5, v1 | {end}"
    )
}

#[test]
fn a_skip_may_go_however_long_its_idle_region_is() {
    let region = "s_mov_b32 s6, 3 | v_mul_lo_u32 v1, s6, v1 | ".repeat(8);
    let (before, after) = (skipping(&region, "s_cbranch_execz .Ljoin"), skipping(&region, "s_nop 0"));
    assert_in_both_waves(&before, &after, &[("s_nop 0", "s_branch .Ljoin")]);
}

/// The checker is told to drop the skip, whatever the optimizer would say.
#[test]
fn a_detour_past_code_that_is_not_idle_is_refused() {
    let is_accepted = |region: &str| {
        let [before, after] = ["s_cbranch_execz .Ljoin", "s_nop 0"]
            .map(|skip| function("gfx1100", Wave::W32, &skipping(region, skip)));
        let rerouted = Rerouted { function: &before, detours: &[(0.into(), Route::To(1.into()))] };
        equivalent(rerouted, &after, &Engine::new(&SHIPPED, before.target), false).is_ok()
    };
    assert!(is_accepted("s_mov_b32 s6, 3 | v_add_nc_u32 v1, s6, v1"));
    for region in [
        "s_mov_b32 s5, 3",
        "v_cmp_eq_u32 s5, v1, v2",
        "v_readfirstlane_b32 s5, v1",
        "v_writelane_b32 v1, s6, 0",
        "s_mov_b32 exec_lo, s7 | v_floor_f32 v1, v1",
        "s_load_b32 s6, s[2:3] | s_waitcnt lgkmcnt(0)",
        "ds_store_b32 v0, v1",
        "s_waitcnt vmcnt(0)",
        "s_barrier",
        "s_denorm_mode 0",
        ".Lloop: | s_add_i32 s6, s6, 2 | s_cmp_eq_u32 s6, 1 | s_cbranch_scc0 .Lloop",
    ] {
        assert!(!is_accepted(region), "{region}");
    }
}

#[test]
fn a_detour_that_names_no_block_is_refused() {
    let [before, after] = ["s_cbranch_execz .Ljoin", "s_nop 0"]
        .map(|skip| function("gfx1100", Wave::W32, &skipping("v_nop", skip)));
    for detour in [
        (0.into(), Route::To(99.into())),
        (99.into(), Route::To(1.into())),
        (0.into(), Route::Fixed),
        (2.into(), Route::To(0.into())),
    ] {
        let rerouted = Rerouted { function: &before, detours: &[detour] };
        assert!(equivalent(rerouted, &after, &Engine::new(&SHIPPED, before.target), false).is_err());
    }
}

#[test]
fn a_flag_may_be_threaded() {
    let end = store("v1");
    assert_in_both_waves(
        &format!(
            "s_mov_b32 s20, -1 | s_cbranch_scc1 .Lflow | v_floor_f32 v1, v1 | s_mov_b32 s20, 0 | .Lflow: \
             | s_and_not1_b32 vcc_lo, exec_lo, s20 | s_cbranch_vccnz .Lend | v_ceil_f32 v1, v1 | .Lend: | {end}"
        ),
        &format!(
            "s_cbranch_scc1 .Lelse | v_floor_f32 v1, v1 | s_branch .Lend | .Lelse: | v_ceil_f32 v1, v1 | .Lend: | {end}"
        ),
        &[("s_branch .Lend", "s_nop 0"), ("scc1 .Lelse", "scc0 .Lelse"), ("scc1 .Lelse", "scc1 .Lend")],
    );
}

/// With EXEC empty, the input runs the add whatever the flag says.
#[test]
fn a_flag_is_not_threaded_past_scalar_work_where_exec_may_be_empty() {
    let before = "; wavesat: live-out s7 | s_mov_b32 s4, 0 | s_and_not1_b32 vcc_lo, exec_lo, s4 \
        | s_cbranch_vccnz .Lend | s_add_i32 s7, s7, 1 | .Lend:";
    let [before, after] =
        [before, "; wavesat: live-out s7 | s_nop 0"].map(|it| function("gfx1100", Wave::W32, it));
    let rerouted = Rerouted { function: &before, detours: &[(0.into(), Route::To(2.into()))] };
    assert!(equivalent(rerouted, &after, &Engine::new(&SHIPPED, before.target), false).is_err());
}

#[test]
fn a_loop_may_save_exec_once_and_invert_its_compare() {
    let end = store("v1");
    assert_in_both_waves(
        &format!(
            "s_mov_b32 s20, 0 | .Lloop: | v_add_f32 v1, v1, v2 | v_cmp_lt_f32 vcc_lo, v3, v1 | s_or_b32 s20, vcc_lo, s20 \
             | s_and_not1_b32 exec_lo, exec_lo, s20 | s_cbranch_execnz .Lloop | s_or_b32 exec_lo, exec_lo, s20 | {end}"
        ),
        &format!(
            "s_mov_b32 s20, exec_lo | .Lloop: | v_add_f32 v1, v1, v2 | v_cmpx_nlt_f32 v3, v1 | s_cbranch_execnz .Lloop \
             | s_mov_b32 exec_lo, s20 | {end}"
        ),
        &[
            ("cmpx_nlt", "cmpx_ge"),
            ("cmpx_nlt", "cmpx_lt"),
            ("nlt_f32 v3, v1", "nlt_f32 v1, v3"),
            ("s_mov_b32 s20, exec_lo", "s_mov_b32 s20, 0"),
            ("s_mov_b32 s20, exec_lo | .Lloop:", ".Lloop: | s_mov_b32 s20, exec_lo"),
            (
                "v_add_f32 v1, v1, v2 | v_cmpx_nlt_f32 v3, v1",
                "v_add_f32 v4, v1, v2 | v_cmpx_nlt_f32 v3, v4 | v_mov_b32 v1, v4",
            ),
        ],
    );
}

#[test]
fn a_conjunction_may_be_a_chain() {
    let tail = format!("v_floor_f32 v3, v3 | s_or_b32 exec_lo, exec_lo, s20 | {}", store("v3"));
    let before = format!(
        "v_cmp_gt_i32 vcc_lo, s2, v0 | v_cmp_lt_f32 s22, v1, v2 | s_and_b32 s22, vcc_lo, s22 \
         | s_and_saveexec_b32 s20, s22 | {tail}"
    );
    assert_in_both_waves(
        &before,
        &format!("s_mov_b32 s20, exec_lo | v_cmpx_lt_f32 v1, v2 | v_cmpx_gt_i32 s2, v0 | {tail}"),
        &[
            ("v_cmpx_gt_i32 s2, v0", "s_nop 0"),
            (
                "s_mov_b32 s20, exec_lo | v_cmpx_lt_f32 v1, v2",
                "v_cmpx_lt_f32 v1, v2 | s_mov_b32 s20, exec_lo",
            ),
        ],
    );
}

#[test]
fn a_jump_that_may_drain_xcnt_stays() {
    let program = |wait: &str, jump: &str| {
        format!(
            "global_store_b32 v0, v1, s[0:1] | {wait} | {jump} | .La: | global_atomic_add_u32 v2, v3, s[2:3] | s_endpgm"
        )
    };
    let drained = program("s_wait_xcnt 0x0", "s_branch .La");
    assert_on("gfx1250", &drained, &program("s_wait_xcnt 0x0", "s_nop 0"), &[]);
    let pending = program("s_nop 0", "s_branch .La");
    assert_on("gfx1250", &pending, &program("s_nop 1", "s_branch .La"), &[("s_branch .La", "s_nop 0")]);
}

#[test]
fn each_scalar_inverse_holds_on_the_interpreter() {
    const VALUES: [u64; 4] = [0, 1, 0x8000_0000, 0xffff_ffff];
    let target = Target::parse("gfx1200", None).unwrap();
    let pairs: Vec<(Op, Op)> = Op::all().filter_map(|op| Some((op, scalar_inverse(op)?))).collect();
    assert_eq!(pairs.len(), 14);
    for (op, inverse) in pairs {
        for args in VALUES.into_iter().flat_map(|a| VALUES.map(|b| [a, b])) {
            let outputs = |op| Alu::of(op, target).unwrap().eval(&args, Mode::DEFAULT);
            assert_ne!(outputs(op), outputs(inverse), "{} of {args:?}", op.name());
        }
    }
}

#[test]
fn a_uniform_mask_may_be_the_inverse_of_that_of_the_opposite_test() {
    let program = |narrowing: &str| {
        format!("s_cmp_lt_i32 s9, s8 | s_cselect_b32 s20, -1, 0 | {narrowing} | {}", store("v2"))
    };
    let before = program("s_cmp_ge_i32 s9, s8 | s_cselect_b32 s22, -1, 0 | s_and_b32 exec_lo, exec_lo, s22");
    let after = program("s_and_not1_b32 exec_lo, exec_lo, s20");
    assert_in_both_waves(
        &before,
        &after,
        &[("s_and_not1", "s_and"), ("lt_i32", "le_i32"), ("lt_i32", "lt_u32")],
    );
}
