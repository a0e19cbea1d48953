//! Starts a load before the wait for the loads ahead of it, where only a shared register kept it behind.
//!
//! ```text
//! global_load_b32 v2, v0, s[4:5]          global_load_b32 v2, v0, s[4:5]
//! s_waitcnt vmcnt(0)                      global_load_b32 v3, v1, s[4:5]
//! v_mul_f32 v8, v2, v8               =>   s_waitcnt vmcnt(1)
//! global_load_b32 v2, v1, s[4:5]          v_mul_f32 v8, v2, v8
//! ```
//!
//! A load rises with the work that it depends on, up to the memory instruction before it at most. Each wait
//! that it passes counts one more, and so still retires the same loads.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, Pressure};
use crate::asm::Inst;
use crate::cfg::pending::{Backlog, PlainLoad, Traffic, Waits, plain_wait, wait_for};
use crate::cost::{CostModel, MemoryQueue, Work};
use crate::hazards::clause;
use crate::ir::{Footprint, Touch, Use, VarId, is_barrier};
use crate::isa::{Counter, Flags, Target, Unit};
use crate::rules::RuleId;

/// A load rises past at most this many instructions, which keeps the work linear.
const MOST_PASSED: usize = 160;
/// A scalar load joins the one before it only if their wait follows this closely. Scalar loads keep no
/// order, so that wait then covers both, and it must have been a stall already.
const MOST_BEFORE_SCALAR_WAIT: usize = 8;

pub fn hoist(code: &mut Code, backlog: Backlog, model: &dyn CostModel, rule: RuleId) {
    let mut hoister = Hoister {
        pressure: code.pressure(),
        order: Vec::with_capacity(code.insts.len()),
        insts: code.insts,
        footprints: code.footprints,
        target: code.target,
        rule,
        most_vgprs: code.most_vgprs,
        waits: FxHashMap::default(),
    };
    hoister.run(backlog, model);
    let order: Vec<u32> = hoister.order.iter().map(|place| place.inst as u32).collect();
    if !order.is_sorted() {
        code.reorder(&order);
    }
}

/// An instruction in the new order.
#[derive(Clone, Copy)]
struct Place {
    inst: usize,
    /// How many VGPRs are taken there.
    pressure: i32,
}

/// A counter wait, as the input has it.
struct Wait {
    original: Waits,
    backlog: Backlog,
    /// Its counts by now.
    counts: Waits,
}

struct Hoister<'a> {
    insts: &'a mut Vec<Inst>,
    footprints: &'a mut Vec<Footprint>,
    target: Target,
    rule: RuleId,
    most_vgprs: i32,
    /// In the old order.
    pressure: Pressure,
    waits: FxHashMap<usize, Wait>,
    order: Vec<Place>,
}

/// A load, and the instructions that rise with it.
#[derive(Default)]
struct Convoy {
    reads: FxHashSet<VarId>,
    writes: FxHashSet<VarId>,
    /// The VGPR variables that the instructions which it has passed touch.
    passed: FxHashSet<VarId>,
    /// Its sources that nothing needs after it, and that therefore die earlier.
    freed: FxHashSet<VarId>,
    /// How many of its results outlive it, and are therefore born earlier.
    born: i32,
}

/// What a rising load does with one instruction above it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    Takes,
    Passes { pressure: i32 },
}

fn uses(footprint: &Footprint) -> impl DoubleEndedIterator<Item = &Touch> {
    footprint.touches.iter().filter(|touch| touch.kind != Use::Acquire)
}

impl Convoy {
    fn depends_on(&self, footprint: &Footprint) -> bool {
        uses(footprint).any(|touch| {
            self.writes.contains(&touch.var) || (touch.kind.writes() && self.reads.contains(&touch.var))
        })
    }

    fn take(&mut self, footprint: &Footprint, is_needed_later: impl Fn(VarId) -> bool) {
        for touch in uses(footprint).rev() {
            if touch.kind.writes() { &mut self.writes } else { &mut self.reads }.insert(touch.var);
            if !touch.reg.is_vgpr() {
                continue;
            }
            if touch.starts_range {
                self.born += i32::from(!self.freed.remove(&touch.var));
            } else if touch.kind.reads() && !self.passed.contains(&touch.var) && !is_needed_later(touch.var) {
                self.freed.insert(touch.var);
            }
        }
    }

