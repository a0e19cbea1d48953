//! What becomes of a function whose rewrite fails, or whose repair has a price.

use super::*;
use crate::asm::{Module, ReadOptions};
use crate::isa::Wave;
use crate::pipeline::default_settings;

/// Breaks the source-parity erratum of gfx11. Commuting a half cures it.
const UNSAFE_PAIR: &str = "v_dual_mul_f32 v15, v2, v17 :: v_dual_fmac_f32 v12, v16, v2";
/// A rewrite pairs these.
const SINGLES: &str = "v_mul_f32 v0, v4, v9 | v_add_f32 v1, v5, v6";

fn function(code: &str) -> Function {
    let options =
        ReadOptions { mcpu: Some("gfx1100".into()), wave: Some(Wave::W32), ..ReadOptions::default() };
    Module::read(&format!("f:\n{}\n", code.replace('|', "\n")), &options).unwrap().functions.remove(0)
}

fn without_steps(function: &Function) -> Outcome {
    let optimizer = Optimizer::new(default_settings());
    let chip = optimizer.chip(function.target);
    Job { steps: Steps::new(0), ..Job::new(&optimizer.settings, &chip, function) }.run()
}

#[test]
fn a_failed_check_keeps_the_repair() {
    let input = function(&format!(
        "{SINGLES} | s_cbranch_scc1 .Lend | {UNSAFE_PAIR} | .Lend: | s_setpc_b64 s[30:31]"
    ));
    assert_eq!(repair::unsafe_pairs(&input), 1);
    let outcome = without_steps(&input);
    assert!(matches!(outcome.status, Status::CheckFailed(_)), "{:?}", outcome.status);
    assert_eq!(outcome.function.blocks[0], input.blocks[0]);
    assert_eq!((repair::unsafe_pairs(&outcome.function), outcome.counters.unsafe_pairs_repaired), (0, 1));
    assert!(outcome.warnings()[0].message.contains("stays as at -O0, but for its repairs"));
}

#[test]
fn a_spent_budget_is_told_and_counted_as_such() {
    let outcome = without_steps(&function(SINGLES));
    assert_eq!(FailureCounts::of(&outcome.failures), FailureCounts { out_of_steps: 1, ..Default::default() });
    assert_eq!(outcome.warnings().len(), 1);
}

#[test]
fn a_failure_is_told_even_where_another_rewrite_is_kept() {
    let mut outcome = Optimizer::new(default_settings()).function(&function(SINGLES)).unwrap();
    assert_eq!((&outcome.status, outcome.warnings()), (&Status::Improved, Vec::new()));
    let kinds = FailureCounts::default().by_kind().map(|(kind, _)| kind);
    outcome.failures.extend(kinds.map(|kind| Failure { kind, cause: Diagnostic::on_line(2, "why") }));
    let messages: FxHashSet<String> = outcome.warnings().iter().map(Diagnostic::to_string).collect();
    assert_eq!(messages.len(), kinds.len());
    assert!(
        messages.contains("2:1: a rewrite of `f` would not be safe, and was dropped: why"),
        "{messages:?}"
    );
}

#[test]
fn a_function_that_became_dearer_is_not_called_improved() {
    let settings = default_settings();
    let score = |function: &Function| cost::estimate(function, &*settings.cost).score;
    // The pair cannot be commuted, and the use of the transcendental result lacks its wait.
    let split = "v_dual_cndmask_b32 v15, v2, v17 :: v_dual_lshlrev_b32 v12, v20, v3";
    let input = function(&format!("{split} | v_rcp_f32 v3, v15 | v_add_f32 v3, v3, v3"));
    let outcome = Optimizer::new(settings.clone()).function(&input).unwrap();
    assert!(score(&outcome.function) > score(&input));
    assert_eq!((outcome.status, outcome.counters.unsafe_pairs_repaired), (Status::Repaired, 1));
}
