//! Which instructions are terms, and how their operands become arguments and results.

use smallvec::SmallVec;

use super::Output;
use crate::isa::{
    Access, DataType, Encoding, Flags, Form, Kind, Op, OperandSpec, Reg, Takes, Target, Unit, Wave,
};

/// What kind of value a term is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// SCC: 0 or 1.
    Bit,
    /// 32 bits.
    Word,
    /// 64 bits.
    Wide,
}

impl Sort {
    pub fn of_mask(wave: Wave) -> Sort {
        match wave {
            Wave::W32 => Sort::Word,
            Wave::W64 => Sort::Wide,
        }
    }

    /// Its largest value.
    pub fn ones(self) -> u64 {
        match self {
            Sort::Bit => 1,
            Sort::Word => u32::MAX.into(),
            Sort::Wide => u64::MAX,
        }
    }
}

impl std::fmt::Display for Sort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Sort::Bit => "an SCC bit",
            Sort::Word => "32 bits wide",
            Sort::Wide => "64 bits wide",
        })
    }
}

/// Where an instruction reads an argument or leaves a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The operand with this index in [`crate::isa::Form::operands`].
    Operand(u8),
    Scc,
    /// The truth table of a `v_bitop3_b32`, which is a constant.
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arg {
    pub place: Place,
    pub sort: Sort,
    /// Only a value that is the same in all lanes can stand here.
    pub scalar: bool,
    /// Each lane reads its own bit of it.
    pub lane_mask: bool,
    /// Packed halves, for which encodings disagree on what a constant means. An instruction with a
    /// constant here is no term.
    pub register_only: bool,
}

/// The SCC of an instruction that also has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scc {
    /// `(nonzero value)`.
    NonZero,
    /// The term with [`Output::Scc`].
    Own,
}

/// An operation as a term, on one target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The operation in the term's head: the matching `v_cmp` for a `v_cmpx`, else itself.
    pub op: Op,
    pub args: SmallVec<[Arg; 4]>,
    pub value: Sort,
    /// `None` for a `v_cmpx` that writes only EXEC.
    pub value_at: Option<Place>,
    /// The value has one bit from each lane.
    pub value_is_mask: bool,
    /// The operand that receives [`Output::Carry`].
    pub carry: Option<u8>,
    pub scc: Option<Scc>,
    pub writes_exec: bool,
    /// Terms do not say under which MODE they are computed, so one graph must hold only one.
    pub reads_mode: bool,
}

impl Signature {
    /// `None` where `target` lacks `op`, or it is no term.
    pub fn of(op: Op, target: Target) -> Option<Signature> {
        // The longest plain encoding names the most operands and takes the most kinds.
        let mut forms = op.forms(target).iter();
        let form = forms.rfind(|form| !matches!(form.encoding, Encoding::Dpp | Encoding::Sdwa))?;
        let vector = form.unit == Unit::Valu;
        let impure =
            Flags::CROSS_LANE | Flags::WRITES_INACTIVE | Flags::INDEXED | Flags::MATRIX | Flags::INTERP;
        if !form.flags.contains(Flags::PURE) || form.flags.intersects(impure) {
            return None;
        }
        let is_compare = form.flags.contains(Flags::COMPARE);
        let has_scc = |regs: &[crate::isa::Regs], exec_allowed: bool| {
            let allowed = |first: Reg| first == Reg::SCC || (exec_allowed && first.is_exec());
            regs.iter().all(|r| allowed(r.first)).then(|| regs.iter().any(|r| r.first == Reg::SCC))
        };
        let reads_scc = has_scc(&form.implicit_reads, vector)?;
        let writes_scc = has_scc(&form.implicit_writes, is_compare)?;
        let writes_exec = form.implicit_writes.iter().any(|regs| regs.first.is_exec());

        let mut args = SmallVec::new();
        let mut accumulator = None;
        let mut results = SmallVec::<[(u8, Arg); 2]>::new();
        for (slot, spec) in (0..).zip(&form.operands) {
            let register_only = spec.data == DataType::Other && form.is_a(Kind::PackedDot);
            let arg = Arg {
                place: Place::Operand(slot),
                sort: if register_only { Sort::Word } else { sort_of(form, spec, target)? },
                scalar: !spec.takes.intersects(Takes::VGPR | Takes::AGPR),
                lane_mask: vector && spec.data == DataType::LaneMask,
                register_only,
            };
            match spec.access {
                Access::Read => args.push(arg),
                Access::Write => results.push((slot, arg)),
                Access::ReadWrite => {
                    accumulator = Some(arg);
                    results.push((slot, arg));
                }
            }
        }
        args.extend(accumulator);
        if form.is_a(Kind::Bitop3) {
            let (sort, place) = (Sort::Word, Place::Table);
            args.push(Arg { place, sort, scalar: true, lane_mask: false, register_only: false });
        }
        if reads_scc {
            let (sort, place) = (Sort::Bit, Place::Scc);
            args.push(Arg { place, sort, scalar: true, lane_mask: false, register_only: false });
        }

        let (value, value_at, carry) = match results[..] {
            [] if is_compare => (Sort::of_mask(target.wave), None, None),
            [] if writes_scc => (Sort::Bit, Some(Place::Scc), None),
            [(_, value)] => (value.sort, Some(value.place), None),
            [(_, value), (slot, carry)] if carry.lane_mask => (value.sort, Some(value.place), Some(slot)),
            _ => return None,
        };
        let scc = if form.is_a(Kind::NonzeroScc) { Scc::NonZero } else { Scc::Own };
        Some(Signature {
            op: if writes_exec { op.not_writing_exec()? } else { op },
            args,
            value,
            value_at,
            value_is_mask: is_compare,
            carry,
            scc: (writes_scc && value != Sort::Bit).then_some(scc),
            writes_exec,
            reads_mode: form.flags.contains(Flags::READS_MODE),
        })
    }

    /// The sort of one of its results, if it has that result.
    pub fn sort(&self, output: Output, wave: Wave) -> Option<Sort> {
        match output {
            Output::Value => Some(self.value),
            Output::Carry => self.carry.map(|_| Sort::of_mask(wave)),
            Output::Scc => (self.scc == Some(Scc::Own)).then_some(Sort::Bit),
        }
    }

    /// Whether that result has one bit from each lane.
    pub fn is_mask(&self, output: Output) -> bool {
        output == Output::Carry || self.value_is_mask
    }
}

fn sort_of(form: &Form, spec: &OperandSpec, target: Target) -> Option<Sort> {
    match spec.data {
        DataType::B32 | DataType::F32 => Some(Sort::Word),
        DataType::B64 | DataType::F64 => Some(Sort::Wide),
        DataType::LaneMask => Some(Sort::of_mask(target.wave)),
        DataType::Other => form.is_a(Kind::ShortImmediate).then_some(Sort::Word),
    }
}
