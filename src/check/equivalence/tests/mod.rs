//! Pairs of programs that must be accepted, beside near misses that must not be.

mod control;
mod control_faults;
mod files;
mod growth;
mod joins;
mod mutation;
mod pairs;
mod waits;

use std::sync::LazyLock;

use super::{Mismatch, Steps, equivalent, equivalent_within, laws};
use crate::asm::{Function, Module, ReadOptions};
use crate::check::interpreter::{Alu, Mode};
use crate::isa::{Target, Wave};
use crate::rules::{Engine, RuleSet};

static SHIPPED: LazyLock<RuleSet> = LazyLock::new(RuleSet::shipped);

/// Reads bare code, whose lines may be parted by `|`.
fn function(mcpu: &str, wave: Wave, code: &str) -> Function {
    let options = ReadOptions { mcpu: Some(mcpu.into()), wave: Some(wave), ..ReadOptions::default() };
    let text = format!("main:\n{}\n", code.replace('|', "\n"));
    let mut module = Module::read(&text, &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((module.functions.len(), &module.warnings[..]), (1, &[][..]), "{text}");
    module.functions.remove(0)
}

fn check_with(rules: &RuleSet, before: &str, after: &str) -> Result<(), Mismatch> {
    let [before, after] = [before, after].map(|code| function("gfx1100", Wave::W32, code));
    equivalent(&before, &after, &Engine::new(rules, before.target), false)
}

#[test]
fn each_law_holds_on_the_interpreter() {
    const VALUES: [u32; 9] =
        [0, 1, 7, 0x3f80_0000, 0x7f80_0000, 0x7fc0_0000, 0x8000_0000, 0xc049_0fdb, u32::MAX];
    let chips = ["gfx1250", "gfx942"].map(|name| Target::parse(name, None).unwrap());
    let chips = chips.map(|target| (target, Engine::new(&SHIPPED, target)));
    for (op, law) in laws::all() {
        let with_arity =
            |(target, engine): &(Target, Engine)| Some((*target, engine.signature(op)?.args.len()));
        let (target, arity) = chips.iter().find_map(with_arity).unwrap();
        for (number, mode) in
            (0..VALUES.len().pow(3)).zip(Mode::all().collect::<Vec<_>>().into_iter().cycle())
        {
            let [a, b, c] = [1, 9, 81].map(|place| u64::from(VALUES[number / place % VALUES.len()]));
            let c = if law == laws::Law::Selects { c & 1 } else { c };
            let value = |op, args: [u64; 3]| Alu::of(op, target).unwrap().eval(&args[..arity], mode).value;
            let expected = match law {
                laws::Law::Copies => a,
                laws::Law::Adds if a == 0 => b,
                laws::Law::Commutes | laws::Law::Adds | laws::Law::Tests { .. } => value(op, [b, a, c]),
                laws::Law::Like(other) => value(other, [a, b, c]),
                laws::Law::Reverses(other) => value(other, [b, a, c]),
                laws::Law::Chains(single) => {
                    let twice = |a, b| Alu::of(single, target).unwrap().eval(&[a, b], mode).value;
                    assert_eq!(twice(twice(a, b), c), twice(twice(b, c), a));
                    twice(twice(b, a), c)
                }
                laws::Law::Vanishes(count) if [a, b][..count].contains(&0) => c,
                laws::Law::Vanishes(2) => value(op, [b, a, c]),
                laws::Law::Vanishes(_) => continue,
                laws::Law::Selects => [a, b][c as usize],
            };
            assert_eq!(value(op, [a, b, c]), expected, "{} of {a:#x}, {b:#x}, {c:#x}", op.name());
        }
    }
}

#[test]
fn a_three_operand_sum_may_come_back_in_another_order() {
    let check = |op: &str, sources: &str| {
        check_with(&SHIPPED, &format!("{op} v0, s2, v1, v3"), &format!("{op} v0, {sources}")).is_ok()
    };
    assert!(check("v_add3_u32", "v3, s2, v1") && check("v_and_or_b32", "v1, s2, v3"));
    assert!(!check("v_and_or_b32", "v3, v1, s2"));
}

#[test]
fn a_rule_that_a_user_adds_is_used_both_ways() {
    let plain = "; wavesat: live-out v0 | v_or_b32 v3, v1, v2 | v_and_b32 v4, v1, v2 | v_add_nc_u32 v5, v3, v4 | v_rcp_f32 v0, v5";
    let short = "; wavesat: live-out v0 | v_add_nc_u32 v5, v1, v2 | v_rcp_f32 v0, v5";
    let mut rules = RuleSet::shipped();
    assert!(check_with(&rules, plain, short).is_err());
    let rule = r#"(version 1)
        (rule or-plus-and (v_add_nc_u32 (v_or_b32 ?a ?b) (v_and_b32 ?a ?b)) => (v_add_nc_u32 ?a ?b) (why "A test"))"#;
    rules.add("mine.rules", rule).unwrap();
    assert_eq!(check_with(&rules, plain, short), Ok(()));
    assert_eq!(check_with(&rules, short, plain), Ok(()));
}

#[test]
fn a_mismatch_names_the_lines_where_the_values_part() {
    let tail = "v_mul_f32 v4, v3, v3 | global_store_b32 v0, v4, s[0:1] | s_endpgm";
    let before = format!("v_sub_f32 v3, v1, v2 | {tail}");
    let after = format!("s_nop 0 | s_nop 0 | v_sub_f32 v3, v2, v1 | {tail}");
    let mismatch = check_with(&SHIPPED, &before, &after).unwrap_err();
    assert_eq!((mismatch.before_line, mismatch.after_line), (2, 4));
    assert!(mismatch.what.starts_with("v4, as `global_store_b32` reads it"), "{}", mismatch.what);
}

#[test]
fn thousands_of_blocks_fit_the_budget_and_the_stack() {
    let program = |sum: &str| {
        let step = |n| {
            format!(
                "v_cmp_lt_u32 vcc_lo, {n}, v1 | s_and_saveexec_b32 s4, vcc_lo | s_cbranch_execz .L{n} \
                 | v_mul_lo_u32 {sum}, {sum}, v1 | .L{n}: | s_or_b32 exec_lo, exec_lo, s4 |"
            )
        };
        let steps: String = (0..2000).map(step).collect();
        format!("v_mov_b32 {sum}, 1 | {steps} global_store_b32 v0, {sum}, s[0:1] | s_endpgm")
    };
    assert_eq!(check_with(&SHIPPED, &program("v2"), &program("v3")), Ok(()));
}
