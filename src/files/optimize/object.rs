//! Optimizes one code object.

use std::ops::Range;
use std::sync::{Arc, MutexGuard, PoisonError};

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fit::{fitted, kept};
use super::{Done, Run};
use crate::asm::{Function, Inst};
use crate::container::object::{CodeObject, Lifted, Reach, Rewritten, Routine, Symbol};
use crate::container::toolchain::{Words, failure};
use crate::diagnostic::Diagnostic;
use crate::files::routines::{Named, batches, each_batch};
use crate::pipeline::largest_first;
use crate::pipeline::record::FunctionReport;
use crate::pipeline::{Outcome, Status};
use crate::rules::RuleStats;

/// Results are forgotten when their functions have this many words, which take some 200 MB.
const MOST_WORDS: usize = 16 << 20;
/// Stands for the function's name in a message.
const NAME: &str = "`\0`";

/// What came of a routine, whatever it is called.
#[derive(Default)]
struct Work {
    new: Option<Rewritten>,
    reach: Reach,
    /// `None` for a symbol without instructions.
    report: Option<FunctionReport>,
    /// Each with the offset that it is about.
    warnings: Vec<(u32, String)>,
    /// The rules that matched.
    rules: Vec<(usize, RuleStats)>,
    /// Why its code could not be read.
    unread: Option<Diagnostic>,
}

#[derive(Default)]
pub struct Memory {
    results: FxHashMap<Routine, Arc<Work>>,
    words: usize,
}

