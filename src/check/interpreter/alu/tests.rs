use super::*;

const ONE: u64 = 0x3f80_0000;
const TWO: u64 = 0x4000_0000;
const MINUS_ZERO: u64 = 0x8000_0000;
const INFINITY: u64 = 0x7f80_0000;
const QUIET: u64 = 0x7fc0_0001;
const SIGNALLING: u64 = 0x7f80_0002;
const ALL: u64 = 0xffff_ffff;

fn run(name: &str, generation: u8, args: &[u64], mode: Mode) -> Outputs {
    Alu::named(name, generation).unwrap_or_else(|| panic!("{name} has no semantics")).eval(args, mode)
}

fn assert_values(mode: Mode, table: &[(&str, &[u64], u64)]) {
    for &(name, args, expected) in table {
        assert_eq!(run(name, 11, args, mode).value, expected, "{name} {args:x?} under {mode}");
    }
}

#[test]
fn integers_and_bits() {
    assert_values(
        Mode::DEFAULT,
        &[
            ("v_subrev_nc_u32", &[1, 0], ALL),
            ("v_lshlrev_b32", &[33, 3], 6),
            ("v_ashrrev_i32", &[31, MINUS_ZERO], ALL),
            ("v_ashrrev_i64", &[63, 1 << 63], u64::MAX),
            ("v_cndmask_b32", &[4, 5, 1], 5),
            ("s_cselect_b32", &[4, 5, 1], 4),
            ("v_bfe_u32", &[0xabcd, 4, 8], 0xbc),
            ("v_bfe_u32", &[0xabcd, 4, 32], 0),
            ("v_bfe_i32", &[0xabcd, 4, 8], 0xffff_ffbc),
            ("s_bfe_i32", &[MINUS_ZERO, 8 << 16 | 28], 0xffff_fff8),
            ("s_bfe_i64", &[MINUS_ZERO, 32 << 16], 0xffff_ffff_8000_0000),
            ("v_alignbit_b32", &[1, 2, 1], 0x8000_0001),
            ("v_perm_b32", &[0x8877_6655, 0x4433_2211, 0x0b0c_0400], 0xff00_5511),
            ("v_mul_i32_i24", &[0x12ff_ffff, 2], 0xffff_fffe),
            ("v_mul_hi_i32_i24", &[0xff_ffff, 2], ALL),
            ("v_mul_hi_u32", &[ALL, ALL], ALL - 1),
            ("v_med3_i32", &[ALL, 7, 3], 3),
            ("v_med3_u32", &[ALL, 7, 3], 7),
            ("v_clz_i32_u32", &[0], ALL),
            ("v_cls_i32", &[0xffff_0000], 16),
            ("s_wqm_b64", &[0x8000_0000_0000_0120], 0xf000_0000_0000_0ff0),
            ("s_movk_i32", &[0x8000], 0xffff_8000),
            ("v_add_nc_u16", &[0x1_ffff, 2], 1),
        ],
    );
    assert_eq!([0x40, 0x54, 0x14, 0x41].map(|table| bitop3(table, 12, 10, 0) & 15), [8, 14, 6, 9]);
}

#[test]
fn carries_and_scc() {
    let outputs = |name, args: &[u64]| run(name, 11, args, Mode::DEFAULT);
    assert!(outputs("v_add_co_ci_u32", &[ALL, 0, 1]).carry);
    assert!(!outputs("v_add_co_u32", &[ALL, 0, 1]).carry);
    assert!(outputs("v_sub_co_ci_u32", &[ALL, ALL, 1]).carry);
    assert!(outputs("v_mad_u64_u32", &[1, 1, u64::MAX]).carry);
    assert!(outputs("s_add_i32", &[0x7fff_ffff, 1]).scc);
    assert!(!outputs("s_add_u32", &[0x7fff_ffff, 1]).scc);
    assert!(outputs("s_lshl2_add_u32", &[1 << 30, 0]).scc);
    assert!(outputs("s_max_u32", &[0, 0]).scc);
    assert!(!outputs("s_and_not1_b32", &[5, 7]).scc);
}

