//! The instructions that meet a demand.

use super::alu_wait::AluWait;
use super::facts::{Class, Facts};
use super::rules::{Cure, param_load_fields};
use super::tracker::Demand;
use crate::asm::Inst;
use crate::isa::{Counter, Kind, Reg, Regs, Target, spelling};

/// One instruction that cures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    Wait(AluWait),
    Nop(u8),
    VectorNop,
    VectorCopy(Reg),
    NullMove,
    StoreWait,
    VccCopy,
    /// A write of a pair that is about to be overwritten.
    Clear(Regs),
}

impl Remedy {
    /// The next instruction to put before `second`. Wait states come last, as the others supply some.
    pub fn first_for(demands: &[Demand], second: Option<&Facts>) -> Option<Remedy> {
        let has = |cure| demands.iter().any(|demand| demand.cure == cure);
        let wait = wait_in(demands);
        let simple = [
            (Cure::VectorNops, Remedy::VectorNop),
            (Cure::NullMove, Remedy::NullMove),
            (Cure::StoreWait, Remedy::StoreWait),
            (Cure::VccCopy, Remedy::VccCopy),
        ];
        let states =
            demands.iter().filter(|demand| demand.cure == Cure::WaitStates).map(|demand| demand.amount);
        (!wait.is_empty())
            .then_some(Remedy::Wait(wait))
            .or_else(|| second.filter(|_| has(Cure::VectorCopy)).and_then(copyable).map(Remedy::VectorCopy))
            .or_else(|| simple.into_iter().find(|&(cure, _)| has(cure)).map(|(_, remedy)| remedy))
            .or_else(|| states.max().map(|states| Remedy::Nop(states.min(8))))
    }

    pub fn text(self, target: Target) -> String {
        match self {
            Remedy::Wait(wait) => format!("{}{wait}", spelling::alu_wait(target)),
            Remedy::Nop(states) => format!("{} {}", Kind::Nop.name(), states - 1),
            Remedy::VectorNop => Kind::VectorNop.name().into(),
            Remedy::VectorCopy(reg) => format!("{} {reg}, {reg}", Kind::Move.name()),
            Remedy::NullMove => format!("{} null, 0", Kind::ScalarMove.name()),
            Remedy::StoreWait => Counter::Store.wait_text(target, 0),
            Remedy::Clear(pair) => format!("{} {pair}, 0", Kind::ScalarMove64.name()),
            Remedy::VccCopy => format!("{} vcc, vcc", Kind::ScalarMove64.name()),
        }
    }
}

/// All that `demands` ask of an ALU wait.
pub fn wait_in(demands: &[Demand]) -> AluWait {
    let fields = |demand: &Demand| if let Cure::Wait(wait) = demand.cure { wait } else { AluWait::empty() };
    demands.iter().map(fields).collect()
}

/// A permlane's source, which no load can be writing.
fn copyable(permlane: &Facts) -> Option<Reg> {
    Some(permlane.operand(1)?.first).filter(|source| permlane.is(Class::PERMLANE) && source.is_vgpr())
}

/// `load` with the waits in its own fields that `demands` ask for; `None` if they ask for none.
pub fn with_fields(load: &Inst, demands: &[Demand], target: Target) -> Option<Inst> {
    let (valu_field, memory_field) = param_load_fields(target);
    let of = |cure| demands.iter().filter(move |demand| demand.cure == cure);
    let valu = of(Cure::ParamValuField).map(|demand| (valu_field, demand.amount)).min();
    let memory = of(Cure::ParamMemoryField).next().and(memory_field).map(|field| (field, 0));
    (valu.is_some() || memory.is_some()).then(|| {
        let mut load = load.clone();
        valu.into_iter().chain(memory).for_each(|(field, value)| set_field(&mut load, field, value));
        load
    })
}

/// Sets a modifier such as `wait_vdst:15`.
pub fn set_field(inst: &mut Inst, field: &str, value: u8) {
    let mut words: Vec<String> =
        inst.modifiers.iter().flat_map(|all| all.split(' ')).map(Into::into).collect();
    let word = format!("{field}:{value}");
    match words.iter().position(|word| word.split(':').next() == Some(field)) {
        Some(at) => words[at] = word,
        // The assembler wants the VALU field first.
        None if field.ends_with("vdst") => words.insert(0, word),
        None => words.push(word),
    }
    inst.modifiers = Some(words.join(" ").into());
}
