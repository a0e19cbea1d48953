//! The record of a run, as `--report` stores it. It holds no times, so equal runs give equal bytes.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::asm::Function;
use crate::cost::CostModel;
use crate::cost::metrics::{Metrics, add, is_zero};
use crate::diagnostic::Diagnostic;
use crate::isa::Target;
use crate::names;
use crate::pipeline::{ExactTally, FailureCounts, Outcome, Status};
use crate::rules::{Rule, RuleId, RuleSet, RuleStats};

/// The version of the file format. Fields may be added within one version, but never changed.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    format: u32,
    pub settings: RunSettings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub totals: Totals,
    pub files: Vec<FileReport>,
    pub rules: Vec<RuleReport>,
}

/// What must be equal for two shards to belong to one run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSettings {
    /// The version of wavesat.
    pub version: String,
    pub level: String,
    pub cost: String,
    /// The other options that change the output.
    pub options: Vec<String>,
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub files: u64,
    pub files_refused: u64,
    pub functions: u64,
    pub functions_improved: u64,
    pub functions_skipped: u64,
    pub check_failures: u64,
    #[serde(flatten)]
    pub changes: Changes,
    pub before: Metrics,
    pub after: Metrics,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    #[serde(default, skip_serializing_if = "is_zero")]
    pub check_retries: u64,
    #[serde(default, skip_serializing_if = "FailureCounts::is_empty")]
    pub failed_rewrites: FailureCounts,
    pub pairs_created: u64,
    pub unsafe_pairs_repaired: u64,
    pub literals_materialized: u64,
    pub candidates_without_free_sgpr: u64,
    pub exec_writes_removed: u64,
    #[serde(default, skip_serializing_if = "ExactTally::is_empty")]
    pub exact: ExactTally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub path: String,
    /// Why it was refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub functions: Vec<FunctionReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionReport {
    pub name: String,
    /// The name of a C++ function as it was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub demangled: Option<String>,
    pub line: u32,
    pub target: String,
    pub wave: u32,
    pub status: Verdict,
    /// Why it was skipped or became dearer, or what its check found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub changes: Changes,
    pub before: Metrics,
    pub after: Metrics,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Improved,
    Unchanged,
    Skipped,
    CheckFailed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleReport {
    pub name: String,
    pub file: String,
    pub matches: u64,
    pub uses: u64,
}

impl Report {
    pub fn new(
        settings: RunSettings,
        shard: Option<Shard>,
        mut files: Vec<FileReport>,
        rules: Vec<RuleReport>,
    ) -> Report {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let mut totals = Totals::default();
        for file in &files {
            totals.files += 1;
            totals.files_refused += u64::from(file.error.is_some());
            file.functions.iter().for_each(|function| totals.count(function));
        }
        Report { format: FORMAT, settings, shard, totals, files, rules }
    }

    pub fn from_json(text: &str) -> Result<Report, Diagnostic> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let located = |error: serde_json::Error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Diagnostic::at(
                error.line() as u32,
                error.column().max(1) as u32,
                format!("not a wavesat report: {cause}"),
            )
        };
        match serde_json::from_str::<Header>(text).map_err(located)?.format {
            FORMAT => serde_json::from_str(text).map_err(located),
            other => {
                Err(Diagnostic::at(0, 0, format!("a report of format {other}; this wavesat reads {FORMAT}")))
            }
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report has only string keys") + "\n"
    }

    pub fn without_diffs(&self) -> Report {
        let mut report = self.clone();
        report
            .files
            .iter_mut()
            .flat_map(|file| &mut file.functions)
            .for_each(|function| function.diff = None);
        report
    }

    /// Joins runs with equal settings over different files. Shards must all be there.
    pub fn merge(parts: Vec<Report>) -> Result<Report, String> {
        let first = parts.first().ok_or("no report to merge")?;
        let settings = first.settings.clone();
        if let Some(other) = parts.iter().find(|part| part.settings != settings) {
            return Err(format!("the runs have different settings: {settings}, and {}", other.settings));
        }
        let shards: Vec<Shard> = parts.iter().filter_map(|part| part.shard).collect();
        for &Shard { count, .. } in &shards {
            let mut all = (1..=count).map(|index| Shard { index, count });
            if let Some(missing) = all.find(|shard| !shards.contains(shard)) {
                return Err(format!("shard {missing} is missing"));
            }
        }
        let mut files = IndexMap::new();
        let mut rules: IndexMap<String, RuleReport> = IndexMap::new();
        for part in parts {
            for file in part.files {
                if let Some(twice) = files.insert(file.path.clone(), file) {
                    return Err(format!("{} is in two of the reports", twice.path));
                }
            }
            for rule in part.rules {
                let total =
                    rules.entry(rule.name.clone()).or_insert(RuleReport { matches: 0, uses: 0, ..rule });
                add(&mut total.matches, rule.matches);
                add(&mut total.uses, rule.uses);
            }
        }
        Ok(Report::new(settings, None, files.into_values().collect(), rules.into_values().collect()))
    }

    /// Every function, with the path of its file.
    pub fn functions(&self) -> impl Iterator<Item = (&str, &FunctionReport)> {
        self.files.iter().flat_map(|file| file.functions.iter().map(|function| (&*file.path, function)))
    }
}

