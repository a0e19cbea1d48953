//! What optimizing one function gives back.

use std::time::Duration;

use super::Failure;
use super::repair::unsafe_pairs;
use crate::asm::{Function, Inst};
use crate::diagnostic::{Diagnostic, Message, message};
use crate::extract::{ExactTally, Record, Trace};
use crate::rules::{RuleStats, StopReason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Improved,
    /// An unsafe pair was repaired, and with the slots and waits which that takes it costs more than it did.
    Repaired,
    /// Nothing cheaper was found.
    Unchanged,
    /// It was left alone, for this reason.
    Skipped(Message),
    /// The result failed validation, so the function is as at `-O0`, but for repaired pairs.
    CheckFailed(Diagnostic),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Pairs in the output whose halves were not a pair in the input.
    pub pairs_created: u64,
    /// Pairs of the input that broke an erratum.
    pub unsafe_pairs_repaired: u64,
    pub literals_materialized: u64,
    pub candidates_without_free_sgpr: u64,
    pub exec_writes_removed: u64,
    /// Rewrites that the checker could not follow, and that gave way to a plainer one that it could.
    pub check_retries: u64,
    /// E-graphs by why their saturation stopped.
    pub saturated: u64,
    pub hit_iteration_limit: u64,
    pub hit_node_limit: u64,
    pub nodes_lifted: u64,
    pub nodes_saturated: u64,
    pub exact: ExactTally,
}

impl Counters {
    pub(super) fn of(record: &Record) -> Counters {
        let stopped = |reason| record.saturations.iter().filter(|&&stop| stop == reason).count() as u64;
        Counters {
            literals_materialized: record.literals_materialized,
            candidates_without_free_sgpr: record.candidates_without_free_sgpr,
            saturated: stopped(StopReason::Saturated),
            hit_iteration_limit: stopped(StopReason::IterationLimit),
            hit_node_limit: stopped(StopReason::NodeLimit),
            nodes_lifted: record.nodes_lifted,
            nodes_saturated: record.nodes_saturated,
            exact: record.exact,
            ..Counters::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub saturate: Duration,
    pub extract: Duration,
    pub finish: Duration,
    pub check: Duration,
}

pub struct Outcome {
    pub function: Function,
    pub status: Status,
    /// The first rewrite that failed in each way, whatever became of the function.
    pub failures: Vec<Failure>,
    pub counters: Counters,
    /// Indexed by [`RuleId`]; it may stop short of the last rule.
    pub rules: Vec<RuleStats>,
    pub timings: Timings,
    pub trace: Trace,
}

impl Outcome {
    pub(super) fn kept(function: Function, status: Status) -> Outcome {
        Outcome {
            function,
            status,
            failures: Vec::new(),
            counters: Counters::default(),
            rules: Vec::new(),
            timings: Timings::default(),
            trace: Trace::default(),
        }
    }

    /// What the user should hear about it.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let Function { name, line, .. } = &self.function;
        let subject = if name.is_empty() { "this code".to_owned() } else { format!("`{name}`") };
        let at = |cause: &Diagnostic, message: Message| {
            Diagnostic::at(if cause.line == 0 { *line } else { cause.line }, cause.column.max(1), message)
        };
        let mut warnings = Vec::new();
        let mut failures: Vec<&Failure> = self.failures.iter().collect();
        match &self.status {
            Status::Improved | Status::Repaired | Status::Unchanged => {}
            Status::Skipped(reason) => {
                failures.retain(|failure| *reason != failure.as_reason());
                warnings.push(Diagnostic::on_line(*line, message![format!("skipped {subject}: "), reason]));
            }
            Status::CheckFailed(cause) => {
                failures.retain(|failure| failure.cause != *cause);
                let repairs =
                    if self.counters.unsafe_pairs_repaired > 0 { ", but for its repairs" } else { "" };
                let message =
                    message![format!("check failed, so {subject} stays as at -O0{repairs}: "), cause.said()];
                warnings.push(at(cause, message));
            }
        }
        for Failure { kind, cause } in failures {
            warnings.push(at(
                cause,
                message![format!("a rewrite of {subject} {kind}, and was dropped: "), cause.said()],
            ));
        }
        warnings
    }

    /// Counts what the function has gained over `plain`.
    pub(super) fn credit(&mut self, plain: &Function) {
        let result = &self.function;
        let exec_writes = |function: &Function| function.insts().filter(|inst| inst.writes_exec()).count();
        let is_new = |inst: &&Inst| inst.dual.as_ref().is_some_and(|y| y.origin.line != inst.origin.line);
        self.counters.pairs_created = result.insts().filter(is_new).count() as u64;
        self.counters.unsafe_pairs_repaired = unsafe_pairs(plain).saturating_sub(unsafe_pairs(result)) as u64;
        self.counters.exec_writes_removed = exec_writes(plain).saturating_sub(exec_writes(result)) as u64;
        let kept = result.insts().flat_map(Inst::halves).flat_map(|half| &half.origin.rules);
        for &rule in kept.chain(self.trace.removed.iter().flat_map(|(_, rules)| rules)) {
            let rule = usize::from(rule);
            self.rules.resize(self.rules.len().max(rule + 1), RuleStats::default());
            self.rules[rule].uses += 1;
        }
    }
}
