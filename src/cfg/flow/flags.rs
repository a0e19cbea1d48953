//! Which lane masks are known to be empty, full or neither: all that decides a branch on VCC or EXEC.

use smallvec::SmallVec;

use crate::asm::{Inst, Operand, Value};
use crate::cfg::may_touch_any_register;
use crate::isa::{BranchTest, Flags, Logic, MaskWrite, Reg, Regs, Target, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Empty,
    Full,
    NotEmpty,
    /// The same as EXEC is now.
    Active,
    Unknown,
}

impl Flag {
    pub fn has_lanes(self) -> bool {
        matches!(self, Flag::Full | Flag::NotEmpty)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnownFlags {
    /// Never [`Flag::Active`].
    pub exec: Flag,
    /// The wave-sized registers of which something is known.
    masks: SmallVec<[(Regs, Flag); 8]>,
}

impl KnownFlags {
    pub fn with_exec(exec: Flag) -> KnownFlags {
        KnownFlags { exec, masks: SmallVec::new() }
    }

    /// What a branch would see. [`Flag::Active`] means that it sees EXEC, of which nothing is known.
    pub fn tested(&self, test: BranchTest, target: Target) -> Flag {
        let flag = match test {
            BranchTest::Scc => Flag::Unknown,
            BranchTest::Vcc => self.of(target.vcc()),
            BranchTest::Exec => Flag::Active,
        };
        if self.exec == Flag::Unknown { flag } else { self.settled(flag) }
    }

    pub fn step(&mut self, inst: &Inst, target: Target) {
        if may_touch_any_register(inst) {
            return *self = KnownFlags::with_exec(Flag::Unknown);
        }
        let (named, exec) = self.results(inst, target);
        let result = inst.operands.first().filter(|it| it.access.writes()).and_then(Operand::regs);
        let flag_of = |regs: Regs| match result {
            _ if regs.len != target.wave.dwords() => Flag::Unknown,
            Some(result) if result == regs => named,
            _ if regs == target.exec() => exec,
            _ => Flag::Unknown,
        };
        let mut new_exec = Flag::Active;
        for regs in inst.writes().filter(|regs| regs.first < Reg::SCC) {
            self.masks.retain(|(known, _)| !known.overlaps(regs));
            if regs.overlaps(target.exec()) {
                new_exec = flag_of(regs);
            } else if flag_of(regs) != Flag::Unknown {
                self.masks.push((regs, flag_of(regs)));
            }
        }
        if new_exec != Flag::Active {
            let old = std::mem::replace(&mut self.exec, new_exec);
            self.masks.iter_mut().filter(|it| it.1 == Flag::Active).for_each(|it| it.1 = old);
            self.masks.retain(|it| it.1 != Flag::Unknown);
        }
    }

    /// Keeps what holds on another path too. Returns whether anything was lost.
    pub fn merge(&mut self, other: &KnownFlags) -> bool {
        let either = |own: Flag, theirs: Flag| match (self.settled(own), other.settled(theirs)) {
            _ if own == theirs => own,
            (own, theirs) if own == theirs => own,
            (own, theirs) if own.has_lanes() && theirs.has_lanes() => Flag::NotEmpty,
            _ => Flag::Unknown,
        };
        let masks = self.masks.iter().map(|&(regs, flag)| (regs, either(flag, other.of(regs))));
        let masks = masks.filter(|it| it.1 != Flag::Unknown).collect();
        let merged = KnownFlags { exec: either(self.exec, other.exec), masks };
        std::mem::replace(self, merged) != *self
    }

    fn of(&self, regs: Regs) -> Flag {
        self.masks.iter().find(|(known, _)| *known == regs).map_or(Flag::Unknown, |&(_, flag)| flag)
    }

    fn settled(&self, flag: Flag) -> Flag {
        if flag == Flag::Active { self.exec } else { flag }
    }

    fn read(&self, operand: Option<&Operand>, target: Target) -> Flag {
        match operand.map(|operand| &operand.value) {
            Some(&Value::Regs(regs)) if regs == target.exec() => Flag::Active,
            Some(&Value::Regs(regs)) => self.of(regs),
            Some(Value::Bits(0)) => Flag::Empty,
            Some(Value::Bits(bits)) if bits.count_ones() == target.wave.lanes() => Flag::Full,
            _ => Flag::Unknown,
        }
    }

    /// What `inst` puts in its first operand, and in EXEC if it writes that without naming it.
    fn results(&self, inst: &Inst, target: Target) -> (Flag, Flag) {
        let operand = |at: usize| self.read(inst.operands.get(at), target);
        match inst.op().mask_logic(target.wave).filter(|_| inst.unit() == Unit::Salu) {
            Some((logic, MaskWrite::Result)) => (self.combine(logic, operand(1), operand(2)), Flag::Unknown),
            Some((logic, MaskWrite::SavesExec)) => {
                (Flag::Active, self.combine(logic, operand(1), Flag::Active))
            }
            None if inst.is(Flags::COMPARE) && self.exec == Flag::Empty => (Flag::Empty, Flag::Empty),
            _ => (Flag::Unknown, Flag::Unknown),
        }
    }

    fn combine(&self, logic: Logic, a: Flag, b: Flag) -> Flag {
        use Flag::{Empty, Full};
        match (logic, self.settled(a), self.settled(b)) {
            (Logic::Move, ..) => a,
            (Logic::And | Logic::AndNot, Empty, _) | (Logic::And, _, Empty) | (Logic::AndNot, _, Full) => {
                Empty
            }
            (Logic::And, _, Full) | (Logic::AndNot | Logic::Or | Logic::Xor, _, Empty) => a,
            (Logic::And, Full, _) | (Logic::Or | Logic::Xor, Empty, _) => b,
            (Logic::Xor, Full, Full) => Empty,
            (Logic::Or, a, b) if a.has_lanes() || b.has_lanes() => Flag::NotEmpty,
            _ => Flag::Unknown,
        }
    }
}