impl Verdict {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Improved => "improved",
            Verdict::Unchanged => "unchanged",
            Verdict::Skipped => "skipped",
            Verdict::CheckFailed => "check_failed",
        }
    }
}

impl Totals {
    pub fn count(&mut self, function: &FunctionReport) {
        self.functions += 1;
        self.functions_improved += u64::from(function.status == Verdict::Improved);
        self.functions_skipped += u64::from(function.status == Verdict::Skipped);
        self.check_failures += u64::from(function.status == Verdict::CheckFailed);
        self.before += function.before;
        self.after += function.after;
        let (total, more) = (&mut self.changes, function.changes);
        add(&mut total.check_retries, more.check_retries);
        add(&mut total.pairs_created, more.pairs_created);
        add(&mut total.unsafe_pairs_repaired, more.unsafe_pairs_repaired);
        add(&mut total.literals_materialized, more.literals_materialized);
        add(&mut total.candidates_without_free_sgpr, more.candidates_without_free_sgpr);
        add(&mut total.exec_writes_removed, more.exec_writes_removed);
        total.failed_rewrites += more.failed_rewrites;
        total.exact += more.exact;
    }
}

impl RuleReport {
    /// One for each rule that is switched on.
    pub fn all(rules: &RuleSet, stats: &[RuleStats]) -> Vec<RuleReport> {
        let report = |(id, rule): (RuleId, &Rule)| {
            let RuleStats { matches, uses, .. } = stats.get(usize::from(id)).copied().unwrap_or_default();
            RuleReport { name: rule.name().to_owned(), file: rule.file().to_owned(), matches, uses }
        };
        rules.rules().map(report).collect()
    }
}

impl From<&Outcome> for Changes {
    fn from(Outcome { counters, failures, .. }: &Outcome) -> Changes {
        Changes {
            failed_rewrites: FailureCounts::of(failures),
            check_retries: counters.check_retries,
            pairs_created: counters.pairs_created,
            unsafe_pairs_repaired: counters.unsafe_pairs_repaired,
            literals_materialized: counters.literals_materialized,
            candidates_without_free_sgpr: counters.candidates_without_free_sgpr,
            exec_writes_removed: counters.exec_writes_removed,
            exact: counters.exact,
        }
    }
}

impl FunctionReport {
    /// `before` is the function as `-O0` prints it.
    pub fn new(before: &Function, outcome: &Outcome, model: &dyn CostModel) -> FunctionReport {
        let (status, reason) = match &outcome.status {
            Status::Improved => (Verdict::Improved, None),
            // Readers of format 1 know four verdicts.
            Status::Repaired => (Verdict::Unchanged, Some("an unsafe pair was repaired, at a cost".into())),
            Status::Unchanged => (Verdict::Unchanged, None),
            Status::Skipped(reason) => (Verdict::Skipped, Some(reason.to_string())),
            Status::CheckFailed(fault) => (Verdict::CheckFailed, Some(fault.to_string())),
        };
        FunctionReport {
            name: before.name.to_string(),
            demangled: names::demangled(&before.name),
            line: before.line,
            target: before.target.name.to_owned(),
            wave: before.target.wave.lanes(),
            status,
            reason,
            changes: outcome.into(),
            before: Metrics::of(before, model),
            after: Metrics::of(&outcome.function, model),
            diff: None,
        }
    }

    /// The report on the same code under another name, on a chip that is alike.
    pub fn renamed(&self, name: &str, target: Target) -> FunctionReport {
        let (demangled, target) = (names::demangled(name), target.name.to_owned());
        FunctionReport { name: name.to_owned(), demangled, target, ..self.clone() }
    }

    /// The report if the function keeps its old code after all.
    pub fn skipped(self, reason: &str) -> FunctionReport {
        let (status, reason) = (Verdict::Skipped, Some(reason.to_owned()));
        FunctionReport { status, reason, changes: Changes::default(), after: self.before, diff: None, ..self }
    }
}

impl fmt::Display for RunSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wavesat {} -{} --cost {}", self.version, self.level, self.cost)?;
        self.options.iter().try_for_each(|option| write!(f, " {option}"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse = |(index, count): (&str, &str)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N, with I from 1 to N")
    }
}

/// Adds `more` to `total`, rule by rule.
pub fn add_rule_stats(total: &mut Vec<RuleStats>, more: &[RuleStats]) {
    total.resize(total.len().max(more.len()), RuleStats::default());
    for (total, more) in total.iter_mut().zip(more) {
        total.matches += more.matches;
        total.nodes_added += more.nodes_added;
        total.uses += more.uses;
        total.search += more.search;
        total.apply += more.apply;
    }
}
