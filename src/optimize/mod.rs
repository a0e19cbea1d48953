//! One function's way through wavesat.

mod outcome;
mod repair;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use rustc_hash::FxHashMap;

pub use outcome::{Counters, Outcome, Status, Timings, Trace, Unpaired};

use crate::asm::{Function, Inst};
use crate::cfg::Cfg;
use crate::cost::CostModel;
use crate::diagnostic::Diagnostic;
use crate::extract::Extractor;
use crate::isa::{Target, Unit};
use crate::rules::{Engine, RuleSet};
use crate::{check, cost, finish, modes};

/// How hard wavesat tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Only lower pseudo-ops.
    O0,
    /// Keep register names.
    O1,
    /// Rename registers too.
    #[default]
    O2,
    /// Search for longer.
    O3,
}

#[derive(Clone)]
pub struct Settings {
    pub level: Level,
    pub rules: Arc<RuleSet>,
    pub cost: Arc<dyn CostModel>,
    /// `--assume whole-quads`: no branch splits a quad.
    pub whole_quads: bool,
    /// Validate each result.
    pub check: bool,
    /// Solve small blocks exactly.
    pub exact: bool,
    /// Apply each rule once and keep the newest form, instead of saturating and choosing.
    pub greedy: bool,
    /// Time each rule.
    pub time_rules: bool,
    /// Record a [`Trace`].
    pub trace: bool,
}

/// Settings, with the rules compiled once for each target that turns up. Threads share one.
pub struct Optimizer {
    settings: Settings,
    engines: Mutex<FxHashMap<Target, Arc<Engine>>>,
}

impl Optimizer {
    pub fn new(settings: Settings) -> Optimizer {
        Optimizer { settings, engines: Mutex::default() }
    }

    /// Fails only where a pseudo-op is refused.
    pub fn function(&self, function: &Function) -> Result<Outcome, Diagnostic> {
        let mut plain = match if function.insts().any(|inst| inst.unit() == Unit::Pseudo) {
            modes::lower(function)?
        } else {
            None
        } {
            Some(mut lowered) => {
                finish::run(&mut lowered, false);
                lowered
            }
            None => function.clone(),
        };
        if self.settings.level == Level::O0 {
            return Ok(Outcome::kept(plain, Status::Unchanged));
        }
        let engine = self.engine(function.target);
        let mut outcome = Outcome::kept(Function { blocks: Vec::new(), ..plain.clone() }, Status::Unchanged);
        let result = match self.rewrite(&plain, &engine, &mut outcome) {
            Ok(Some(better)) => Some(better),
            Ok(None) => self.repaired(&plain, &engine),
            Err(reason) => {
                outcome.status = Status::Skipped(reason);
                self.repaired(&plain, &engine)
            }
        };
        match result.map(|result| self.validated(&plain, result, &engine, &mut outcome)) {
            Some(Ok(result)) => {
                outcome.credit(&plain, &result);
                plain = result;
            }
            Some(Err(failure)) => outcome.discard(Status::CheckFailed(failure)),
            None => outcome.discard(outcome.status.clone()),
        }
        Ok(Outcome { function: plain, ..outcome })
    }

    fn engine(&self, target: Target) -> Arc<Engine> {
        let mut engines = self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        engines.entry(target).or_insert_with(|| Arc::new(Engine::new(&self.settings.rules, target))).clone()
    }

