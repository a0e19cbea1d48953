//! What each rule does on a corpus, and what is lost without it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Stages;
use crate::asm::Function;
use crate::cost::metrics::Metrics;
use crate::diagnostic::Diagnostic;
use crate::isa::Target;
use crate::pipeline::baseline;
use crate::pipeline::record::{FORMAT, add_rule_stats};
use crate::pipeline::{Counters, Settings};
use crate::pipeline::{Driver, largest_first, size};
use crate::rules::{RuleId, RuleSet, RuleStats};

/// A rule is explosive when it adds more than this many nodes for each hundred that were lifted.
const EXPLOSIVE_GROWTH: u64 = 50;

#[derive(Serialize)]
pub struct RuleBench {
    pub format: u32,
    pub functions: usize,
    pub cost: String,
    pub input: Metrics,
    /// The output when each rule is applied once and the newest form is kept.
    pub greedy: Metrics,
    pub output: Metrics,
    pub saturation: Saturation,
    pub rules: Vec<Worth>,
    pub files: Vec<Worth>,
}

/// The e-graphs by why their saturation stopped, and their sizes.
#[derive(Default, Serialize)]
pub struct Saturation {
    pub saturated: u64,
    pub hit_iteration_limit: u64,
    pub hit_node_limit: u64,
    pub nodes_lifted: u64,
    pub nodes_saturated: u64,
}

/// The figures of one rule, or of one rule file.
#[derive(Serialize)]
pub struct Worth {
    pub name: String,
    pub file: String,
    pub matches: u64,
    pub uses: u64,
    pub nodes_added: u64,
    pub search_ms: f64,
    pub apply_ms: f64,
    /// How far each figure of the output rises without it.
    pub gain: Gain,
    pub flags: Vec<&'static str>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Gain {
    pub score: i128,
    pub valu: i128,
    pub exec_writes: i128,
}

/// A rule or a rule file to measure.
pub struct Subject {
    name: String,
    file: String,
    is_file: bool,
    members: Vec<RuleId>,
    without: Arc<RuleSet>,
}

impl Subject {
    /// Each rule and rule file that is switched on. With `names`, only those, and the rules of those files.
    pub fn all(rules: &RuleSet, names: &[String]) -> Result<Vec<Subject>, String> {
        let named = rules_named(rules, names)?;
        let single = rules.rules().map(|(_, rule)| (rule.name(), rule.file(), false));
        let mut subjects = Vec::new();
        for (name, file, is_file) in single.chain(rules.files().map(|file| (file, file, true))) {
            let mut without = rules.clone();
            without.disable(name)?;
            let members = switched_off(rules, &without);
            if !members.is_empty() && (names.is_empty() || members.iter().all(|id| named.contains(id))) {
                subjects.push(Subject {
                    name: name.to_owned(),
                    file: file.to_owned(),
                    is_file,
                    members,
                    without: without.into(),
                });
            }
        }
        Ok(subjects)
    }

    fn applies_to(&self, targets: &FxHashSet<Target>) -> bool {
        self.members.iter().any(|&id| targets.iter().any(|&target| self.without.rule(id).applies_to(target)))
    }

    /// A rule that never matched cannot have changed the output. The scheduler tries `fuse` rules without
    /// counting, and a pair that it gave up may still have steered it. The same goes for transformations.
    fn may_affect(&self, run: &Run) -> bool {
        let matched =
            |id: RuleId| run.rules.get(usize::from(id)).is_some_and(|stats| stats.matches + stats.uses > 0);
        self.members.iter().any(|&id| !self.without.rule(id).is_equality() || matched(id))
    }
}

/// The rules that `--disable` would switch off for `names`.
pub fn rules_named(rules: &RuleSet, names: &[String]) -> Result<Vec<RuleId>, String> {
    let mut without = rules.clone();
    names.iter().try_for_each(|name| without.disable(name))?;
    Ok(switched_off(rules, &without))
}

fn switched_off(with: &RuleSet, without: &RuleSet) -> Vec<RuleId> {
    with.rules().map(|(id, _)| id).filter(|&id| !without.is_enabled(id)).collect()
}

/// One function, optimized once.
struct Run {
    metrics: Metrics,
    counters: Counters,
    rules: Vec<RuleStats>,
}

