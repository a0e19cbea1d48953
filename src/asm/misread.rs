//! Instructions that the assembler takes and the hardware gets wrong, whatever stands around them.

use super::{Inst, Operand};
use crate::isa::errata::{self, Erratum};
use crate::isa::{DataType, Encoding, Flags, Form, Kind, Reg, Regs, Target, Unit, Wave};

impl Inst {
    /// The erratum that this one instruction runs into. Pairs have checks of their own.
    pub fn erratum(&self, target: Target) -> Option<&'static Erratum> {
        self.dual.is_none().then(|| erratum(target, self.form, &self.operands)).flatten()
    }

    /// The VGPR that holds the amount of a 64-bit shift, which CDNA misreads if it is the wave's last.
    pub fn shift64_amount(&self) -> Option<Reg> {
        let is_shift = self.is_a(Kind::Shift64);
        let amount = self.operands.get(1).filter(|_| is_shift)?.regs()?.first;
        amount.is_vgpr().then_some(amount)
    }

    /// Whether it is a DPP instruction that routes its second source, and not its first.
    pub fn routes_second_source(&self, target: Target) -> bool {
        routes_second_source(target, self.form)
    }
}

pub(super) fn erratum(target: Target, form: &Form, operands: &[Operand]) -> Option<&'static Erratum> {
    if form.unit != Unit::Valu {
        None
    } else if routes_second_source(target, form) {
        Some(errata::DPP_REVERSED)
    } else if mask_overwrites_source(target, form, operands) {
        Some(errata::WAVE64_MASK_SOURCE)
    } else if is_short_fp8_conversion(target, form) {
        Some(errata::CVT_FP8_VOP1)
    } else if form.flags.contains(Flags::EARLY_CLOBBER) && result_overwrites_source(form, operands) {
        Some(errata::RESULT_OVER_SOURCE)
    } else {
        None
    }
}

/// Whether DPP routes the second source of `form` on any chip. As in ACO, no move is folded into one.
pub(super) fn is_reversed(form: &Form) -> bool {
    form.is_a(Kind::ReversedIntegerSub) || form.is_a(Kind::ReversedShift)
}

fn routes_second_source(target: Target, form: &Form) -> bool {
    form.encoding == Encoding::Dpp
        && (form.is_a(Kind::ReversedIntegerSub)
            || (target.generation() < 11 && form.is_a(Kind::ReversedShift)))
}

/// Wave64 runs as two passes, and the first has written its half of the mask when the second reads.
fn mask_overwrites_source(target: Target, form: &Form, operands: &[Operand]) -> bool {
    if target.wave != Wave::W64 || !errata::WAVE64_MASK_SOURCE.affects(target) {
        return false;
    }
    let registers = || {
        let described = form.operands.iter().zip(operands);
        described.filter_map(|(spec, operand)| Some((spec, operand.regs()?)))
    };
    let is_read_as_data = |mask: Regs| {
        registers()
            .any(|(spec, regs)| spec.access.reads() && spec.data != DataType::LaneMask && regs.overlaps(mask))
    };
    let named = registers().filter(|(spec, _)| spec.access.writes() && spec.data == DataType::LaneMask);
    named.map(|(_, mask)| mask).chain(form.implicit_writes.iter().copied()).any(is_read_as_data)
}

fn is_short_fp8_conversion(target: Target, form: &Form) -> bool {
    form.encoding == Encoding::E32 && errata::CVT_FP8_VOP1.affects(target) && form.is_a(Kind::FromFp8)
}

pub(super) fn result_overwrites_source(form: &Form, operands: &[Operand]) -> bool {
    /// The place of a matrix instruction's C, which may be its result.
    const ADDEND: usize = 3;
    let Some(result) = operands.first().and_then(Operand::regs) else { return false };
    form.operands.iter().zip(operands).enumerate().skip(1).any(|(at, (spec, operand))| {
        let Some(source) = operand.regs().filter(|_| spec.access.reads()) else { return false };
        let accumulates = form.flags.contains(Flags::MATRIX) && at == ADDEND && source == result;
        source.overlaps(result) && !accumulates
    })
}
