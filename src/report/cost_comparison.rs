//! The tables of `cost compare`.

use std::fmt;

use super::table::{Table, change, counted, grouped};
use crate::cost::metrics::METRICS;
use crate::workbench::cost_comparison::{CostComparison, Scored};

impl CostComparison {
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
