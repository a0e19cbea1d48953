//! Which class of work an instruction is.

use crate::asm::Inst;
use crate::isa::{Encoding, Family, Flags, Kind, Target, Unit};

/// The classes of instruction that a cost model tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// A full-rate VALU instruction, or a VOPD pair.
    Valu,
    /// A 64-bit shift, add, move or compare, and DPP where that takes two cycles.
    HalfRate,
    /// A 32-bit integer multiply.
    QuarterRate,
    /// A transcendental function.
    Trans,
    /// Double-precision arithmetic, and the 64-bit integer multiply, minimum and maximum.
    F64,
    /// WMMA or MFMA.
    Matrix,
    /// Scalar arithmetic.
    Salu,
    /// A scalar instruction that writes EXEC.
    ExecWrite,
    /// A scalar load.
    Smem,
    /// An LDS access or an export.
    Lds,
    /// A vector memory access.
    Vmem,
    /// A branch or another control instruction.
    Control,
    /// A wait, or one wait state of an `s_nop`.
    Wait,
    /// `s_delay_alu` or `s_clause`.
    Hint,
}

impl Work {
    /// Every class, with its name in cost files.
    pub(crate) const NAMED: [(&'static str, Work); 14] = [
        ("valu", Work::Valu),
        ("half_rate", Work::HalfRate),
        ("quarter_rate", Work::QuarterRate),
        ("trans", Work::Trans),
        ("f64", Work::F64),
        ("matrix", Work::Matrix),
        ("salu", Work::Salu),
        ("exec_write", Work::ExecWrite),
        ("smem", Work::Smem),
        ("lds", Work::Lds),
        ("vmem", Work::Vmem),
        ("control", Work::Control),
        ("wait", Work::Wait),
        ("hint", Work::Hint),
    ];

    /// A pair has the class of its X half, which is the only one that can be slow.
    pub(crate) fn of(inst: &Inst, target: Target) -> Work {
        match inst.unit() {
            _ if inst.is(Flags::HINT) => Work::Hint,
            Unit::Valu if inst.is(Flags::MATRIX) => Work::Matrix,
            Unit::Valu if inst.is(Flags::F64) || inst.is_a(Kind::SlowInteger64) => Work::F64,
            Unit::Valu if inst.is(Flags::TRANS) => Work::Trans,
            Unit::Valu if inst.is_a(Kind::QuarterRate) => Work::QuarterRate,
            Unit::Valu if inst.is_a(Kind::Integer64) || is_slow_dpp(inst, target) => Work::HalfRate,
            Unit::Valu => Work::Valu,
            _ if inst.is(Flags::COUNTER_WAIT | Flags::HAZARD_WAIT) => Work::Wait,
            Unit::Salu if inst.writes_exec() => Work::ExecWrite,
            Unit::Salu => Work::Salu,
            Unit::Smem => Work::Smem,
            Unit::Ds | Unit::LdsDirect | Unit::Export => Work::Lds,
            Unit::Vmem | Unit::Flat => Work::Vmem,
            Unit::Control | Unit::Pseudo | Unit::Unknown => Work::Control,
        }
    }

    /// Whether its results arrive through a counter wait.
    pub(crate) fn is_memory(self) -> bool {
        matches!(self, Work::Smem | Work::Lds | Work::Vmem)
    }
}

/// All DPP on gfx125x (LLVM's `GFX1250BlockingCycles`), and DPP8 on gfx120x (measured in rdna4-study).
fn is_slow_dpp(inst: &Inst, target: Target) -> bool {
    inst.form.encoding == Encoding::Dpp
        && (target.family == Family::Gfx125x
            || (target.family == Family::Gfx120x && inst.modifier("dpp8").is_some()))
}
