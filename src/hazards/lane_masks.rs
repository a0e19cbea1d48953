//! The mask hazard of gfx11 in wave64 (`fixVALUMaskWriteHazard` in GCNHazardRecognizer.cpp).
//!
//! After a VALU instruction has read an SGPR as a lane mask, the next ALU write to it must be waited for
//! before it is read. As in LLVM, the wait follows the write, and writes with no read of any SGPR between
//! them share the last one's wait.

use super::alu_wait::AluWait;
use super::facts::{Class, Facts};
use super::tracked_sgprs::{Sgprs, VCC, sgprs, union};
use crate::isa::{Flags, Kind, Regs};

#[derive(Clone, Default)]
pub struct LaneMasks {
    /// Read as a mask, and not written since.
    read: Sgprs,
    /// What the writes so far still need.
    owed: AluWait,
    /// The waits since this block last read an SGPR, which LLVM would move behind the next write.
    movable: AluWait,
}

impl LaneMasks {
    pub fn merge(&mut self, from: &LaneMasks) -> bool {
        let is_new = from.read & !self.read != 0;
        self.read |= from.read;
        is_new
    }

    pub fn owed(&self) -> AluWait {
        self.owed
    }

    /// The wait before `facts`, and whether it cannot be put off any longer.
    pub fn need(&self, facts: &Facts) -> (AluWait, bool) {
        let is_wait = facts.inst.is(Flags::HAZARD_WAIT | Flags::COUNTER_WAIT) || facts.is_a(Kind::DelayAlu);
        if self.owed.is_empty() || is_wait {
            return (AluWait::empty(), false);
        }
        let reads = reads_sgpr(facts);
        (if reads || self.cure_for(facts).is_empty() { self.owed } else { AluWait::empty() }, reads)
    }

    pub fn wait(&mut self, wait: AluWait) {
        self.owed -= wait;
        if AluWait::SGPR_WRITES.contains(wait) {
            self.movable |= wait;
        }
    }

    pub fn note(&mut self, facts: &Facts) {
        if reads_sgpr(facts) {
            self.movable = AluWait::empty();
        }
        let cure = self.cure_for(facts);
        if !cure.is_empty() {
            self.movable |= cure;
            self.owed |= self.movable;
        }
        self.read &= !union(facts.inst.writes());
        self.read |= if facts.is(Class::UNKNOWN) { Sgprs::MAX } else { mask_of(facts).map_or(0, sgprs) };
    }

    pub fn cure_for(&self, facts: &Facts) -> AluWait {
        match union(facts.inst.writes()) & self.read {
            0 => AluWait::empty(),
            _ if facts.is(Class::SALU) => AluWait::SA_SDST,
            _ if !facts.is(Class::VALU) => AluWait::empty(),
            written if written & VCC != 0 => AluWait::VA_VCC,
            _ => AluWait::VA_SDST,
        }
    }
}

fn reads_sgpr(facts: &Facts) -> bool {
    facts.inst.touches_everything() || union(facts.data_reads()) != 0
}

fn mask_of(facts: &Facts) -> Option<Regs> {
    let takes_mask = facts.is(Class::DIV_FMAS) || facts.is_a(Kind::Select) || facts.is_a(Kind::CarryIn);
    (facts.is(Class::VALU) && takes_mask).then(|| facts.data_reads().last()).flatten()
}
