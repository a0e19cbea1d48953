//! Which class of work an instruction is.

use std::sync::LazyLock;

use crate::asm::Inst;
use crate::isa::{Flags, Op, Unit};

/// The classes of instruction that a cost model tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// A full-rate VALU instruction, or a VOPD pair.
    Valu,
    /// A 64-bit shift, add or compare.
    HalfRate,
    /// A 32-bit integer multiply.
    QuarterRate,
    /// A transcendental function.
    Trans,
    /// Double-precision arithmetic.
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

const HALF_RATE: &str = "v_lshlrev_b64 v_lshrrev_b64 v_ashrrev_i64 v_lshl_add_u64 v_add_nc_u64 v_sub_nc_u64 \
    v_min_u64 v_max_u64 v_min_i64 v_max_i64";
const QUARTER_RATE: &str = "v_mul_lo_u32 v_mul_hi_u32 v_mul_hi_i32 v_mul_u64 v_mad_u32 v_mad_u64_u32 \
    v_mad_i64_i32 v_mad_co_u64_u32 v_mad_co_i64_i32 v_mad_nc_u64_u32 v_mad_nc_i64_i32 v_qsad_pk_u16_u8 \
    v_mqsad_pk_u16_u8 v_mqsad_u32_u8";

/// The integer rates, by [`Op::index`]. The instruction tables flag the other slow classes.
static INTEGER_RATES: LazyLock<Vec<Work>> = LazyLock::new(|| {
    let mut rates = Vec::new();
    let mut set = |name: &str, work| {
        if let Some(op) = Op::named(name) {
            rates.resize(rates.len().max(op.index() + 1), Work::Valu);
            rates[op.index()] = work;
        }
    };
    HALF_RATE.split(' ').for_each(|name| set(name, Work::HalfRate));
    QUARTER_RATE.split(' ').for_each(|name| set(name, Work::QuarterRate));
    for relation in ["lt", "eq", "le", "gt", "ne", "ge"] {
        for (compare, data) in [("cmp", "i64"), ("cmp", "u64"), ("cmpx", "i64"), ("cmpx", "u64")] {
            set(&format!("v_{compare}_{relation}_{data}"), Work::HalfRate);
        }
    }
    rates
});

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
    pub(crate) fn of(inst: &Inst) -> Work {
        match inst.unit() {
            _ if inst.is(Flags::HINT) => Work::Hint,
            Unit::Valu if inst.is(Flags::MATRIX) => Work::Matrix,
            Unit::Valu if inst.is(Flags::F64) => Work::F64,
            Unit::Valu if inst.is(Flags::TRANS) => Work::Trans,
            Unit::Valu => INTEGER_RATES.get(inst.op().index()).copied().unwrap_or(Work::Valu),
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
