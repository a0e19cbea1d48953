//! What each cost model makes of a corpus, as every model scores it.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::data::FORMAT;
use super::metrics::{METRICS, Metrics, add};
use super::table::{Table, change, counted, grouped};
use crate::asm::Function;
use crate::cost::{self, CostModel};
use crate::diagnostic::Diagnostic;
use crate::driver::{Driver, largest_first, size};
use crate::finish::baseline;
use crate::optimize::{Settings, Status};

#[derive(Serialize)]
pub struct CostComparison {
    format: u32,
    functions: usize,
    checked: bool,
    models: Vec<String>,
    input: Scored,
    /// The corpus as optimized under each model.
    outputs: Vec<Scored>,
}

#[derive(Default, Serialize)]
struct Scored {
    /// By each model.
    scores: Vec<u64>,
    /// By the default model, so that all rows have one scale.
    metrics: Metrics,
    check_failures: u64,
}

impl CostComparison {
    /// `advance` hears of each function's size as it is done, once for each model.
    pub fn run(
        functions: &[Function],
        settings: &Settings,
        models: &[Arc<dyn CostModel>],
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<CostComparison, Diagnostic> {
        let scale = cost::throughput();
        let score = |function: &Function, failed: bool| Scored {
            scores: models.iter().map(|model| cost::estimate(function, &**model).score).collect(),
            metrics: Metrics::of(function, &*scale),
            check_failures: u64::from(failed),
        };
        let optimized = |model: &Arc<dyn CostModel>| {
            let driver = Driver::new(Settings { cost: model.clone(), ..settings.clone() });
            let parts = largest_first(functions, size, |function| {
                let outcome = driver.function(function)?;
                advance(size(function));
                Ok(score(&outcome.function, matches!(outcome.status, Status::CheckFailed(_))))
            });
            parts.into_iter().collect::<Result<_, Diagnostic>>().map(Scored::total)
        };
        Ok(CostComparison {
            format: FORMAT,
            functions: functions.len(),
            checked: settings.check,
            models: models.iter().map(|model| model.name().to_owned()).collect(),
            input: Scored::total(largest_first(functions, size, |function| {
                score(&baseline(function), false)
            })),
            outputs: models.iter().map(optimized).collect::<Result<_, _>>()?,
        })
    }

    /// A row for the input's figures, then one for each model with its changes. `*` marks a column's best.
    fn table(&self, headers: Vec<&str>, figures: impl Fn(&Scored) -> Vec<u64>, mark_best: bool) -> Table {
        let headers = headers.iter().map(|header| format!(">{header}"));
        let mut table = Table::new(["optimized under".to_owned()].into_iter().chain(headers));
        let input = figures(&self.input);
        table.row(["(input)".to_owned()].into_iter().chain(input.iter().copied().map(grouped)));
        let rows: Vec<Vec<u64>> = self.outputs.iter().map(figures).collect();
        for (model, row) in self.models.iter().zip(&rows) {
            let cells = row.iter().enumerate().map(|(column, &figure)| {
                let is_best = mark_best && rows.iter().all(|other| other[column] >= figure);
                format!("{}{}", if is_best { "* " } else { "" }, change(input[column], figure))
            });
            table.row([model.clone()].into_iter().chain(cells));
        }
        table
    }
}

impl Scored {
    fn total(parts: Vec<Scored>) -> Scored {
        let mut total = Scored::default();
        for part in parts {
            total.scores.resize(part.scores.len(), 0);
            total.scores.iter_mut().zip(part.scores).for_each(|(total, score)| add(total, score));
            total.metrics += part.metrics;
            total.check_failures += part.check_failures;
        }
        total
    }
}

impl fmt::Display for CostComparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failures = self.outputs.iter().map(|output| output.check_failures).sum();
        let checks = if self.checked { counted(failures, "check failure") } else { "not checked".to_owned() };
        writeln!(f, "{}, {checks}", counted(self.functions as u64, "function"))?;
        let models = self.models.iter().map(String::as_str).collect();
        let scores = self.table(models, |scored| scored.scores.clone(), true);
        writeln!(f, "\nScore under each model (* is the lowest):\n{scores}")?;
        let metrics = || METRICS.iter().filter(|metric| metric.key != "score");
        let figures = |scored: &Scored| metrics().map(|metric| (metric.of)(&scored.metrics)).collect();
        let estimates = self.table(metrics().map(|metric| metric.key).collect(), figures, false);
        write!(f, "Static estimates, with throughput's latencies and loop weights:\n{estimates}")
    }
}
