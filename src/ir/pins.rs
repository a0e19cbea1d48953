//! The operands that keep their registers.

use super::{Touch, Use};
use crate::asm::Inst;
use crate::isa::{Flags, Target, Unit};

/// Whether an instruction has rules about its registers that renaming does not model.
pub fn pins_operands(target: Target, inst: &Inst) -> bool {
    // On CDNA a 64-bit shift's amount, a GWS operand and an image address have rules of their own.
    let cdna = target.has_unified_agprs();
    inst.frozen
        || inst.dual.is_some()
        || inst.is(Flags::MATRIX)
        || (cdna
            && (inst.is(Flags::IMAGE)
                || (inst.unit() == Unit::Ds && inst.op().is_gws())
                || inst.shift64_amount().is_some()))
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
