//! The SGPR hazard of gfx120x (AMDGPUWaitSGPRHazards.cpp).
//!
//! Once a VALU instruction has read either register of an aligned pair, the pair is *tracked* for good,
//! and an ALU write to it must be waited for before the next ALU read. Only a scalar read of a VALU
//! result is interlocked.

use index_vec::index_vec;

use super::alu_wait::AluWait;
use super::facts::{Class, Facts, data_reads};
use crate::asm::{Block, BlockId, Function, FunctionKind, Inst, PerBlock};
use crate::cfg::pending::settle;
use crate::cfg::{Cfg, Exit};
use crate::isa::{Flags, Kind, Reg, Regs, Target, Unit, errata};

/// A set of scalar registers, by [`Reg::index`].
pub type Sgprs = u128;

pub const VCC: Sgprs = 3 << Reg::VCC_LO.index();

/// Empty for vector registers, and for EXEC, M0 and SCC, which are exempt.
pub fn sgprs(regs: Regs) -> Sgprs {
    let first = regs.first;
    if first.is_vector() || first.is_exec() || matches!(first, Reg::M0 | Reg::SCC) {
        return 0;
    }
    let span: Sgprs = (1 << regs.len) - 1;
    let own = span.checked_shl(first.index() as u32).unwrap_or(0);
    // LLVM takes the trap temporaries and the like for s0. Following it is the stricter rule.
    if first.is_sgpr() || first.is_vcc() { own } else { own | span }
}

pub fn union(regs: impl Iterator<Item = Regs>) -> Sgprs {
    regs.map(sgprs).fold(0, |all, more| all | more)
}

/// VCC counts as one register.
fn with_all_of_vcc(set: Sgprs) -> Sgprs {
    if set & VCC == 0 { set } else { set | VCC }
}

pub fn whole_pairs(set: Sgprs) -> Sgprs {
    ((set | set >> 1) & (Sgprs::MAX / 3)) * 3
}

/// The pairs that are tracked after `inst` because of it.
pub fn pairs_tracked_by(inst: &Inst) -> Sgprs {
    match () {
        () if inst.touches_everything() => Sgprs::MAX,
        () if inst.unit() == Unit::Valu => whole_pairs(union(data_reads(inst))),
        () => 0,
    }
}

/// Whether the target has this hazard.
pub fn tracks_pairs(target: Target) -> bool {
    errata::SGPR_READ.affects(target)
}

/// Whether the function's callers may have read any pair.
fn starts_tracked(function: &Function, cfg: &Cfg) -> bool {
    cfg.exits.contains(&Some(Exit::Return)) || function.kind == FunctionKind::Callable
}

/// Whether some pairs of the function need waits and others do not.
pub fn has_untracked_pairs(function: &Function, cfg: &Cfg) -> bool {
    tracks_pairs(function.target) && !starts_tracked(function, cfg)
}

/// The pairs that are tracked at each block's start, given those that each block adds.
fn spread_tracking(function: &Function, cfg: &Cfg, started: &PerBlock<Sgprs>) -> PerBlock<Sgprs> {
    let mut tracked = index_vec![if starts_tracked(function, cfg) { Sgprs::MAX } else { 0 }; started.len()];
    let merge = |into: &mut Sgprs, from: &Sgprs| std::mem::replace(into, *into | from) & from != *from;
    settle(cfg, &mut tracked, merge, |block, set| *set |= started[block]);
    tracked
}

fn tracked_by_blocks(function: &Function) -> PerBlock<Sgprs> {
    let started = |block: &Block| block.insts.iter().fold(0, |all, inst| all | pairs_tracked_by(inst));
    function.blocks.iter().map(started).collect()
}

/// The pairs that are tracked at each block's start; `None` on a target without the hazard.
pub fn tracked_at_entries(function: &Function, cfg: &Cfg) -> Option<PerBlock<Sgprs>> {
    tracks_pairs(function.target).then(|| spread_tracking(function, cfg, &tracked_by_blocks(function)))
}

