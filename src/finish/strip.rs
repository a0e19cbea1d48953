//! Takes out what finishing puts back, and freezes what it could not.
//!
//! A wait goes only if the rules explain it: without it, they would demand at least as much in its place.

use index_vec::index_vec;

use crate::asm::{Function, Hwreg, Inst, PerBlock, Value};
use crate::cfg::Cfg;
use crate::cfg::pending::{InFlight, NULL, discards, in_flight_at_entries};
use crate::hazards::alu_wait::AluWait;
use crate::hazards::facts::{Class, Facts, wait_states};
use crate::hazards::remedy::{Remedy, set_field, wait_in, with_fields};
use crate::hazards::rules::{Cure, NO_VALU_WAIT, param_load_fields};
use crate::hazards::tracker::{Demands, Hazards, Tracker};
use crate::hazards::{clause, groups, sequences};
use crate::isa::{Encoding, Flags, Kind, Unit, errata};

/// The most wait states that anything needs after an MFMA.
const MFMA_WINDOW: u8 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Keep,
    Freeze,
    Remove,
    /// A parameter load whose own waits will be worked out again.
    Relax,
}

pub fn run(function: &mut Function) -> Result<(), String> {
    if errata::EXPERT_MODE.affects(function.target) && function.insts().any(sets_expert_mode) {
        return Err("it sets SCHED_MODE, in which software handles register dependences".into());
    }
    let hazards = Hazards::new(function);
    let mut fates = judge_cures(function, &hazards);
    freeze_busy_uses(function, &hazards.cfg, &mut fates);
    freeze_draining_branches(function, &hazards.cfg, &mut fates);
    freeze_clauses(function, &mut fates);
    freeze_sequences(function, &mut fates);
    freeze_near_mfma(function, &hazards, &mut fates);
    keep_where_enclosed(&mut fates);
    let (valu_field, memory_field) = param_load_fields(function.target);
    for (block, fates) in function.blocks.iter_mut().zip(fates) {
        let mut fates = fates.into_iter();
        block.insts.retain_mut(|inst| {
            let fate = fates.next();
            inst.frozen |= fate == Some(Fate::Freeze);
            if fate == Some(Fate::Relax) {
                set_field(inst, valu_field, NO_VALU_WAIT);
                memory_field.into_iter().for_each(|field| set_field(inst, field, 1));
            }
            fate != Some(Fate::Remove)
        });
    }
    Ok(())
}

fn sets_expert_mode(inst: &Inst) -> bool {
    inst.write_of(Hwreg::SchedMode).is_some()
}

/// The cure that `facts` is, or looks like.
fn as_remedy(facts: &Facts) -> Option<Remedy> {
    let inst = facts.inst;
    if inst.is(Flags::HAZARD_WAIT) {
        return Some(match () {
            () if facts.is(Class::VALU) => Remedy::VectorNop,
            () if facts.is_a(Kind::Nop) => Remedy::Nop(wait_states(inst)),
            () => Remedy::Wait(facts.wait),
        });
    }
    let [to, from] = &inst.operands[..] else { return None };
    let copied = to.regs().filter(|_| to.value == from.value && !from.neg && !from.abs);
    match copied {
        _ if inst.dual.is_some() || inst.modifiers.is_some() => None,
        Some(regs) if inst.is_a(Kind::Move) && inst.form.encoding == Encoding::E32 => {
            Some(Remedy::VectorCopy(regs.first))
        }
        Some(regs) if inst.is_a(Kind::ScalarMove64) && regs.first.is_vcc() => Some(Remedy::VccCopy),
        _ if inst.is_a(Kind::ScalarMove) && to.value == Value::Null => Some(Remedy::NullMove),
        _ => None,
    }
}

