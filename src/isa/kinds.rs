//! Names for the opcodes, and groups of them, that some pass treats in a way of its own.
//!
//! A pattern is an operation's name or a chip's spelling of it, without an encoding suffix. `*` at either
//! end stands for any text.

use super::Op;

/// Defines [`Kind`] from lines of the form `Variant = "pattern" | "pattern";`.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $($pattern:literal)|+;)*) => {
        /// An opcode, or a group of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($(#[$doc])* $kind),*
        }

        /// The patterns of each kind, in the order of the variants.
        const PATTERNS: &[&[&str]] = &[$(&[$($pattern),+]),*];
    };
}

kinds! {
    // Waits and hints
    Nop = "s_nop";
    VectorNop = "v_nop";
    AluWait = "s_waitcnt_depctr" | "s_wait_alu";
    DelayAlu = "s_delay_alu";
    Clause = "s_clause";
    /// The wait of gfx11 and earlier, with a field for each of three counters.
    Waitcnt = "s_waitcnt";
    ExportWait = "s_waitcnt_expcnt";
    WaitIdle = "s_wait_idle";
    LoadAndLdsWait = "s_wait_loadcnt_dscnt";
    StoreAndLdsWait = "s_wait_storecnt_dscnt";

    // Control
    GetPc = "s_getpc_b64" | "s_get_pc_i64";
    /// A return, a tail call or the end of a long branch.
    SetPc = "s_setpc_b64" | "s_set_pc_i64";
    /// A jump by a distance in an operand.
    AddPc = "s_add_pc_i64";
    RelativeCall = "s_call_*";
    VccBranch = "s_cbranch_vccz" | "s_cbranch_vccnz";
    /// Its operand is a distance in words.
    RelativeBranch = "s_branch" | "s_cbranch_*" | "s_call_*";
    /// The next instruction never runs after it.
    Leaves = "s_endpgm*" | "s_branch" | "s_setpc_b64" | "s_set_pc_i64" | "s_add_pc_i64";
    EndProgram = "s_endpgm";
    CodeEnd = "s_code_end";
    Trap = "s_trap";
    WorkgroupBarrier = "s_barrier" | "s_barrier_signal*";
    JoinBarrier = "s_barrier_join";
    SendMessage = "s_sendmsg" | "s_sendmsghalt";
    /// What a counter counts as a message.
    Message = "s_sendmsg*" | "s_get_barrier_state" | "s_barrier_signal_isfirst" | "s_barrier_leave";
    SetPriority = "s_setprio";
    SetReg = "s_setreg_b32" | "s_setreg_imm32_b32";
    GetReg = "s_getreg_b32";
    DenormMode = "s_denorm_mode";
    SetVgprMsb = "s_set_vgpr_msb";
    StartGprIndexing = "s_set_gpr_idx_on";
    AllocVgpr = "s_alloc_vgpr";

    // Scalar arithmetic
    ScalarMove = "s_mov_b32";
    ScalarMove64 = "s_mov_b64";
    SignedSum = "s_add_i32";
    /// The two halves of a 64-bit sum, and the whole.
    LowSum = "s_add_u32";
    HighSum = "s_addc_u32";
    WideSum = "s_add_nc_u64";
    ScalarSum = "s_add*" | "s_sub*";
    /// Its SCC says that its result is not zero (RDNA3 ISA guide, 16.1 and 16.3).
    NonzeroScc = "s_and_b*" | "s_or_b*" | "s_xor_b*" | "s_nand_b*" | "s_nor_b*" | "s_xnor_b*" | "s_and_not1_b32"
        | "s_and_not1_b64" | "s_or_not1_b32" | "s_or_not1_b64" | "s_not_b*" | "s_wqm_b*" | "s_lshl_b*" | "s_lshr_b*"
        | "s_ashr_i*" | "s_bfe_*" | "s_abs_i32" | "s_absdiff_i32" | "s_quadmask_b*" | "s_bcnt0_i32_*" | "s_bcnt1_i32_*";
    /// It reads only the low 16 bits of its immediate, however that was extended.
    ShortImmediate = "s_movk_i32" | "s_addk_i32" | "s_mulk_i32";
    ScalarAnd = "s_and_b32" | "s_and_b64";
    ScalarAndNot = "s_and_not1_b32" | "s_and_not1_b64";
    /// The EXEC that it leaves is within the one that it found.
    NarrowsExec = "s_and_saveexec_*" | "s_and_not0_saveexec_*" | "s_and_not0_wrexec_*";
    WholeQuads = "s_wqm_*";
    /// Other than messages, these are the scalar instructions that read M0 without waiting for it.
    ScalarM0Reader = "s_movrel*" | "s_ttracedata";

    // Vector arithmetic
    Move = "v_mov_b32";
    Select = "v_cndmask*";
    CarryIn = "*_co_ci_*";
    Cmpx = "v_cmpx_*";
    Permlane = "v_permlane*";
    ReadLane = "v_readlane_b32" | "v_readfirstlane_b32";
    ReadChosenLane = "v_readlane_b32";
    ReadFirstLane = "v_readfirstlane_b32";
    WriteLane = "v_writelane_b32";
    PackedDot = "v_dot2_f32_f16" | "v_dot2_f32_bf16" | "v_dot2acc_f32_f16";
    DivFmas = "v_div_fmas_*";
    Fmac = "*fmac*";
    Fmac16 = "v_fmac_f16";
    FmaF64 = "v_fma_f64" | "v_fmac_f64";
    Mad64 = "v_mad_u64_u32" | "v_mad_i64_i32";
    Shift64 = "v_lshlrev_b64" | "v_lshrrev_b64" | "v_ashrrev_i64";
    ReversedShift = "v_lshlrev_*" | "v_lshrrev_*" | "v_ashrrev_*";
    ReversedIntegerSub = "v_subrev_co_*" | "v_subrev_nc_*" | "v_subrev_u*";
    PackedMath = "v_pk_*";
    MixedPrecision = "*_mix*";
    MixedToLowHalf = "*_mixlo_*";
    MixedToHighHalf = "*_mixhi_*";
    /// Its name ends in a 16-bit float type, which is that of its source.
    From16BitFloat = "*f16";
    FromFp8 = "v_cvt_f32_fp8" | "v_cvt_f32_bf8";
    /// Among conversions, those with an 8-bit float result.
    ToFp8 = "*_fp8_*" | "*_bf8_*";
    ToFp4 = "*_fp4_*";
    Conversion = "v_cvt_*";
    PermPk16 = "v_perm_pk16*";
    /// It blocks the VALU of gfx125x for several cycles (SISchedule.td).
    Blocking = "v_s_*" | "v_mul_lo_u32" | "v_mul_hi_u32" | "v_mul_hi_i32" | "v_mad_u32" | "*qsad_*" | "*swap*"
        | "v_perm_pk16*" | "v_cvt_scale*" | "*_b64*" | "*_i64*" | "*_u64*" | "*_f64*";

    /// A multiply with factors of 32 bits, or a sum of differences that takes as long.
    QuarterRate = "v_mul_lo_u32" | "v_mul_hi_u32" | "v_mul_hi_i32" | "v_mad_u32" | "v_mad_u64_u32" | "v_mad_i64_i32"
        | "v_mad_nc_u64_u32" | "v_mad_nc_i64_i32" | "*qsad_*";
    /// It goes through the double-precision unit.
    SlowInteger64 = "v_mul_u64" | "v_min_u64" | "v_max_u64" | "v_min_i64" | "v_max_i64";
    Integer64 = "*_b64" | "*_i64" | "*_u64";
    /// Its constant has a field of its own, which takes no register.
    FixedLiteral = "v_fmaak_*" | "v_fmamk_*" | "v_madak_*" | "v_madmk_*";
    Bitop3 = "v_bitop3_b32";
    Widen = "v_cvt_f32_f16";
    MixedFma = "v_fma_mix_f32";
    ShiftRight = "v_lshrrev_b32";

    // Matrices
    MatrixProduct = "v_mfma_f*" | "v_mfma_i*" | "v_mfma_scale*" | "v_smfmac*" | "v_wmma_f*" | "v_wmma_b*"
        | "v_wmma_i*" | "v_wmma_scale*" | "v_swmmac*";
    SparseMatrix = "v_smfmac*" | "v_swmmac*";
    /// Modifiers give the formats of its factors.
    MixedFormats = "*f8f6f4*";
    ScaleLoad = "*_ld_scale*";
    AccvgprMove = "v_accvgpr_*";
    AccvgprRead = "v_accvgpr_read_b32";
    AccvgprWrite = "v_accvgpr_write_b32";

    // Memory
    Export = "exp";
    /// Its address may lead to LDS as well.
    Flat = "flat_*";
    Load = "*_load_*";
    /// It reads one kind of memory, and does nothing else.
    OrdinaryLoad = "global_load_b*" | "global_load_d*" | "global_load_i*" | "global_load_u*" | "scratch_load_*"
        | "buffer_load_*" | "image_load*" | "image_sample*" | "image_gather4*" | "ds_load_*" | "s_load_*"
        | "s_buffer_load_*";
    OrdinaryStore = "global_store_*" | "scratch_store_*" | "buffer_store_*" | "image_store*";
    /// It keeps one half of its result register.
    HalfLoad = "*_d16*";
    /// A vector memory instruction that reads or writes LDS.
    LdsTransfer = "*_lds*";
    AddTid = "*addtid*";
    FloatAtomic = "*atomic_f*";
    Prefetch = "*prefetch*";
    Async = "*_async_*";
    Tensor = "tensor_*";
    Bvh = "*bvh*";
    MsaaLoad = "image_msaa_load";
    /// These go to the global data share without saying `gds`.
    AlwaysGds = "ds_gws_*" | "*_gs_reg_*";
    LdsNop = "ds_nop";
    CacheInvalidate = "global_inv";
    CacheWriteBack = "global_wb" | "global_wbinv";
}