impl Run<'_> {
    /// The new bytes, if any change. Figures and warnings go to `done`.
    pub(super) fn object(
        &self,
        object: &CodeObject,
        place: &str,
        is_whole_file: bool,
        done: &mut Done,
    ) -> Result<Option<Vec<u8>>, Diagnostic> {
        let results = self.results(object)?;
        let all = || object.functions.iter().zip(&results);
        if let Some((symbol, cause)) = all().find_map(|(symbol, work)| Some((symbol, work.unread.as_ref()?)))
        {
            let message = format!("`{}` cannot be read: {}", symbol.name, cause.message);
            if is_whole_file {
                return Err(failure(message));
            }
            done.warnings
                .push(failure(format!("{place}this code object stays as it is, since {message}")).into());
        }
        let pins = object.pins(results.iter().map(|work| &work.reach));
        let mut changes = Vec::new();
        for ((symbol, work), pin) in all().zip(pins) {
            let pin = pin.filter(|_| work.new.is_some());
            self.record(symbol, work, pin.as_deref(), place, done);
            changes.extend(work.new.as_ref().filter(|_| pin.is_none()).map(|new| (symbol, new)));
        }
        Ok((!changes.is_empty()).then(|| object.with(changes.into_iter())))
    }

    /// `pin` is why the function must keep its old code after all.
    fn record(&self, symbol: &Symbol, work: &Work, pin: Option<&str>, place: &str, done: &mut Done) {
        let Some(report) = &work.report else { return };
        let (name, quoted) = (&symbol.name, format!("`{}`", symbol.name));
        let mut report = report.renamed(name, symbol.target);
        let mut warn = |offset: u32, message: &str| {
            let message = message.replace(NAME, &quoted);
            let at = if offset == 0 && message.contains(&quoted) {
                String::new()
            } else {
                format!("at {name}+{offset:#x}: ")
            };
            done.warnings.push(failure(format!("{place}{at}{message}")).into());
        };
        if self.reader.selection.reason(name).is_none() {
            work.warnings.iter().for_each(|(offset, message)| warn(*offset, message));
        }
        if let Some(reason) = pin {
            warn(0, &format!("skipped {NAME}: {reason}"));
            report = report.skipped(reason);
        }
        done.functions.push(report);
        for (rule, stats) in work.rules.iter().filter(|_| pin.is_none()) {
            done.rules.resize(done.rules.len().max(rule + 1), RuleStats::default());
            done.rules[*rule].matches += stats.matches;
            done.rules[*rule].uses += stats.uses;
        }
    }

    fn remembered(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One for each function. Only those that have not been seen before are optimized.
    fn results(&self, object: &CodeObject) -> Result<Vec<Arc<Work>>, Diagnostic> {
        let mut distinct: IndexMap<Routine, &str, FxBuildHasher> = IndexMap::default();
        let mut places = Vec::new();
        for symbol in &object.functions {
            let mut routine = self.reader.routine(object, symbol);
            routine.target = self.driver.first_alike(routine.target);
            places.push(distinct.insert_full(routine, &symbol.name).0);
        }
        let mut results: Vec<Option<Arc<Work>>> = {
            let memory = self.remembered();
            distinct.keys().map(|routine| memory.results.get(routine).cloned()).collect()
        };
        let missing = distinct.into_iter().zip(&results).filter(|(_, known)| known.is_none());
        let missing: Vec<Named> = missing.map(|((routine, name), _)| (name, routine)).collect();
        let worked = each_batch(&batches(&missing, |(_, routine)| routine), |batch| self.batch(batch))?;

        let mut memory = self.remembered();
        if memory.words > MOST_WORDS {
            *memory = Memory::default();
        }
        let gaps = results.iter_mut().filter(|known| known.is_none());
        for ((gap, (_, routine)), work) in gaps.zip(missing).zip(worked) {
            memory.words += routine.words.len();
            memory.results.insert(routine, gap.insert(Arc::new(work)).clone());
        }
        Ok(places.into_iter().filter_map(|at| results[at].clone()).collect())
    }

    fn batch(&self, batch: &[Named]) -> Result<Vec<Work>, Diagnostic> {
        let lifted = self.reader.lift(batch)?;
        let size =
            |lifted: &Result<Lifted, _>| lifted.as_ref().map_or(0, |lifted| lifted.module.text().len());
        let outcomes = largest_first(&lifted, size, |lifted| {
            let (lifted, function) =
                lifted.as_ref().ok().and_then(|lifted| Some((lifted, lifted.function()?)))?;
            let placer = lifted.placer();
            Some(fitted(function, &placer, self.driver).map(|outcome| {
                let changed = placer.changed(&outcome.function);
                (outcome, changed)
            }))
        });
        let (mut pending, mut changed): (Vec<_>, Vec<Inst>) = (Vec::new(), Vec::new());
        for (lifted, found) in lifted.iter().zip(outcomes) {
            let start = changed.len();
            let outcome = found.transpose()?.map(|(outcome, own)| {
                changed.extend(own);
                outcome
            });
            pending.push((lifted, outcome, start..changed.len()));
        }
        let encoded = self.reader.codec_for(&batch[0].1)?.encode(&changed)?;
        let finish =
            |(lifted, outcome, range): (&Result<Lifted, Diagnostic>, Option<Outcome>, Range<usize>)| {
                match lifted {
                    Ok(lifted) => match lifted.function().zip(outcome) {
                        Some((function, outcome)) => self.finish(lifted, function, outcome, &encoded[range]),
                        None => Work::default(),
                    },
                    Err(cause) => {
                        let reach = Reach { is_unknown: true, ..Reach::default() };
                        Work { reach, unread: Some(cause.clone()), ..Work::default() }
                    }
                }
            };
        Ok(pending.into_par_iter().map(finish).collect())
    }

    fn finish(
        &self,
        lifted: &Lifted,
        function: &Function,
        mut outcome: Outcome,
        encoded: &[Option<Words>],
    ) -> Work {
        let mut new = None;
        if outcome.function.blocks != function.blocks {
            match lifted.placer().place(&outcome.function, encoded) {
                Ok(placed) => new = Some(placed),
                Err(reason) => outcome = kept(outcome, function, Status::Skipped(reason.into())),
            }
        }
        let own_name = format!("`{}`", function.name);
        let nameless = |warning: Diagnostic| {
            let (offset, message) = lifted.at_offset(&warning);
            (offset, message.replace(&own_name, NAME))
        };
        let rules = outcome.rules.iter().copied().enumerate();
        Work {
            new,
            reach: lifted.reach(),
            report: Some(self.measure(function, &outcome)),
            warnings: lifted
                .module
                .warnings
                .iter()
                .cloned()
                .chain(outcome.warnings())
                .map(nameless)
                .collect(),
            rules: rules.filter(|(_, stats)| stats.matches + stats.uses > 0).collect(),
            unread: None,
        }
    }
}
