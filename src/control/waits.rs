//! Fewer counter waits. These only ever come earlier or wait for more, which no fence can mind.

use smallvec::SmallVec;

use super::Control;
use crate::asm::{BlockId, Function, Inst};
use crate::cfg::Cfg;
use crate::cfg::pending::{Backlog, Counters, Waits, counters_of, may_raise, plain_wait, wait_for};
use crate::cost::{MemoryQueue, Work};
use crate::isa::{Counter, Family, Flags, Kind, Target};
use crate::rules::RuleId;

/// A wait moves up past at most this many instructions. Results arrive further apart than a cost model
/// knows, and this bounds the overlap that can be lost.
const MOST_PASSED: usize = 6;
/// A wait leaves a loop only from this near its top, as the first trip no longer overlaps what is above it.
const MOST_ABOVE: usize = 32;

/// A wait that a later one may still join.
struct Open {
    /// Its place in the new block.
    at: usize,
    waits: Waits,
    /// When it is over.
    ends: u64,
    /// The counters that something after it may have raised.
    raised: Counters,
}

/// The counts of a wait that may change. Those for exports and stores also cure hazards, which the
/// counters do not show, so they are never taken for needless.
fn needed(inst: &Inst, backlog: &Backlog, target: Target) -> Option<Waits> {
    let mut waits = plain_wait(inst, target).filter(|_| !inst.frozen)?;
    // On gfx125x a wait for loads also stands for one on xcnt, once the stores before them are done.
    let may_free_addresses = |counter| {
        target.family == Family::Gfx125x && counter == Counter::Load && !backlog.is_idle(Counter::X)
    };
    waits.retain(|&mut (counter, _)| {
        matches!(counter, Counter::Exp | Counter::Store)
            || !backlog.is_idle(counter)
            || may_free_addresses(counter)
    });
    Some(waits)
}

impl Control<'_> {
    /// ```text
    /// s_waitcnt vmcnt(1)
    /// v_mul_f32 v8, v2, v2          s_waitcnt vmcnt(0)
    /// s_waitcnt vmcnt(0)       =>   v_mul_f32 v8, v2, v2
    /// ```
    pub(super) fn merge_waits(&mut self, function: &mut Function, cfg: &Cfg, rule: RuleId) {
        let (entries, target) = (Backlog::at_entries(function, cfg), function.target);
        for (block, backlog) in function.blocks.iter_mut().zip(entries) {
            if block.insts.iter().any(|inst| inst.is(Flags::COUNTER_WAIT)) {
                block.insts = self.merged(std::mem::take(&mut block.insts), backlog, target, rule);
            }
        }
    }

    fn merged(&mut self, insts: Vec<Inst>, mut backlog: Backlog, target: Target, rule: RuleId) -> Vec<Inst> {
        let mut merged: Vec<Inst> = Vec::with_capacity(insts.len());
        let mut open: SmallVec<[Open; 4]> = SmallVec::new();
        let (mut now, mut memory) = (0u64, MemoryQueue::new(target));
        for inst in insts {
            open.retain(|wait| merged.len() - wait.at <= MOST_PASSED + 1);
            let waits = needed(&inst, &backlog, target);
            backlog.step(&inst, target);
            // `None` for what an earlier block started, which may take any time.
            let mut arrival = None;
            memory.wait(&inst, |done| arrival = arrival.max(Some(done)));
            let Some(waits) = waits else {
                let work = Work::of(&inst, target);
                memory.issue(&inst, now + u64::from(self.model.latency(work, target)));
                now = now.max(arrival.unwrap_or(0)) + u64::from(self.model.issue_cycles(work, target));
                pass(&mut open, &inst, target);
                merged.push(inst);
                continue;
            };
            let mut hosts = open.iter_mut().rev().filter(|host| {
                let lost_cycles = arrival.unwrap_or(now).min(now).saturating_sub(host.ends);
                self.is_worth_a_wait(lost_cycles, target)
            });
            if waits.is_empty() || hosts.any(|host| host.take_in(&waits, &mut merged, target, rule)) {
                self.note_removed(&inst, rule);
                now = now.max(arrival.unwrap_or(0));
                continue;
            }
            now = now.max(arrival.unwrap_or(0)) + u64::from(self.model.issue_cycles(Work::Wait, target));
            if target.family == Family::Gfx125x && waits.iter().any(|wait| wait.0 == Counter::Store) {
                open.clear();
            }
            open.push(Open { at: merged.len(), waits, ends: now, raised: Counters::default() });
            merged.push(inst);
        }
        merged
    }

    fn is_worth_a_wait(&self, lost_cycles: u64, target: Target) -> bool {
        let cycle = u64::from(self.model.cycle_price());
        let saved = u64::from(self.model.price(Work::Wait, target))
            + cycle * u64::from(self.model.issue_cycles(Work::Wait, target));
        lost_cycles * cycle <= saved
    }

    /// ```text
    ///     s_load_b32 s2, s[0:1]             s_load_b32 s2, s[0:1]
    /// loop:                                 s_waitcnt lgkmcnt(0)
    ///     s_waitcnt lgkmcnt(0)     =>   loop:
    /// ```
    pub(super) fn hoist_waits(&mut self, function: &mut Function, cfg: &Cfg, rule: RuleId) {
        for header in cfg.order.iter().copied().filter(|&header| !cfg.loops[header].is_empty()) {
            let Some(preheader) = cfg.preheader(header) else { continue };
            if function.blocks[preheader].insts.last().is_some_and(|last| last.frozen) {
                continue;
            }
            while let Some(at) = invariant_wait(function, cfg, header) {
                let mut wait = function.blocks[header].insts.remove(at);
                wait.origin.rules.push(rule);
                let insts = &mut function.blocks[preheader].insts;
                let jumps = insts.last().is_some_and(|last| last.is(Flags::BRANCH));
                insts.insert(insts.len() - usize::from(jumps), wait);
            }
        }
    }
}

