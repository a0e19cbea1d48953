//! One self-contained page. Its script draws everything from embedded JSON, and only ever as text.

use serde_json::json;

use super::timings::timings_notes;
use super::view::View;
use crate::cost::metrics::METRICS;
use crate::workbench::timings::Timings;

pub fn html(view: &View) -> String {
    page(Some(view), None)
}

/// Measured times, above the figures of the build where those are known.
pub fn timings_html(timings: &Timings, view: Option<&View>) -> String {
    page(view, Some(timings))
}

fn page(view: Option<&View>, timings: Option<&Timings>) -> String {
    let metrics = METRICS.map(
        |metric| json!({"key": metric.key, "label": metric.label, "moreIsBetter": metric.more_is_better}),
    );
    let data =
        json!({"view": view, "metrics": metrics, "timings": timings, "notes": timings.map(timings_notes)});
    // Without a `<`, no name can close the script element or open a comment in it.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = concat!(include_str!("page.js"), "\n", include_str!("timings.js")),
        data = data
    )
}
