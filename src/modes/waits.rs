//! Keeps new instructions from disturbing memory instructions that are still in flight, or in a clause.

use rustc_hash::FxHashMap;

use super::code::Code;
use crate::asm::{Function, Inst};
use crate::cfg::Cfg;
use crate::cfg::pending;
use crate::isa::{Counter, Flags, Kind, Unit};

/// Adds a wait wherever an instruction that `original` lacks touches a busy register. An export, for one,
/// reads EXEC until `expcnt` falls.
pub fn add(original: &Function, lowered: &mut Function) {
    let by_line: FxHashMap<u32, &Inst> = original.insts().map(|inst| (inst.origin.line, inst)).collect();
    let is_new = |inst: &Inst| by_line.get(&inst.origin.line) != Some(&inst);
    let target = lowered.target;
    let entries = pending::in_flight_at_entries(lowered, &Cfg::new(lowered));
    for (block, mut in_flight) in lowered.blocks.iter_mut().zip(entries) {
        for inst in std::mem::take(&mut block.insts) {
            // Each wait empties one counter.
            for _ in 0..Counter::COUNT {
                let conflict = is_new(&inst).then(|| in_flight.clone().check_step(&inst)).flatten();
                let Some(conflict) = conflict else { break };
                Code::new(target, 0, &mut block.insts).text(&conflict.counter.wait_text(target, 0));
                block.insts.last().into_iter().for_each(|wait| in_flight.step(wait));
            }
            in_flight.step(&inst);
            block.insts.push(inst);
        }
        drop_broken_clauses(&mut block.insts, is_new);
    }
}

fn drop_broken_clauses(insts: &mut Vec<Inst>, is_new: impl Fn(&Inst) -> bool) {
    let intrudes =
        |inst: &Inst| is_new(inst) && !inst.is(Flags::LOADS | Flags::STORES) && inst.unit() != Unit::Vmem;
    for at in (0..insts.len()).rev() {
        let length = pending::immediate(&insts[at]).filter(|_| insts[at].is_a(Kind::Clause));
        if length.is_some_and(|length| insts[at + 1..].iter().take(length as usize % 64 + 1).any(intrudes)) {
            insts.remove(at);
        }
    }
}
