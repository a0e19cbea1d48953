//! The tables, the targets and the pair rules.

use super::vopd::{Obstacle, Role};
use super::{Access, Flags, Op, Target, Unit, Wave};
use crate::asm::Inst;

fn target(name: &str) -> Target {
    Target::parse(name, None).unwrap()
}

#[test]
fn every_form_of_every_target_loads() {
    let waves = Target::names().flat_map(|name| [Wave::W32, Wave::W64].map(|wave| (name, wave)));
    let mut targets: Vec<_> = waves.filter_map(|(name, wave)| Target::parse(name, Some(wave)).ok()).collect();
    assert!(Target::names().all(|name| targets.iter().any(|target| target.name == name)));
    targets.sort_by_key(|target| target.column);
    targets.dedup_by_key(|target| target.column);
    for target in targets {
        let forms: Vec<_> = Op::all().flat_map(|op| op.forms(target)).collect();
        assert!(forms.len() > 1500, "{target:?}");
        for form in forms {
            assert_eq!(Op::named(form.stem()), Some(form.op));
            let is_alu = matches!(form.unit, Unit::Valu | Unit::Salu);
            assert!(is_alu || !form.flags.contains(Flags::PURE), "{form:?}");
            let accumulates = form.stem().contains("mac_") && form.operands[0].access != Access::ReadWrite;
            assert!(!accumulates, "{form:?}");
        }
    }
    assert_eq!(Role::all().count(), 33);
}

#[test]
fn one_operation_has_a_name_on_each_chip() {
    for (old, new) in [
        ("v_add_u32", "v_add_nc_u32"),
        ("s_add_co_i32", "s_add_i32"),
        ("s_andn2_b32", "s_and_not1_b32"),
        ("v_max_num_f32", "v_max_f32"),
        ("s_wait_alu", "s_waitcnt_depctr"),
        ("global_load_dword", "global_load_b32"),
    ] {
        assert_eq!(Op::named(old).map(Op::name), Some(new));
    }
    assert_ne!(Op::named("global_load_lds_dword"), Op::named("global_load_dword"));
}

#[test]
fn targets_are_refused_with_the_reason() {
    assert!(Target::parse("gfx803", None).unwrap_err().contains("gfx1100"));
    assert!(Target::parse("gfx900", Some(Wave::W32)).unwrap_err().contains("no wave32"));
    assert!(Target::parse("gfx1250", Some(Wave::W64)).unwrap_err().contains("no wave64"));
    assert!(Target::parse("gfx900:fast", None).unwrap_err().contains("`fast`"));
    assert!(target("gfx90a:sramecc+").xnack && !target("gfx900:xnack-").xnack && !target("gfx1100").xnack);
}

#[test]
fn occupancy_steps_are_llvms() {
    let steps = |target: Target| {
        let mut steps: Vec<_> = (1..=256).map(|count| target.vgprs_at_same_occupancy(count)).collect();
        steps.dedup();
        steps
    };
    assert_eq!(steps(target("gfx900")), [24, 28, 32, 36, 40, 48, 64, 84, 128, 256]);
    assert_eq!(steps(target("gfx942")), [64, 72, 80, 96, 128, 168, 256]);
    assert_eq!(steps(target("gfx1030")), [64, 80, 96, 112, 128, 144, 160, 192, 256]);
    assert_eq!(steps(target("gfx1100")), [96, 120, 144, 168, 192, 216, 240, 256]);
    assert_eq!(steps(Target::parse("gfx1100", Some(Wave::W64)).unwrap())[..3], [48, 60, 72]);
    assert_eq!(steps(target("gfx11-generic"))[..5], [64, 80, 96, 112, 120]);
}

#[test]
fn pairs_that_assemble_may_still_break_a_rule() {
    for (chip, x, y, verdict) in [
        ("gfx1100", "add_f32 v0, v4, v8", "mul_f32 v1, v6, v9", Err(Obstacle::Erratum)),
        ("gfx1151", "add_f32 v0, v4, v8", "mul_f32 v1, v6, v9", Err(Obstacle::Erratum)),
        ("gfx1200", "add_f32 v0, v4, v8", "mul_f32 v1, v6, v9", Ok(())),
        ("gfx1100", "add_f32 v0, v5, v8", "mul_f32 v1, v0, v9", Ok(())),
        ("gfx1200", "add_f32 v0, v5, v8", "mul_f32 v1, v0, v9", Err(Obstacle::Overlap)),
        ("gfx1200", "add_f32 v0, v5, v8", "mul_f32 v1, v5, v9", Err(Obstacle::Bank)),
        ("gfx1250", "add_f32 v0, v5, v8", "mul_f32 v1, v5, v9", Ok(())),
        ("gfx1200", "mov_b32 v0, v4", "mov_b32 v1, v8", Ok(())),
        ("gfx1100", "cndmask_b32 v0, s0, v8", "mul_f32 v1, v5, v9", Err(Obstacle::Scalars)),
        ("gfx1250", "add_f64 v[0:1], v[4:5], v[8:9]", "add_f32 v2, v15, v10", Err(Obstacle::Erratum)),
        ("gfx1250", "add_f64 v[0:1], v[4:5], v[8:9]", "add_f32 v2, v14, v10", Ok(())),
    ] {
        let text = format!("v_dual_{x} :: v_dual_{y}");
        let pair = Inst::parse(target(chip), &text, 1).unwrap();
        assert_eq!(pair.pair_encoding(target(chip)).unwrap().map(drop), verdict, "{chip}: {text}");
        assert_eq!(pair.print(target(chip)), text);
    }
}
