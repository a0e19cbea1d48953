//! Lowerings against their meaning, and the refusals.

mod manual;
mod programs;

use super::lower;
use crate::asm::{Function, Module, ReadOptions, Stage};
use crate::check::interpreter::first_difference;
use crate::isa::{Unit, Wave};

const TARGETS: [(&str, Wave); 5] = [
    ("gfx900", Wave::W64),
    ("gfx1030", Wave::W32),
    ("gfx1030", Wave::W64),
    ("gfx1100", Wave::W32),
    ("gfx1200", Wave::W64),
];

/// Reads a pixel shader; ` / ` separates lines.
fn read((chip, wave): (&str, Wave), text: &str) -> Function {
    let options = ReadOptions {
        mcpu: Some(chip.into()),
        wave: Some(wave),
        stage: Some(Stage::Pixel),
        ..Default::default()
    };
    let module = Module::read(&text.replace(" / ", "\n"), &options);
    module.unwrap_or_else(|error| panic!("{error}\n{text}")).functions.remove(0)
}

fn listing(function: &Function) -> String {
    let lines = function.blocks.iter().flat_map(|block| {
        let labels = block.labels.iter().map(|label| format!("{label}:"));
        labels.chain(block.insts.iter().map(|inst| inst.print(function.target)))
    });
    lines.collect::<Vec<_>>().join(" / ")
}

fn lowered(chip: &str, text: &str) -> String {
    let wave = if chip.starts_with("gfx9") { Wave::W64 } else { Wave::W32 };
    match lower(&read((chip, wave), text)) {
        Ok(function) => listing(&function.expect("it has a pseudo-op")),
        Err(refusal) => refusal.to_string(),
    }
}

fn assert_means(target: (&str, Wave), text: &str, meaning: &str) {
    let result = lower(&read(target, text)).unwrap_or_else(|refusal| panic!("{target:?}: {refusal}\n{text}"));
    let result = result.expect("it has a pseudo-op");
    assert!(result.insts().all(|inst| inst.unit() != Unit::Pseudo && inst.is_encodable(result.target)));
    if let Some(difference) = first_difference(&read(target, meaning), &result, 0..4) {
        panic!(
            "{target:?}: {difference}\n\n{text}\n\n{meaning}\n\n{}",
            listing(&result).replace(" / ", "\n")
        );
    }
}

#[test]
fn set_inactive_is_right_for_every_overlap_and_a_live_scc() {
    let narrow = ["v2", "v3", "s6", "7", "0x12345"];
    let wide = ["v[1:2]", "v[2:3]", "v[3:4]", "s[6:7]", "-2", "0x123456789"];
    let forms = [("b32 v2", &narrow[..]), ("b64 v[2:3]", &wide[..])];
    let contexts = [
        "SUBJECT",
        "s_cmp_lt_u32 s2, s3 / SUBJECT / s_cselect_b32 s4, 1, 2",
        "s_cmp_lt_u32 s2, s3 / s_barrier / SUBJECT / s_barrier / s_cselect_b32 s4, 1, 2",
    ];
    for (target, (form, operands), context) in
        TARGETS[..2].iter().flat_map(|t| forms.iter().flat_map(move |f| contexts.map(|c| (*t, *f, c))))
    {
        for (active, rest) in operands.iter().flat_map(|a| operands.iter().map(move |b| (a, b))) {
            let subject = format!("v_set_inactive_{form}, {active}, {rest}");
            let text = format!("; wavesat: live-out v[1:4], s4 / {}", context.replace("SUBJECT", &subject));
            assert_means(target, &text, &text);
        }
    }
}

fn check_random_programs(kind: programs::Kind) {
    let cases = std::env::var("WAVESAT_CASES").ok().and_then(|count| count.parse().ok()).unwrap_or(40);
    for (seed, target) in (0..cases).zip(TARGETS.into_iter().cycle()) {
        let (text, meaning) = programs::generate(seed, target.1, kind);
        let place = if target.0 < "gfx11" || target.0 == "gfx900" {
            "null off, off, off, off done vm"
        } else {
            "mrt0 off, off, off, off done"
        };
        assert_means(target, &text, &meaning.replace("NULL_EXPORT", &format!("exp {place}")));
    }
}

#[test]
fn strict_markers_mean_explicit_regions() {
    check_random_programs(programs::Kind::Strict);
}

#[test]
fn wqm_markers_mean_a_shader_that_is_all_in_wqm() {
    check_random_programs(programs::Kind::Wqm);
}

#[test]
fn killed_lanes_never_come_back() {
    check_random_programs(programs::Kind::Kills);
}

#[test]
fn set_inactive_without_work_leaves_exec_alone() {
    for rest in ["undef", "v3"] {
        let text = format!("; wavesat: live-out v3 / v_set_inactive_b32 v3, v1, {rest}");
        assert_eq!(lowered("gfx1010", &text), "v_mov_b32_e32 v3, v1");
    }
}

#[test]
fn a_computed_rest_is_computed_in_every_lane() {
    assert_eq!(
        lowered("gfx1030", "; wavesat: live-out v3 / v_not_b32 v3, v2 / v_set_inactive_b32 v3, v1, v3"),
        "s_or_saveexec_b32 s0, -1 / v_not_b32_e32 v3, v2 / s_mov_b32 exec_lo, s0 / v_mov_b32_e32 v3, v1"
    );
}

