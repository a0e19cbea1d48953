//! Runs `tests/rules/*.sexp`, whose format `docs/rules.md` describes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::*;
use crate::isa::Op;

struct Entry {
    place: String,
    fires: bool,
    rule: String,
    target: Target,
    case: Case,
}

fn entries() -> Vec<Entry> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules")).unwrap();
    let mut entries = Vec::new();
    for path in folder.map(|file| file.unwrap().path()) {
        let forms = sexp::read(&std::fs::read_to_string(&path).unwrap());
        for form in forms.unwrap_or_else(|error| panic!("{}:{error}", path.display())) {
            let place = format!("{}:{}", path.display(), form.at.line);
            let Some((kind @ ("fires" | "stays"), [rule, left, _arrow, right, options @ ..])) = form.call()
            else {
                panic!("{place}: expected `(fires RULE TERM => TERM)` or `(stays ...)`");
            };
            let mut case = Case { left: left.clone(), right: right.clone(), guards: Vec::new() };
            let mut target = gfx1100();
            for option in options {
                match option.call() {
                    Some(("if", guards)) => case.guards.extend_from_slice(guards),
                    Some(("on", [chip, wave64 @ ..])) => {
                        target = Target::parse(&chip.to_string(), wave64.first().map(|_| Wave::W64)).unwrap();
                    }
                    _ => panic!("{place}: expected `if` or `on`"),
                }
            }
            entries.push(Entry { place, fires: kind == "fires", rule: rule.to_string(), target, case });
        }
    }
    entries
}

fn holds(entry: &Entry, rules: &RuleSet, engine: &Engine) -> bool {
    let (id, rule) = rules.all_rules().find(|(_, rule)| rule.name() == entry.rule).expect("a shipped rule");
    if !rule.is_fuse() {
        return Terms::new(&entry.case, entry.target).meet(engine);
    }
    let [x, y] = [&entry.case.left, &entry.case.right].map(|name| Op::named(&name.to_string()).unwrap());
    let fusions = [
        Fusion::Vopd,
        Fusion::Vopd3,
        Fusion::Vopd3Literal,
        Fusion::Dpp,
        Fusion::VopdMove,
        Fusion::Packed,
        Fusion::Mix,
        Fusion::Sdwa,
    ];
    fusions.iter().any(|&fusion| engine.fuse_rule(fusion, x, y) == Some(id))
}

#[test]
fn rules_fire_where_they_should_and_nowhere_else() {
    let shipped = RuleSet::shipped();
    let mut engines = FxHashMap::default();
    let mut failures = Vec::new();
    for entry in entries() {
        let engine = engines.entry(entry.target).or_insert_with(|| Engine::new(&shipped, entry.target));
        if holds(&entry, &shipped, engine) != entry.fires {
            failures.push(format!(
                "{}: {}",
                entry.place,
                if entry.fires { "does not fire" } else { "fires" }
            ));
        } else if entry.fires {
            let mut others = shipped.clone();
            others.disable(&entry.rule).unwrap();
            if holds(&entry, &others, &Engine::new(&others, entry.target)) {
                failures.push(format!("{}: also holds without `{}`", entry.place, entry.rule));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_transformation_has_a_case_that_switches_it_off() {
    let cases = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).into_iter();
    let text: String =
        cases.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect();
    let shipped = RuleSet::shipped();
    let names =
        shipped.rules().filter(|(_, rule)| rule.file() == "control.rules").map(|(_, rule)| rule.name());
    let lacking: Vec<_> = names.filter(|name| !text.contains(&format!("--disable {name}"))).collect();
    assert!(lacking.is_empty(), "no case has `--disable` for {lacking:?}");
}

#[test]
fn every_shipped_rule_has_both_kinds_of_test() {
    let tested: BTreeSet<_> = entries().into_iter().map(|entry| (entry.rule, entry.fires)).collect();
    let shipped = RuleSet::shipped();
    let names =
        shipped.rules().filter(|(_, rule)| !rule.is_transform()).map(|(_, rule)| rule.name().to_owned());
    let lacking: Vec<_> = names
        .filter(|name| [true, false].iter().any(|&fires| !tested.contains(&(name.clone(), fires))))
        .collect();
    assert!(lacking.is_empty(), "tests/rules lacks a `fires` or a `stays` for {lacking:?}");
}
