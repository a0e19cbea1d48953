//! The rules do the work, and `rules bench` says how much.

use serde_json::Value;

use crate::common::run;
use crate::{Desk, GFX1100, assert_has, row};

/// Both first sources are in one bank, until one instruction is commuted.
const NEEDS_COMMUTE: &str = "v_mul_f32 v0, v4, v9\nv_mul_f32 v1, v8, v6\n";
const NEEDS_SUBREV: &str = "v_sub_f32 v0, v4, v9\nv_sub_f32 v1, v8, v6\n";
/// Two even destinations need VOPD3, which takes no literal.
pub const NEEDS_LITERAL: &str =
    "; wavesat: live-out v0, v2\nv_mul_f32 v0, 0x40490fdb, v4\nv_mul_f32 v2, 0x40490fdb, v5\n";
const SLOW_XOR: &str =
    "; wavesat: live-out v0\nv_or_b32 v3, v1, v2\nv_and_b32 v4, v1, v2\nv_sub_nc_u32 v0, v3, v4\n";

#[test]
fn disabling_a_rule_removes_exactly_its_effect() {
    let desk = Desk::new();
    let cases = [
        ("commute", "gfx1200", NEEDS_COMMUTE),
        ("subrev", "gfx1200", NEEDS_SUBREV),
        ("literal", "gfx1250", NEEDS_LITERAL),
    ];
    for (needed, chip, code) in cases {
        let optimize = |options: &str| {
            desk.write("a.s", code).run(&format!("opt a.s -O1 --mcpu {chip} --wave 32 {options}")).success()
        };
        let paired = optimize("");
        assert_has(&paired, " :: ");
        for (rule, ..) in cases {
            let expected = if rule == needed { code } else { &paired };
            assert_eq!(optimize(&format!("--disable {rule}")), expected, "{needed} without {rule}");
        }
    }
}

#[test]
fn a_stored_rule_file_of_format_1_changes_the_output() {
    let desk = Desk::new();
    desk.sample("mine.rules").write("a.s", SLOW_XOR);
    assert_has(&desk.run(&format!("opt a.s {GFX1100}")).success(), "v_sub");
    for rules in ["mine.rules", "."] {
        let text = desk.run(&format!("opt a.s {GFX1100} --rules {rules}")).success();
        let code: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.starts_with(';')).collect();
        assert_eq!(code, ["v_xor_b32_e32 v0, v1, v2"]);
    }
}

#[test]
fn a_mistake_in_a_rule_file_is_pointed_at() {
    let desk = Desk::new();
    desk.write(
        "bad.rules",
        "(version 1)\n(rule typo\n  (v_add_f32 ?a ?b) => (v_plus_f32 ?b ?a)\n  (why \"?\"))\n",
    );
    desk.refuses("rules list --rules bad.rules", 1, "bad.rules:3:");
    desk.refuses("rules list --rules bad.rules", 1, "3 |   (v_add_f32 ?a ?b) => (v_plus_f32 ?b ?a)");
}

#[test]
fn a_false_rule_is_refuted_and_never_used() {
    let desk = Desk::new();
    let rule = "(rule times-zero (v_mul_f32 ?x 0.0) => 0.0 (why \"wrong for NaN\"))";
    desk.write("false.rules", format!("(version 1)\n{rule}\n")).write("a.s", SLOW_XOR).sample("mine.rules");
    let checked = desk.run("rules check mine.rules false.rules");
    assert_eq!(checked.code, Some(1));
    assert_eq!(row(&checked.stdout, "proved"), ["or-minus-and"]);
    assert_eq!(row(&checked.stdout, "refuted")[0], "times-zero:");
    assert_has(&checked.stdout, "2 proved, 0 tested, 1 refuted");
    desk.refuses(
        &format!("opt a.s {GFX1100} --rules false.rules"),
        1,
        "false.rules:2:1: error: rule `times-zero` is false",
    );
}

#[test]
fn without_z3_an_added_rule_is_tested_and_gets_a_warning() {
    let desk = Desk::new();
    desk.write("a.s", SLOW_XOR).sample("mine.rules");
    let without_z3 = |arguments: &str| run(desk.command(arguments).env("PATH", desk.path("empty")));
    let optimize = format!("opt a.s {GFX1100} --rules mine.rules");
    assert_eq!(desk.run(&optimize).stderr, "");
    let optimized = without_z3(&optimize);
    assert_has(&optimized.stderr, "mine.rules:3:1: warning: rule `or-minus-and` is tested but not proved");
    assert_eq!(optimized.success(), desk.run(&optimize).success());
    assert_has(&without_z3("rules check").stderr, "z3");
}

#[test]
fn rules_are_listed_with_their_files_and_state() {
    let desk = Desk::new();
    let text = desk.sample("mine.rules").run("rules list --rules mine.rules --disable subrev").success();
    assert_eq!(row(&text, "or-minus-and")[0], "mine.rules");
    assert_eq!(row(&text, "subrev")[0], "(off)");
    assert_has(&desk.run("rules list subrev").success(), "(rule subrev\n");
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap()
}

