//! What the instruction tables say about an operation and each of its encodings.

use std::sync::OnceLock;

use super::kinds::Kinds;
use super::{Constant, Kind, Reg, Regs, Target, table};

/// An operation, whatever its encoding and whatever a chip calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Op(pub(super) u16);

impl Op {
    /// The operation with this name on any target, without `_e32` or another encoding suffix.
    pub fn named(name: &str) -> Option<Op> {
        table::op_named(name)
    }

    /// Its name on gfx11 where gfx11 has it, else on the chips that do.
    pub fn name(self) -> &'static str {
        table::op_name(self)
    }

    /// Every operation of every target, in the order of [`Op::index`].
    pub fn all() -> impl ExactSizeIterator<Item = Op> {
        (0..table::op_count()).map(Op)
    }

    /// A small dense number, for tables.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Its encodings on `target`, shortest first; none where the chip lacks it.
    pub fn forms(self, target: Target) -> &'static [&'static Form] {
        table::forms(self, target)
    }
}

/// One encoding of an operation, on one family and wave size.
#[derive(Debug)]
pub struct Form {
    pub op: Op,
    /// As LLVM prints it, suffix included.
    pub mnemonic: &'static str,
    pub encoding: Encoding,
    pub unit: Unit,
    pub flags: Flags,
    /// The operands in the order they are written, a spelled-out `vcc` included.
    pub operands: Vec<OperandSpec>,
    /// Registers that the text does not name: EXEC, SCC, M0, VCC, flat scratch.
    pub implicit_reads: Vec<Regs>,
    pub implicit_writes: Vec<Regs>,
    /// The size without a literal or extra image addresses.
    pub bytes: u8,
    pub(super) kinds: Kinds,
    pub(super) with_hidden_input: OnceLock<Box<Form>>,
}

impl Form {
    /// The form of a line that the tables do not explain.
    pub fn unknown() -> &'static Form {
        table::unknown()
    }

    pub fn is_a(&self, kind: Kind) -> bool {
        self.kinds.contains(kind)
    }

    /// Its mnemonic without the encoding suffix.
    pub fn stem(&self) -> &'static str {
        split_suffix(self.mnemonic).0
    }

    /// The same form where the text shows one more input: M0 for `gds` and an export's `row_en`, and
    /// for an ALU instruction some state that no [`Reg`] stands for, so that it is not `PURE`.
    pub fn with_hidden_input(&'static self) -> &'static Form {
        self.with_hidden_input.get_or_init(|| {
            let mut implicit_reads = self.implicit_reads.clone();
            if matches!(self.unit, Unit::Ds | Unit::Export) && !implicit_reads.contains(&Reg::M0.into()) {
                implicit_reads.push(Reg::M0.into());
            }
            Box::new(Form {
                flags: self.flags - Flags::PURE,
                operands: self.operands.clone(),
                implicit_reads,
                implicit_writes: self.implicit_writes.clone(),
                with_hidden_input: OnceLock::new(),
                ..*self
            })
        })
    }
}