#[test]
fn compares() {
    assert_values(
        Mode::DEFAULT,
        &[
            ("v_cmp_lt_i32", &[ALL, 0], 1),
            ("v_cmpx_lt_u32", &[ALL, 0], 0),
            ("v_cmp_gt_i64", &[1 << 32, 1], 1),
            ("v_cmp_eq_u16", &[0x1_0005, 5], 1),
            ("s_cmpk_eq_i32", &[ALL, 0xffff], 1),
            ("s_cmpk_eq_u32", &[ALL, 0xffff], 0),
            ("v_cmp_eq_f32", &[0, MINUS_ZERO], 1),
            ("v_cmp_lg_f32", &[QUIET, ONE], 0),
            ("v_cmp_neq_f32", &[QUIET, ONE], 1),
            ("v_cmp_nge_f32", &[QUIET, ONE], 1),
            ("v_cmp_class_f32", &[MINUS_ZERO | 1, 1 << 4], 1),
            ("v_cmp_class_f32", &[SIGNALLING, 0x3fe], 0),
        ],
    );
}

#[test]
fn floats_follow_the_mode() {
    let tiny = 0x3000_0000;
    assert_values(
        Mode::DEFAULT,
        &[
            ("v_add_f32", &[ONE, tiny], ONE),
            ("v_mul_f32", &[1, TWO], 2),
            ("v_mul_f32", &[0, INFINITY], 0xffc0_0000),
            ("v_mul_dx9_zero_f32", &[MINUS_ZERO, INFINITY], 0),
            ("v_fma_f32", &[ONE + 1, ONE - 2, ONE | MINUS_ZERO], 0xa880_0000),
            ("v_mad_f32", &[ONE + 1, ONE - 2, ONE | MINUS_ZERO], 0),
            ("v_add_f16", &[0x3c00, 0xabcd_3c00], 0x4000),
            ("v_add_f64", &[1f64.to_bits(), 2f64.to_bits()], 3f64.to_bits()),
            ("v_cvt_f32_i32", &[ALL], ONE | MINUS_ZERO),
            ("v_cvt_i32_f32", &[INFINITY], 0x7fff_ffff),
            ("v_cvt_f16_f32", &[ONE], 0x3c00),
            ("v_ldexp_f32", &[TWO, ALL], ONE),
            ("v_rndne_f32", &[0x4020_0000], TWO),
            ("v_dot2acc_f32_f16", &[0x3c00_3c00, 0x3c00_4000, ONE], 0x4080_0000),
        ],
    );
    assert_values(Mode(0xf1), &[("v_add_f32", &[ONE, tiny], ONE + 1)]);
    assert_values(Mode(0xf2), &[("v_sub_f32", &[ONE, ONE], MINUS_ZERO)]);
    assert_values(Mode(0xe0), &[("v_mul_f32", &[0x40_0000, TWO], 0), ("v_cmp_eq_f32", &[1, 0], 1)]);
    assert_values(Mode(0xd0), &[("v_mul_f32", &[0x40_0000, TWO], 0x80_0000), ("v_mul_f32", &[1, TWO], 0)]);
    assert_eq!(Mode::all().map(|mode| mode.to_string()).collect::<std::collections::BTreeSet<_>>().len(), 32);
}

#[test]
fn minimum_and_maximum_of_nans_depend_on_the_generation() {
    assert_values(
        Mode::DEFAULT,
        &[
            ("v_max_f32", &[QUIET, ONE], ONE),
            ("v_max_f32", &[SIGNALLING, ONE], SIGNALLING | 1 << 22),
            ("v_min_f32", &[0, MINUS_ZERO], MINUS_ZERO),
            ("v_maximum_f32", &[QUIET, ONE], QUIET),
            ("v_med3_f32", &[TWO, 0, ONE], ONE),
        ],
    );
    assert_eq!(run("v_max_f32", 11, &[SIGNALLING, ONE], Mode(0xf0)).value, ONE);
    assert_eq!(run("v_max_f32", 12, &[SIGNALLING, ONE], Mode::DEFAULT).value, ONE);
}

#[test]
fn commuting_keeps_every_bit() {
    let values = [0, MINUS_ZERO, 1, ONE, INFINITY, QUIET, SIGNALLING, ALL];
    for name in ["v_add_f32", "v_mul_f32", "v_min_f32", "v_max_f32", "v_fma_f32"] {
        for mode in Mode::all() {
            for (a, b) in values.iter().flat_map(|&a| values.map(|b| (a, b))) {
                assert_eq!(run(name, 11, &[a, b, ONE], mode), run(name, 11, &[b, a, ONE], mode), "{name}");
            }
        }
    }
}

#[test]
fn approximations_have_no_semantics() {
    for name in ["v_rcp_f32", "v_exp_f32", "v_pk_add_f32", "v_div_fmas_f32"] {
        assert!(Alu::named(name, 11).is_none(), "{name}");
    }
}
