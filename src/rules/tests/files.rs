//! Reading rule files, and the rule set.

use super::*;

#[test]
fn shipped_rules_are_well_formed_and_give_reasons() {
    for (_, rule) in RuleSet::shipped().rules() {
        rule.validate().unwrap_or_else(|error| panic!("rewrites/{}:{error}", rule.file()));
        assert!(!rule.reason().is_empty(), "{} gives no reason", rule.name());
    }
}

#[test]
fn every_file_in_rewrites_is_embedded() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rewrites")).unwrap();
    let shipped = RuleSet::shipped();
    for name in folder.map(|file| file.unwrap().file_name()) {
        assert!(shipped.files().any(|file| name == file), "{name:?}");
    }
}

#[test]
fn the_examples_of_the_manual_load() {
    let blocks = include_str!("../../../docs/rules.md").split("```lisp").skip(1);
    let examples =
        blocks.filter_map(|block| block.split("```").next()).filter(|text| !text.contains("(fires"));
    let mut rules = RuleSet::shipped();
    examples.for_each(|text| rules.add("manual.rules", text).unwrap_or_else(|error| panic!("{text}{error}")));
    let verdicts = crate::check::prove_rules(&rules, true, &mut |_| {}).expect("z3 runs");
    let verdicts: Vec<_> = verdicts.into_iter().map(|rule| rule.verdict).collect();
    assert_eq!(verdicts, vec![crate::check::ProofVerdict::Proved; 2]);
}

#[test]
fn a_mistake_is_pointed_at() {
    // `^` marks the place, and is not part of the text.
    for (marked, message) in [
        ("^(rule r (neg ?x) => ?x", "never closed"),
        ("(rule r (neg ?x) => ?x)\n  ^)", "closes nothing"),
        ("(rule r (neg ?x) => ?x (why ^\"open))", "never closed"),
        ("; é (\n\t^(rewrite r)", "expected `(rule"),
        ("(version ^2)", "use a newer one"),
        ("(version ^0)", "from 1 up"),
        ("(rule r (neg ?x) => ?x) ^(version 1)", "must come first"),
        ("(rule ^(neg ?x) => ?x)", "the rule's name"),
        ("(rule r ^(neg ?x) -> ?x)", "LEFT => RIGHT"),
        ("(rule r (neg ?x) => ?x ^(unless ?x))", "an option"),
        ("(rule r ^?x => ?x)", "must be an operation"),
        ("(rule r (^v_frob ?x) => ?x)", "unknown operation"),
        ("(rule r (^v_mov_b32_e32 ?x) => ?x)", "without its suffix"),
        ("(rule r (^v_add_f32 ?x) => ?x)", "takes 2 arguments, not 1"),
        ("(rule r (neg ?x) => ^?y)", "does not bind `?y`"),
        ("(rule r (neg ?x) => ?x (if (const ^?y)))", "does not bind `?y`"),
        ("(rule r (neg ?x) => ?x (if ^(small ?x)))", "expected a guard"),
        ("(rule r (lo ?x) => ^?x)", "64 bits wide, but must be 32"),
        ("(rule r (s_cselect_b32 1 0 ?c) => ^?c)", "an SCC bit"),
        ("(rule r (nonzero ^?x) => 1)", "how wide"),
        ("(rule r (neg ^0x100000000) => 0)", "does not fit"),
        ("(rule r (neg ^x) => 0)", "expected a variable"),
        ("(rule r (lo ^1.0) => 0)", "a float is 32 bits"),
        ("(rule r (neg ^(#add 1 2)) => 0)", "cannot compute"),
        ("(rule r (neg ?k) => (^#div ?k 2))", "no function of constants"),
        ("(rule r (v_not_b32 ?x) => (s_not_b32 ^?x))", "may differ between lanes"),
        ("(rule r (^v_readfirstlane_b32 ?x) => ?x)", "is no term"),
        ("(rule r (^v_cmpx_eq_u32 ?x ?x) => all-lanes)", "write `v_cmp_eq_u32`"),
        ("(rule r (^s_not_b32.scc ?x) => 1)", "nonzero"),
        ("(rule r (^v_not_b32.carry ?x) => 0)", "no such result"),
        ("(rule r (^v_mov_b64 ?x) => ?x (targets gfx11))", "no chip"),
        ("(rule ^r (neg ?x) => ?x (targets gfx9 wave32))", "no chip"),
        ("(rule r (neg ?x) => ?x (targets ^rdna3))", "unknown target"),
        ("(rule r ({a} ?x) => ?x (for (a b) ^neg))", "2 plain values"),
        ("(rule r (halves (neg ^?y) (neg ?x)) => (pair ?x ?x))", "does not bind `?y`"),
        ("(fuse f ?x ?y => ^vopd4)", "expected `vopd`"),
        ("(fuse f (^v_frob) ?y => vopd)", "name of an operation"),
        ("(rule ^copy (neg ?x) => ?x)", "already names the rule at copies.rules"),
    ] {
        let before = &marked[..marked.find('^').unwrap()];
        let line = before.split('\n').count() as u32;
        let column = before.rsplit('\n').next().unwrap().chars().count() as u32 + 1;
        let mut rules = RuleSet::shipped();
        let error = rules.add("my.rules", &marked.replace('^', "")).expect_err(marked);
        assert!(error.message.contains(message), "{marked}: {error}");
        assert_eq!((error.line, error.column), (line, column), "{marked}: {error}");
        assert!(rules.rules().all(|(_, rule)| rule.is_shipped()));
    }
}