/// A mnemonic's stem, and its encoding suffix or the empty string.
pub fn split_suffix(mnemonic: &str) -> (&str, &str) {
    let mut suffixes = ["_e32", "_e64", "_e64_dpp", "_dpp", "_sdwa"].into_iter();
    let stem = suffixes.find_map(|suffix| mnemonic.strip_suffix(suffix)).unwrap_or(mnemonic);
    mnemonic.split_at(stem.len())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Encoding {
    /// VOP1, VOP2 and VOPC.
    E32,
    /// VOP3.
    E64,
    /// VOP3P.
    Packed,
    Dpp,
    Sdwa,
    Other,
}

/// The part of the chip that runs an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    Valu,
    /// Scalar arithmetic and moves.
    Salu,
    /// Branches, waits, hints, messages, barriers, `s_setreg`, `s_getpc` and the like.
    Control,
    Smem,
    /// Buffer and image instructions.
    Vmem,
    /// Flat, global and scratch instructions.
    Flat,
    /// LDS and GDS.
    Ds,
    /// `lds_param_load` and `lds_direct_load`.
    LdsDirect,
    Export,
    /// A pseudo-op, which `modes` lowers.
    Pseudo,
    /// A line that the tables do not explain. It reads and writes everything.
    Unknown,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Flags: u64 {
        /// An ALU instruction whose results depend only on the registers it reads and on MODE.
        const PURE = 1 << 0;
        /// A lane's result depends on other lanes of a vector source, or on which lanes are active.
        const CROSS_LANE = 1 << 1;
        /// It may write inactive lanes: writelane, WMMA, MFMA, parameter loads.
        const WRITES_INACTIVE = 1 << 2;
        /// Nothing moves across it: MODE writes, barriers, calls, `s_setprio`, `s_sleep`, clock reads.
        const BARRIER = 1 << 3;
        /// It reaches registers that its text does not name: `movrel` and `s_set_gpr_idx`.
        const INDEXED = 1 << 4;
        /// Its result may not overlap a source. For a scalar load that holds only under XNACK.
        const EARLY_CLOBBER = 1 << 5;
        /// Its result depends on MODE.
        const READS_MODE = 1 << 6;
        const WRITES_MODE = 1 << 7;
        /// A jump to a label, conditional unless `NO_FALL_THROUGH` is set too.
        const BRANCH = 1 << 8;
        const NO_FALL_THROUGH = 1 << 9;
        const CALL = 1 << 10;
        /// `s_endpgm`.
        const ENDS_PROGRAM = 1 << 11;
        /// Only a wait on memory counters: `s_waitcnt`, `s_wait_loadcnt`, ...
        const COUNTER_WAIT = 1 << 12;
        /// `s_nop`, `v_nop` and `s_waitcnt_depctr`.
        const HAZARD_WAIT = 1 << 13;
        /// `s_delay_alu` and `s_clause`.
        const HINT = 1 << 14;
        const LOADS = 1 << 15;
        const STORES = 1 << 16;
        const ATOMIC = 1 << 17;
        const TRANS = 1 << 18;
        /// WMMA, SWMMAC, MFMA and SMFMAC.
        const MATRIX = 1 << 19;
        const DOT = 1 << 20;
        const F64 = 1 << 21;
        /// `v_cmp` and `v_cmpx`.
        const COMPARE = 1 << 22;
        /// `v_interp_*`.
        const INTERP = 1 << 23;
        const IMAGE = 1 << 24;
        /// An image instruction that goes through the sampler.
        const SAMPLES = 1 << 25;
        /// It takes derivatives across a quad.
        const NEEDS_WQM = 1 << 26;
        const GLOBAL = 1 << 27;
        const SCRATCH = 1 << 28;
    }
}

/// What an instruction does with a register operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
    /// An accumulator, or a result of which some bits or lanes keep their old value.
    ReadWrite,
}

impl Access {
    pub fn reads(self) -> bool {
        self != Access::Write
    }

    pub fn writes(self) -> bool {
        self != Access::Read
    }
}

/// One written operand of a [`Form`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandSpec {
    pub access: Access,
    pub takes: Takes,
    pub data: DataType,
    /// Its size as a register; 0 where that varies, as for image data.
    pub dwords: u8,
    /// How it reads a number; `None` where it takes none, or takes it as an [`Takes::IMMEDIATE`] field.
    pub constant: Option<Constant>,
    /// Which two bits of `s_set_vgpr_msb` extend it on gfx125x: 0 to 2 for the sources, 3 for the result.
    pub msb_field: Option<u8>,
}

bitflags::bitflags! {
    /// What may stand in an operand.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Takes: u32 {
        const VGPR = 1 << 0;
        const AGPR = 1 << 1;
        /// Numbered SGPRs, trap registers and VCC.
        const SGPR = 1 << 2;
        /// VCC alone: the encoding has no field for it.
        const VCC_ONLY = 1 << 3;
        const INLINE = 1 << 4;
        const LITERAL = 1 << 5;
        /// The float modifiers `-x` and `|x|`.
        const NEG_ABS = 1 << 6;
        /// `-x`, whether or not `|x|` is possible too.
        const NEG = 1 << 7;
        const EXEC = 1 << 8;
        const M0 = 1 << 9;
        const NULL = 1 << 10;
        /// The word `off`.
        const OFF = 1 << 11;
        /// A field of the instruction: an offset, a count, a label, `hwreg(...)`, `mrt0`.
        const IMMEDIATE = 1 << 12;
        /// LLVM prints this field in hexadecimal.
        const HEX = 1 << 13;
        /// A VGPR must be written as `.l` or `.h`.
        const HALF = 1 << 14;
        /// A VGPR must be one of v0 to v127.
        const LOW_128 = 1 << 15;
        /// A VGPR tuple may start at an odd number on any chip.
        const UNALIGNED = 1 << 16;
    }
}

/// How an operand's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DataType {
    B32,
    F32,
    B64,
    F64,
    /// One bit per lane, in scalar registers of the wave's size.
    LaneMask,
    /// 16-bit and packed data, addresses, descriptors, immediates and labels.
    Other,
}
