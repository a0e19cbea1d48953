//! `v_fma_mix_f32`, which widens any of its sources from a 16-bit half first (RDNA3 ISA guide 7.5).
//!
//! Widening is exact, so it is `v_cvt_f32_f16` and then `v_fma_f32`. That holds from gfx10 on; gfx9 flushes
//! the halves' denormals whatever MODE says (ACO's `alu_opt_info_is_valid`).

use smallvec::SmallVec;

use super::packed::flag_lists;
use super::{Inst, Operand, Part, Value};
use crate::isa::{Encoding, Kind, Op, Target};

/// 1.0 as a 16-bit float. A product by it is exact, which leaves a sum.
const ONE: Value = Value::Bits(0x3c00);

impl Inst {
    /// The half of its source that a plain `v_cvt_f32_f16` of a register widens.
    pub fn widened_half(&self) -> Option<Part> {
        let source = self.operands.get(1).filter(|_| self.is_a(Kind::Widen))?;
        if source.neg || source.abs || source.sext || source.regs().is_none() {
            return None;
        } else if self.is_bare() {
            return Some(if source.part == Part::High16 { Part::High16 } else { Part::Low16 });
        }
        let fills_result = self.form.encoding == Encoding::Sdwa
            && self.has_only_modifiers(&["dst_sel", "dst_unused", "src0_sel"])
            && self.modifier("dst_sel") == Some("DWORD");
        match self.modifier("src0_sel").filter(|_| fills_result)? {
            "WORD_0" => Some(Part::Low16),
            "WORD_1" => Some(Part::High16),
            _ => None,
        }
    }

    /// The sum of two sources or the fused multiply-add of three, which are registers. The `part` of each says
    /// which half is widened, if one is.
    pub fn mixed(target: Target, result: Operand, sources: &[Operand]) -> Option<Inst> {
        let mut sources = SmallVec::<[Operand; 3]>::from(sources);
        if sources.len() == 2 {
            sources.insert(1, Operand { part: Part::Low16, ..Operand::new(ONE) });
        }
        let fields = [
            ("op_sel", sources.iter().map(|source| source.part == Part::High16).collect(), false),
            ("op_sel_hi", sources.iter().map(|source| source.part != Part::Whole).collect(), false),
        ];
        let whole = sources.iter().map(|source| Operand { part: Part::Whole, ..source.clone() });
        let operands: SmallVec<[Operand; 4]> = std::iter::once(result).chain(whole).collect();
        let op = Kind::MixedFma.op().filter(|_| target.generation() >= 10)?;
        Inst::build_with(target, op, &operands, &flag_lists(&fields))
    }

    /// The inverse of [`Inst::mixed`]: the operation, and its sources.
    pub fn unmixed(&self, target: Target) -> Option<(Op, SmallVec<[Operand; 3]>)> {
        let is_plain = self.is_a(Kind::MixedFma)
            && target.generation() >= 10
            && self.form.encoding == Encoding::Packed
            && self.has_only_modifiers(&["op_sel", "op_sel_hi"]);
        let source = |(at, operand): (usize, &Operand)| {
            let part = match (self.flag("op_sel_hi", at, false)?, self.flag("op_sel", at, false)?) {
                (false, false) => Part::Whole,
                (true, false) => Part::Low16,
                (true, true) => Part::High16,
                (false, true) => return None,
            };
            Some(Operand { part, ..operand.clone() })
        };
        let sources = self.operands.get(1..).filter(|_| is_plain)?.iter().enumerate();
        let mut sources: SmallVec<[Operand; 3]> = sources.map(source).collect::<Option<_>>()?;
        let factor = &sources[1];
        let is_sum = factor.value == ONE && factor.part == Part::Low16 && !factor.neg;
        if is_sum {
            sources.remove(1);
        }
        let op = if is_sum { Op::float_sum() } else { Op::fma() };
        sources.iter().all(|source| source.regs().is_some()).then_some((op, sources))
    }
}