    /// Returns how many more VGPRs are then taken at the instruction.
    fn pass(&mut self, footprint: &Footprint) -> i32 {
        for touch in uses(footprint).filter(|touch| touch.reg.is_vgpr()) {
            self.passed.insert(touch.var);
            self.freed.remove(&touch.var);
        }
        self.born - self.freed.len() as i32
    }
}

impl Hoister<'_> {
    fn run(&mut self, mut backlog: Backlog, model: &dyn CostModel) {
        let (end, target) = (self.insts.len(), self.target);
        let (mut awaited_at, mut memory) = (vec![end; end], MemoryQueue::new(target));
        for (at, inst) in self.insts.iter().enumerate().filter(|(_, inst)| !inst.is(Flags::PURE)) {
            memory.wait(inst, |load| awaited_at[load] = at);
            memory.issue(inst, at);
            if let Some(counts) = plain_wait(inst, target) {
                self.waits.insert(at, Wait { original: counts.clone(), backlog, counts });
            }
            backlog.step(inst, target);
        }
        let mut start = 0;
        while start < end {
            let unit = clause::span(&self.insts[..end], start).unwrap_or(start..start + 1);
            let last = unit.end - 1;
            let latency = model.latency(Work::of(&self.insts[last], target), target) as usize;
            let above = self.order.len();
            self.order.extend(unit.clone().map(|inst| Place { inst, pressure: self.pressure.taken[inst] }));
            start = unit.end;
            self.raise(unit, above, latency.saturating_sub(awaited_at[last] - last));
        }
    }

    /// The loads of a clause or a single instruction, if all are plain and may move.
    fn loads(&self, unit: Range<usize>) -> Option<Vec<PlainLoad>> {
        let insts = &self.insts[unit];
        let members = &insts[usize::from(insts.len() > 1)..];
        if !members[0].is(Flags::LOADS) || insts.iter().any(is_barrier) {
            return None;
        }
        let loads: Vec<_> =
            members.iter().map(|inst| PlainLoad::of(inst, self.target)).collect::<Option<_>>()?;
        loads.iter().all(|load| load.counter == loads[0].counter).then_some(loads)
    }

    /// Moves `unit`, which stands last, above the waits among the first `above` places, until `exposed` more
    /// instructions hide its latency.
    fn raise(&mut self, unit: Range<usize>, above: usize, exposed: usize) {
        let Some(loads) = self.loads(unit.clone()).filter(|_| exposed > 0) else { return };
        let last = unit.end - 1;
        let is_needed_later = |var| self.pressure.last_touch.get(&var).is_some_and(|&touch| touch > last);
        let mut convoy = Convoy::default();
        unit.rev().for_each(|inst| convoy.take(&self.footprints[inst], is_needed_later));
        // From the bottom up; the first `reach` of them count.
        let (mut meetings, mut reach) = (Vec::new(), 0);
        for place in self.order[..above].iter().rev().take(MOST_PASSED) {
            let (inst, footprint) = (&self.insts[place.inst], &self.footprints[place.inst]);
            let wait = self.waits.get(&place.inst);
            let is_own_wait = wait.is_some_and(|wait| count_of(&wait.counts, loads[0].counter).is_some());
            let is_stopped = match wait {
                _ if is_barrier(inst) || inst.writes_exec() => true,
                Some(wait) => !self.may_cross(wait, &loads) || (is_own_wait && convoy.depends_on(footprint)),
                None => footprint.is_ordered,
            };
            if is_stopped {
                break;
            }
            // A wait for another kind of memory may be a fence, and so stays ahead of the load.
            if !is_own_wait && (wait.is_some() || convoy.depends_on(footprint)) {
                convoy.take(footprint, is_needed_later);
                meetings.push(Meeting::Takes);
                continue;
            }
            let more = convoy.pass(footprint);
            if more > 0 && place.pressure + more > self.most_vgprs {
                break;
            }
            meetings.push(Meeting::Passes { pressure: place.pressure + more });
            if is_own_wait {
                reach = meetings.len();
                if reach >= exposed {
                    break;
                }
            }
        }
        if reach > 0 && (loads[0].traffic != Traffic::SCALAR || self.follows_scalar_load(above - reach)) {
            self.rearrange(above, &meetings[..reach], &loads);
        }
    }

    /// Whether the loads may pass the part of the wait that is for their counter, and take the rest along.
    fn may_cross(&self, wait: &Wait, loads: &[PlainLoad]) -> bool {
        let (own, target) = (loads[0].counter, self.target);
        wait.counts.iter().all(|&(counter, left)| match count_of(&wait.original, counter) {
            Some(original) if counter == own => {
                usize::from(left) + loads.len() < usize::from(own.limit(target))
                    && (loads[0].traffic != Traffic::SCALAR || left == 0)
                    && loads.iter().all(|&load| wait.backlog.lets_pass(original, load, target))
            }
            // A slow wait that came earlier would hold up more than the load gains.
            _ => matches!(counter, Counter::Ds | Counter::Km | Counter::X),
        })
    }

    fn follows_scalar_load(&self, at: usize) -> bool {
        let above = self.order[..at].iter().rev().take(MOST_BEFORE_SCALAR_WAIT);
        let mut effects = above.map(|place| &self.insts[place.inst]).filter(|inst| !inst.is(Flags::PURE));
        effects.next().is_some_and(|inst| inst.unit() == Unit::Smem)
    }

    /// `meetings` are with the places above `above`, from the bottom up.
    fn rearrange(&mut self, above: usize, meetings: &[Meeting], loads: &[PlainLoad]) {
        let unit = self.order.split_off(above);
        let met = self.order.split_off(above - meetings.len());
        let mut passed = Vec::new();
        for (place, &meeting) in met.into_iter().zip(meetings.iter().rev()) {
            let Meeting::Passes { pressure } = meeting else {
                self.order.push(place);
                continue;
            };
            passed.push(Place { pressure, ..place });
            if let Some(rest) = self.recount(place.inst, loads) {
                self.order.push(Place { inst: rest, pressure });
            }
        }
        for place in &unit[unit.len() - loads.len()..] {
            self.insts[place.inst].origin.rules.push(self.rule);
        }
        self.order.extend(unit.iter().map(|&place| Place { pressure: passed[0].pressure, ..place }));
        self.order.extend(passed);
    }

    /// Counts the loads into a wait that they pass. Its counts for other counters become a new wait, which
    /// is returned. All that the wait retired still lands at the old one, which only keeps readers later.
    fn recount(&mut self, at: usize, loads: &[PlainLoad]) -> Option<usize> {
        let wait = self.waits.get_mut(&at)?;
        let (mut own, others): (Waits, Waits) =
            wait.counts.iter().copied().partition(|it| it.0 == loads[0].counter);
        own[0].1 += if loads[0].traffic == Traffic::SCALAR { 0 } else { loads.len() as u8 };
        let origin = self.insts[at].origin.clone();
        let spelled = |counts: &Waits| {
            let inst = wait_for(counts, self.target).expect("one wait can say a part of what one said");
            Inst { origin: origin.clone(), ..inst }
        };
        self.insts[at] = spelled(&own);
        wait.counts = own;
        if others.is_empty() {
            return None;
        }
        let (rest, backlog) = (spelled(&others), wait.backlog);
        self.footprints
            .push(Footprint { is_ordered: true, ..Footprint::of(&rest, self.footprints[at].exec) });
        self.insts.push(rest);
        self.waits.insert(self.insts.len() - 1, Wait { original: others.clone(), backlog, counts: others });
        Some(self.insts.len() - 1)
    }
}

fn count_of(waits: &Waits, counter: Counter) -> Option<u8> {
    waits.iter().find(|wait| wait.0 == counter).map(|wait| wait.1)
}
