//! The operands that keep their registers.

use crate::asm::Inst;
use crate::extract::footprint::{Touch, Use};
use crate::isa::{Family, Flags, Target, Unit};

/// Whether an instruction has rules about its registers that renaming does not model.
pub fn pins_operands(target: Target, inst: &Inst) -> bool {
    // On CDNA a 64-bit shift's amount, a GWS operand and an image address have rules of their own.
    let cdna = target.generation() == 9 && target.family != Family::Gfx900;
    let name = inst.op().name();
    let shifts_by_vgpr = || {
        matches!(name, "v_lshlrev_b64" | "v_lshrrev_b64" | "v_ashrrev_i64")
            && inst.operands[1].regs().is_some_and(|amount| amount.first.is_vector())
    };
    inst.frozen
        || inst.dual.is_some()
        || inst.is(Flags::MATRIX)
        || (cdna
            && (inst.is(Flags::IMAGE)
                || (inst.unit() == Unit::Ds && name.contains("gws"))
                || shifts_by_vgpr()))
}

/// Whether a scalar register must stay because of this one use.
pub fn pins_scalar(target: Target, inst: &Inst, touch: &Touch) -> bool {
    let is_alu = matches!(inst.unit(), Unit::Valu | Unit::Salu);
    match touch.kind {
        _ if touch.operand.is_none() => true,
        // A replay reads an address again, so no load near it may land there.
        Use::Read => !is_alu && (target.xnack || inst.unit() == Unit::Control),
        _ => !is_alu,
    }
}
