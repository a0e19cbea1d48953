//! What a run did, as data, tables and pages.

mod cost_comparison;
mod csv;
mod data;
mod diff;
mod dot;
mod explain;
mod html;
mod metrics;
mod mined;
mod rule_bench;
mod summary;
mod table;
mod timings;
mod view;

pub use self::csv::csv;
pub use cost_comparison::CostComparison;
pub use data::{
    FORMAT, FileReport, FunctionReport, Report, RuleReport, RunSettings, Shard, Totals, add_rule_stats,
};
pub use diff::diff;
pub use dot::{cfg_dot, egraph_dot};
pub use explain::explain;
pub use html::{html, timings_html};
pub use metrics::Metrics;
pub use mined::mined_rule_file;
pub use rule_bench::{RuleBench, Stages, Subject, rules_named};
pub use summary::summary;
pub use table::{Table, counted, printable};
pub use timings::timings_summary;
pub use view::View;