    /// A cheaper function, if one is found. The error says why the function must be left alone.
    fn rewrite(
        &self,
        plain: &Function,
        engine: &Engine,
        outcome: &mut Outcome,
    ) -> Result<Option<Function>, String> {
        plain.untouchable.clone().map_or(Ok(()), Err)?;
        let is_indexed = |inst: &Inst| inst.op().name() == "s_set_gpr_idx_on";
        if plain.insts().any(is_indexed) {
            return Err("s_set_gpr_idx_on hides which registers its instructions use".into());
        }
        let (settings, cfg) = (&self.settings, Cfg::new(plain));
        let mut stripped = plain.clone();
        finish::strip(&mut stripped)?;
        let to_beat = match self.repaired(plain, engine) {
            Some(repaired) => cost::estimate(&repaired, &*settings.cost),
            None => cost::estimate(plain, &*settings.cost),
        };
        let (spacing, mut fault) = (finish::Spacing::new(plain.target), None);
        // Renaming can expose hazards that cost more than it gains, so names are kept on a second try.
        for renames in [true, false].into_iter().skip(usize::from(settings.level == Level::O1)) {
            outcome.discard(Status::Unchanged);
            let (started, saturating) = (Instant::now(), outcome.timings.saturate);
            let result = Extractor { settings, engine, spacing: &spacing, cfg: &cfg, outcome }
                .run(stripped.clone(), renames);
            outcome.timings.extract +=
                started.elapsed().saturating_sub(outcome.timings.saturate - saturating);
            let Some(mut result) = result else {
                if crate::extract::knob("debug", 0) == 1 {
                    eprintln!("emit failed {}", plain.name);
                }
                continue;
            };

            let started = Instant::now();
            repair::repair(&mut result, engine, true);
            finish::run(&mut result, settings.cost.delay_hints());
            let is_cheaper = cost::estimate(&result, &*settings.cost).score < to_beat.score;
            fault = is_cheaper.then(|| fault_in(plain, &result)).flatten();
            outcome.timings.finish += started.elapsed();
            if crate::extract::knob("debug", 0) == 1 && (fault.is_some() || !is_cheaper) {
                eprintln!("{} renames {renames} cheaper {is_cheaper} {fault:?}", plain.name);
            }
            if is_cheaper && fault.is_none() {
                outcome.status = Status::Improved;
                return Ok(Some(result));
            }
        }
        outcome.discard(Status::Unchanged);
        fault.map_or(Ok(None), |fault| Err(format!("its rewrite would not be safe: {fault}")))
    }

    /// The function with only its unsafe pairs changed; `None` if it has none that can be.
    fn repaired(&self, plain: &Function, engine: &Engine) -> Option<Function> {
        let unsafe_pairs = Some(repair::unsafe_pairs(plain)).filter(|&count| count > 0)?;
        let mut repaired = plain.clone();
        repair::repair(&mut repaired, engine, plain.untouchable.is_none());
        if repaired.insts().count() != plain.insts().count() {
            // Hints count instructions, so they are made anew where that is allowed.
            let hints = finish::strip(&mut repaired).is_ok() && self.settings.cost.delay_hints();
            finish::run(&mut repaired, hints);
        }
        (repair::unsafe_pairs(&repaired) < unsafe_pairs).then_some(repaired)
    }

    fn validated(
        &self,
        plain: &Function,
        result: Function,
        engine: &Engine,
        outcome: &mut Outcome,
    ) -> Result<Function, Diagnostic> {
        let started = Instant::now();
        let verdict =
            self.settings.check.then(|| check::equivalent(plain, &result, engine, self.settings.whole_quads));
        outcome.timings.check += started.elapsed();
        match verdict {
            Some(Err(mismatch)) => {
                Err(Diagnostic::on_line(mismatch.before_line.max(plain.line), mismatch.what))
            }
            _ => Ok(result),
        }
    }
}

/// What makes a rewritten function unfit to print, whatever it computes.
fn fault_in(plain: &Function, result: &Function) -> Option<Diagnostic> {
    let is_refused =
        |inst: &&Inst| inst.unit() == Unit::Valu && inst.dual.is_none() && !inst.is_encodable(plain.target);
    // The tables are stricter than LLVM about an overlap with an undefined register.
    let was_refused =
        |inst: &Inst| plain.insts().filter(|it| it.origin.line == inst.origin.line).any(|it| is_refused(&it));
    let unencodable = result.insts().filter(is_refused).find(|inst| !was_refused(inst));
    let message = |inst: &Inst| {
        Diagnostic::on_line(inst.origin.line, format!("`{}` has no encoding", inst.print(result.target)))
    };
    unencodable.map(message).or_else(|| finish::new_fault(plain, result))
}
