//! Arguments, messages and exit statuses.

use crate::common::run_with_input;
use crate::{Desk, GFX1100, PAIRABLE, assert_has};

#[test]
fn stdin_goes_to_stdout() {
    let finished = run_with_input(&mut Desk::new().command(&format!("opt - {GFX1100}")), PAIRABLE);
    assert_eq!(finished.stderr, "");
    assert_has(&finished.success(), " :: ");
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    desk.refuses("opt", 2, "<FILE>");
    desk.refuses("opt a.s -O4", 2, "-O");
    desk.refuses("opt a.s --wave 16", 2, "32, 64");
    desk.refuses("opt a.s -j 0", 2, "--jobs");
    desk.refuses("opt a.s --mcpu gfx1", 2, "gfx1100");
    desk.refuses("opt a.s --cost fastest", 2, "throughput, latency, size");
    desk.refuses("opt a.s --disable no-such-rule", 2, "no-such-rule");
    desk.refuses("batch . --out out --shard 3/2", 2, "I/N");
}

#[test]
fn bad_input_exits_with_1_and_shows_its_place() {
    let desk = Desk::new();
    desk.write("bad.s", "s_nop 0\n  v_add_f32 v0, v[1, v2\n");
    let finished = desk.run(&format!("opt bad.s -o out.s {GFX1100}"));
    assert_eq!(finished.code, Some(1));
    assert!(finished.stderr.starts_with("bad.s:2:"), "{}", finished.stderr);
    assert_has(&finished.stderr, "2 |   v_add_f32 v0, v[1, v2");
    assert!(!desk.path("out.s").exists());
    desk.refuses("opt missing.s", 1, "missing.s: error: cannot read");
}

#[test]
fn a_skipped_function_gets_a_warning_with_its_reason() {
    let desk = Desk::new();
    desk.write("a.s", format!("f:\n{PAIRABLE}.org 64\ns_endpgm\n"));
    let finished = desk.run(&format!("opt a.s {GFX1100} --report r.json"));
    assert_has(&finished.stderr, "a.s:1:1: warning: skipped `f`: ");
    assert_eq!(finished.success(), desk.read("a.s"));
    assert_eq!(desk.json("r.json")["totals"]["functions_skipped"], 1);
}

#[test]
fn lint_exits_with_1_on_a_finding() {
    let desk = Desk::new();
    desk.write("in/bad.s", "v_dual_add_f32 v0, v4, v8 :: v_dual_mul_f32 v1, v6, v9\n")
        .write("in/good.s", PAIRABLE);
    desk.refuses(&format!("lint in {GFX1100}"), 1, "in/bad.s:1:");
    assert_eq!(desk.run(&format!("lint in/good.s {GFX1100}")).success(), "0 findings in 1 file\n");
}

#[test]
fn help_version_and_completions_name_the_commands() {
    let desk = Desk::new();
    assert_eq!(desk.run("--version").success(), format!("wavesat {}\n", env!("CARGO_PKG_VERSION")));
    for listing in ["--help", "completions bash", "completions zsh", "completions fish"] {
        let text = desk.run(listing).success();
        for name in ["opt", "batch", "check", "lint", "explain", "rules", "cost", "report"] {
            assert_has(&text, name);
        }
    }
}

#[test]
fn the_manual_names_every_option() {
    let manual = std::fs::read_to_string(crate::common::repo("docs/cli.md")).unwrap();
    let script = Desk::new().run("completions fish").success();
    for option in script
        .lines()
        .filter_map(|line| line.strip_prefix("complete ")?.split_once(" -l ")?.1.split(' ').next())
    {
        assert!(manual.contains(&format!("--{option}")), "docs/cli.md lacks --{option}");
    }
}

/// `script`, from util-linux, gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_progress_bar_and_colour_unless_told_otherwise() {
    let desk = Desk::with_corpus();
    desk.write("bad.s", "v_add_f32 v0, v[1, v2\n");
    let on_terminal =
        |command: &str| desk.shell(&format!("TERM=xterm script -qc '{command}' /dev/null")).success();
    assert_has(&on_terminal("wavesat batch in --out out -O0"), "optimizing [");
    assert_eq!(desk.run("batch in --out out -O0").stderr, "");
    assert_has(&on_terminal("NO_COLOR= wavesat opt --mcpu gfx1100 bad.s"), "\x1b[");
    assert!(!on_terminal("NO_COLOR=1 wavesat opt --mcpu gfx1100 bad.s").contains('\x1b'));
}

#[test]
fn check_gives_its_answer_and_both_lines() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE).write("c.s", format!("; tuned\n{}", PAIRABLE.replace("v6", "v7")));
    desk.run(&format!("opt a.s -o b.s {GFX1100}")).success();
    assert_eq!(desk.run(&format!("check a.s b.s {GFX1100}")).success(), "equivalent: 1 function\n");
    let finished = desk.run(&format!("check a.s c.s {GFX1100}"));
    assert_eq!((finished.code, &*finished.stdout), (Some(1), "different: 1 finding in 1 function\n"));
    assert_has(
        &finished.stderr,
        "before a.s:2: v_add_f32 v1, v5, v6\n  after  c.s:3: v_add_f32 v1, v5, v7\n",
    );
}
