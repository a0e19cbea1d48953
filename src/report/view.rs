//! Two sets of figures side by side: one run's inputs and outputs, or the outputs of two runs.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::table::{change, counted, grouped};
use crate::cost::metrics::Metrics;
use crate::pipeline::record::{FunctionReport, Report, RuleReport, Verdict};

/// What the tables, the CSV file and the page all show.
#[derive(Serialize)]
pub struct View<'a> {
    /// The settings of each run.
    pub(super) runs: Vec<String>,
    /// Sentences that sum it up.
    pub(super) heading: Vec<String>,
    pub(super) sides: [&'static str; 2],
    pub(super) rows: Vec<Row<'a>>,
    /// Paths, each with the reason.
    pub(super) refused: Vec<(&'a str, &'a str)>,
    pub(super) rules: &'a [RuleReport],
}

/// One function on both sides.
#[derive(Serialize)]
pub(super) struct Row<'a> {
    pub path: &'a str,
    pub name: &'a str,
    pub demangled: Option<&'a str>,
    pub target: &'a str,
    pub status: Verdict,
    pub reason: Option<&'a str>,
    pub old: Metrics,
    pub new: Metrics,
    pub diff: Option<&'a str>,
}

impl<'a> Row<'a> {
    fn new((path, function): (&'a str, &'a FunctionReport)) -> Row<'a> {
        Row {
            path,
            name: &function.name,
            demangled: function.demangled.as_deref(),
            target: &function.target,
            status: function.status,
            reason: function.reason.as_deref(),
            old: function.before,
            new: function.after,
            diff: function.diff.as_deref(),
        }
    }
}

impl<'a> View<'a> {
    pub fn of_run(report: &'a Report) -> View<'a> {
        let (totals, changes) = (&report.totals, report.totals.changes);
        let refused = match totals.files_refused {
            0 => String::new(),
            count => format!(" ({count} refused)"),
        };
        let checks = if report.settings.options.iter().any(|option| option == "--no-check") {
            "not checked".to_owned()
        } else if changes.check_retries > 0 {
            format!(
                "{}, {} passed only as a plainer rewrite",
                counted(totals.check_failures, "check failure"),
                grouped(changes.check_retries)
            )
        } else {
            counted(totals.check_failures, "check failure")
        };
        let failed = changes.failed_rewrites.by_kind().into_iter().filter(|&(_, count)| count > 0);
        let failed: String =
            failed.map(|(kind, count)| format!("; in {} a rewrite {kind}", grouped(count))).collect();
        let functions = format!(
            "{}{refused}, {}: {} improved, {} skipped, {checks}{failed}",
            counted(totals.files, "file"),
            counted(totals.functions, "function"),
            grouped(totals.functions_improved),
            grouped(totals.functions_skipped),
        );
        let changes = format!(
            "{} created, {} repaired, {} moved to an SGPR, {} removed",
            counted(changes.pairs_created, "pair"),
            counted(changes.unsafe_pairs_repaired, "unsafe pair"),
            counted(changes.literals_materialized, "literal"),
            counted(changes.exec_writes_removed, "EXEC write"),
        );
        let exact = (!totals.changes.exact.is_empty()).then_some(totals.changes.exact).map(|exact| {
            format!(
                "exact extractor: {}, {} improved, {} not proved; cost {}, by default {} ({})",
                counted(exact.blocks, "block"),
                grouped(exact.improved),
                grouped(exact.not_proved),
                grouped(exact.exact_cost),
                grouped(exact.default_cost),
                change(exact.exact_cost, exact.default_cost),
            )
        });
        let shard = report.shard.map(|shard| format!(" --shard {shard}")).unwrap_or_default();
        View {
            runs: vec![format!("{}{shard}", report.settings)],
            heading: [functions, changes].into_iter().chain(exact).collect(),
            sides: ["before", "after"],
            rows: report.functions().map(Row::new).collect(),
            refused: report
                .files
                .iter()
                .filter_map(|file| Some((&*file.path, file.error.as_deref()?)))
                .collect(),
            rules: &report.rules,
        }
    }

    /// Covers the functions that both runs have. Statuses are those of `b`.
    pub fn of_two_runs(a: &'a Report, b: &'a Report) -> View<'a> {
        let mut in_a: FxHashMap<_, Vec<Metrics>> = FxHashMap::default();
        for row in a.functions().map(Row::new) {
            in_a.entry((row.path, row.name, row.target)).or_default().insert(0, row.new);
        }
        let matched = |row: Row<'a>| {
            Some(Row { old: in_a.get_mut(&(row.path, row.name, row.target))?.pop()?, diff: None, ..row })
        };
        let rows: Vec<Row> = b.functions().map(Row::new).filter_map(matched).collect();
        let [only_a, only_b] = [a, b].map(|report| report.functions().count() - rows.len());
        let both = counted(rows.len() as u64, "function");
        let mut heading = vec![format!("{both} in both, {only_a} only in A, {only_b} only in B")];
        if a.settings.cost != b.settings.cost {
            heading.push(
                "The cost models differ, so scores, cycles and weights are on different scales".to_owned(),
            );
        }
        let runs = vec![format!("A: {}", a.settings), format!("B: {}", b.settings)];
        View { runs, heading, sides: ["A", "B"], rows, refused: Vec::new(), rules: &[] }
    }
}
