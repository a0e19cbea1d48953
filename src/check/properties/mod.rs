//! Random whole programs go through the optimizer and must behave the same on the interpreter.
//!
//! The runs are seeded. For a longer or a different search:
//! `WAVESAT_CASES=20000 WAVESAT_SEED=7 cargo test --profile quick --lib properties`.

pub(super) mod compiled;
mod operands;
mod program;
mod render;
mod snippets;
mod structured;

use std::cell::Cell;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::interpreter::first_difference;
use crate::asm::{Function, Module, ReadOptions};
use crate::isa::{Flags, Reg, Regs};
use crate::modes;
use crate::pipeline::default_settings;
use crate::pipeline::{FailureKind, Level, Optimizer, Settings, Status};
use crate::rules::RuleSet;
use program::{Program, programs};

/// Optimizes programs at one level, with and without `--assume whole-quads`.
struct Trial {
    optimizers: [Optimizer; 2],
    improved: Cell<u32>,
}

impl Trial {
    fn new(level: Level, check: bool, rules: RuleSet) -> Trial {
        let rules = Arc::new(rules);
        let settings =
            |whole_quads| Settings { level, check, whole_quads, rules: rules.clone(), ..default_settings() };
        Trial {
            optimizers: [false, true].map(|assume| Optimizer::new(settings(assume))),
            improved: Cell::new(0),
        }
    }

    /// Goes through text both ways, so that printing and reading are on trial too.
    fn judge(&self, program: &Program) -> Result<(), String> {
        let options = ReadOptions {
            mcpu: Some(program.mcpu.into()),
            wave: Some(program.wave),
            ..ReadOptions::default()
        };
        let read = |text: &str| Module::read(text, &options).map_err(|error| format!("{error}\n{text}"));
        let input = read(&program.text())?;
        let source = &input.functions[0];
        // Lowering may refuse a pseudo-op for want of a free register.
        let Ok(outcome) = self.optimizers[usize::from(program.whole_quads)].function(source) else {
            return Ok(());
        };
        // A hazard wait may be due between two lines that the program asks to keep together.
        let is_frozen = source.insts().any(|inst| inst.frozen);
        if let Some(failure) =
            outcome.failures.iter().find(|it| !(is_frozen && it.kind == FailureKind::Unsafe))
        {
            return Err(format!("{failure:?}"));
        }
        match outcome.status {
            Status::Improved => self.improved.set(self.improved.get() + 1),
            Status::Repaired | Status::Unchanged => {}
            Status::Skipped(_) if !outcome.failures.is_empty() => {}
            failure => return Err(format!("{failure:?}")),
        }
        let text = input.print(std::slice::from_ref(&outcome.function));
        let output = read(&text)?;
        // Code that was all dead reads back as no function.
        let is_empty = outcome.function.insts().next().is_none();
        let after = if is_empty { &outcome.function } else { &output.functions[0] };
        if let Some(inst) = after.insts().find(|inst| !inst.is_encodable(after.target)) {
            return Err(format!("line {} cannot be encoded\n{text}", inst.origin.line));
        }
        let lowered = (places_modes(source) || reads_undefined_scc(source))
            .then(|| modes::lower(source).ok())
            .flatten()
            .flatten();
        first_difference(lowered.as_ref().unwrap_or(source), after, 0..8)
            .map_or(Ok(()), |difference| Err(format!("{difference}\n{text}")))
    }

    fn search(&self, config: Config) -> Result<(), TestError<Program>> {
        TestRunner::new(config).run(&programs(), |program| self.judge(&program).map_err(TestCaseError::fail))
    }
}

/// Whether lowering a set_inactive may move the instructions that feed it into other lanes. The
/// interpreter runs pseudo-ops where they stand, so for such a function the lowering is the reference.
fn places_modes(function: &Function) -> bool {
    let uses_wqm = function.insts().any(|inst| inst.op().name().contains("wqm") || inst.is(Flags::NEEDS_WQM));
    let mut set_inactives = function.insts().filter(|inst| inst.op().name().starts_with("v_set_inactive"));
    set_inactives.any(|inst| uses_wqm || inst.operands[2].regs().is_some())
}

/// Whether the next use of SCC after an `enter_strict_*` is a read. What a loop makes of such bits, reruns with
/// one fixed bit do not show, so here too the lowering is the reference.
fn reads_undefined_scc(function: &Function) -> bool {
    let (is_scc, mut is_undefined) = (|regs: Regs| regs.first == Reg::SCC, false);
    function.insts().any(|inst| {
        let reads = is_undefined && inst.reads().any(is_scc);
        is_undefined =
            inst.op().name().starts_with("enter_strict") || (is_undefined && !inst.writes().any(is_scc));
        reads
    })
}

fn setting(name: &str) -> Option<u32> {
    std::env::var(name).ok().map(|text| text.parse().expect("it is a number"))
}

fn config(cases: u32, seed: u32) -> Config {
    Config {
        cases: setting("WAVESAT_CASES").unwrap_or(cases),
        rng_seed: RngSeed::Fixed(u64::from(setting("WAVESAT_SEED").unwrap_or(0)) << 32 | u64::from(seed)),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    }
}

fn assert_sound(level: Level, check: bool, cases: u32) {
    let trial = Trial::new(level, check, RuleSet::shipped());
    let config = config(cases, 2 * level as u32 + u32::from(check));
    let cases = config.cases;
    trial.search(config).unwrap_or_else(|failure| panic!("{failure}"));
    let improved = trial.improved.get();
    assert!(level == Level::O0 || improved > cases / 2, "only {improved} of {cases} programs changed");
}

#[test]
fn lowering_keeps_every_live_lane() {
    assert_sound(Level::O0, false, 50);
}

#[test]
fn o1_keeps_every_live_lane() {
    assert_sound(Level::O1, false, 60);
}

#[test]
fn o2_keeps_every_live_lane() {
    assert_sound(Level::O2, false, 120);
}

#[test]
fn o3_keeps_every_live_lane() {
    assert_sound(Level::O3, false, 15);
}

#[test]
fn the_checker_accepts_every_result() {
    assert_sound(Level::O2, true, 60);
}

#[test]
fn the_wqm_rule_without_its_guard_is_caught() {
    let mut rules = RuleSet::shipped();
    let (_, rule) = rules.rules().find(|(_, rule)| rule.name() == "wqm").expect("the rule is shipped");
    let unguarded = rule.text().replace("(if (whole-quads ?m))", "").replacen("wqm", "unguarded", 1);
    rules.disable("wqm").unwrap();
    rules.add("unguarded.rules", &format!("(version 1) {unguarded}")).unwrap();
    let failure =
        Trial::new(Level::O2, false, rules).search(Config { max_shrink_iters: 0, ..config(100, 0) });
    let Err(TestError::Fail(reason, _)) = failure else { panic!("no program showed the fault") };
    assert!(reason.message().contains("with seed"), "the interpreter did not find it: {reason}");
}