#[test]
fn a_gain_is_the_difference_that_disable_makes() {
    let desk = Desk::with_corpus();
    desk.sample("mine.rules")
        .write("in/gfx1100/xor.s", SLOW_XOR)
        .write("in/gfx1250/literal.s", NEEDS_LITERAL);
    desk.shell("rm -r in/gfx1010 in/gfx1200").success();
    let options = "--rules mine.rules --wave 32 -O1";
    desk.run(&format!("rules bench in {options} --rule mine,commute,literal --report bench.json")).success();
    let bench = desk.json("bench.json");
    let score = |more: &str| {
        desk.run(&format!("batch in --out out {options} --report r.json {more}")).success();
        desk.json("r.json")["totals"]["after"]["score"].as_i64().unwrap()
    };
    let with_all = score("");
    assert_eq!(bench["output"]["score"], with_all);
    for (list, name) in [("rules", "or-minus-and"), ("rules", "literal"), ("files", "commute.rules")] {
        let gain = score(&format!("--disable {name}")) - with_all;
        assert_ne!(gain, 0, "{name}");
        assert_eq!(named(&bench[list], name)["gain"]["score"], gain, "{name}");
    }
    let dead = named(&bench["rules"], "never-here");
    assert_eq!([&dead["matches"], &dead["uses"], &dead["gain"]["score"]], [0, 0, 0]);
    assert_eq!(dead["flags"][0], "dead");
    assert!(bench["saturation"]["saturated"].as_u64() > Some(0));
    assert!(bench["greedy"]["score"].as_i64() > Some(with_all));
}

#[test]
fn a_rule_that_floods_the_egraph_is_flagged() {
    let desk = Desk::new();
    let regroup = "(v_mul_lo_u32 ?a (v_mul_lo_u32 ?b ?c)) => (v_mul_lo_u32 ?b (v_mul_lo_u32 ?c ?a))";
    desk.write("flood.rules", format!("(version 1)\n(rule regroup {regroup} (why \"any order\"))"));
    desk.write("a.s", (1..8).map(|n| format!("v_mul_lo_u32 v0, v{n}, v0\n")).collect::<String>());
    let text = desk.run(&format!("rules bench a.s {GFX1100} --rules flood.rules --rule regroup")).success();
    assert_eq!(row(&text, "regroup").last(), Some(&"explosive"), "{text}");
}

#[test]
fn a_corpus_can_be_narrowed_to_one_target() {
    let desk = Desk::with_corpus();
    assert_has(&desk.run("rules bench in --target gfx1200 --rule subrev").success(), "\n1 function,");
    desk.refuses("rules bench in --target gfx900", 1, "no function for gfx900");
}

#[test]
fn a_rule_that_prepares_another_has_uses() {
    let desk = Desk::new();
    let address = "v_ashrrev_i32 v3, 31, v2\nv_lshlrev_b64 v[4:5], 2, v[2:3]\n\
                   v_add_co_u32 v0, vcc_lo, s0, v4\nv_add_co_ci_u32 v1, vcc_lo, s1, v5, vcc_lo\n";
    desk.write("a.s", format!("; wavesat: live-out v0, v1\n{address}"));
    desk.run(&format!("rules bench a.s {GFX1100} --rule address,vopd3 --report bench.json")).success();
    let rules = &desk.json("bench.json")["rules"];
    for name in ["index-as-product", "product-plus-base"] {
        assert_eq!(named(rules, name)["uses"], 1, "{name}");
    }
    // One names other targets, and gfx1100 lacks the instructions of the other.
    for name in ["vopd3", "wide-sum"] {
        assert_eq!(named(rules, name)["flags"][0], "other-targets", "{name}");
    }
}

#[test]
fn a_rule_that_can_never_be_used_is_told_why() {
    let desk = Desk::new();
    desk.write("a.s", SLOW_XOR);
    let futile = [
        ("(v_cndmask_b32 ?a ?b ?m) => (write ?m ?b ?a)", "no instruction computes its `write`"),
        ("(v_not_b32 ?a) => (v_not_b32 ?a)", "its sides are the same"),
        ("(v_not_b32 ?k) => (#not ?k) (if (not-const ?k))", "one variable must be both"),
        ("(v_add_nc_u32 1 2) => 3", "its left side is a constant"),
    ];
    for (rule, reason) in futile {
        desk.write("r.rules", format!("(rule r {rule})"));
        let message = format!("rule `r` can never be used: {reason}");
        desk.refuses("rules check r.rules", 1, &format!("r.rules:1:1: error: {message}"));
        desk.refuses(
            &format!("opt a.s {GFX1100} --rules r.rules"),
            0,
            &format!("r.rules:1:1: warning: {message}"),
        );
    }
    // A shipped rule leads on from the first, and the second finds its `write` on the left.
    let usable = "(rule r (write ?m ?a ?b) => (set-inactive ?m ?a ?b))\n\
                  (rule s (v_add_nc_u32 (write ?m ?a ?b) 1) => (v_sub_nc_u32 (write ?m ?a ?b) -1))";
    desk.write("r.rules", usable).run("rules check r.rules").success();
}

#[test]
fn the_wide_add_is_not_proved_to_shift_by_more_than_four() {
    let desk = Desk::new();
    let rule = |k| format!("(rule by-{k} (v_lshlrev_b64 {k} ?a) => (v_lshl_add_u64 ?a {k} 0))");
    let verdicts = desk.write("r.rules", rule(4) + &rule(5)).run("rules check r.rules").stdout;
    assert_eq!([row(&verdicts, "proved")[0], row(&verdicts, "refuted")[0]], ["by-4", "by-5:"]);
}
