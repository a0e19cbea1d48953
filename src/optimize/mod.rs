//! One function's way through wavesat.

mod outcome;
mod repair;
mod settings;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

pub use outcome::{Counters, ExactTally, Outcome, Record, Status, Timings, Unpaired};
pub use settings::{Level, Settings};

use crate::asm::{Function, Inst};
use crate::cfg::Cfg;
use crate::cost::Estimate;
use crate::diagnostic::Diagnostic;
use crate::extract::{Extractor, Strategy};
use crate::finish::Spacing;
use crate::isa::{Target, Unit};
use crate::rules::Engine;
use crate::{check, cost, finish, modes};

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
    cfg: Cfg,
    /// The function without hints and hazard waits.
    stripped: Function,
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
}

impl Optimizer {
    pub fn new(settings: Settings) -> Optimizer {
        Optimizer { settings, chips: Mutex::default() }
    }

    /// Fails only where a pseudo-op is refused.
    pub fn function(&self, function: &Function) -> Result<Outcome, Diagnostic> {
        let mut lowered = modes::lower(function)?;
        lowered.iter_mut().for_each(|lowered| finish::run(lowered, false));
        let plain = lowered.as_ref().unwrap_or(function);
        if self.settings.level == Level::O0 {
            return Ok(Outcome::kept(plain.clone(), Status::Unchanged));
        }
        let chip = self.chip(function.target);
        let job = Job {
            settings: &self.settings,
            engine: &chip.engine,
            spacing: &chip.spacing,
            plain,
            timings: Timings::default(),
            dropped: None,
        };
        Ok(job.run())
    }

    fn chip(&self, target: Target) -> Arc<Chip> {
        let new =
            || Chip { engine: Engine::new(&self.settings.rules, target), spacing: Spacing::new(target) };
        let mut chips = self.chips.lock().unwrap_or_else(PoisonError::into_inner);
        chips.entry(target).or_insert_with(|| Arc::new(new())).clone()
    }
}

