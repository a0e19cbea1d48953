//! Which kinds of work each counter may have in flight, and so where a wait is needless or may come later.
//!
//! A wait may be a fence. `docs/correctness.md` argues from LLVM's memory model (AMDGPUUsage.rst) that it is
//! none between plain loads of one kind, with the one exception that [`Backlog::lets_pass`] names.

use super::{Counter, counters_of, is_gds, plain_wait, settle};
use crate::asm::{Function, FunctionKind, Inst, PerBlock};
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
        /// `flat_*`, which counts as a vector load and as an LDS access.
        const FLAT = 1 << 7;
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

/// A set of counters.
#[derive(Clone, Copy, Default)]
pub struct Counters(u8);

impl Counters {
    const ALL: Counters = Counters(u8::MAX);

    fn of(counters: impl IntoIterator<Item = Counter>) -> Counters {
        Counters(counters.into_iter().fold(0, |bits, counter| bits | 1 << counter as u8))
    }

    pub fn contains(self, counter: Counter) -> bool {
        self.0 >> counter as u8 & 1 == 1
    }

    pub fn extend(&mut self, more: Counters) {
        self.0 |= more.0;
    }
}

/// The counters that `inst` may add to. Where `counters_of` leaves out what is in doubt, this counts it in.
pub fn may_raise(inst: &Inst, target: Target) -> Counters {
    let is_quiet =
        inst.is(Flags::PURE | Flags::BRANCH | Flags::COUNTER_WAIT | Flags::HAZARD_WAIT | Flags::HINT)
            || [Kind::SetVgprMsb, Kind::SetReg, Kind::GetReg, Kind::SetPriority]
                .into_iter()
                .any(|kind| inst.is_a(kind))
            || (inst.is_a(Kind::WorkgroupBarrier) && !inst.is_a(Kind::Message));
    match inst.unit() {
        _ if is_quiet => Counters::default(),
        _ if inst.is_a(Kind::LdsTransfer) || inst.is_a(Kind::Async) || inst.is_a(Kind::Tensor) => {
            Counters::ALL
        }
        Unit::Smem => Counters::of(counters_of(inst, target)),
        Unit::Ds if !is_gds(inst) => Counters::of([Counter::Ds]),
        Unit::Vmem | Unit::Flat if inst.is_a(Kind::Flat) || inst.modifier("lds").is_some() => Counters::ALL,
        Unit::Vmem | Unit::Flat if inst.is_a(Kind::OrdinaryLoad) || inst.is_a(Kind::OrdinaryStore) => {
            Counters::of(counters_of(inst, target))
        }
        Unit::Vmem | Unit::Flat => Counters(!Counters::of([Counter::Ds, Counter::Km]).0),
        _ => Counters::ALL,
    }
}

/// What each counter may have been given since it was last waited down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backlog([Traffic; Counter::COUNT]);

impl Backlog {
    /// The state at the start of each block.
    pub fn at_entries(function: &Function, cfg: &Cfg) -> PerBlock<Backlog> {
        let inherited = match function.kind {
            FunctionKind::Callable => Traffic::OTHER,
            FunctionKind::Entry | FunctionKind::Fragment => Traffic::INHERITED,
        };
        let start = |&is_root: &bool| Backlog([if is_root { inherited } else { Traffic::empty() }; _]);
        let mut entries: PerBlock<Backlog> = cfg.is_root.iter().map(start).collect();
        settle(cfg, &mut entries, Backlog::merge, |block, backlog| {
            function.blocks[block].insts.iter().for_each(|inst| backlog.step(inst, function.target));
        });
        entries
    }

    pub fn step(&mut self, inst: &Inst, target: Target) {
        if inst.is(Flags::PURE) {
            return;
        }
        if let Some(waits) = plain_wait(inst, target) {
            return waits
                .iter()
                .filter(|it| it.1 == 0)
                .for_each(|it| self.0[it.0 as usize] = Traffic::empty());
        }
        let (traffic, raised) =
            (PlainLoad::of(inst, target).map(|load| load.traffic), may_raise(inst, target));
        // The hardware drains xcnt where scalar and vector memory instructions alternate.
        if traffic.is_some_and(|traffic| Traffic::VECTOR.contains(traffic)) {
            self.0[Counter::X as usize] -= Traffic::SCALAR;
        }
        let other = if inst.is_a(Kind::Flat) { Traffic::FLAT } else { Traffic::OTHER };
        for counter in Counter::ALL.into_iter().filter(|&counter| raised.contains(counter)) {
            self.0[counter as usize] |= traffic.unwrap_or(other);
        }
    }

    /// Whether xcnt counts only plain vector loads, so that a wait for those shows as much as one on it.
    pub fn translates_only_loads(&self, kind: FunctionKind) -> bool {
        let (addresses, stores) =
            (self.0[Counter::X as usize] - Traffic::INHERITED, self.0[Counter::Store as usize]);
        let has_no_stores =
            stores.is_empty() || (stores == Traffic::INHERITED && kind == FunctionKind::Entry);
        has_no_stores && !addresses.is_empty() && Traffic::VECTOR.contains(addresses)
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
        // On gfx9 LLVM trusts no count above 0 until both counters have shown a `flat_*` done
        // (`hasPendingFlat` in SIInsertWaitcnts.cpp).
        let counts_badly = target.generation() < 10
            && (self.0[Counter::Load as usize] | self.0[Counter::Ds as usize]).contains(Traffic::FLAT);
        !awaited.is_empty() && own_kind.contains(awaited) && !may_acquire && !counts_badly
    }

    fn merge(&mut self, other: &Backlog) -> bool {
        let before = *self;
        self.0.iter_mut().zip(other.0).for_each(|(traffic, more)| *traffic |= more);
        *self != before
    }
}
