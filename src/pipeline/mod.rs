//! One function's way through wavesat.

mod baseline;
pub mod compare;
mod driver;
mod failure;
mod outcome;
pub mod record;
mod repair;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

pub use baseline::{baseline, lowered};
pub use driver::{Driver, contain, default_settings, largest_first, objection, size};
pub use failure::{Failure, FailureCounts, FailureKind};
pub use outcome::{Counters, Outcome, Status, Timings};
pub use settings::{Level, Settings};

use crate::asm::{Function, Inst};
use crate::cfg::Cfg;
use crate::cfg::flow::Detour;
use crate::check::{Mismatch, Rerouted, Steps};
use crate::control::Control;
use crate::cost::Estimate;
use crate::diagnostic::{Diagnostic, Message};
pub use crate::extract::{ExactTally, Unpaired};
use crate::extract::{Extractor, Record, Strategy};
use crate::hazards::Spacing;
use crate::isa::{Kind, Reg, RegSet, Regs, Target, Unit};
use crate::rules::{Engine, RuleId};
use crate::{check, cost, finish, hazards};

/// A function may take 1% more cycles than it did, or this many, to save slots.
const TOLERATED_CYCLES: u64 = 16;
/// Each cycle past that counts this many times more: where few waves run, nothing hides a stall.
const SLOWDOWN_WEIGHT: u64 = 8;

/// Settings, with the rules compiled once for each target that turns up. Threads share one.
pub struct Optimizer {
    settings: Settings,
    chips: Mutex<FxHashMap<Target, Arc<Chip>>>,
}

/// What is worked out once for a target.
struct Chip {
    engine: Engine,
    spacing: Spacing,
}

/// What every attempt on one function starts from.
struct Start {
    /// The function without hints and hazard waits.
    stripped: Function,
    /// The routes that it no longer takes as the input does, for the checker.
    detours: Vec<Detour>,
    /// The source lines that those made needless.
    removed: Vec<(u32, Vec<RuleId>)>,
    /// What a result must beat.
    rival: Estimate,
}

/// The work on one function.
struct Job<'a> {
    settings: &'a Settings,
    engine: &'a Engine,
    spacing: &'a Spacing,
    /// The function as `-O0` prints it.
    plain: &'a Function,
    timings: Timings,
    /// The last attempt that was not kept. What the rules did there still counts in their statistics.
    dropped: Option<Outcome>,
    /// The first of each kind.
    failures: Vec<Failure>,
    /// What is left for checking, whichever rewrites it goes to.
    steps: Steps,
}

impl Optimizer {
    pub fn new(settings: Settings) -> Optimizer {
        Optimizer { settings, chips: Mutex::default() }
    }

    /// Fails only where a pseudo-op is refused.
    pub fn function(&self, function: &Function) -> Result<Outcome, Diagnostic> {
        let plain = &*lowered(function)?;
        if self.settings.level == Level::O0 {
            return Ok(Outcome::kept(plain.clone(), Status::Unchanged));
        }
        let chip = self.chip(function.target);
        Ok(Job::new(&self.settings, &chip, plain).run())
    }

    fn chip(&self, target: Target) -> Arc<Chip> {
        let new =
            || Chip { engine: Engine::new(&self.settings.rules, target), spacing: Spacing::new(target) };
        let mut chips = self.chips.lock().unwrap_or_else(PoisonError::into_inner);
        chips.entry(target).or_insert_with(|| Arc::new(new())).clone()
    }
}