impl Job<'_> {
    fn run(mut self) -> Outcome {
        let repaired = self.repaired();
        let start = self.start(repaired.as_ref().unwrap_or(self.plain));
        let strategies = self.settings.level.strategies();
        let found =
            start.and_then(|start| Ok(self.rewrite(&start, strategies)?.map(|better| (start, better))));
        let outcome = match (found, &repaired) {
            (Ok(Some((start, better))), _) => {
                self.validated(better).or_else(|failure| self.plainer(&start).ok_or(failure))
            }
            (found, Some(repaired)) => {
                let outcome = self.without_rewrite(
                    repaired.clone(),
                    found.map_or_else(Status::Skipped, |_| Status::Improved),
                );
                self.validated(outcome)
            }
            (found, None) => Ok(self.without_rewrite(
                self.plain.clone(),
                found.map_or_else(Status::Skipped, |_| Status::Unchanged),
            )),
        };
        let outcome = outcome
            .unwrap_or_else(|failure| self.without_rewrite(self.plain.clone(), Status::CheckFailed(failure)));
        Outcome { timings: self.timings, ..outcome }
    }

    /// The first of the plainer rewrites that passes the check.
    fn plainer(&mut self, start: &Start) -> Option<Outcome> {
        let mut outcome = self.settings.level.fallbacks().chunks(1).find_map(|strategy| {
            let better = self.rewrite(start, strategy).ok()??;
            self.validated(better).ok()
        })?;
        outcome.counters.check_retries = 1;
        Some(outcome)
    }

    /// The error says why the function must be left alone.
    fn start(&self, rival: &Function) -> Result<Start, String> {
        self.plain.untouchable.clone().map_or(Ok(()), Err)?;
        if self.plain.insts().any(|inst| inst.unit() != Unit::Valu && inst.op().name() == "s_set_gpr_idx_on")
        {
            return Err("s_set_gpr_idx_on hides which registers its instructions use".into());
        }
        let mut stripped = self.plain.clone();
        finish::strip(&mut stripped)?;
        Ok(Start { cfg: Cfg::new(self.plain), stripped, rival: cost::estimate(rival, &*self.settings.cost) })
    }

    /// The cheapest function found that beats the rival. The error says why none is safe.
    fn rewrite(&mut self, start: &Start, strategies: &[Strategy]) -> Result<Option<Outcome>, String> {
        let (model, rival) = (&*self.settings.cost, start.rival);
        let (mut least, mut best, mut fault) = (rival.score, None, None);
        for &strategy in strategies {
            let Some(outcome) = self.attempt(start, strategy) else { continue };
            let started = Instant::now();
            let estimate = cost::estimate(&outcome.function, model);
            let slowdown =
                estimate.cycles.saturating_sub(rival.cycles + (rival.cycles / 100).max(TOLERATED_CYCLES));
            let score = estimate.score + SLOWDOWN_WEIGHT * u64::from(model.cycle_price()) * slowdown;
            let flaw = (score < least).then(|| fault_in(self.plain, &outcome.function));
            match flaw {
                Some(None) => (least, best) = (score, Some(outcome)),
                flaw => (fault, self.dropped) = (flaw.flatten().or(fault), Some(outcome)),
            }
            self.timings.finish += started.elapsed();
            if best.is_some() && slowdown == 0 && self.settings.level < Level::O3 {
                break;
            }
        }
        match (best, fault) {
            (None, Some(fault)) => Err(format!("its rewrite would not be safe: {fault}")),
            (best, _) => Ok(best),
        }
    }

    fn attempt(&mut self, Start { cfg, stripped, .. }: &Start, strategy: Strategy) -> Option<Outcome> {
        let (settings, engine, spacing, started) = (self.settings, self.engine, self.spacing, Instant::now());
        let mut record = Record::default();
        let result =
            Extractor { strategy, settings, engine, spacing, cfg, record: &mut record }.run(stripped.clone());
        self.timings.saturate += record.saturating;
        self.timings.extract += started.elapsed().saturating_sub(record.saturating);

        let (mut function, started) = (result?, Instant::now());
        repair::repair(&mut function, engine, true);
        finish::run(&mut function, settings.cost.delay_hints());
        self.timings.finish += started.elapsed();
        let Record { counters, rules, trace, .. } = record;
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

    fn without_rewrite(&mut self, function: Function, status: Status) -> Outcome {
        let Some(mut dropped) = self.dropped.take() else { return Outcome::kept(function, status) };
        dropped.counters.literals_materialized = 0;
        dropped.trace.removed.clear();
        Outcome { function, status, ..dropped }
    }

    fn validated(&mut self, mut outcome: Outcome) -> Result<Outcome, Diagnostic> {
        let (settings, started) = (self.settings, Instant::now());
        let verdict = settings
            .check
            .then(|| check::equivalent(self.plain, &outcome.function, self.engine, settings.whole_quads));
        self.timings.check += started.elapsed();
        if let Some(Err(mismatch)) = verdict {
            let failure = Diagnostic::on_line(mismatch.before_line.max(self.plain.line), mismatch.what);
            self.dropped = Some(outcome);
            return Err(failure);
        }
        outcome.credit(self.plain);
        Ok(outcome)
    }
}

/// What makes a rewritten function unfit to print, whatever it computes.
fn fault_in(plain: &Function, result: &Function) -> Option<Diagnostic> {
    let is_refused =
        |inst: &&Inst| inst.unit() == Unit::Valu && inst.dual.is_none() && !inst.is_encodable(plain.target);
    // The tables are stricter than LLVM about an overlap with an undefined register.
    let mut refused = result.insts().filter(is_refused).peekable();
    let excused = refused.peek().map(|_| plain.insts().filter(is_refused).map(|inst| inst.origin.line));
    let excused: FxHashSet<u32> = excused.into_iter().flatten().collect();
    let unencodable = refused.find(|inst| !excused.contains(&inst.origin.line));
    let message = |inst: &Inst| {
        Diagnostic::on_line(inst.origin.line, format!("`{}` has no encoding", inst.print(result.target)))
    };
    unencodable.map(message).or_else(|| finish::new_fault(plain, result))
}
