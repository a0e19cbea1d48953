//! One row per function, for spreadsheets and data frames.

use super::view::View;
use crate::cost::metrics::METRICS;

pub fn csv(view: &View) -> Vec<u8> {
    let names = ["file", "function", "target", "status", "reason"].map(str::to_owned);
    let sides = view.sides.map(str::to_lowercase);
    let figures = METRICS.iter().flat_map(|metric| sides.iter().map(|side| format!("{}_{side}", metric.key)));
    let header: Vec<String> = names.into_iter().chain(figures).chain(["demangled".to_owned()]).collect();
    let rows = view.rows.iter().map(|row| {
        let names = [row.path, row.name, row.target, row.status.name(), row.reason.unwrap_or_default()];
        let figures = METRICS.iter().flat_map(|metric| [&row.old, &row.new].map(metric.of));
        names
            .map(as_text)
            .into_iter()
            .chain(figures.map(|figure| figure.to_string()))
            .chain([as_text(row.demangled.unwrap_or(row.name))])
            .collect()
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(header).chain(rows) {
        writer.write_record(record).expect("rows are equally long, and go to memory");
    }
    writer.into_inner().expect("rows go to memory")
}

/// A leading apostrophe keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    let is_formula = name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}
