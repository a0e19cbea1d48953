//! `rules mine` finds rules that we know to be there.

use crate::common::run;
use crate::{Desk, assert_has};

/// The left sides of shipped rules. `A`, `B` and `M` are two small numbers and a mask of low bits.
const LEFT_SIDES: &[(&str, &str)] = &[
    ("add3", "v_add_nc_u32 v4, v1, v2; v_add_nc_u32 v0, v4, v3"),
    ("shift-add", "v_lshlrev_b32 v4, A, v1; v_add_nc_u32 v0, v4, v2"),
    ("add-shift", "v_add_nc_u32 v4, v1, v2; v_lshlrev_b32 v0, A, v4"),
    ("xor-add", "v_xor_b32 v4, v1, v2; v_add_nc_u32 v0, v4, v3"),
    ("multiply-add", "v_mul_u32_u24 v4, v1, v2; v_add_nc_u32 v0, v4, v3"),
    ("extreme-of-three", "v_min_i32 v4, v1, v2; v_min_i32 v0, v4, v3"),
    ("positive-part", "v_min_i32 v4, 0, v1; v_xor_b32 v0, v4, v1"),
    ("small-product", "v_lshrrev_b32 v4, 20, v1; v_and_b32 v5, M, v2; v_mul_lo_u32 v0, v4, v5"),
    ("drop-zero", "v_lshl_add_u32 v0, v1, A, 0"),
    ("logic3", "v_and_b32 v4, v1, v2; v_or_b32 v0, v4, v3"),
    ("fold-not", "v_not_b32 v4, v1; v_and_b32 v0, v4, v2"),
    ("bit-select", "v_xor_b32 v4, v1, v2; v_and_b32 v4, v4, v3; v_xor_b32 v0, v4, v2"),
    ("field", "v_lshrrev_b32 v4, B, v1; v_and_b32 v0, M, v4"),
    ("low-field-as-and", "v_bfe_u32 v0, v1, 0, A"),
];

/// Code that no shipped rule improves.
const PLANTED: &[(&str, &str)] = &[
    ("two sums", "v_add_nc_u32 v4, A, v1; v_sub_nc_u32 v0, B, v4"),
    ("two shifts", "v_ashrrev_i32 v4, A, v1; v_ashrrev_i32 v0, B, v4"),
    ("there and back", "v_lshrrev_b32 v4, A, v1; v_lshlrev_b32 v0, A, v4"),
    ("a rotation", "v_lshlrev_b32 v4, A, v1; v_lshrrev_b32 v5, 32 - A, v1; v_or_b32 v0, v4, v5"),
    (
        "a compared sum",
        "v_add_nc_u32 v4, A, v1; v_cmp_eq_u32 vcc_lo, B, v4; v_cndmask_b32 v0, v2, v3, vcc_lo",
    ),
    ("scalar masks", "s_xor_b32 s1, s0, M; s_xor_b32 s1, s1, B; v_mul_f32 v0, s1, v1"),
];

fn fragment(code: &str, [a, b, mask]: [u32; 3]) -> String {
    let code = code.replace('A', &a.to_string()).replace('B', &b.to_string()).replace('M', &mask.to_string());
    format!("; wavesat: live-out v0\n{}\n", code.replace("; ", "\n"))
}

/// The instructions of the optimized fragment, without their operands.
fn optimized(desk: &Desk, folder: &str, options: &str, count: usize) -> Vec<Vec<String>> {
    desk.run(&format!("batch {folder} --out out --mcpu gfx1030 --wave 32 {options}")).success();
    let names = |text: String| {
        text.lines().skip(1).filter_map(|line| line.split_whitespace().next()).map(Into::into).collect()
    };
    (0..count).map(|index| names(desk.read(&format!("out/{index}.s")))).collect()
}

/// Mines `cases` with one set of constants, and leaves them in `other` with another.
fn mine(desk: &Desk, cases: &[(&str, &str)], options: &str) -> String {
    for (index, (_, code)) in cases.iter().enumerate() {
        desk.write(&format!("in/{index}.s"), fragment(code, [3, 7, 31]));
        desk.write(&format!("other/{index}.s"), fragment(code, [6, 13, 15]));
    }
    let table =
        desk.run(&format!("rules mine in -o mined.rules --mcpu gfx1030 --wave 32 {options}")).success();
    assert_has(&desk.run("rules check mined.rules").success(), " 0 tested, 0 refuted, 0 untestable");
    table
}