/// Whether `reader` must wait for what `writer` put in a tracked pair.
pub fn waits_for_tracked(writer: Unit, reader: Unit) -> bool {
    matches!(
        (writer, reader),
        (Unit::Salu, Unit::Salu | Unit::Control) | (Unit::Salu | Unit::Valu, Unit::Valu)
    )
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Writes {
    by_salu: Sgprs,
    by_valu: Sgprs,
}

impl Writes {
    fn wait_for(self, read: Sgprs) -> AluWait {
        let mut wait = AluWait::empty();
        wait.set(AluWait::SA_SDST, self.by_salu & read != 0);
        wait.set(AluWait::VA_SDST, self.by_valu & read & !VCC != 0);
        wait.set(AluWait::VA_VCC, self.by_valu & read & VCC != 0);
        wait
    }

    /// Forgets the writes that `wait` covers, except those in `later`.
    fn complete(&mut self, wait: AluWait, later: Writes) {
        let spared = |field, regs: Sgprs| if wait.contains(field) { !regs } else { Sgprs::MAX };
        self.by_salu &= spared(AluWait::SA_SDST, Sgprs::MAX) | later.by_salu;
        self.by_valu &= (spared(AluWait::VA_SDST, !VCC) & spared(AluWait::VA_VCC, VCC)) | later.by_valu;
    }
}

#[derive(Clone, Default)]
pub struct TrackedSgprs {
    tracked: Sgprs,
    /// The pairs that are tracked already on the first trip through each loop.
    tracked_at_once: Sgprs,
    pending: Writes,
    /// `pending` as later blocks see it. A scalar read of a tracked pair completes VALU writes, but LLVM
    /// keeps at block edges what it found before it knew that the pair is tracked.
    handed_on: Writes,
    /// The writes since [`TrackedSgprs::mark`].
    recent: Writes,
}

impl TrackedSgprs {
    /// The state at each block's start, with every tracked pair and no write yet.
    pub fn at_entries(function: &Function, cfg: &Cfg) -> PerBlock<TrackedSgprs> {
        let all_if = |condition| if condition { Sgprs::MAX } else { 0 };
        let returns = cfg.exits.contains(&Some(Exit::Return));
        let started = tracked_by_blocks(function);
        let tracked = spread_tracking(function, cfg, &started);
        let mut at_once = index_vec![0; started.len()];
        for block in started.indices() {
            let earlier = cfg.preds[block].iter().filter(|&&pred| pred < block);
            at_once[block] = earlier.fold(all_if(returns && block == BlockId::FIRST), |all, &pred| {
                all | at_once[pred] | started[pred]
            });
        }
        let state = |(tracked, tracked_at_once)| TrackedSgprs { tracked, tracked_at_once, ..Self::default() };
        tracked.into_iter().zip(at_once).map(state).collect()
    }

    /// Adds the writes that a predecessor hands on; returns whether any was new.
    pub fn merge(&mut self, from: &TrackedSgprs) -> bool {
        let before = self.pending;
        self.pending.by_salu |= from.handed_on.by_salu;
        self.pending.by_valu |= from.handed_on.by_valu;
        self.handed_on = self.pending;
        self.pending != before
    }

    pub fn is_quiet(&self) -> bool {
        self.pending == Writes::default()
    }

    /// The wait before control goes where the writes cannot be followed.
    pub fn flush(&self) -> AluWait {
        self.pending.wait_for(Sgprs::MAX)
    }

    /// The wait that `facts` needs, and whether it may as well stand at the mark.
    pub fn need(&self, facts: &Facts) -> (AluWait, bool) {
        if self.is_quiet() || !facts.is(Class::VALU | Class::SALU | Class::UNKNOWN) {
            return (AluWait::empty(), false);
        }
        let is_indirect = facts.inst.touches_everything() || facts.is_a(Kind::SetPc);
        let read = if is_indirect { Sgprs::MAX } else { union(facts.data_reads()) };
        let relevant = if is_indirect || facts.is(Class::VALU) { AluWait::all() } else { AluWait::SA_SDST };
        let wait = self.pending.wait_for(read) & relevant;
        (wait, !self.recent.wait_for(read).intersects(wait))
    }

    /// Notes that a wait stands here, which may be strengthened later.
    pub fn mark(&mut self) {
        self.recent = Writes::default();
    }

    /// Takes `wait` as added at the mark.
    pub fn wait_at_mark(&mut self, wait: AluWait) {
        self.pending.complete(wait, self.recent);
        self.handed_on.complete(wait, self.recent);
    }

    pub fn wait(&mut self, wait: AluWait) {
        for writes in [&mut self.pending, &mut self.handed_on, &mut self.recent] {
            writes.complete(wait, Writes::default());
        }
    }

    /// Completes the writes that `facts` waits for, openly or not.
    pub fn pass(&mut self, facts: &Facts) {
        if facts.is(Class::SMEM | Class::BUFFER) {
            self.wait(AluWait::SGPR_WRITES);
        } else if !facts.wait.is_empty() {
            self.wait(facts.wait);
        } else if facts.is(Class::SALU) && self.handed_on.by_valu != 0 {
            let read = with_all_of_vcc(union(facts.data_reads()));
            let completed = |known: Sgprs| {
                let groups = [VCC, !VCC].into_iter();
                groups.filter(|group| read & known & group != 0).fold(0, |all, group| all | group)
            };
            self.pending.by_valu &= !completed(self.tracked);
            self.handed_on.by_valu &= !(completed(self.tracked_at_once) | read);
        }
    }

    /// Notes what `facts` reads and writes.
    pub fn note(&mut self, facts: &Facts) {
        if !facts.is(Class::VALU | Class::SALU | Class::UNKNOWN) || facts.inst.is(Flags::COUNTER_WAIT) {
            return;
        }
        let started = pairs_tracked_by(facts.inst);
        self.tracked |= started;
        self.tracked_at_once |= if facts.is(Class::UNKNOWN) { 0 } else { started };
        let written = with_all_of_vcc(union(facts.inst.writes())) & self.tracked;
        for writes in [&mut self.pending, &mut self.handed_on, &mut self.recent] {
            // Only the last write of VCC counts.
            writes.by_salu &= !(written & VCC);
            writes.by_valu &= !(written & VCC);
            match () {
                () if facts.is(Class::SALU) => writes.by_salu |= written,
                () if facts.is(Class::VALU) => writes.by_valu |= written,
                () => *writes = Writes { by_salu: Sgprs::MAX, by_valu: Sgprs::MAX },
            }
        }
    }
}
