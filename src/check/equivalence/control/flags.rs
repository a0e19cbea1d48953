//! What the proof of a detour knows about lane masks: whether each is zero.

use smallvec::SmallVec;

use crate::asm::{Inst, Operand, Value};
use crate::check::equivalence::effects::{Reach, Treatment, treatment};
use crate::isa::{BranchTest, Flags, Reg, Regs, Target, Unit};

bitflags::bitflags! {
    /// All of these hold of a mask.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Facts: u8 {
        const ZERO = 1 << 0;
        const NONZERO = 1 << 1;
        const ONES = 1 << 2;
        /// It equals EXEC as that is now.
        const IS_EXEC = 1 << 3;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    exec: Facts,
    /// Of other wave-sized registers.
    masks: SmallVec<[(Regs, Facts); 8]>,
}

impl State {
    pub fn is_exec_zero(&self) -> bool {
        self.exec.contains(Facts::ZERO)
    }

    /// Whether the tested register is zero, if that is known.
    pub fn is_zero(&self, test: BranchTest, target: Target) -> Option<bool> {
        let facts = match test {
            BranchTest::Scc => Facts::empty(),
            BranchTest::Vcc => self.of(target.vcc()),
            BranchTest::Exec => self.exec,
        };
        facts.intersects(Facts::ZERO | Facts::NONZERO).then(|| facts.contains(Facts::ZERO))
    }

    /// The state in which the test has this outcome; `None` if it cannot have.
    pub fn assuming(&self, test: BranchTest, is_zero: bool, target: Target) -> Option<State> {
        let mut state = (self.is_zero(test, target) != Some(!is_zero)).then(|| self.clone())?;
        if test == BranchTest::Exec {
            state.exec |= if is_zero { Facts::ZERO } else { Facts::NONZERO };
        }
        Some(state)
    }

    /// Keeps what holds in `other` too. Returns whether that lost anything.
    pub fn meet(&mut self, other: &State) -> bool {
        let masks = self.masks.iter().map(|&(regs, _)| (regs, self.of(regs) & other.of(regs)));
        let met =
            State { exec: self.exec & other.exec, masks: masks.filter(|it| !it.1.is_empty()).collect() };
        let has_lost =
            met.exec != self.exec || self.masks.iter().any(|&(regs, _)| met.of(regs) != self.of(regs));
        *self = met;
        has_lost
    }

    pub fn step(&mut self, inst: &Inst, target: Target) {
        if matches!(treatment(inst, &mut false), Treatment::Observed(reach) if reach != Reach::Named) {
            return *self = State::default();
        }
        if inst.writes().all(|regs| regs.first >= Reg::SCC) {
            return;
        }
        let (named, hidden_exec) = self.evaluate(inst, target).unwrap_or_default();
        let first = inst.operands.first().filter(|it| it.access.writes()).and_then(Operand::regs);
        let mut new_exec = None;
        for regs in inst.writes().filter(|regs| regs.first < Reg::SCC) {
            let facts = match first {
                _ if regs.len != target.wave.dwords() => Facts::empty(),
                Some(first) if first == regs => named,
                _ if regs == target.exec() => hidden_exec,
                _ => Facts::empty(),
            };
            self.masks.retain(|(known, _)| !known.overlaps(regs));
            if regs.overlaps(target.exec()) {
                // An instruction that writes it twice leaves it unknown.
                new_exec = Some(if new_exec.is_none() { facts } else { Facts::empty() });
            } else if !facts.is_empty() {
                self.masks.push((regs, facts));
            }
        }
        if let Some(facts) = new_exec.filter(|facts| !facts.contains(Facts::IS_EXEC)) {
            let settled = self.masks.iter().map(|&(regs, _)| (regs, self.of(regs) - Facts::IS_EXEC));
            *self = State { exec: facts, masks: settled.filter(|it| !it.1.is_empty()).collect() };
        }
    }

    fn of(&self, regs: Regs) -> Facts {
        let facts = self.masks.iter().find(|it| it.0 == regs).map(|it| it.1).unwrap_or_default();
        if facts.contains(Facts::IS_EXEC) { facts | self.exec } else { facts }
    }

    /// The facts about the first operand, and about EXEC where that is written without being named.
    fn evaluate(&self, inst: &Inst, target: Target) -> Option<(Facts, Facts)> {
        if inst.is(Flags::COMPARE) {
            return self.is_exec_zero().then_some((Facts::ZERO, Facts::ZERO));
        }
        let width = if target.wave.lanes() == 32 { "_b32" } else { "_b64" };
        let name = inst.op().name().strip_suffix(width).filter(|_| inst.unit() == Unit::Salu)?;
        let exec = self.exec | Facts::IS_EXEC;
        let source = |at: usize| match inst.operands.get(at).map(|operand| &operand.value) {
            Some(&Value::Regs(regs)) if regs == target.exec() => exec,
            Some(&Value::Regs(regs)) => self.of(regs),
            Some(Value::Bits(0)) => Facts::ZERO,
            Some(&Value::Bits(bits)) if bits == u64::MAX >> (64 - target.wave.lanes()) => {
                Facts::ONES | Facts::NONZERO
            }
            _ => Facts::empty(),
        };
        Some(match name.strip_suffix("_saveexec") {
            Some(logic) => (exec, logic_of(logic, source(1), exec)),
            None => (logic_of(name, source(1), source(2)), Facts::empty()),
        })
    }
}

/// The facts about `a op b`, from each identity that applies.
fn logic_of(op: &str, a: Facts, b: Facts) -> Facts {
    let when =
        |known: Facts, fact: Facts, then: Facts| if known.contains(fact) { then } else { Facts::empty() };
    let (zero, ones) = (Facts::ZERO, Facts::ONES);
    match op {
        "s_mov" => a,
        "s_and" => ((a | b) & zero) | when(a, ones, b) | when(b, ones, a),
        "s_and_not1" => (a & zero) | when(b, ones, zero) | when(b, zero, a),
        "s_or" => ((a | b) & Facts::NONZERO) | when(a, zero, b) | when(b, zero, a),
        "s_xor" => when(a, zero, b) | when(b, zero, a) | when(a & b, ones, zero),
        _ => Facts::empty(),
    }
}
