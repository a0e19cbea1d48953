//! Which kinds of work each counter may have in flight, and so where a wait is needless or may come later.
//!
//! A wait may be a fence. `docs/correctness.md` argues from LLVM's memory model (AMDGPUUsage.rst) that it is
//! none between plain loads of one kind, with the one exception that [`Backlog::lets_pass`] names.

use super::{Counter, counters_of, is_gds, plain_wait, settle};
use crate::asm::{Function, FunctionKind, Inst};
use crate::cfg::Cfg;
use crate::isa::{Family, Flags, Kind, Target, Unit};

bitflags::bitflags! {
    /// Kinds of work on a counter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traffic: u8 {
        /// Plain global, buffer and image loads.
        const SHARED = 1 << 0;
        /// Plain scratch loads.
        const PRIVATE = 1 << 1;
        const SAMPLE = 1 << 2;
        const LDS = 1 << 3;
        const SCALAR = 1 << 4;
        /// Stores, atomics, cache operations, loads with a cache policy, and whatever is not known.
        const OTHER = 1 << 5;
        /// What the code before a kernel or a fragment may have left.
        const INHERITED = 1 << 6;
        const VECTOR = Self::SHARED.bits() | Self::PRIVATE.bits();
    }
}

/// The modifiers that only say where the data is and what form it has. Any other may be a cache policy.
const ADDRESSING: [&str; 13] = [
    "offset",
    "offset0",
    "offset1",
    "offen",
    "idxen",
    "scale_offset",
    "dmask",
    "dim",
    "unorm",
    "da",
    "r128",
    "a16",
    "d16",
];

/// A load into registers with the default cache policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlainLoad {
    pub traffic: Traffic,
    pub counter: Counter,
}

impl PlainLoad {
    pub fn of(inst: &Inst, target: Target) -> Option<PlainLoad> {
        let is_addressing = |word: &str| ADDRESSING.contains(&word.split(':').next().unwrap_or(word));
        let is_plain = inst.is_a(Kind::OrdinaryLoad)
            && !inst.is_a(Kind::LdsTransfer)
            && inst.writes().next().is_some()
            && inst.modifiers.iter().flat_map(|text| text.split(' ')).all(is_addressing);
        let traffic = match inst.unit() {
            _ if !is_plain => return None,
            Unit::Smem => Traffic::SCALAR,
            Unit::Ds => Traffic::LDS,
            _ if inst.is(Flags::SAMPLES) => Traffic::SAMPLE,
            _ if inst.is(Flags::SCRATCH) => Traffic::PRIVATE,
            _ => Traffic::SHARED,
        };
        Some(PlainLoad { traffic, counter: counters_of(inst, target).next()? })
    }
}

/// Whether `inst` may add to `counter`. Where `counters_of` leaves out what is in doubt, this counts it in.
pub fn may_raise(inst: &Inst, counter: Counter, target: Target) -> bool {
    let is_counted = || counters_of(inst, target).any(|raised| raised == counter);
    match inst.unit() {
        Unit::Valu | Unit::Salu => !inst.is(Flags::PURE),
        Unit::Control => {
            let is_quiet = inst.is(Flags::BRANCH | Flags::COUNTER_WAIT | Flags::HAZARD_WAIT | Flags::HINT)
                || inst.is_a(Kind::SetVgprMsb)
                || inst.is_a(Kind::WorkgroupBarrier);
            !is_quiet || inst.is_a(Kind::Message)
        }
        _ if inst.is_a(Kind::LdsTransfer) || inst.is_a(Kind::Async) || inst.is_a(Kind::Tensor) => true,
        Unit::Smem => is_counted(),
        Unit::Ds => is_gds(inst) || counter == Counter::Ds,
        Unit::Vmem | Unit::Flat if inst.is_a(Kind::Flat) || inst.modifier("lds").is_some() => true,
        Unit::Vmem | Unit::Flat if inst.is_a(Kind::OrdinaryLoad) || inst.is_a(Kind::OrdinaryStore) => {
            is_counted()
        }
        Unit::Vmem | Unit::Flat => !matches!(counter, Counter::Ds | Counter::Km),
        _ => true,
    }
}

/// What each counter may have been given since it was last waited down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backlog([Traffic; Counter::COUNT]);

impl Backlog {
    /// The state at the start of each block.
    pub fn at_entries(function: &Function, cfg: &Cfg) -> Vec<Backlog> {
        let inherited = match function.kind {
            FunctionKind::Callable => Traffic::OTHER,
            FunctionKind::Entry | FunctionKind::Fragment => Traffic::INHERITED,
        };
        let start = |&is_root: &bool| Backlog([if is_root { inherited } else { Traffic::empty() }; _]);
        let mut entries: Vec<Backlog> = cfg.is_root.iter().map(start).collect();
        settle(cfg, &mut entries, Backlog::merge, |block, backlog| {
            function.blocks[block].insts.iter().for_each(|inst| backlog.step(inst, function.target));
        });
        entries
    }

    pub fn step(&mut self, inst: &Inst, target: Target) {
        if inst.is(Flags::PURE) {
            return;
        }
        for (counter, _) in plain_wait(inst, target).into_iter().flatten().filter(|&(_, left)| left == 0) {
            self.0[counter as usize] = Traffic::empty();
        }
        let load = PlainLoad::of(inst, target);
        for counter in Counter::ALL.into_iter().filter(|&counter| may_raise(inst, counter, target)) {
            self.0[counter as usize] |= load.map_or(Traffic::OTHER, |load| load.traffic);
        }
    }

    pub fn is_idle(&self, counter: Counter) -> bool {
        self.0[counter as usize].is_empty()
    }

    /// Whether a wait here that leaves `left` on the load's counter may come after the load instead.
    pub fn lets_pass(&self, left: u8, load: PlainLoad, target: Target) -> bool {
        let awaited = self.0[load.counter as usize] - Traffic::INHERITED;
        let own_kind = if Traffic::VECTOR.contains(load.traffic) { Traffic::VECTOR } else { load.traffic };
        // On gfx125x an acquire within a workgroup is a plain load and `s_wait_loadcnt 0`, and nothing else.
        let may_acquire = target.family == Family::Gfx125x
            && left == 0
            && (awaited & load.traffic).contains(Traffic::SHARED);
        !awaited.is_empty() && own_kind.contains(awaited) && !may_acquire
    }

    fn merge(&mut self, other: &Backlog) -> bool {
        let before = *self;
        self.0.iter_mut().zip(other.0).for_each(|(traffic, more)| *traffic |= more);
        *self != before
    }
}
