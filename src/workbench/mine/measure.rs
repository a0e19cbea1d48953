//! Keeps the rules without which the corpus costs more, as `rules bench` would measure it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::asm::{Function, Inst};
use crate::cost::Metrics;
use crate::diagnostic::Diagnostic;
use crate::pipeline::Settings;
use crate::pipeline::{Driver, largest_first, size};
use crate::rules::{RuleId, RuleSet};
use crate::workbench::Stages;

/// What one rule is worth beside the others that are kept.
pub struct Worth {
    pub rule: RuleId,
    pub score: i128,
    pub valu: i128,
    pub uses: u64,
    /// The function in which it gains most, and a line there.
    pub place: (usize, u32),
}

/// One function, optimized once.
struct Run {
    metrics: Metrics,
    /// The new rules that matched.
    matched: Vec<RuleId>,
    /// Each use of a new rule, with its line.
    uses: Vec<(RuleId, u32)>,
}

pub struct Bench<'a> {
    functions: &'a [Function],
    settings: &'a Settings,
    stages: &'a dyn Stages,
    /// The new rules that are still switched on, most promising first.
    kept: Vec<RuleId>,
    rules: RuleSet,
    /// By function, with those rules.
    current: Vec<Arc<Run>>,
    /// By function and new rules. One that does not match in a function changes nothing there.
    known: FxHashMap<(usize, Vec<RuleId>), Arc<Run>>,
}

impl<'a> Bench<'a> {
    /// `new` are the last of `rules`.
    pub fn new(
        functions: &'a [Function],
        settings: &'a Settings,
        (rules, new): (RuleSet, Vec<RuleId>),
        stages: &'a dyn Stages,
    ) -> Result<Bench<'a>, Diagnostic> {
        let (current, known) = Default::default();
        let mut bench = Bench { functions, settings, stages, kept: new, rules, current, known };
        stages.begin("trying the rules", functions.iter().map(size).sum());
        let all: Vec<usize> = (0..functions.len()).collect();
        bench.current = bench.optimize(&bench.rules, &all, &|size| stages.advance(size))?;
        Ok(bench)
    }

    pub fn total(&self) -> Metrics {
        self.current.iter().map(|run| run.metrics).sum()
    }

    /// Drops rules, least promising first, until each that is left has a gain. At most `most` are measured.
    pub fn keep_those_that_pay(&mut self, most: usize) -> Result<Vec<Worth>, Diagnostic> {
        let is_used =
            |rule: &&RuleId| self.current.iter().flat_map(|run| &run.uses).any(|(used, _)| used == *rule);
        let used: Vec<RuleId> = self.kept.iter().filter(is_used).copied().take(most).collect();
        let unused: Vec<RuleId> = self.kept.iter().copied().filter(|rule| !used.contains(rule)).collect();
        let runs = self.without(&unused)?;
        self.drop(&unused, runs);
        loop {
            let (count, mut worths) = (self.kept.len(), Vec::new());
            self.stages.begin("measuring each rule", count);
            for rule in self.kept.clone().into_iter().rev() {
                let runs = self.without(&[rule])?;
                match self.worth(rule, &runs) {
                    Some(worth) if worth.score > 0 => worths.push(worth),
                    _ => self.drop(&[rule], runs),
                }
                self.stages.advance(1);
            }
            if self.kept.len() == count {
                worths.sort_by_key(|worth| (-worth.score, worth.rule));
                return Ok(worths);
            }
        }
    }

    /// `None` if it has no use.
    fn worth(&self, rule: RuleId, without: &[(usize, Arc<Run>)]) -> Option<Worth> {
        let rise = |(at, run): &(usize, Arc<Run>), of: fn(Metrics) -> u64| {
            i128::from(of(run.metrics)) - i128::from(of(self.current[*at].metrics))
        };
        let lines =
            |at: usize| self.current[at].uses.iter().filter(|(used, _)| *used == rule).map(|(_, line)| *line);
        let users = without.iter().filter(|(at, _)| lines(*at).next().is_some());
        let &(best, _) = users.min_by_key(|run| -rise(run, |metrics| metrics.score))?;
        Some(Worth {
            rule,
            score: without.iter().map(|run| rise(run, |metrics| metrics.score)).sum(),
            valu: without.iter().map(|run| rise(run, |metrics| metrics.valu)).sum(),
            uses: without.iter().map(|(at, _)| lines(*at).count() as u64).sum(),
            place: (best, lines(best).min()?),
        })
    }

    fn drop(&mut self, rules: &[RuleId], runs: Vec<(usize, Arc<Run>)>) {
        self.rules = self.rules_without(rules);
        self.kept.retain(|rule| !rules.contains(rule));
        runs.into_iter().for_each(|(at, run)| self.current[at] = run);
    }

    fn rules_without(&self, dropped: &[RuleId]) -> RuleSet {
        let mut rules = self.rules.clone();
        dropped.iter().for_each(|&rule| rules.switch_off(rule));
        rules
    }

    /// The functions in which these rules match, as they come out without them.
    fn without(&mut self, dropped: &[RuleId]) -> Result<Vec<(usize, Arc<Run>)>, Diagnostic> {
        let mut keys = Vec::new();
        for (at, run) in self.current.iter().enumerate() {
            let rest: Vec<RuleId> =
                run.matched.iter().copied().filter(|rule| !dropped.contains(rule)).collect();
            keys.extend((rest.len() < run.matched.len()).then_some((at, rest)));
        }
        let unknown: Vec<_> = keys.iter().filter(|key| !self.known.contains_key(key)).cloned().collect();
        let functions: Vec<usize> = unknown.iter().map(|(at, _)| *at).collect();
        let runs = self.optimize(&self.rules_without(dropped), &functions, &|_| {})?;
        self.known.extend(unknown.into_iter().zip(runs));
        Ok(keys.iter().map(|key| (key.0, self.known[key].clone())).collect())
    }

    fn optimize(
        &self,
        rules: &RuleSet,
        functions: &[usize],
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Arc<Run>>, Diagnostic> {
        let driver = Driver::new(Settings { rules: Arc::new(rules.clone()), ..self.settings.clone() });
        let run = |&at: &usize| {
            let outcome = driver.function(&self.functions[at])?;
            advance(size(&self.functions[at]));
            let has_matched =
                |rule: &RuleId| outcome.rules.get(usize::from(*rule)).is_some_and(|it| it.matches > 0);
            let shaped = outcome
                .function
                .insts()
                .flat_map(Inst::halves)
                .map(|it| (it.origin.line, &it.origin.rules[..]));
            let removed = outcome.trace.removed.iter().map(|(line, rules)| (*line, &rules[..]));
            let uses =
                shaped.chain(removed).flat_map(|(line, rules)| rules.iter().map(move |&rule| (rule, line)));
            Ok(Arc::new(Run {
                metrics: Metrics::of(&outcome.function, &*self.settings.cost),
                matched: self.kept.iter().copied().filter(has_matched).collect(),
                uses: uses.filter(|(rule, _)| self.kept.contains(rule)).collect(),
            }))
        };
        largest_first(functions, |&at| size(&self.functions[at]), run).into_iter().collect()
    }
}