#[test]
fn wqm_lasts_across_a_harmless_branch_but_not_across_a_store() {
    let transitions = |body: &str| {
        let text = format!(
            "v_not_b32 v2, v0 / wqm s8, v2 / v_cmp_lt_u32 vcc_lo, v0, v1 / s_and_saveexec_b32 s9, vcc_lo / \
             s_cbranch_execz .Ljoin / {body} / .Ljoin: / s_or_b32 exec_lo, exec_lo, s9 / v_not_b32 v4, v1 / \
             wqm s10, v4 / v_add3_u32 v3, s8, s10, v3 / ds_write_b32 v0, v3 / s_endpgm"
        );
        lowered("gfx1030", &text).matches("s_wqm_b32").count()
    };
    assert_eq!(transitions("v_not_b32 v3, v3"), 1);
    assert_eq!(transitions("ds_write_b32 v0, v1"), 2);
}

#[test]
fn a_marker_inside_the_texts_own_wqm_adds_no_transition() {
    let text = "s_mov_b32 s8, exec_lo / s_wqm_b32 exec_lo, exec_lo / v_not_b32 v2, v0 / MARKER / \
                s_and_b32 exec_lo, exec_lo, s8 / ds_write_b32 v0, v3 / s_endpgm";
    let expected = listing(&read(("gfx1030", Wave::W32), &text.replace("MARKER", "v_mov_b32 v3, v2")));
    assert_eq!(lowered("gfx1030", &text.replace("MARKER", "soft_wqm v3, v2")), expected);
    let late = text.replace("MARKER / ", "").replace("ds_write", "wqm v3, v2 / ds_write");
    assert_eq!(lowered("gfx1030", &late).matches("s_wqm_b32").count(), 2);
}

#[test]
fn a_write_of_exec_waits_for_what_still_reads_it() {
    let after_export =
        lowered("gfx1030", "exp mrt1 v0, v0, v0, v0 / v_set_inactive_b32 v1, v1, 0 / s_endpgm");
    assert!(after_export.contains("s_waitcnt expcnt(0) / s_not_b32"), "{after_export}");
    let after_store =
        lowered("gfx1250", "global_store_b32 v[2:3], v0, off / v_set_inactive_b32 v1, v1, 0 / s_endpgm");
    assert!(after_store.contains("s_wait_xcnt 0x0 / s_not_b32"), "{after_store}");
}

#[test]
fn the_exit_block_exports_as_the_chip_needs() {
    for (chip, export, exit) in [
        ("gfx900", "s_nop 0", "exp null off, off, off, off done vm / s_endpgm"),
        ("gfx1030", "s_nop 0", "s_mov_b32 exec_lo, 0 / s_endpgm"),
        ("gfx1100", "exp mrtz v0, off, off, off done", "exp mrtz off, off, off, off done / s_endpgm"),
        ("gfx1151", "exp mrt0 v0, off, off, off done", "done / s_setprio 0 / s_nop 0 / s_nop 0 / s_endpgm"),
        ("gfx1200", "exp mrt1 v0, off, off, off done", "export mrt0 off, off, off, off done / s_endpgm"),
    ] {
        let result = lowered(chip, &format!("si_early_terminate_scc0 / {export} / s_endpgm"));
        assert!(result.ends_with(exit), "{result}");
    }
}

#[test]
fn a_split_loop_is_still_a_loop() {
    let text = ".Lloop: / s_and_b32 s0, s0, s1 / si_early_terminate_scc0 / s_cbranch_vccnz .Lloop / s_endpgm";
    let function = lower(&read(("gfx1030", Wave::W32), text)).unwrap().unwrap();
    let cfg = crate::cfg::Cfg::new(&function);
    assert_eq!(
        cfg.succs.iter().map(|succs| succs.to_vec()).collect::<Vec<_>>(),
        [vec![1, 3], vec![2, 0], vec![], vec![]]
    );
    assert_eq!(cfg.depth, [1, 1, 0, 0]);
}

#[test]
fn refusals_name_the_pseudo_op_and_the_reason() {
    let branch = "v_cmp_lt_u32 vcc_lo, v0, v1 / s_and_saveexec_b32 s9, vcc_lo";
    for (text, reason) in [
        ("v_set_inactive_b32 v1, v1, 0", "`v_set_inactive_b32`: SCC is live, and no SGPR is free"),
        ("v_not_b32 v2, v0 / strict_wwm v3, v2", "`strict_wwm`: in more lanes, line 1 would overwrite live"),
        ("wqm s0, v[2:3]", "`wqm`: its operands differ in size"),
        ("si_kill_f32_cond_imm v0, 0, less / s_endpgm", "the condition must be one of oeq,"),
        ("; wavesat: off / wqm v0, v1 / ; wavesat: on / s_endpgm", "code that must stay as it is"),
        (
            &format!(
                "v_mov_b32 v2, 0 / {branch} / v_mov_b32 v2, 1 / s_or_b32 exec_lo, exec_lo, s9 / \
                 strict_wwm v3, v2 / ds_write_b32 v0, v3 / s_endpgm"
            ),
            "paths merge in it",
        ),
        (
            "v_cmp_lt_u32 s2, v0, v1 / v_cndmask_b32 v2, 0, 1, s2 / strict_wwm v3, v2 / s_mov_b32 exec_lo, s2 / s_endpgm",
            "the mask from line 1 would gain lanes, and line 4 puts it in EXEC",
        ),
        (
            &format!(
                "{branch} / v_writelane_b32 v5, s9, 0 / si_kill_f32_cond_imm v0, 0, ogt / \
                 v_readlane_b32 s9, v5, 0 / s_or_b32 exec_lo, exec_lo, s9 / s_endpgm"
            ),
            "a saved mask is spilled",
        ),
    ] {
        let result = lowered("gfx1030", text);
        assert!(result.contains("cannot lower") && result.contains(reason), "{text}: {result}");
    }
}
