//! Instructions that need certain others directly behind them. wavesat keeps these, and never makes one.

use std::ops::Range;

use super::facts::wait_states;
use crate::asm::{Function, Inst};
use crate::cfg::pending::immediate;
use crate::isa::errata::{self, Erratum};
use crate::isa::{Encoding, Flags, Kind, Unit};

pub struct Sequence<'f> {
    /// Its instructions, counted through the whole function: a label does not part them.
    pub places: Range<usize>,
    pub erratum: &'static Erratum,
    /// The instruction that needs the others.
    pub head: &'f Inst,
    /// What is wrong with the others, and the cure.
    pub flaw: Option<&'static str>,
}

pub fn find(function: &Function) -> Vec<Sequence<'_>> {
    let erratum_of = |inst: &Inst| {
        let erratum = match inst.unit() {
            Unit::Export => errata::EXPORT_PRIORITY,
            Unit::Valu if inst.is_a(Kind::PermPk16) => errata::PERM_PK16,
            Unit::Valu if inst.is_a(Kind::ScaleLoad) => errata::SCALE_LOAD,
            _ => return None,
        };
        erratum.affects(function.target).then_some(erratum)
    };
    if function.insts().all(|inst| erratum_of(inst).is_none()) {
        return Vec::new();
    }
    let insts: Vec<&Inst> = function.insts().collect();
    let mut sequences = Vec::new();
    for (at, &head) in insts.iter().enumerate() {
        let Some(erratum) = erratum_of(head) else { continue };
        let (before, after) = (&insts[..at], &insts[at + 1..]);
        let (lead, tail, flaw) = if erratum != errata::EXPORT_PRIORITY {
            let hints = after.iter().take_while(|inst| inst.is_a(Kind::DelayAlu)).count();
            (0, after.len().min(hints + 1), follower_flaw(erratum, after.get(hints).copied()))
        } else if after.first().is_some_and(|next| next.unit() == Unit::Export) {
            continue;
        } else {
            let is_tail = |inst: &&&Inst| {
                inst.is_a(Kind::SetPriority) || inst.is_a(Kind::ExportWait) || inst.is_a(Kind::Nop)
            };
            let tail = after.iter().take_while(is_tail).count();
            let exports = before.iter().rev().take_while(|inst| inst.unit() == Unit::Export).count();
            (exports, tail, priority_flaw(&after[..tail]))
        };
        // With nothing behind it, there is nothing to keep together.
        let places = if tail == 0 { at..at } else { at - lead..at + 1 + tail };
        sequences.push(Sequence { places, erratum, head, flaw });
    }
    sequences
}

fn follower_flaw(erratum: &Erratum, next: Option<&Inst>) -> Option<&'static str> {
    if erratum == errata::SCALE_LOAD {
        let is_fed = next.is_some_and(|next| next.is(Flags::MATRIX));
        (!is_fed)
            .then_some("has no matrix instruction directly behind it; put it before the one that it scales")
    } else {
        let is_safe = next.is_some_and(|next| next.unit() == Unit::Valu && next.halves().all(issues_at_once));
        (!is_safe).then_some("is not followed by a VALU instruction of one cycle; put `v_nop` after it")
    }
}

fn issues_at_once(inst: &Inst) -> bool {
    inst.is(Flags::MATRIX | Flags::DOT) || !(inst.is_a(Kind::Blocking) || inst.form.encoding == Encoding::Dpp)
}

fn priority_flaw(tail: &[&Inst]) -> Option<&'static str> {
    let drops_priority =
        tail.first().is_some_and(|first| first.is_a(Kind::SetPriority) && immediate(first) == Some(0));
    let nops = tail.iter().filter(|inst| inst.is_a(Kind::Nop)).map(|nop| u32::from(wait_states(nop)));
    (!drops_priority || nops.sum::<u32>() < 2).then_some(
        "ends a run of exports without a drop in priority; put `s_setprio 0` and two `s_nop 0` after it",
    )
}
