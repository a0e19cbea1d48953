//! `wavesat explain`.

use std::process::Command;

use crate::common::run_with_input;
use crate::rules::NEEDS_LITERAL;
use crate::{Desk, GFX1100, PAIRABLE, assert_has};

fn explain(code: &str, options: &str) -> String {
    Desk::new().write("a.s", code).run(&format!("explain a.s -O1 --wave 32 {options}")).success()
}

#[test]
fn a_change_names_its_source_lines_and_rules() {
    let text = explain("v_sub_f32 v0, v4, v9\nv_sub_f32 v1, v8, v6\n", "--mcpu gfx1200");
    assert_has(&text, "valu 2 -> 1");
    let pair = text.lines().find(|line| line.contains(" :: ")).unwrap();
    for part in ["1  v_sub_f32_e32 v0, v4, v9 | v_dual_", "; from ", "subrev", "vopd"] {
        assert_has(pair, part);
    }
    assert_has(&text, "2  v_sub_f32_e32 v1, v8, v6 < ; moved into a pair");
}

#[test]
fn a_removed_instruction_says_why() {
    let text = explain("; wavesat: live-out v0\nv_mov_b32 v1, v2\nv_sqrt_f32 v0, v1\n", "--mcpu gfx1100");
    assert_has(text.lines().find(|line| line.contains("v_mov_b32")).unwrap(), "< ; removed");
    assert_has(&text, "copy");
}

#[test]
fn an_unpaired_candidate_has_its_reason() {
    let all_live = NEEDS_LITERAL.split_once('\n').unwrap().1;
    let cases = [
        ("no partner", "gfx1100", "v_mul_f32 v0, v4, v9\n"),
        ("dependence", "gfx1100", "v_mul_f32 v0, v4, v9\nv_mul_f32 v1, v0, v6\n"),
        ("bank", "gfx1100", "v_mul_f32 v0, v4, v9\nv_mul_f32 v2, v5, v6\n"),
        ("literal", "gfx1100", "v_mul_f32 v0, 0x1234, v9\nv_mul_f32 v1, 0x5678, v6\n"),
        ("no free SGPR", "gfx1250", all_live),
    ];
    for (reason, chip, code) in cases {
        assert_has(&explain(code, &format!("--mcpu {chip}")), &format!("; unpaired: {reason}\n"));
    }
}

/// What Graphviz draws.
fn svg(dot: &str) -> String {
    let finished = run_with_input(Command::new("dot").arg("-Tsvg"), dot);
    assert_eq!(finished.stderr, "");
    finished.success()
}

#[test]
fn graphviz_draws_the_control_flow_with_names_as_text() {
    let code = format!("\"a<b>&c\":\n.Lloop:\n{PAIRABLE}s_cbranch_scc0 .Lloop\ns_endpgm\n");
    let drawing = svg(&explain(&code, "--mcpu gfx1100 --dot"));
    for part in ["a&lt;b&gt;&amp;c", "loop depth 1", "s_endpgm", "stroke-dasharray"] {
        assert_has(&drawing, part);
    }
}

#[test]
fn graphviz_draws_a_blocks_egraph() {
    let drawing = svg(&explain("v_sub_f32 v0, v4, v9\n", "--mcpu gfx1100 --dot --block 0"));
    assert_has(&drawing, "v_subrev_f32");
    let desk = Desk::new();
    desk.write("a.s", format!("f:\n{PAIRABLE}"));
    desk.refuses(&format!("explain a.s {GFX1100} --dot --block 7"), 2, "block 7 has no e-graph");
    desk.refuses(&format!("explain a.s {GFX1100} --function g"), 2, "one of this file's: f");
}

#[test]
fn a_block_that_has_moved_stands_beside_its_own_code() {
    let code = "; wavesat: live-out v1\ns_branch .Lbody\n.Llatch:\ns_add_i32 s2, s2, 1\ns_cmp_lt_u32 s2, s3\n\
        s_cbranch_scc0 .Lend\n.Lbody:\ns_bitcmp1_b32 s5, s2\ns_cbranch_scc1 .Llatch\nv_floor_f32 v1, v1\n\
        s_branch .Llatch\n.Lend:\n";
    let text = explain(code, "--mcpu gfx1100");
    let row = |old: &str| text.lines().find(|line| line.contains(old)).unwrap();
    assert_has(row("2  s_branch .Lbody"), "< ; removed by block-layout");
    assert_has(row("6  s_cbranch_scc0 .Lend"), "| s_cbranch_scc1 .Lbody  ; by block-layout");
}