impl Open {
    /// Makes this wait do the work of a later one too, if one instruction can.
    fn take_in(&mut self, later: &Waits, insts: &mut [Inst], target: Target, rule: RuleId) -> bool {
        if later.iter().any(|&(counter, _)| self.raised.contains(counter)) {
            return false;
        }
        let mut both: Waits = self.waits.iter().chain(later).copied().collect();
        both.sort_unstable();
        both.dedup_by_key(|wait| wait.0);
        let Some(mut wait) = wait_for(&both, target) else { return false };
        wait.origin = insts[self.at].origin.clone();
        if !wait.origin.rules.contains(&rule) {
            wait.origin.rules.push(rule);
        }
        (insts[self.at], self.waits) = (wait, both);
        true
    }
}

/// Notes that `inst` stands after the open waits. A load or a barrier must not be held up by a later wait.
fn pass(open: &mut SmallVec<[Open; 4]>, inst: &Inst, target: Target) {
    if inst.frozen
        || inst.is(Flags::LOADS | Flags::BARRIER | Flags::COUNTER_WAIT | Flags::INTERP)
        || inst.is_a(Kind::WorkgroupBarrier)
    {
        open.clear();
    } else {
        let raised = may_raise(inst, target);
        open.iter_mut().for_each(|wait| wait.raised.extend(raised));
    }
}

/// The place of a wait near the top of a loop that has something to wait for only on the first trip.
fn invariant_wait(function: &Function, cfg: &Cfg, header: BlockId) -> Option<usize> {
    let (insts, target) = (&function.blocks[header].insts, function.target);
    let above = insts.iter().take(MOST_ABOVE).take_while(|inst| !inst.frozen);
    above.enumerate().position(|(at, inst)| {
        let is_invariant = |&(counter, left): &(Counter, u8)| {
            left == 0
                && matches!(counter, Counter::Load | Counter::Sample | Counter::Ds | Counter::Km)
                && !insts[..at].iter().any(|inst| gives_work(inst, counter, target) || inst.is(Flags::LOADS))
                && is_idle_on_return(function, cfg, header, at, counter)
        };
        plain_wait(inst, target).is_some_and(|waits| waits.iter().all(is_invariant))
    })
}

/// Whether a wait on `counter` may have something to do after `inst`. On gfx125x one for loads also frees
/// the addresses of stores that are done.
fn gives_work(inst: &Inst, counter: Counter, target: Target) -> bool {
    let holds_address = || counters_of(inst, target).any(|raised| raised == Counter::X);
    may_raise(inst, target).contains(counter) || (counter == Counter::Load && holds_address())
}

/// Whether nothing raises `counter` after the last full wait for it, on any way round the loop from the
/// header's wait at `at`.
fn is_idle_on_return(function: &Function, cfg: &Cfg, header: BlockId, at: usize, counter: Counter) -> bool {
    let target = function.target;
    let latches = cfg.preds[header].iter().filter(|&&pred| cfg.is_back_edge(pred, header));
    let mut work: Vec<BlockId> = latches.copied().collect();
    let mut seen: rustc_hash::FxHashSet<BlockId> = work.iter().copied().collect();
    while let Some(block) = work.pop() {
        let insts = &function.blocks[block].insts[if block == header { at } else { 0 }..];
        let drains = |inst: &Inst| plain_wait(inst, target).is_some_and(|it| it.contains(&(counter, 0)));
        match insts.iter().rfind(|inst| drains(inst) || gives_work(inst, counter, target)) {
            Some(last) if drains(last) => {}
            Some(_) => return false,
            None if cfg.is_root[block] => return false,
            None => work.extend(cfg.preds[block].iter().filter(|&&pred| seen.insert(pred))),
        }
    }
    true
}