fn judge_cures(function: &Function, hazards: &Hazards) -> PerBlock<Vec<Fate>> {
    let may_have_fences = errata::BARRIER_FENCE.affects(function.target)
        && function.insts().any(|inst| inst.is_a(Kind::WorkgroupBarrier));
    let joins_barrier = errata::BARRIER_JOIN.affects(function.target)
        && function.insts().any(|inst| inst.is_a(Kind::JoinBarrier));
    let at_a_glance = |facts: &Facts| match as_remedy(facts) {
        _ if facts.inst.frozen => Some(Fate::Freeze),
        Some(_) if joins_barrier => Some(Fate::Freeze),
        Some(Remedy::Wait(wait)) if may_have_fences && wait.contains(AluWait::VM_VSRC) => Some(Fate::Freeze),
        Some(_) => None,
        None if facts.is(Class::PARAM_LOAD) => None,
        None if facts.is_a(Kind::DelayAlu) => Some(Fate::Remove),
        None => Some(Fate::Keep),
    };
    let glances: PerBlock<Vec<_>> =
        hazards.facts.iter().map(|block| block.iter().map(at_a_glance).collect()).collect();
    if glances.iter().flatten().all(Option::is_some) {
        return glances.into_iter().map(|block| block.into_iter().flatten().collect()).collect();
    }
    let closed = groups::closed_places_by_block(function);
    hazards.follow(|block, state| {
        let mut next = 0;
        let facts = &hazards.facts[block];
        let fates = facts.iter().zip(&glances[block]).enumerate().map(|(at, (this, glance))| {
            let fate = glance.unwrap_or_else(|| match as_remedy(this) {
                // One such wait may serve several later reads, so it is explained by the writes before it.
                Some(Remedy::Wait(wait)) if !wait.is_empty() && state.writes_in_flight().contains(wait) => {
                    Fate::Remove
                }
                Some(remedy) => {
                    // Counter waits are wait states too, so only an ALU wait looks past them.
                    let looks_far = matches!(remedy, Remedy::Wait(_));
                    let is_filler = |facts: &Facts| {
                        as_remedy(facts).is_some()
                            || facts.is_a(Kind::DelayAlu)
                            || (looks_far && facts.inst.is(Flags::COUNTER_WAIT))
                    };
                    next = (next.max(at + 1)..facts.len())
                        .find(|&at| !is_filler(&facts[at]))
                        .unwrap_or(facts.len());
                    let demands = match next < facts.len() {
                        true => state.demands_before(&facts[next..groups::end(&closed[block], next)]),
                        false => state.demands_at_end(hazards.ending(block)),
                    };
                    if is_explained(remedy, &demands, facts.get(next)) { Fate::Remove } else { Fate::Freeze }
                }
                None => judge_param_load(this, state),
            });
            state.step(this);
            fate
        });
        fates.collect()
    })
}

fn is_explained(remedy: Remedy, demands: &Demands, second: Option<&Facts>) -> bool {
    let asks = |cure, amount| demands.iter().any(|demand| demand.cure == cure && demand.amount >= amount);
    match remedy {
        Remedy::Wait(wait) => wait_in(demands).contains(wait),
        // The one before a message has to stay directly before it.
        Remedy::Nop(_)
            if second.is_some_and(|next| next.is(Class::MESSAGE) && next.target.generation() > 9) =>
        {
            false
        }
        Remedy::Nop(states) => asks(Cure::WaitStates, states),
        Remedy::VectorNop => asks(Cure::VectorNops, 1),
        Remedy::VectorCopy(_) => Remedy::first_for(demands, second) == Some(remedy),
        Remedy::NullMove => asks(Cure::NullMove, 1),
        Remedy::VccCopy => asks(Cure::VccCopy, 1),
        Remedy::StoreWait | Remedy::Clear(_) => false,
    }
}

/// Its fields may be reset if the rules would set them to what they are.
fn judge_param_load(load: &Facts, state: &Tracker) -> Fate {
    let (valu_field, memory_field) = param_load_fields(*load.target);
    let mut relaxed = load.inst.clone();
    set_field(&mut relaxed, valu_field, NO_VALU_WAIT);
    memory_field.into_iter().for_each(|field| set_field(&mut relaxed, field, 1));
    let again = with_fields(&relaxed, &state.demands(&Facts::of(&relaxed, load.target)), *load.target);
    if again.is_some_and(|again| again == *load.inst) { Fate::Relax } else { Fate::Keep }
}

