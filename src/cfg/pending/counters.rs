//! Which counters an instruction raises, and which it waits for (SIInsertWaitcnts.cpp; RDNA3 ISA 5.6).

use smallvec::{SmallVec, smallvec};

use crate::asm::{Inst, Value};
use crate::isa::{Counter, Family, Flags, Kind, Target, Unit};

/// A kind of work on a counter. Work of one kind completes in order; kinds overtake each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    Vector,
    /// A flat access on gfx9, which may leave either of its counters early.
    EarlyFlat,
    Lds,
    Gds,
    Scalar,
    Message,
    ExportParam,
    ExportPosition,
    ExportColor,
    ParamLoad,
}

impl Event {
    pub(super) fn bit(self) -> u16 {
        1 << self as u16
    }

    /// The kinds that overtake even their own.
    pub(super) const UNORDERED: u16 = 1 << Event::Scalar as u16 | 1 << Event::EarlyFlat as u16;
}

/// The counters that `inst` raises.
pub fn counters_of(inst: &Inst, target: Target) -> impl Iterator<Item = Counter> + use<> {
    events_of(inst, target).into_iter().map(|(counter, _)| counter)
}

/// An instruction that may not count is left out: missing one only keeps older ones busy for longer.
pub(super) fn events_of(inst: &Inst, target: Target) -> SmallVec<[(Counter, Event); 3]> {
    let scalar = if target.generation() < 12 { Counter::Ds } else { Counter::Km };
    let has_xcnt = target.family == Family::Gfx125x;
    match inst.unit() {
        Unit::Smem if has_xcnt => smallvec![(scalar, Event::Scalar), (Counter::X, Event::Scalar)],
        Unit::Smem => smallvec![(scalar, Event::Scalar)],
        Unit::Vmem | Unit::Flat => {
            let is_flat = inst.is_a(Kind::Flat) && !inst.is_a(Kind::Prefetch);
            let early = (is_flat && target.generation() == 9).then_some(Event::EarlyFlat);
            let vector =
                vector_counter(inst, target).map(|counter| (counter, early.unwrap_or(Event::Vector)));
            let lds = is_flat.then_some((Counter::Ds, early.unwrap_or(Event::Lds)));
            let has_address = !inst.operands.is_empty() && !inst.is_a(Kind::Tensor);
            let address = (has_xcnt && has_address).then_some((Counter::X, Event::Vector));
            [vector, lds, address].into_iter().flatten().collect()
        }
        Unit::Ds if is_gds(inst) => smallvec![(Counter::Ds, Event::Gds), (Counter::Exp, Event::Gds)],
        Unit::Ds if inst.is_a(Kind::LdsNop) || inst.is_a(Kind::Async) => smallvec![],
        Unit::Ds => smallvec![(Counter::Ds, Event::Lds)],
        Unit::LdsDirect => smallvec![(Counter::Exp, Event::ParamLoad)],
        Unit::Export => smallvec![(Counter::Exp, export_kind(inst))],
        Unit::Control | Unit::Salu if is_message(inst) => smallvec![(scalar, Event::Message)],
        _ => smallvec![],
    }
}

/// Whether `inst` goes to the global data share.
pub fn is_gds(inst: &Inst) -> bool {
    inst.unit() == Unit::Ds && (inst.is_a(Kind::AlwaysGds) || inst.modifier("gds").is_some())
}

pub(super) fn is_message(inst: &Inst) -> bool {
    inst.is_a(Kind::Message)
}

fn vector_counter(inst: &Inst, target: Target) -> Option<Counter> {
    let returns = inst.writes().any(|regs| regs.first.is_vector());
    match () {
        _ if inst.is_a(Kind::CacheInvalidate) => Some(Counter::Load),
        _ if inst.is_a(Kind::CacheWriteBack) => Some(Counter::Store),
        _ if returns && target.generation() >= 12 && inst.is(Flags::IMAGE) => Some(match () {
            () if inst.is_a(Kind::Bvh) => Counter::Bvh,
            () if inst.is(Flags::SAMPLES) || inst.is_a(Kind::MsaaLoad) => Counter::Sample,
            () => Counter::Load,
        }),
        _ if returns => Some(Counter::Load),
        _ if inst.operands.is_empty() || inst.is_a(Kind::Async) || inst.is_a(Kind::Tensor) => None,
        _ if inst.is_a(Kind::Load) => Some(Counter::Load),
        _ if !inst.is(Flags::STORES | Flags::ATOMIC) || inst.is_a(Kind::Prefetch) => None,
        _ if target.generation() == 9 => Some(Counter::Load),
        _ => Some(Counter::Store),
    }
}

fn export_kind(inst: &Inst) -> Event {
    match texts(inst).next() {
        Some(place) if place.starts_with("param") => Event::ExportParam,
        Some(place) if place.starts_with("pos") => Event::ExportPosition,
        _ => Event::ExportColor,
    }
}

/// Counters, each with how many instructions may stay in flight on it.
pub type Waits = SmallVec<[(Counter, u8); 4]>;

