//! The two ways in which a global memory instruction takes its address (RDNA3 ISA guide 11.2).
//!
//! ```text
//! global_load_b32 v0, v[2:3], off      a 64-bit address in each lane
//! global_load_b32 v0, v2, s[4:5]       a scalar base, plus an unsigned 32-bit offset in each lane
//! ```

use super::{Inst, Operand, Value};
use crate::isa::{Family, Flags, Form, Kind, Regs, Target};

impl Inst {
    /// The operands that hold the vector part and the scalar base of a global address. `None` on gfx125x,
    /// where the offset is signed and may be scaled, and for transfers to LDS.
    pub fn global_address(&self, target: Target) -> Option<[usize; 2]> {
        let is_plain = self.is(Flags::GLOBAL)
            && target.family != Family::Gfx125x
            && !(self.is_a(Kind::LdsTransfer) || self.is_a(Kind::AddTid) || self.modifier("lds").is_some());
        let vector =
            self.operands.iter().position(|operand| !operand.access.writes()).filter(|_| is_plain)?;
        let base = self.operands.len() - 1;
        let words = match self.operands[base].value {
            Value::Regs(regs) if !regs.first.is_vector() => 1,
            Value::Text(ref text) if &**text == "off" => 2,
            _ => return None,
        };
        (self.operands[vector].regs()?.len == words).then_some([vector, base])
    }

    /// The same access at `base + offset`.
    pub fn with_scalar_base(&self, target: Target, offset: Regs, base: Regs) -> Option<Inst> {
        let mut inst = self.clone();
        for (at, regs) in self.global_address(target)?.into_iter().zip([offset, base]) {
            inst.operands[at] = Operand { value: Value::Regs(regs), ..inst.operands[at].clone() };
        }
        let accesses = |form: &'static Form| form.operands.iter().map(|spec| spec.access);
        let is_alike =
            |&form: &&'static Form| form.flags == self.form.flags && accesses(form).eq(accesses(self.form));
        let mut ways = self
            .op()
            .forms(target)
            .iter()
            .copied()
            .filter(is_alike)
            .map(|form| Inst { form, ..inst.clone() });
        ways.find(|inst| inst.is_encodable(target))
    }
}
