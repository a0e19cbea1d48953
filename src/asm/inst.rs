//! One instruction and its operands. `parse`, `print`, `encode` and `dual` hold the rest of its methods.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::isa::{Access, Encoding, Flags, Form, Kind, Op, OperandSpec, Regs, Unit};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Regs(Regs),
    /// A number, as the bits that the operand receives: `1.0` and `0x3f800000` are one value in a 32-bit
    /// operand, and `-1` there is `0xffffffff`. A 64-bit operand has all 64 bits.
    Bits(u64),
    /// `null`: it reads as zero and discards what is written.
    Null,
    /// Anything else, as written: a label, a relocation, `off`, `mrt0`, `hwreg(...)`, `vmcnt(0)`.
    Text(Arc<str>),
}

/// Which bits of a register an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Whole,
    Low16,
    High16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: Value,
    /// As its [`OperandSpec`] says, unless a modifier or a 16-bit part changes that.
    pub access: Access,
    /// Its place in [`Form::operands`]. The members of an image address list share one.
    pub slot: u8,
    pub part: Part,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
}

impl Operand {
    /// A plain operand, for [`Inst::build`], which sets its slot and access.
    pub fn new(value: Value) -> Operand {
        Operand {
            value,
            access: Access::Read,
            slot: 0,
            part: Part::Whole,
            neg: false,
            abs: false,
            sext: false,
        }
    }

    pub fn regs(&self) -> Option<Regs> {
        match self.value {
            Value::Regs(regs) => Some(regs),
            _ => None,
        }
    }
}

impl From<Regs> for Operand {
    fn from(regs: Regs) -> Operand {
        Operand::new(Value::Regs(regs))
    }
}

/// Where an instruction came from. It takes no part in comparing instructions.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The source line, counted from 1; 0 for an instruction that stands for none.
    pub line: u32,
    /// The rules that shaped it, as indices into the rule set.
    pub rules: SmallVec<[u16; 4]>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub form: &'static Form,
    pub operands: SmallVec<[Operand; 4]>,
    /// What follows the operands, such as `offset:16 glc`; the whole text of an unknown line.
    pub modifiers: Option<Arc<str>>,
    /// The Y half of a VOPD pair. Both halves are held as their single twins, so `v_dual_cndmask_b32`
    /// is a `v_cndmask_b32` that names its mask. Both read their sources before either writes.
    pub dual: Option<Box<Inst>>,
    /// It stays exactly as it is, and nothing moves across it.
    pub frozen: bool,
    pub origin: Origin,
}

impl Inst {
    /// A line that the tables do not explain. It prints as `text`.
    pub fn unknown(text: &str, line: u32) -> Inst {
        let mut inst = Inst::new(Form::unknown(), SmallVec::new());
        inst.modifiers = Some(text.trim().into());
        inst.origin.line = line;
        inst
    }

    pub(super) fn new(form: &'static Form, operands: SmallVec<[Operand; 4]>) -> Inst {
        Inst { form, operands, modifiers: None, dual: None, frozen: false, origin: Origin::default() }
    }

    /// The value of a modifier: `16` for `offset:16`, and the empty string for a bare `glc`.
    pub fn modifier(&self, name: &str) -> Option<&str> {
        let mut all = split_modifiers(self.modifiers.as_deref()?);
        all.find_map(|(key, value)| (key == name).then_some(value))
    }

    pub fn has_only_modifiers(&self, names: &[&str]) -> bool {
        self.modifiers
            .as_deref()
            .is_none_or(|text| split_modifiers(text).all(|(name, _)| names.contains(&name)))
    }

    /// That of a `v_bitop3_b32` with no other modifier: bit `4a + 2b + c` is its result for those source bits.
    pub fn truth_table(&self) -> Option<u8> {
        if !self.is_a(Kind::Bitop3)
            || self.form.encoding != Encoding::E64
            || !self.has_only_modifiers(&["bitop3"])
        {
            return None;
        }
        self.modifier("bitop3").map_or(Some(0), |text| u8::try_from(super::constant(text)?).ok())
    }

    pub fn op(&self) -> Op {
        self.form.op
    }

    pub fn unit(&self) -> Unit {
        self.form.unit
    }

    /// Whether it has any of `flags`.
    pub fn is(&self, flags: Flags) -> bool {
        self.form.flags.intersects(flags)
    }

    pub fn is_a(&self, kind: Kind) -> bool {
        self.form.is_a(kind)
    }

    pub fn spec(&self, operand: &Operand) -> &'static OperandSpec {
        &self.form.operands[usize::from(operand.slot)]
    }

    /// Itself, then its Y half if it is a pair.
    pub fn halves(&self) -> impl Iterator<Item = &Inst> + Clone {
        std::iter::once(self).chain(self.dual.as_deref())
    }

    /// The registers that either half reads, implicit ones included.
    #[inline]
    pub fn reads(&self) -> impl Iterator<Item = Regs> + use<> {
        self.registers(Access::reads, |form| &form.implicit_reads)
    }

    /// The registers that either half writes, implicit ones included.
    #[inline]
    pub fn writes(&self) -> impl Iterator<Item = Regs> + use<> {
        self.registers(Access::writes, |form| &form.implicit_writes)
    }

    /// Every pass asks this of every instruction, and plain loops are much faster here than nested iterators.
    #[inline(always)]
    fn registers(
        &self,
        applies: impl Fn(Access) -> bool,
        implicit: impl Fn(&'static Form) -> &'static [Regs],
    ) -> smallvec::IntoIter<[Regs; 8]> {
        let (mut found, mut next) = (SmallVec::new(), Some(self));
        while let Some(half) = next {
            for operand in half.operands.iter().filter(|operand| applies(operand.access)) {
                if let Value::Regs(regs) = operand.value {
                    found.push(regs);
                }
            }
            implicit(half.form).iter().for_each(|&regs| found.push(regs));
            next = half.dual.as_deref();
        }
        found.into_iter()
    }

    /// Whether its operands say all: it has no modifiers, and is neither DPP nor SDWA.
    pub fn is_bare(&self) -> bool {
        self.modifiers.is_none() && !matches!(self.form.encoding, Encoding::Dpp | Encoding::Sdwa)
    }

    /// Whether it is an image instruction whose addresses are not one tuple (NSA).
    pub fn has_address_list(&self) -> bool {
        self.operands.len() > self.form.operands.len()
    }

    pub fn writes_exec(&self) -> bool {
        let is_exec = |operand: &Operand| operand.regs().is_some_and(|regs| regs.first.is_exec());
        self.halves().any(|half| {
            half.operands.iter().any(|operand| operand.access.writes() && is_exec(operand))
                || half.form.implicit_writes.iter().any(|regs| regs.first.is_exec())
        })
    }

    /// Whether it may touch any register: a call or an unknown line.
    pub fn touches_everything(&self) -> bool {
        self.unit() == Unit::Unknown || self.is(Flags::CALL)
    }
}

/// The name and value of each modifier in text that the parser has tidied.
pub(super) fn split_modifiers(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(' ').map(|modifier| modifier.split_once(':').unwrap_or((modifier, "")))
}

impl PartialEq for Inst {
    fn eq(&self, other: &Inst) -> bool {
        std::ptr::eq(self.form, other.form)
            && self.operands == other.operands
            && self.modifiers == other.modifiers
            && self.dual == other.dual
    }
}
