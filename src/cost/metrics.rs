//! The figures that reports give for a piece of code.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::asm::Function;
use crate::cfg::Cfg;
use crate::cost::{self, CostModel};
use crate::isa::Unit;

/// Static estimates. Those that are weighted count each block by its cost model's loop weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metrics {
    /// VALU issue slots; a pair is one.
    pub valu: u64,
    /// The same, weighted.
    pub hot: u64,
    /// Issue slots of every kind, weighted.
    pub issue: u64,
    /// One wave's cycles, weighted.
    pub cycles: u64,
    pub bytes: u64,
    pub exec_writes: u64,
    pub pairs: u64,
    /// What the cost model minimizes.
    pub score: u64,
    /// The cycles for which the VALU is taken, weighted. A report may lack it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub busy: u64,
}

/// One of the [`Metrics`], for code that treats them all alike.
#[derive(Clone, Copy)]
pub struct Metric {
    pub key: &'static str,
    pub label: &'static str,
    pub of: fn(&Metrics) -> u64,
    pub more_is_better: bool,
}

const fn cost(key: &'static str, label: &'static str, of: fn(&Metrics) -> u64) -> Metric {
    Metric { key, label, of, more_is_better: false }
}

pub const METRICS: [Metric; 9] = [
    cost("valu", "VALU slots", |metrics| metrics.valu),
    cost("hot", "VALU slots, weighted", |metrics| metrics.hot),
    cost("issue", "issue slots, weighted", |metrics| metrics.issue),
    cost("cycles", "cycles, weighted", |metrics| metrics.cycles),
    cost("bytes", "bytes", |metrics| metrics.bytes),
    cost("exec_writes", "EXEC writes", |metrics| metrics.exec_writes),
    Metric { key: "pairs", label: "VOPD pairs", of: |metrics| metrics.pairs, more_is_better: true },
    cost("score", "score", |metrics| metrics.score),
    cost("busy", "VALU cycles, weighted", |metrics| metrics.busy),
];

impl Metrics {
    pub fn of(function: &Function, model: &dyn CostModel) -> Metrics {
        let cost::Estimate { score, cycles, busy } = cost::estimate(function, model);
        let mut metrics = Metrics { score, cycles, busy, ..Metrics::default() };
        for (block, &depth) in function.blocks.iter().zip(&Cfg::new(function).depth) {
            let weight = model.loop_weight(depth);
            for inst in &block.insts {
                let valu = u64::from(inst.unit() == Unit::Valu);
                metrics.valu += valu;
                metrics.hot += valu * weight;
                metrics.issue += u64::from(cost::slots(inst)) * weight;
                metrics.bytes += u64::from(inst.bytes(function.target));
                metrics.exec_writes += u64::from(inst.writes_exec());
                metrics.pairs += u64::from(inst.dual.is_some());
            }
        }
        metrics
    }
}

pub fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Saturates, because the figures may come from a file.
pub fn add(total: &mut u64, more: u64) {
    *total = total.saturating_add(more);
}

impl AddAssign for Metrics {
    fn add_assign(&mut self, other: Metrics) {
        add(&mut self.valu, other.valu);
        add(&mut self.hot, other.hot);
        add(&mut self.issue, other.issue);
        add(&mut self.cycles, other.cycles);
        add(&mut self.bytes, other.bytes);
        add(&mut self.exec_writes, other.exec_writes);
        add(&mut self.pairs, other.pairs);
        add(&mut self.score, other.score);
        add(&mut self.busy, other.busy);
    }
}

impl Sum for Metrics {
    fn sum<I: Iterator<Item = Metrics>>(parts: I) -> Metrics {
        let mut total = Metrics::default();
        parts.for_each(|part| total += part);
        total
    }
}