fn freeze_clauses(function: &Function, fates: &mut PerBlock<Vec<Fate>>) {
    for (block, fates) in function.blocks.iter().zip(fates) {
        let insts = &block.insts;
        for at in 0..insts.len() {
            let Some(clause) = clause::span(insts, at) else { continue };
            // The count covers any filler, and the scheduler knows only clauses of memory instructions.
            let is_plain = clause::valid_part(insts, at, function.target).is_none()
                && insts[clause.clone()].iter().all(|member| member.unit() != Unit::Valu)
                && clause.clone().all(|at| {
                    fates[at] != Fate::Freeze || (insts[at].is(Flags::HAZARD_WAIT) && !insts[at].frozen)
                });
            fates[clause].fill(if is_plain { Fate::Keep } else { Fate::Freeze });
        }
    }
}

fn freeze_sequences(function: &Function, fates: &mut PerBlock<Vec<Fate>>) {
    let sequences = sequences::find(function);
    if sequences.is_empty() {
        return;
    }
    let mut fates: Vec<&mut Fate> = fates.iter_mut().flatten().collect();
    for place in sequences.into_iter().flat_map(|sequence| sequence.places) {
        *fates[place] = Fate::Freeze;
    }
}

/// What an MFMA's registers need depends on its number of passes, so all that follows it stays as it is.
fn freeze_near_mfma(function: &Function, hazards: &Hazards, fates: &mut PerBlock<Vec<Fate>>) {
    let is_mfma = |facts: &Facts| facts.may_be().contains(Class::MATRIX);
    if !errata::MFMA_RESULT.affects(function.target) || !hazards.facts.iter().flatten().any(is_mfma) {
        return;
    }
    let merge = |left: &mut u8, more: &u8| std::mem::replace(left, *more.max(left)) < *more;
    crate::cfg::pending::settle(&hazards.cfg, &mut index_vec![0; fates.len()], merge, |block, left| {
        for (at, facts) in hazards.facts[block].iter().enumerate() {
            if *left > 0 || is_mfma(facts) {
                fates[block][at] = Fate::Freeze;
            }
            *left = if is_mfma(facts) { MFMA_WINDOW } else { left.saturating_sub(wait_states(facts.inst)) };
        }
    });
}

/// Code that touches a busy register is wrong or knows more than the counters show. It stays where it
/// is, and so does each wait that may be for an unknown line.
fn freeze_busy_uses(function: &Function, cfg: &Cfg, fates: &mut PerBlock<Vec<Fate>>) {
    let entries = in_flight_at_entries(function, cfg);
    for ((block, fates), mut in_flight) in function.blocks.iter().zip(fates).zip(entries) {
        let first_discard = block.insts.iter().position(discards).unwrap_or(usize::MAX);
        let last_discard = block.insts.iter().rposition(discards).unwrap_or(0);
        for (at, (inst, fate)) in block.insts.iter().zip(fates).enumerate() {
            let held_null = in_flight.reading().contains(NULL);
            let waits_blindly = in_flight.is_blind() && inst.is(Flags::COUNTER_WAIT);
            let is_early = in_flight.check_step(inst).is_some() && !InFlight::is_affected_by(inst);
            // The scheduler sees no dependence through `null`, so the time for which it is held is fenced off.
            let is_fence = match (held_null, in_flight.reading().contains(NULL)) {
                (false, true) => first_discard < at,
                (true, false) => at < last_discard,
                _ => false,
            };
            if waits_blindly || is_early || is_fence {
                *fate = Fate::Freeze;
            }
        }
    }
}

fn freeze_draining_branches(function: &Function, cfg: &Cfg, fates: &mut PerBlock<Vec<Fate>>) {
    for (fates, is_needed) in fates.iter_mut().zip(super::drains::needed_branches(function, cfg)) {
        if let Some(branch) = fates.last_mut().filter(|_| is_needed) {
            *branch = Fate::Freeze;
        }
    }
}

/// Nothing can be put back between two frozen instructions.
fn keep_where_enclosed(fates: &mut PerBlock<Vec<Fate>>) {
    let mut enclosed = Vec::new();
    let mut is_open = true;
    for fate in fates.iter_mut().flatten() {
        match fate {
            Fate::Remove if !is_open => enclosed.push(fate),
            Fate::Remove => {}
            Fate::Freeze => {
                enclosed.drain(..).for_each(|fate| *fate = Fate::Freeze);
                is_open = false;
            }
            Fate::Keep | Fate::Relax => {
                enclosed.clear();
                is_open = true;
            }
        }
    }
}