impl Kind {
    /// The operation that its first pattern names in full.
    pub fn op(self) -> Option<Op> {
        Op::named(self.name())
    }

    /// Its first pattern.
    pub fn name(self) -> &'static str {
        PATTERNS[self as usize][0]
    }

    /// Whether a line of text starts with one of its names. That needs no target, and no valid operands.
    pub fn starts(self, line: &str) -> bool {
        let mut starts = PATTERNS[self as usize].iter().map(|pattern| pattern.trim_end_matches('*'));
        starts.any(|start| line.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start)))
    }
}

/// The kinds of one form.
#[derive(Clone, Copy, Debug)]
pub struct Kinds(u128);

const _: () = assert!(PATTERNS.len() <= u128::BITS as usize);

impl Kinds {
    pub(super) fn of(names: [&str; 2]) -> Kinds {
        let mut bits = 0;
        for (kind, patterns) in PATTERNS.iter().enumerate() {
            if patterns.iter().any(|pattern| names.iter().any(|name| matches(pattern, name))) {
                bits |= 1 << kind;
            }
        }
        Kinds(bits)
    }

    pub fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let fixed = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (false, false) => name == fixed,
        (false, true) => name.starts_with(fixed),
        (true, false) => name.ends_with(fixed),
        (true, true) => name.contains(fixed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::Target;

    #[test]
    fn every_pattern_matches_an_opcode() {
        let targets: Vec<Target> = Target::names().map(|name| Target::parse(name, None).unwrap()).collect();
        let forms = Op::all().flat_map(|op| targets.iter().flat_map(move |&target| op.forms(target)));
        let names: rustc_hash::FxHashSet<&str> = forms.map(|form| form.stem()).collect();
        for pattern in PATTERNS.iter().copied().flatten() {
            assert!(names.iter().any(|name| matches(pattern, name)), "{pattern}");
        }
    }
}
