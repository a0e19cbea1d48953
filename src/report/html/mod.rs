//! One self-contained page. Its script draws everything from embedded JSON, and only ever as text.

use serde_json::json;

use super::metrics::METRICS;
use super::view::View;

pub fn html(view: &View) -> String {
    let metrics = METRICS.map(
        |metric| json!({"key": metric.key, "label": metric.label, "moreIsBetter": metric.more_is_better}),
    );
    // Without a `<`, no name can close the script element or open a comment in it.
    let data = json!({"view": view, "metrics": metrics}).to_string().replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = data
    )
}