#[test]
fn shipped_rules_are_found_again() {
    let (desk, without) = (Desk::new(), "--disable arithmetic,bits");
    mine(&desk, LEFT_SIDES, without);
    let outputs = ["", without, &format!("{without} --rules mined.rules")];
    let [shipped, bare, mined] = outputs.map(|options| optimized(&desk, "other", options, LEFT_SIDES.len()));
    for (index, (name, _)) in LEFT_SIDES.iter().enumerate() {
        assert_ne!(bare[index], shipped[index], "{name}");
        assert_eq!(mined[index], shipped[index], "{name}:\n{}", desk.read("mined.rules"));
    }
}

#[test]
fn planted_identities_are_found_for_all_constants() {
    let desk = Desk::new();
    mine(&desk, PLANTED, "--report mined.json");
    let [before, after] =
        ["", "--rules mined.rules"].map(|options| optimized(&desk, "other", options, PLANTED.len()));
    let rules = desk.read("mined.rules");
    for (index, (name, _)) in PLANTED.iter().enumerate() {
        assert!(after[index].len() < before[index].len(), "{name}:\n{rules}");
    }
    assert_has(&rules, "(v_ashrrev_i32 ?k (v_ashrrev_i32 ?j ?a)) => (v_ashrrev_i32 (#add ?k ?j) ?a)\n  (if ");
    assert_has(&rules, "; fires at in/1.s:3");

    // Each gain is what `rules bench` measures, and the best comes first.
    desk.run("rules bench in --mcpu gfx1030 --wave 32 --rules mined.rules --rule mined --report bench.json")
        .success();
    let (mined, bench) = (desk.json("mined.json"), desk.json("bench.json"));
    let (mined, bench) = (mined["rules"].as_array().unwrap(), bench["rules"].as_array().unwrap());
    assert!(mined.is_sorted_by_key(|rule| -rule["gain"].as_i64().unwrap()));
    for rule in mined {
        let measured = bench.iter().find(|other| other["name"] == rule["name"]).unwrap();
        assert_eq!((&rule["gain"], &rule["uses"]), (&measured["gain"]["score"], &measured["uses"]));
    }
}

#[test]
fn what_the_rules_reach_is_not_found_again_and_threads_change_nothing() {
    let desk = Desk::new();
    desk.write("a.s", fragment(PLANTED[0].1, [3, 7, 0]));
    let mine = |options: &str| {
        desk.run(&format!("rules mine a.s --mcpu gfx1100 --wave 64 -o - {options}")).success()
    };
    let rules = mine("-j1");
    assert_has(&rules, "\n(rule ");
    assert_eq!(mine("-j3"), rules);
    desk.write("first.rules", rules);
    assert!(!mine("--rules first.rules").contains("(rule "));
}

#[test]
fn a_replacement_may_have_two_instructions() {
    let desk = Desk::new();
    desk.write(
        "a.s",
        fragment("v_mul_lo_u32 v4, v1, v2; v_mul_lo_u32 v5, v1, v3; v_sub_nc_u32 v0, v4, v5", [0; 3]),
    );
    let rules = desk.run("rules mine a.s --mcpu gfx1030 --wave 32 -o -").success();
    assert_has(&rules, "=> (v_mul_lo_u32 (v_sub_nc_u32 ?b ?c) ?a)");
}

#[test]
fn the_budget_stops_it() {
    let desk = Desk::new();
    assert_has(&mine(&desk, PLANTED, "--budget 1"), "The budget ran out");
    assert_eq!(desk.read("mined.rules").matches("\n(rule ").count(), 1);
}

#[test]
fn it_needs_z3_and_spares_its_inputs() {
    let desk = Desk::new();
    desk.write("a.s", fragment(PLANTED[0].1, [3, 7, 0])).sample("mine.rules");
    desk.refuses("rules mine a.s --mcpu gfx1030 --wave 32 -o a.s", 2, "the mined rules would overwrite a.s");
    desk.refuses(
        "rules mine a.s --mcpu gfx1030 --wave 32 --rules mine.rules -o mine.rules",
        2,
        "would overwrite",
    );
    let mut command = desk.command("rules mine a.s --mcpu gfx1030 --wave 32 -o new.rules");
    assert_has(&run(command.env("PATH", desk.path("empty"))).stderr, "need the `z3` program");
    assert!(!desk.path("new.rules").exists());
}