impl<'a> Job<'a> {
    fn new(settings: &'a Settings, chip: &'a Chip, plain: &'a Function) -> Job<'a> {
        Job {
            settings,
            engine: &chip.engine,
            spacing: &chip.spacing,
            plain,
            timings: Timings::default(),
            dropped: None,
            failures: Vec::new(),
            steps: Steps::for_function(plain),
        }
    }

    fn run(mut self) -> Outcome {
        let repaired = self.repaired();
        let is_repaired = repaired.is_some();
        let mut outcome = match self.rewritten(repaired.as_ref().unwrap_or(self.plain)) {
            Ok(outcome) => outcome,
            Err(status) => self.without_rewrite(repaired, status),
        };
        // Only a repair lets a result cost more than the input.
        let score = |function| cost::estimate(function, &*self.settings.cost).score;
        if is_repaired && outcome.status == Status::Improved && score(&outcome.function) > score(self.plain) {
            outcome.status = Status::Repaired;
        }
        Outcome { timings: self.timings, failures: self.failures, ..outcome }
    }

    /// A checked rewrite that beats `rival`. The error says why there is none.
    fn rewritten(&mut self, rival: &Function) -> Result<Outcome, Status> {
        let start = self.start(rival).map(|start| self.reshaped(start)).map_err(Status::Skipped)?;
        let Some(best) = self.rewrite(&start, self.settings.level.strategies()) else {
            return Err(self
                .failures
                .first()
                .map(Failure::as_reason)
                .map_or(Status::Unchanged, Status::Skipped));
        };
        let cause = match self.validated(best, &start.detours) {
            Ok(outcome) => return Ok(outcome),
            Err(cause) => cause,
        };
        if !self.steps.are_spent()
            && let Ok(start) = self.start(rival)
            && let Some(plainer) = self.rewrite(&start, &[self.settings.level.without_replacing()])
            && let Ok(mut outcome) = self.validated(plainer, &[])
        {
            outcome.counters.check_retries = 1;
            return Ok(outcome);
        }
        Err(Status::CheckFailed(cause))
    }

    /// The error says why the function must be left alone.
    fn start(&self, rival: &Function) -> Result<Start, Message> {
        if let Some(reason) = &self.plain.untouchable {
            return Err(reason.clone());
        }
        if self.plain.insts().any(|inst| inst.is_a(Kind::StartGprIndexing)) {
            return Err(format!(
                "{} hides which registers its instructions use",
                Kind::StartGprIndexing.name()
            )
            .into());
        }
        let mut stripped = self.plain.clone();
        finish::strip(&mut stripped)?;
        if hazards::has_untracked_pairs(&stripped, &Cfg::new(self.plain)) {
            stripped.budget.writable -= &frozen_sgpr_pairs(self.plain);
        }
        let rival = cost::estimate(rival, &*self.settings.cost);
        Ok(Start { stripped, detours: Vec::new(), removed: Vec::new(), rival })
    }

    fn reshaped(&mut self, mut start: Start) -> Start {
        let started = Instant::now();
        let mut control = Control {
            engine: self.engine,
            spacing: self.spacing,
            model: &*self.settings.cost,
            removed: &mut start.removed,
        };
        start.detours = control.reshape(&mut start.stripped, settings::skips(self.settings.whole_quads));
        self.timings.extract += started.elapsed();
        start
    }

    /// The cheapest function found that beats the rival and is fit to print.
    fn rewrite(&mut self, start: &Start, strategies: &[Strategy]) -> Option<Outcome> {
        let (model, rival) = (&*self.settings.cost, start.rival);
        let (mut least, mut best) = (rival.score, None);
        for &strategy in strategies {
            let Some(outcome) = self.attempt(start, strategy) else {
                let cause = Diagnostic::on_line(self.plain.line, "a scheduled pair has no encoding");
                self.note(Failure { kind: FailureKind::Unencodable, cause });
                continue;
            };
            let started = Instant::now();
            let estimate = cost::estimate(&outcome.function, model);
            let slowdown =
                estimate.cycles.saturating_sub(rival.cycles + (rival.cycles / 100).max(TOLERATED_CYCLES));
            let score = estimate.score + SLOWDOWN_WEIGHT * u64::from(model.cycle_price()) * slowdown;
            if score >= least {
                self.dropped = Some(outcome);
            } else if let Some(failure) = fault_in(self.plain, &outcome.function) {
                self.note(failure);
                self.dropped = Some(outcome);
            } else {
                (least, best) = (score, Some(outcome));
            }
            self.timings.finish += started.elapsed();
            if best.is_some() && slowdown == 0 && self.settings.level < Level::O3 {
                break;
            }
        }
        best
    }

    fn note(&mut self, failure: Failure) {
        if self.failures.iter().all(|known| known.kind != failure.kind) {
            self.failures.push(failure);
        }
    }

    fn attempt(&mut self, Start { stripped, removed, .. }: &Start, strategy: Strategy) -> Option<Outcome> {
        let (settings, engine, spacing, started) = (self.settings, self.engine, self.spacing, Instant::now());
        let mut record = Record::default();
        record.trace.removed.clone_from(removed);
        let options = settings.for_extractor();
        let result = Extractor { strategy, options, engine, spacing, record: &mut record }.run(stripped);
        self.timings.saturate += record.saturating;
        self.timings.extract += started.elapsed().saturating_sub(record.saturating);

        let (mut function, started) = (result?, Instant::now());
        function.budget = self.plain.budget.clone();
        repair::repair(&mut function, engine, true);
        let mut control =
            Control { engine, spacing, model: &*settings.cost, removed: &mut record.trace.removed };
        if let Some(places) = strategy.replaces.then(|| control.polish(&mut function)).flatten() {
            record.trace.graphs.retain_mut(|(block, _)| places[*block].map(|place| *block = place).is_some());
        }
        finish::run(&mut function, settings.cost.delay_hints());
        finish::keep_runs_aligned(self.plain, &mut function);
        self.timings.finish += started.elapsed();
        let (counters, Record { rules, trace, .. }) = (Counters::of(&record), record);
        Some(Outcome { counters, rules, trace, ..Outcome::kept(function, Status::Improved) })
    }

    /// The function with only its unsafe pairs changed; `None` if it has none that can be.
    fn repaired(&self) -> Option<Function> {
        let unsafe_pairs = Some(repair::unsafe_pairs(self.plain)).filter(|&count| count > 0)?;
        let mut repaired = self.plain.clone();
        repair::repair(&mut repaired, self.engine, self.plain.untouchable.is_none());
        if repaired.insts().count() != self.plain.insts().count() {
            // Hints count instructions, so they are made anew where that is allowed.
            let hints = finish::strip(&mut repaired).is_ok() && self.settings.cost.delay_hints();
            finish::run(&mut repaired, hints);
        }
        (repair::unsafe_pairs(&repaired) < unsafe_pairs).then_some(repaired)
    }

    /// The function as at `-O0`, but for its repairs. Those have a check of their own, which whatever stopped
    /// the rewrite cannot stop.
    fn without_rewrite(&mut self, repaired: Option<Function>, status: Status) -> Outcome {
        let mut outcome = Outcome::kept(self.plain.clone(), status);
        if let Some(mut dropped) = self.dropped.take() {
            dropped.counters.literals_materialized = 0;
            dropped.trace.removed.clear();
            outcome = Outcome { function: outcome.function, status: outcome.status, ..dropped };
        }
        let Some(repaired) = repaired else { return outcome };
        let (plain, engine) = (self.plain, self.engine);
        if let Err(cause) = self.checked(|_| check::equivalent_block_by_block(plain, &repaired, engine)) {
            return Outcome { status: Status::CheckFailed(cause), ..outcome };
        }
        if outcome.status == Status::Unchanged {
            outcome.status = Status::Improved;
        }
        outcome.function = repaired;
        outcome.credit(plain);
        outcome
    }

    fn validated(&mut self, mut outcome: Outcome, detours: &[Detour]) -> Result<Outcome, Diagnostic> {
        let (plain, engine, whole_quads) = (self.plain, self.engine, self.settings.whole_quads);
        let (before, after) = (Rerouted { function: plain, detours }, (&outcome.function).into());
        let verdict =
            self.checked(|steps| check::equivalent_within(before, after, engine, whole_quads, steps));
        if let Err(cause) = verdict {
            self.dropped = Some(outcome);
            return Err(cause);
        }
        outcome.credit(plain);
        Ok(outcome)
    }

    /// Runs a check unless checks are off, and notes its time and its failure.
    fn checked(&mut self, check: impl FnOnce(&mut Steps) -> Result<(), Mismatch>) -> Result<(), Diagnostic> {
        let started = Instant::now();
        let verdict = if self.settings.check { check(&mut self.steps) } else { Ok(()) };
        self.timings.check += started.elapsed();
        let Err(mismatch) = verdict else { return Ok(()) };
        let kind = if mismatch.is_out_of_steps { FailureKind::OutOfSteps } else { FailureKind::Mismatch };
        let cause = Diagnostic::on_line(mismatch.before_line.max(self.plain.line), mismatch.what);
        self.note(Failure { kind, cause: cause.clone() });
        Err(cause)
    }
}

/// The SGPR pairs that frozen code writes. On gfx120x, once a VALU has read a pair, each write of it needs a
/// wait, and an `s_getpc` sequence has no room for one. So no other value may move into these.
fn frozen_sgpr_pairs(function: &Function) -> RegSet {
    let written = function.insts().filter(|inst| inst.frozen).flat_map(Inst::writes).flat_map(Regs::iter);
    written.filter(|reg| reg.is_sgpr()).map(|reg| Regs::new(Reg::sgpr(reg.number() & !1), 2)).collect()
}

/// What makes a rewritten function unfit to print, whatever it computes.
fn fault_in(plain: &Function, result: &Function) -> Option<Failure> {
    if !result.fits_lines_of(plain) {
        let cause = Diagnostic::on_line(plain.line, "its blocks cannot be printed among their labels");
        return Some(Failure { kind: FailureKind::Unsafe, cause });
    }
    let is_refused =
        |inst: &&Inst| inst.unit() == Unit::Valu && inst.dual.is_none() && !inst.is_encodable(plain.target);
    // The tables are stricter than LLVM about an overlap with an undefined register.
    let mut refused = result.insts().filter(is_refused).peekable();
    let excused = refused.peek().map(|_| plain.insts().filter(is_refused).map(|inst| inst.origin.line));
    let excused: FxHashSet<u32> = excused.into_iter().flatten().collect();
    if let Some(inst) = refused.find(|inst| !excused.contains(&inst.origin.line)) {
        let message = format!("`{}` has no encoding", inst.print(result.target));
        let cause = Diagnostic::on_line(inst.origin.line, message);
        return Some(Failure { kind: FailureKind::Unencodable, cause });
    }
    hazards::new_fault(plain, result).map(|cause| Failure { kind: FailureKind::Unsafe, cause })
}