#[test]
fn oversized_input_is_refused() {
    let nested = "(".repeat(100_000);
    let product = format!("(rule r (neg ?x) => ?x {})", "(for a 1 2 3 4) ".repeat(20));
    let long = format!("(rule r {}?x{} => ?x)", "(neg ".repeat(20), ")".repeat(20));
    for (text, message) in [(nested, "nest"), (product, "cases in all"), (long, "at most 16")] {
        let error = RuleSet::default().add("my.rules", &text).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn a_rule_is_listed_as_written() {
    let text = "(rule twice (neg (neg ?x)) => ?x ; (\r\n  (targets gfx11+ wave32) (why \"a; (b\n  c\"))";
    let rules = rule_set(&format!("\u{feff}(version 1)\r\n{text} (rule bare (abs (abs ?x)) => (abs ?x))"));
    let (twice, bare) = (rules.rule(0), rules.rule(1));
    assert_eq!((twice.name(), twice.file(), twice.line(), twice.text()), ("twice", "test.rules", 2, text));
    assert_eq!((twice.targets().as_str(), twice.reason()), ("gfx11+ wave32", "a; (b c"));
    assert_eq!((bare.targets().as_str(), bare.reason()), ("all", ""));
}

#[test]
fn disabling_takes_a_rule_or_a_file_and_keeps_ids() {
    let mut rules = RuleSet::shipped();
    rules.add("dir/mine.rules", "(rule twice (neg (neg ?x)) => ?x)").unwrap();
    let all = rules.clone();
    for name in ["subrev", "commute", "mine.rules"] {
        rules.disable(name).unwrap();
    }
    for (id, rule) in all.rules() {
        let is_off = ["subrev", "twice"].contains(&rule.name()) || rule.file() == "commute.rules";
        assert_eq!((rules.is_enabled(id), rules.rule(id).name()), (!is_off, rule.name()));
    }
    assert!(rules.disable("comute").unwrap_err().contains("`comute`"));
}

#[test]
fn a_rule_applies_where_its_targets_and_operations_allow() {
    let chips = |options: &str, op: &str| {
        let rules = rule_set(&format!("(rule r ({op} ?x) => ?x (targets {options}))"));
        let applies = |target: &Target| rules.rule(0).rewrites(*target).count() == 1;
        every_target().filter(applies).map(|target| target.name).collect::<Vec<_>>()
    };
    assert_eq!(chips("gfx115x+ wave32", "neg"), ["gfx1150", "gfx1200", "gfx1250"]);
    assert_eq!(chips("gfx10 gfx1151 wave64", "neg"), ["gfx1010", "gfx1030", "gfx1150"]);
    assert_eq!(chips("gfx9", "v_mov_b64"), ["gfx942", "gfx950"]);
}

#[test]
fn a_rule_may_have_the_name_of_one_that_was_shipped_later() {
    let mut rules = RuleSet::shipped();
    rules.add("my.rules", "(rule majority (neg (neg ?x)) => ?x)").unwrap();
    assert_eq!(rules.rules().filter(|(_, rule)| rule.name() == "majority").count(), 2);
    assert!(rules.add("more.rules", "(rule majority (abs (abs ?x)) => (abs ?x))").is_err());
}
