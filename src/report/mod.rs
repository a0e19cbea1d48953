//! What a run did, as tables and pages.

mod cost_comparison;
mod csv;
mod dot;
mod explain;
mod html;
mod mined;
mod rule_bench;
mod summary;
mod table;
mod timings;
mod view;

pub use self::csv::csv;
pub use dot::{cfg_dot, egraph_dot};
pub use explain::explain;
pub use html::{html, timings_html};
pub use mined::mined_rule_file;
pub use summary::summary;
pub use table::{Table, counted, printable};
pub use timings::timings_summary;
pub use view::View;
