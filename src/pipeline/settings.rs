//! What a run may do.

use std::sync::Arc;

use crate::cfg::flow::Skips;
use crate::cost::CostModel;
use crate::extract::{Options, Strategy};
use crate::rules::RuleSet;

/// How hard wavesat tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Only lower pseudo-ops.
    O0,
    /// Keep register names.
    O1,
    /// Rename registers too.
    #[default]
    O2,
    /// Search for longer.
    O3,
}

#[derive(Clone)]
pub struct Settings {
    pub level: Level,
    pub rules: Arc<RuleSet>,
    pub cost: Arc<dyn CostModel>,
    /// `--assume whole-quads`: no branch splits a quad.
    pub whole_quads: bool,
    /// Validate each result.
    pub check: bool,
    /// Solve small blocks exactly.
    pub exact: bool,
    /// Apply each rule once and keep the newest form, instead of saturating and choosing.
    pub greedy: bool,
    /// Time each rule.
    pub time_rules: bool,
    /// Record a [`Trace`].
    pub trace: bool,
}

impl Settings {
    pub(super) fn for_extractor(&self) -> Options<'_> {
        let Settings { whole_quads, exact, greedy, time_rules, trace, .. } = *self;
        Options { cost: &*self.cost, whole_quads, exact, greedy, time_rules, trace }
    }
}

/// Which skips are dropped. `--assume whole-quads` speaks of branches, so with it they all stay.
pub(super) fn skips(whole_quads: bool) -> Option<Skips> {
    (!whole_quads).then_some(Skips::Short)
}

const KEEP_NAMES: Strategy =
    Strategy { replaces: true, renames: false, schedules: 3, trusts_plan: true, rounds: 1 };
const RENAME: Strategy = Strategy { renames: true, ..KEEP_NAMES };
const SEARCH: Strategy = Strategy { schedules: 32, trusts_plan: false, ..RENAME };

impl Level {
    /// The one plainer rewrite, for when the checker cannot find the rules that lead to the first.
    pub(super) fn without_replacing(self) -> Strategy {
        Strategy { replaces: false, ..if self < Level::O2 { KEEP_NAMES } else { RENAME } }
    }

    /// What to try on each function. `-O3` tries all, and the others stop at the first that gains.
    pub(super) fn strategies(self) -> &'static [Strategy] {
        match self {
            Level::O0 => &[],
            Level::O1 => &[KEEP_NAMES],
            // Renaming can expose hazards that cost more than it gains.
            Level::O2 => &[RENAME, KEEP_NAMES],
            Level::O3 => &[
                RENAME,
                KEEP_NAMES,
                SEARCH,
                Strategy { rounds: 2, schedules: 16, ..SEARCH },
                Strategy { rounds: 3, ..RENAME },
            ],
        }
    }
}
