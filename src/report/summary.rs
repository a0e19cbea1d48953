//! Terminal tables in the manner of Mesa's shader-db: totals, helped and hurt, the largest changes.

use std::collections::BTreeMap;

use super::table::{Table, change, grouped, printable, shortened};
use super::view::{Row, View};
use crate::cost::metrics::{METRICS, Metrics};

/// The tables, with the `top` largest gains and losses.
pub fn summary(view: &View, top: usize) -> String {
    let heading: String = view.runs.iter().chain(&view.heading).map(|line| printable(line) + "\n").collect();
    let rows = &view.rows;
    if rows.is_empty() {
        return heading;
    }
    let [old, new] = view.sides.map(|side| format!(">{side}"));
    let sides = [old.as_str(), new.as_str()];
    let tables = [
        Some(totals(rows, sides)),
        by_target(rows),
        largest(rows, sides, top, true),
        largest(rows, sides, top, false),
    ];
    tables.iter().flatten().fold(heading, |text, table| format!("{text}\n{table}"))
}

fn sums<'a>(rows: impl Iterator<Item = &'a Row<'a>> + Clone) -> (Metrics, Metrics) {
    (rows.clone().map(|row| row.old).sum(), rows.map(|row| row.new).sum())
}

fn totals(rows: &[Row], [old, new]: [&str; 2]) -> Table {
    let mut table = Table::new(["static estimate", old, new, ">change", ">helped", ">hurt"]);
    let (old, new) = sums(rows.iter());
    for metric in METRICS {
        let of = metric.of;
        let fell = rows.iter().filter(|row| of(&row.new) < of(&row.old)).count();
        let rose = rows.iter().filter(|row| of(&row.new) > of(&row.old)).count();
        let (helped, hurt) = if metric.more_is_better { (rose, fell) } else { (fell, rose) };
        let (old, new) = (of(&old), of(&new));
        table.row([
            metric.label,
            &grouped(old),
            &grouped(new),
            &change(old, new),
            &helped.to_string(),
            &hurt.to_string(),
        ]);
    }
    table
}

/// `None` where there is only one target.
fn by_target(rows: &[Row]) -> Option<Table> {
    let mut targets: BTreeMap<(usize, &str), Vec<&Row>> = BTreeMap::new();
    for row in rows {
        targets.entry((row.target.len(), row.target)).or_default().push(row);
    }
    let headers = ["target".to_owned(), ">functions".to_owned()];
    let mut table = Table::new(headers.into_iter().chain(METRICS.map(|metric| format!(">{}", metric.key))));
    for ((_, target), rows) in &targets {
        let (old, new) = sums(rows.iter().copied());
        let changes = METRICS.map(|metric| change((metric.of)(&old), (metric.of)(&new)));
        table.row([target.to_string(), rows.len().to_string()].into_iter().chain(changes));
    }
    (targets.len() > 1).then_some(table)
}

/// The functions whose score fell, or rose, by the largest share.
fn largest(rows: &[Row], [old, new]: [&str; 2], top: usize, gains: bool) -> Option<Table> {
    let share = |row: &Row| (row.new.score as f64 / row.old.score.max(1) as f64 - 1.0).abs();
    let wanted =
        |row: &&Row| if gains { row.new.score < row.old.score } else { row.new.score > row.old.score };
    let mut changed: Vec<&Row> = rows.iter().filter(wanted).collect();
    changed.sort_by(|a, b| share(b).total_cmp(&share(a)));
    changed.truncate(top);
    let mut table = Table::new([
        if gains { "most helped (score)" } else { "most hurt (score)" },
        "function",
        old,
        new,
        ">change",
    ]);
    for row in &changed {
        let (old, new) = (row.old.score, row.new.score);
        table.row([
            shortened(row.path, 44),
            shortened(row.demangled.unwrap_or(row.name), 32),
            grouped(old),
            grouped(new),
            change(old, new),
        ]);
    }
    (!changed.is_empty()).then_some(table)
}