impl RuleBench {
    /// Results are not validated here: that costs time and, unless wavesat has a bug, changes nothing.
    pub fn run(
        functions: &[Function],
        settings: &Settings,
        subjects: &[Subject],
        stages: &dyn Stages,
    ) -> Result<RuleBench, Diagnostic> {
        let settings = Settings { check: false, ..settings.clone() };
        let all: Vec<&Function> = functions.iter().collect();
        let total_size = |functions: &[&Function]| functions.iter().copied().map(size).sum::<usize>();
        stages.begin("optimizing", 2 * total_size(&all));
        let runs = optimize(&all, Settings { time_rules: true, ..settings.clone() }, stages)?;
        let greedy = optimize(&all, Settings { greedy: true, ..settings.clone() }, stages)?;
        let mut stats = Vec::new();
        runs.iter().for_each(|run| add_rule_stats(&mut stats, &run.rules));
        let mut bench = RuleBench {
            format: FORMAT,
            functions: functions.len(),
            cost: settings.cost.name().to_owned(),
            input: all.iter().map(|function| Metrics::of(&baseline(function), &*settings.cost)).sum(),
            greedy: greedy.iter().map(|run| run.metrics).sum(),
            output: runs.iter().map(|run| run.metrics).sum(),
            saturation: Saturation::of(&runs),
            rules: Vec::new(),
            files: Vec::new(),
        };
        let affected_by = |subject: &Subject| -> (Vec<&Function>, Vec<&Run>) {
            functions.iter().zip(&runs).filter(|(_, run)| subject.may_affect(run)).unzip()
        };
        stages.begin(
            "leaving rules out",
            subjects.iter().map(|subject| total_size(&affected_by(subject).0)).sum(),
        );
        let targets: FxHashSet<Target> = functions.iter().map(|function| function.target).collect();
        for subject in subjects {
            let (affected, with) = affected_by(subject);
            let without =
                optimize(&affected, Settings { rules: subject.without.clone(), ..settings.clone() }, stages)?;
            let gain = Gain::between(
                with.iter().map(|run| run.metrics).sum(),
                without.iter().map(|run| run.metrics).sum(),
            );
            let ends_limit = Saturation::of(&without).cut_short() < Saturation::of(with).cut_short();
            let applies = subject.applies_to(&targets);
            let worth = Worth::new(subject, &stats, gain, applies, ends_limit, bench.saturation.nodes_lifted);
            if subject.is_file { bench.files.push(worth) } else { bench.rules.push(worth) }
        }
        for worths in [&mut bench.rules, &mut bench.files] {
            worths.sort_by_key(|worth| std::cmp::Reverse((worth.gain.score, worth.matches)));
        }
        Ok(bench)
    }
}

fn optimize(
    functions: &[&Function],
    settings: Settings,
    stages: &dyn Stages,
) -> Result<Vec<Run>, Diagnostic> {
    let driver = Driver::new(settings);
    let runs = largest_first(
        functions,
        |function| size(function),
        |function| {
            let outcome = driver.function(function)?;
            stages.advance(size(function));
            let metrics = Metrics::of(&outcome.function, &*driver.settings.cost);
            Ok(Run { metrics, counters: outcome.counters, rules: outcome.rules })
        },
    );
    runs.into_iter().collect()
}

impl Saturation {
    fn of<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Saturation {
        let mut total = Saturation::default();
        for Run { counters, .. } in runs {
            total.saturated += counters.saturated;
            total.hit_iteration_limit += counters.hit_iteration_limit;
            total.hit_node_limit += counters.hit_node_limit;
            total.nodes_lifted += counters.nodes_lifted;
            total.nodes_saturated += counters.nodes_saturated;
        }
        total
    }

    fn cut_short(&self) -> u64 {
        self.hit_iteration_limit + self.hit_node_limit
    }
}

impl Gain {
    fn between(with: Metrics, without: Metrics) -> Gain {
        let rise = |of: fn(Metrics) -> u64| i128::from(of(without)) - i128::from(of(with));
        Gain {
            score: rise(|metrics| metrics.score),
            valu: rise(|metrics| metrics.valu),
            exec_writes: rise(|metrics| metrics.exec_writes),
        }
    }
}

impl Worth {
    /// `ends_limit`: without the subject, fewer e-graphs run into a limit.
    fn new(
        subject: &Subject,
        stats: &[RuleStats],
        gain: Gain,
        applies: bool,
        ends_limit: bool,
        nodes_lifted: u64,
    ) -> Worth {
        let members = || subject.members.iter().filter_map(|&id| stats.get(usize::from(id)));
        let total = |of: fn(&RuleStats) -> u64| members().map(of).sum::<u64>();
        let (matches, uses) = (total(|stats| stats.matches), total(|stats| stats.uses));
        let nodes_added = total(|stats| stats.nodes_added);
        let flags = [
            ("other-targets", !applies),
            ("dead", applies && matches + uses == 0 && gain.score == 0),
            ("unused", matches > 0 && uses == 0 && gain.score == 0),
            ("harmful", gain.score < 0),
            ("explosive", ends_limit || 100 * nodes_added > EXPLOSIVE_GROWTH * nodes_lifted),
        ];
        Worth {
            name: subject.name.clone(),
            file: subject.file.clone(),
            matches,
            uses,
            nodes_added,
            search_ms: total(|stats| stats.search.as_micros() as u64) as f64 / 1000.0,
            apply_ms: total(|stats| stats.apply.as_micros() as u64) as f64 / 1000.0,
            gain,
            flags: flags.into_iter().filter(|(_, set)| *set).map(|(flag, _)| flag).collect(),
        }
    }
}
