//! What each optimization level promises, on the project's own corpus.

mod common;

use std::collections::BTreeSet;
use std::fs;

use common::repo;
use wavesat::{Level, Optimized, Optimizer};

fn source(name: &str) -> String {
    fs::read_to_string(repo("corpus").join(name)).unwrap()
}

fn optimize(name: &str, level: Level) -> Optimized {
    let result = Optimizer::builder().level(level).build().optimize(&source(name)).unwrap();
    assert_eq!(result.warnings(), [], "{name}");
    result
}

fn instructions(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| line.starts_with("v_") || line.starts_with("s_"))
}

/// The numbers of the VGPRs that the text names outside tuples.
fn vgprs(text: &str) -> BTreeSet<u16> {
    let words = instructions(text).flat_map(|line| line.split([' ', ',', '-', '|']));
    words.filter_map(|word| word.strip_prefix('v')?.parse().ok()).collect()
}

fn declared_vgprs(text: &str) -> u16 {
    let mut counts = text.lines().filter_map(|line| line.trim().strip_prefix(".amdhsa_next_free_vgpr "));
    counts.next().unwrap().parse().unwrap()
}

/// The body of the single-block loop that has the most multiply-adds.
fn innermost_loop(text: &str) -> &str {
    let loops = text.match_indices("\n.LBB").filter_map(|(at, _)| {
        let (label, rest) = text[at + 1..].split_once(':')?;
        let (body, branch) = rest.split_once("s_cbranch")?;
        branch.lines().next()?.ends_with(label).then_some(body)
    });
    loops.max_by_key(|body| body.matches("_fma").count()).unwrap()
}

#[test]
fn the_gemm_loop_pairs_nearly_every_multiply_add() {
    let result = optimize("gfx1100/gemm.s", Level::O2);
    let body = innermost_loop(result.text());
    let (all, paired) = (body.matches("_fma").count(), body.matches("v_dual_fma").count());
    assert!(all >= 64 && 100 * paired >= 95 * all, "{paired} of {all}");
}

#[test]
fn each_level_costs_no_more_than_the_one_below() {
    for name in ["gfx1100/nbody.s", "gfx1100/fft.s"] {
        let [o0, o1, o2, o3] =
            [Level::O0, Level::O1, Level::O2, Level::O3].map(|level| optimize(name, level).score_after());
        assert!(o0 > o1 && o1 > o2 && o2 >= o3, "{name}: {o0} {o1} {o2} {o3}");
    }
}

#[test]
fn o0_returns_the_input() {
    assert_eq!(optimize("gfx1100/softmax.s", Level::O0).text(), source("gfx1100/softmax.s"));
}

#[test]
fn o1_uses_no_new_register() {
    let (before, after) = (source("gfx1100/fft.s"), optimize("gfx1100/fft.s", Level::O1));
    assert_ne!(after.text(), before);
    assert_eq!(declared_vgprs(after.text()), declared_vgprs(&before));
}

#[test]
fn renaming_stays_inside_the_occupancy_step_and_the_descriptor() {
    // On gfx1100 up to 96 VGPRs allow the most waves.
    for name in ["gfx1100/gemm.s", "gfx1100/bicubic.s", "gfx1100/stencil.s"] {
        assert!(declared_vgprs(&source(name)) <= 96, "{name}");
        let result = optimize(name, Level::O2);
        let (declared, highest) = (declared_vgprs(result.text()), *vgprs(result.text()).last().unwrap());
        assert!(highest < declared && declared <= 96, "{name}: v{highest} of {declared}");
    }
}
