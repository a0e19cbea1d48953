//! What a run did, as data, tables and pages.

mod cost_comparison;
mod csv;
mod data;
mod diff;
mod dot;
mod explain;
mod html;
mod metrics;
mod rule_bench;
mod summary;
mod table;
mod view;

pub use self::csv::csv;
pub use cost_comparison::CostComparison;
pub use data::{FileReport, FunctionReport, Report, RuleReport, RunSettings, Shard, Totals, add_rule_stats};
pub use diff::diff;
pub use dot::{cfg_dot, egraph_dot};
pub use explain::explain;
pub use html::html;
pub use metrics::{baseline, lowered};
pub use rule_bench::{RuleBench, Stages, Subject, rules_named};
pub use summary::summary;
pub use table::{Table, counted, printable};
pub use view::View;
