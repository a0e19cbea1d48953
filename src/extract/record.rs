//! What the extractor notes on its way through one function.

use std::ops::AddAssign;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::asm::BlockId;
use crate::egraph::BlockTerms;
use crate::rules::{RuleId, RuleStats, StopReason};

#[derive(Default)]
pub struct Record {
    pub literals_materialized: u64,
    pub candidates_without_free_sgpr: u64,
    /// Why the saturation of each e-graph stopped.
    pub saturations: Vec<StopReason>,
    pub nodes_lifted: u64,
    pub nodes_saturated: u64,
    pub exact: ExactTally,
    pub rules: Vec<RuleStats>,
    pub saturating: Duration,
    pub trace: Trace,
}

/// The blocks that `--extractor exact` took on. Reports store it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExactTally {
    pub blocks: u64,
    /// Those for which it beat the list scheduler.
    pub improved: u64,
    /// Those for which its budget ran out.
    pub not_proved: u64,
    /// Their total cost as the list scheduler left them.
    pub default_cost: u64,
    pub exact_cost: u64,
}

impl ExactTally {
    pub fn is_empty(&self) -> bool {
        self.blocks == 0
    }
}

impl AddAssign for ExactTally {
    fn add_assign(&mut self, more: ExactTally) {
        self.blocks = self.blocks.saturating_add(more.blocks);
        self.improved = self.improved.saturating_add(more.improved);
        self.not_proved = self.not_proved.saturating_add(more.not_proved);
        self.default_cost = self.default_cost.saturating_add(more.default_cost);
        self.exact_cost = self.exact_cost.saturating_add(more.exact_cost);
    }
}

/// Why an instruction that has a dual form stayed single.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unpaired {
    NoPartner,
    Dependence,
    Bank,
    Literal,
    NoFreeSgpr,
    /// A legal pair would have cost more in stalls or moves than it saves.
    Cost,
}

/// What `explain` shows beyond each instruction's own origin.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// Source lines whose instruction is gone, with the rules that made it needless.
    pub removed: Vec<(u32, Vec<RuleId>)>,
    /// Source lines that stayed single.
    pub unpaired: Vec<(u32, Unpaired)>,
    /// Each block's part of the saturated e-graph.
    pub graphs: Vec<(BlockId, BlockTerms)>,
}