/// What `inst` waits for, if it is a counter wait and [`waits_of`] tells all that it does.
pub fn plain_wait(inst: &Inst, target: Target) -> Option<Waits> {
    if !inst.is(Flags::COUNTER_WAIT) || inst.is_a(Kind::WaitIdle) {
        return None;
    }
    let is_known = |(name, count): (&str, Option<u64>)| Counter::named(name).and(count).is_some();
    let is_readable = immediate(inst).is_some() || named_fields(inst).all(is_known);
    Some(waits_of(inst, target)).filter(|waits| is_readable && !waits.is_empty())
}

/// The one instruction that waits for just these counters, if the target has one.
pub fn wait_for(waits: &[(Counter, u8)], target: Target) -> Option<Inst> {
    Inst::parse(target, &Counter::joint_wait_text(waits, target)?, 0).ok()
}

/// The counters that `inst` waits for before it runs, each with how many instructions may stay in flight.
/// A count that is not a plain number waits for nothing.
pub fn waits_of(inst: &Inst, target: Target) -> Waits {
    let mut waits = SmallVec::new();
    let mut wait = |counter: Counter, left: u64| {
        if left < u64::from(counter.limit(target)) {
            waits.push((counter, left as u8));
        }
    };
    if inst.is(Flags::INTERP) && target.generation() >= 11 {
        // The field is 0 where it is not written.
        inst.modifier("wait_exp")
            .map_or(Some(0), number)
            .into_iter()
            .for_each(|left| wait(Counter::Exp, left));
    } else if !inst.is(Flags::COUNTER_WAIT) && !inst.is_a(Kind::WaitIdle) {
        return waits;
    }
    let is_waitcnt = inst.is_a(Kind::Waitcnt);
    match immediate(inst) {
        _ if inst.is_a(Kind::WaitIdle) => Counter::ALL.into_iter().for_each(|counter| wait(counter, 0)),
        _ if is_waitcnt && target.generation() >= 12 => {}
        Some(bits) if is_waitcnt && target.generation() == 11 => {
            wait(Counter::Load, bits >> 10 & 63);
            wait(Counter::Exp, bits & 7);
            wait(Counter::Ds, bits >> 4 & 63);
        }
        Some(bits) if is_waitcnt => {
            wait(Counter::Load, bits & 15 | bits >> 10 & 48);
            wait(Counter::Exp, bits >> 4 & 7);
            wait(Counter::Ds, bits >> 8 & u64::from(Counter::Ds.limit(target)));
        }
        None if is_waitcnt => {
            // The assembler keeps the last count of a counter that is named twice.
            let mut counts = [None; Counter::COUNT];
            for (field, left) in named_fields(inst) {
                if let Some(counter) = Counter::named(field.trim_end_matches("_sat")) {
                    counts[counter as usize] = left;
                }
            }
            for (counter, left) in Counter::ALL.into_iter().zip(counts) {
                left.into_iter().for_each(|left| wait(counter, left));
            }
        }
        Some(bits) if inst.is_a(Kind::LoadAndLdsWait) || inst.is_a(Kind::StoreAndLdsWait) => {
            wait(
                if inst.is_a(Kind::LoadAndLdsWait) { Counter::Load } else { Counter::Store },
                bits >> 8 & 63,
            );
            wait(Counter::Ds, bits & 63);
        }
        // `s_waitcnt_vscnt s0, 0` adds a register to its count.
        Some(left) if inst.reads().next().is_none() => {
            inst.op()
                .awaited_counter()
                .and_then(Counter::named)
                .into_iter()
                .for_each(|counter| wait(counter, left));
        }
        _ => {}
    }
    waits
}

/// The number that is the last operand of `inst`.
pub fn immediate(inst: &Inst) -> Option<u64> {
    match &inst.operands.last()?.value {
        Value::Bits(bits) => Some(*bits & 0xffff),
        Value::Text(text) => number(text),
        _ => None,
    }
}

/// The parts of operands such as `vmcnt(0) & lgkmcnt(1)`; a value is `None` unless it is a plain number.
pub fn named_fields(inst: &Inst) -> impl Iterator<Item = (&str, Option<u64>)> {
    texts(inst).flat_map(|text| text.split_terminator(')')).map(|field| {
        let (name, value) = field.split_once('(').unwrap_or((field, ""));
        (name.trim_matches(|c: char| !c.is_ascii_alphabetic()), number(value))
    })
}

/// The operands that are neither registers nor numbers, then the modifiers.
pub fn texts(inst: &Inst) -> impl Iterator<Item = &str> {
    let operands = inst.operands.iter().filter_map(|operand| match &operand.value {
        Value::Text(text) => Some(&**text),
        _ => None,
    });
    operands.chain(inst.modifiers.as_deref())
}

/// A decimal or hexadecimal number.
pub fn number(text: &str) -> Option<u64> {
    match text.trim() {
        hex if hex.starts_with("0x") => u64::from_str_radix(&hex[2..], 16).ok(),
        octal if octal.len() > 1 && octal.starts_with('0') => None,
        decimal => decimal.parse().ok(),
    }
}
