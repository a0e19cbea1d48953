//! The fields of `s_waitcnt_depctr`, which gfx12 calls `s_wait_alu`.

use std::fmt;

use crate::asm::Inst;
use crate::cfg::pending::{immediate, named_fields};
use crate::isa::{Family, Kind, Target};

bitflags::bitflags! {
    /// The ALU counters that a wait brings to 0.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AluWait: u8 {
        /// SALU writes of SGPRs.
        const SA_SDST = 1 << 0;
        /// VALU writes of VGPRs.
        const VA_VDST = 1 << 1;
        /// VALU writes of SGPRs.
        const VA_SDST = 1 << 2;
        /// VALU writes of VCC.
        const VA_VCC = 1 << 3;
        /// Reads of their sources by vector memory instructions.
        const VM_VSRC = 1 << 4;
        /// Any other field or count, which no rule here asks for.
        const OTHER = 1 << 5;
        const SGPR_WRITES = Self::SA_SDST.bits() | Self::VA_SDST.bits() | Self::VA_VCC.bits();
    }
}

/// Name, lowest bit, the value that waits for nothing, and meaning; in the order that LLVM prints.
const FIELDS: [(&str, u8, u64, AluWait); 7] = [
    ("depctr_hold_cnt", 7, 1, AluWait::OTHER),
    ("depctr_sa_sdst", 0, 1, AluWait::SA_SDST),
    ("depctr_va_vdst", 12, 15, AluWait::VA_VDST),
    ("depctr_va_sdst", 9, 7, AluWait::VA_SDST),
    ("depctr_va_ssrc", 8, 1, AluWait::OTHER),
    ("depctr_va_vcc", 1, 1, AluWait::VA_VCC),
    ("depctr_vm_vsrc", 2, 7, AluWait::VM_VSRC),
];

impl AluWait {
    pub fn is_spelled_by(inst: &Inst) -> bool {
        inst.is_a(Kind::AluWait)
    }

    pub fn of(inst: &Inst, target: Target) -> AluWait {
        if !Self::is_spelled_by(inst) {
            return AluWait::empty();
        }
        let meaning = |value, none, wait| match value {
            Some(0) => wait,
            Some(value) if value == none => AluWait::empty(),
            _ => AluWait::OTHER,
        };
        match immediate(inst) {
            // gfx101x has no hold_cnt.
            Some(bits) => FIELDS[usize::from(target.family == Family::Gfx101x)..]
                .iter()
                .map(|&(_, shift, none, wait)| meaning(Some(bits >> shift & none), none, wait))
                .collect(),
            None => named_fields(inst)
                .map(|(name, value)| match FIELDS.iter().find(|field| field.0 == name) {
                    Some(&(_, _, none, wait)) => meaning(value, none, wait),
                    None => AluWait::OTHER,
                })
                .collect(),
        }
    }
}

/// The operands, each after a space.
impl fmt::Display for AluWait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = self.difference(AluWait::OTHER);
        FIELDS
            .iter()
            .filter(|field| known.contains(field.3))
            .try_for_each(|field| write!(f, " {}(0)", field.0))
    }
}
