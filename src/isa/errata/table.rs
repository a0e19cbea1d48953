//! The rows. A name in backquotes is LLVM's, unless the source says ACO.

#[cfg(test)]
use super::{Description, Treatment};
use super::{Erratum, Severity::Error, Severity::Warning};
use crate::isa::Family::{self, *};

const GFX9: [Family; 5] = [Gfx900, Gfx908, Gfx90a, Gfx942, Gfx950];
const GFX10: [Family; 2] = [Gfx101x, Gfx103x];
const GFX11: [Family; 2] = [Gfx110x, Gfx115x];
const GFX12: [Family; 2] = [Gfx120x, Gfx125x];
const CDNA: [Family; 4] = [Gfx908, Gfx90a, Gfx942, Gfx950];
const FROM_CDNA2: [Family; 3] = [Gfx90a, Gfx942, Gfx950];
const FROM_CDNA3: [Family; 2] = [Gfx942, Gfx950];
const RDNA: [Family; 5] = [Gfx101x, Gfx103x, Gfx110x, Gfx115x, Gfx120x];
const RDNA3_AND_4: [Family; 3] = [Gfx110x, Gfx115x, Gfx120x];
const FROM_GFX10: [Family; 6] = [Gfx101x, Gfx103x, Gfx110x, Gfx115x, Gfx120x, Gfx125x];
const FROM_GFX11: [Family; 4] = [Gfx110x, Gfx115x, Gfx120x, Gfx125x];

/// Defines a constant for each row, and [`ALL`]. A row is:
/// `CONSTANT "name", families, treatment, severity, "what goes wrong", "source";`
macro_rules! errata {
    ($($id:ident $name:literal, $families:expr, $treatment:ident, $severity:expr,
        $what:literal, $source:literal;)*) => {
        $(pub const $id: &Erratum = &Erratum {
            name: $name,
            families: &$families,
            severity: $severity,
            #[cfg(test)]
            description: Description { treatment: Treatment::$treatment, what: $what, source: $source },
        };)*

        /// Every row, in the order of the manual.
        pub const ALL: &[&Erratum] = &[$($id),*];
    };
}

errata! {
    // Wait states that gfx9 needs
    VALU_SGPR_VMEM "valu-sgpr-vmem", GFX9, Cures, Some(Error),
        "VMEM reads an SGPR or EXEC within 5 wait states of a VALU write",
        "Vega ISA 4.5; `checkVMEMHazards`";
    LANE_SELECT "lane-select", GFX9, Cures, Some(Error),
        "An SGPR selects a lane within 4 wait states of a VALU write",
        "Vega ISA 4.5; `checkRWLaneHazards`";
    DIV_FMAS "div-fmas", GFX9, Cures, Some(Error),
        "`v_div_fmas` within 4 wait states of a VALU write of VCC",
        "Vega ISA 4.5; `checkDivFMasHazards`";
    DPP_SOURCE "dpp-source", GFX9, Cures, Some(Error),
        "DPP routes a VGPR within 2 wait states of a VALU write",
        "Vega ISA 4.5; `checkDPPHazards`";
    DPP_OPERAND "dpp-operand", GFX9, Cures, Some(Warning),
        "The same for any other VGPR of a DPP instruction. AMD's own kernels omit this wait",
        "`checkDPPHazards`";
    DPP_EXEC "dpp-exec", GFX9, Cures, Some(Error),
        "DPP within 5 wait states of a VALU write of EXEC",
        "Vega ISA 4.5; `checkDPPHazards`";
    M0_READ "m0-read", GFX9, Cures, Some(Error),
        "A message, `s_movrel`, interpolation, GDS or `addtid` directly after a scalar write of M0",
        "Vega ISA 4.5; `checkReadM0Hazards`";
    M0_LDS_LOAD "m0-lds-load", GFX9, Cures, Some(Warning),
        "The same for a load into LDS. AMD's own kernels omit this wait",
        "`checkReadM0Hazards`";
    SETREG "setreg", GFX9, Cures, Some(Error),
        "`s_getreg` or `s_setreg` within 2 wait states of `s_setreg` of that register",
        "Vega ISA 4.5; `checkGetRegHazards`, `checkSetRegHazards`";
    VSKIP "vskip", GFX9, Cures, Some(Error),
        "A vector instruction within 2 wait states of a write of MODE.vskip. A function that may set that \
         bit is skipped",
        "Vega ISA 4.5; ACO `handle_instruction_gfx6`";
    RFE "rfe", GFX9, Skips, None,
        "`s_rfe` directly after a write of TRAPSTS",
        "`checkRFEHazards`";
    WIDE_STORE "wide-store", GFX9, Cures, Some(Error),
        "VALU overwrites the data of a store of over 64 bits within 1 wait state: one more on gfx942 and \
         gfx950, one fewer with an SGPR offset",
        "Vega ISA 4.5; `checkVALUHazardsHelper`";
    STALE_VCCZ "stale-vccz", GFX9, Cures, Some(Warning),
        "A branch on VCCZ after a write of half of VCC. The cure is `s_mov_b64 vcc, vcc`",
        "`partialVCCWritesUpdateVCCZ`";
    SCALAR_STORE_RUN "scalar-store-run", GFX9, Cures, Some(Warning),
        "A scalar store stands next to another scalar memory instruction",
        "ACO `handle_smem_clause_hazards`";
    XNACK_REPLAY "xnack-replay", [Gfx900, Gfx908, Gfx90a, Gfx942, Gfx950, Gfx101x, Gfx125x],
        Cures, Some(Warning),
        "Unless the target says `xnack-`, adjacent loads overwrite each other's sources, or a store \
         follows a load. After gfx9, scalar loads only",
        "`checkSoftClauseHazards`";

    // CDNA
    VALU_SGPR_VALU "valu-sgpr-valu", FROM_CDNA3, Cures, Some(Error),
        "VALU reads an SGPR as data within 2 wait states of a VALU write",
        "CDNA3 ISA 4.5; `checkVALUHazards`";
    VALU_MASK_VALU "valu-mask-valu", FROM_CDNA3, Cures, Some(Warning),
        "The same for a lane mask or carry. AMD's own kernels omit this wait",
        "`checkVALUHazards`";
    EXEC_LANE_ACCESS "exec-lane-access", FROM_CDNA3, Cures, Some(Error),
        "`v_readlane`, `v_readfirstlane` or `v_writelane` within 4 wait states of a VALU write of EXEC",
        "CDNA3 ISA 4.5; `checkVALUHazards`";
    READLANE_SOURCE "readlane-source", FROM_CDNA3, Cures, Some(Error),
        "A lane of a VGPR is read directly after a VALU write",
        "CDNA3 ISA 4.5; `checkVALUHazards`";
    TRANS_FORWARDING "trans-forwarding", FROM_CDNA3, Cures, Some(Error),
        "Other VALU reads a TRANS result directly after it",
        "CDNA3 ISA 4.5; `hasTransForwardingHazard`";
    DST_SEL_FORWARDING "dst-sel-forwarding", FROM_CDNA3, Cures, Some(Error),
        "VALU uses a VGPR directly after SDWA or `op_sel` placed bits in it",
        "CDNA3 ISA 4.5; `hasDstSelForwardingHazard`";
    PACKED_FORWARDING "packed-forwarding", FROM_CDNA3, Cures, Some(Warning),
        "The same after a packed instruction, `v_fma_mixlo` or a conversion to fp4",
        "`getDstSelForwardingOperand`, `hasCvtScaleForwardingHazard`";
    PERMLANE_SWAP "permlane-swap", [Gfx950], Cures, Some(Error),
        "`v_permlane*_swap` within 4 wait states of `v_cmpx`, or 2 of a write of its VGPR",
        "CDNA4 ISA 4.5; `checkPermlaneHazards`";
    DOT_RESULT "dot-result", FROM_CDNA2, Cures, Some(Error),
        "A dot product is used within 3 wait states, except as the same opcode's accumulator",
        "CDNA3 ISA 7.5; `checkMAIVALUHazards`";
    MFMA_SOURCE "mfma-source", CDNA, Cures, Some(Error),
        "An MFMA within 2 wait states of a VALU write of its source, or 4 of EXEC. On gfx908 \
         `v_accvgpr_write` too",
        "CDNA3 ISA 7.5; `checkMAIHazards`";
    MFMA_RESULT "mfma-result", CDNA, Keeps, Some(Error),
        "An MFMA's result is used too soon: up to 20 wait states, by its passes. 8-bit `f8f6f4` forms take \
         twice the passes",
        "CDNA3 ISA 7.5; `checkMAIHazards`, `checkMAIVALUHazards`";
    MFMA_BEHIND_MFMA "mfma-behind-mfma", CDNA, Keeps, Some(Warning),
        "One of the MFMA rows with another MFMA between, which counts as one wait state but takes longer",
        "`checkMAIVALUHazards`";
    MFMA_ADDEND "mfma-addend", CDNA, Keeps, Some(Error),
        "An MFMA's result is the next one's addend too soon: up to 17 wait states if they overlap in part; \
         4 in a chain of f64 4x4; 2 in a chain of two passes from gfx942 on",
        "CDNA3 ISA 7.5; `checkMAIHazards90A`";
    MFMA_ADDEND_OPCODE "mfma-addend-opcode", FROM_CDNA2, Keeps, Some(Warning),
        "A whole accumulator passes with no wait to an MFMA of another opcode",
        "llvm-project PR 218363";
    MFMA_ADDEND_OVERWRITE "mfma-addend-overwrite", CDNA, Keeps, Some(Error),
        "An addend is overwritten while the MFMA reads it",
        "CDNA3 ISA 7.5; `checkMAIVALUHazards`";
    DGEMM_FMA "dgemm-fma", FROM_CDNA2, Keeps, Some(Warning),
        "`v_fma_f64` or `v_fmac_f64` within 2 wait states of an f64 MFMA",
        "`checkMAIVALUHazards`";
    DGEMM_HIDES_WRITE "dgemm-hides-write", [Gfx90a], Cures, Some(Warning),
        "Only an f64 MFMA stands between a VALU write and the memory instruction that reads it",
        "`checkMAIVALUHazards`";
    ACCVGPR_MOVE "accvgpr-move", [Gfx908], Cures, Some(Error),
        "A result of `v_accvgpr_write` is read within 3 wait states (1 as an addend), or one of \
         `v_accvgpr_read` goes to memory within 2; or one of these alone parts a VALU write from memory",
        "CDNA1 ISA 7.2; `checkMAIHazards908`, `checkMAILdStHazards`";
    MFMA_INLINE_ADDEND "mfma-inline-addend", [Gfx908], Keeps, None,
        "An inline constant as an MFMA's addend is misread",
        "`FeatureMFMAInlineLiteralBug`";
    SHIFT64_LAST_VGPR "shift64-last-vgpr", FROM_CDNA2, Avoids, Some(Error),
        "A 64-bit shift takes its amount from what may be the last allocated VGPR",
        "`fixShift64HighRegBug`; llvm-project PR 183839";
    CVT_FP8_VOP1 "cvt-fp8-vop1", [Gfx942], Avoids, Some(Error),
        "The VOP1 encoding of `v_cvt_f32_fp8` and `v_cvt_f32_bf8` is unreliable",
        "`FeatureCvtFP8VOP1Bug`";
    PACKED_OP_SEL "packed-op-sel", FROM_CDNA3, Keeps, None,
        "Some `op_sel` values give wrong results in packed f32 (gfx950) and dot products",
        "`hasPkF32InvalidOpSel`, `hasDOTOpSelHazard`";
    DOT2_FLUSH "dot2-flush", [Gfx90a], Keeps, None,
        "`v_dot2c_f32_f16` flushes denormals whatever MODE says",
        "`dot2UnconditionalFlush`";
    ALIGNED_TUPLES "aligned-tuples", [Gfx90a, Gfx942, Gfx950, Gfx125x], Avoids, None,
        "A VGPR tuple, or the operand of `ds_gws_*`, starts at an odd number",
        "`FeatureRequiresAlignedVGPRs`";

    // gfx10
    VMEM_SCALAR_SOURCE "vmem-scalar-source", [Gfx101x], Cures, Some(Error),
        "SALU or SMEM overwrites an SGPR, M0 or EXEC that VMEM or LDS read, with no VALU between. The cure \
         is `vm_vsrc(0)`",
        "`FeatureVMEMtoScalarWriteHazard`; ACO README-ISA";
    SMEM_SCALAR_SOURCE "smem-scalar-source", [Gfx101x], Cures, Some(Error),
        "VALU overwrites an SGPR that SMEM read, with no SALU result or `lgkmcnt(0)` between. The cure is \
         `s_mov_b32 null, 0`",
        "`FeatureSMEMtoVectorWriteHazard`; ACO README-ISA";
    EXEC_READ_VCMPX "exec-read-vcmpx", [Gfx101x], Cures, Some(Error),
        "VALU writes EXEC after something else read it, with no compare or carry between. The cure is \
         `sa_sdst(0)`",
        "`FeatureVcmpxExecWARHazard`; ACO README-ISA";
    LDS_BRANCH_VMEM "lds-branch-vmem", [Gfx101x], Cures, Some(Warning),
        "LDS, a branch, then VMEM; or the reverse. The cure is `s_waitcnt_vscnt null, 0`",
        "`FeatureLdsBranchVmemWARHazard`; ACO README-ISA";
    NSA_BUFFER_OFFSET "nsa-buffer-offset", [Gfx101x], Cures, Some(Error),
        "A buffer offset with bit 1 or 2 directly after an image instruction of 16 bytes or more",
        "`FeatureNSAtoVMEMBug`";
    NSA_AFTER_EXEC "nsa-after-exec", GFX10, Cures, Some(Error),
        "An image instruction of 16 bytes or more directly after a scalar write of EXEC can hang",
        "ACO `handle_instruction_gfx10`";
    NSA_AFTER_WRITELANE "nsa-after-writelane", [Gfx101x], Cures, Some(Error),
        "An image instruction with an address list directly after `v_writelane`",
        "ACO `handle_instruction_gfx10`";
    ATOMIC_DENORM_MODE "atomic-denorm-mode", GFX10, Cures, Some(Warning),
        "`s_denorm_mode` within 3 wait states of a floating-point atomic",
        "`checkFPAtomicToDenormModeHazard`";
    BARRIER_FENCE "barrier-fence", RDNA, Keeps, None,
        "In CU mode, `vm_vsrc(0)` may be all that orders memory before a barrier. In a function with a \
         barrier every such wait stays",
        "ACO `finish_barrier_internal`; llvm-project PR 155370";
    BRANCH_OFFSET_3F "branch-offset-3f", [Gfx101x], Avoids, None,
        "A branch by 0x3f words misbehaves. In text, branches get labels and the assembler pads them; in a code object wavesat does",
        "`FeatureOffset3fBug`";
    NSA_SIZE "nsa-size", [Gfx101x], Keeps, None,
        "An address list of more than 5 members",
        "ACO README-ISA, NSAMaxSizeBug";

    // gfx11 and later
    VCMPX_PERMLANE "vcmpx-permlane", [Gfx101x, Gfx110x, Gfx115x, Gfx120x, Gfx125x], Cures, Some(Error),
        "`v_permlane*` after `v_cmpx`, with no VALU but `v_nop` between. The cure is `v_mov_b32 vN, vN`",
        "`FeatureVcmpxPermlaneHazard`; ACO README-ISA";
    TRANS_USE "trans-use", [Gfx110x], Cures, Some(Error),
        "VALU reads a TRANS result with at most 5 VALU and 1 TRANS between. The cure is `va_vdst(0)`",
        "`FeatureVALUTransUseHazard`; ACO README-ISA";
    PARTIAL_FORWARDING "partial-forwarding", GFX11, Cures, Some(Error),
        "In wave64, VALU reads two recent results, one from each side of a scalar write of EXEC. The cure \
         is `va_vdst(0)`",
        "`fixVALUPartialForwardingHazard`; ACO README-ISA";
    MASK_WRITE "mask-write", GFX11, Cures, Some(Warning),
        "In wave64, an SGPR that VALU read as a lane mask is written and read again with no ALU wait, at \
         any distance",
        "`fixVALUMaskWriteHazard`; ACO README-ISA";
    PARAM_LOAD_VALU "param-load-valu", RDNA3_AND_4, Cures, Some(Error),
        "A parameter load overwrites a VGPR that one of the last 15 VALU used. Its `wait_vdst` is worked \
         out anew",
        "RDNA3 ISA 12.2; `fixLdsDirectVALUHazard`";
    PARAM_LOAD_MEMORY "param-load-memory", RDNA3_AND_4, Cures, Some(Error),
        "The same after a memory access, with no VALU or export between. The cure is `vm_vsrc(0)`",
        "`fixLdsDirectVMEMHazard`; ACO README-ISA";
    DEALLOC_NOP "dealloc-nop", RDNA3_AND_4, Cures, Some(Warning),
        "`MSG_DEALLOC_VGPRS` with no `s_nop` directly before it",
        "`requiresNopBeforeDeallocVGPRs`";
    WMMA_RESULT "wmma-result", FROM_GFX11, Cures, Some(Error),
        "A WMMA reads the previous one's result as A, B or index. The cure is `v_nop`",
        "RDNA3 ISA 7.9; `fixWMMAHazards`";
    EXPORT_PRIORITY "export-priority", [Gfx115x], Keeps, Some(Error),
        "A run of exports is not followed by `s_setprio 0` and two wait states",
        "`FeatureRequiredExportPriority`";
    SGPR_READ "sgpr-read", [Gfx120x], Cures, Some(Warning),
        "ALU reads an SGPR that ALU wrote, with no ALU wait, once any VALU has read its aligned pair",
        "AMDGPUWaitSGPRHazards.cpp; ACO README-ISA";
    EXPERT_MODE "expert-mode", GFX12, Skips, None,
        "With SCHED_MODE set, software counts register dependences, and a scaled WMMA counts twice",
        "SIInsertWaitcnts.cpp; `FeatureVOP3PX2IncrementsVaVdstTwice`";
    VOPD_PARITY "vopd-parity", GFX11, Repairs, Some(Error),
        "The halves of a pair read two VGPRs of equal parity in one place. LLVM 22 forms such pairs",
        "`FeatureVOPDInterlockHazard`; llvm-project PR 220348";
    VOPD_OVERLAP "vopd-overlap", GFX12, Repairs, Some(Error),
        "The first half of a pair writes a source of the second. LLVM 22 forms such pairs",
        "RDNA4 ISA 7.8";
    VOPD_F64 "vopd-f64", [Gfx125x], Repairs, Some(Error),
        "Beside an f64 first half, the second reads what may be the last allocated VGPR",
        "`FeatureVOPD3F64OPYSrcHazard`; llvm-project PR 224741";
    PACKED_HIGH_HALF "packed-high-half", [Gfx950], Avoids, None,
        "The low result of a packed f32 operation is at times wrong if `op_sel` gives it a high half",
        "ROCm/rocMLIR PR 2459, for `v_pk_fma_f32`";
    INST_PREFETCH "inst-prefetch", FROM_GFX11, Repairs, Some(Error),
        "`inst_pref_size` reaches past the code, which may leave mapped memory. It falls when a kernel \
         shrinks",
        "llvm-project PR 192306";
    UNUSED_SOURCE_FIELDS "unused-source-fields", FROM_GFX10, Avoids, None,
        "An unused VOP3 source field of 0 looks like a read of s0, and may stall. In a code object, a changed \
         instruction gets 0x80 there; in text, the assembler decides",
        "llvm-project PR 175753";

    // gfx125x
    TRANS_COEXECUTION "trans-coexecution", [Gfx125x], Cures, Some(Error),
        "The VALU after a TRANS reads its result or overwrites its source, in either half of a pair. The \
         cure is `v_nop`",
        "`FeatureTransCoexecutionHazard`; llvm-project PR 183573";
    TRANS16_OVERWRITE "trans16-overwrite", [Gfx125x], Cures, Some(Warning),
        "VALU writes the VGPR of a 16-bit TRANS result with under 4 VALU between. The cure is `va_vdst(0)`",
        "`FeatureTransF16ToPartialVGPRWriteHazard`";
    WMMA_COEXECUTION "wmma-coexecution", [Gfx125x], Cures, Some(Error),
        "VALU uses a WMMA's result or overwrites its source within 2 to 8 VALU by opcode (16 on gfx1251). \
         The cure is `v_nop`",
        "`FeatureWMMACoexecutionHazards`";
    SCRATCH_BASE "scratch-base", [Gfx125x], Cures, Some(Warning),
        "The scratch base is read within 10 SGPR writes of a write of s102 or s103",
        "`fixScratchBaseForwardingHazard`";
    SETREG_VGPR_MSB "setreg-vgpr-msb", [Gfx125x], Cures, Some(Error),
        "`s_set_vgpr_msb` directly after a write of MODE is lost",
        "llvm-project PR 209524";
    SETREG_LOADS_MSB "setreg-loads-msb", [Gfx125x], Keeps, None,
        "An immediate write of MODE also sets the VGPR MSBs, whatever field it names",
        "`FeatureSetregVGPRMSBFixup`";
    HWREG_WAITS "hwreg-waits", [Gfx125x], Keeps, None,
        "Two `v_nop` stand before a write of MODE, and an ALU wait before a read of a status register",
        "`fixSetRegMode`, `fixGetRegWaitIdle`";
    PERM_PK16 "perm-pk16", [Gfx125x], Keeps, Some(Error),
        "What follows `v_perm_pk16*`, hints aside, is no VALU instruction of one cycle",
        "`FeatureVPermPk16Hazard`";
    FIRST_VMEM_CLAUSE "first-vmem-clause", [Gfx125x], Repairs, Some(Error),
        "A wave's first vector memory instruction is in a clause. LLVM's prologue against this stays as it \
         is",
        "`FeatureRequiresInitialUnclausedVmem`; llvm-project PR 209517";
    ASYNC_BARRIER_ARRIVE "async-barrier-arrive", [Gfx125x], Keeps, None,
        "`ds_atomic_async_barrier_arrive_b64` needs `vm_vsrc(0)` on both sides, and a load under an empty \
         EXEC",
        "`fixDsAtomicAsyncBarrierArriveB64`; `FeatureAsyncBarrierArriveReplayBug`";
    BARRIER_JOIN "barrier-join", GFX12, Keeps, None,
        "LLVM has a cure for the completion of `s_barrier_join`, which is not modelled. In a function that \
         joins a barrier, every ALU wait and `s_nop` stays where it is",
        "`fixBarrierJoinCompletion`, known only by its declaration";
    NARROW_CONSTANTS "narrow-constants", GFX12, Keeps, None,
        "Scalar f16 TRANS, bf16 and packed f32 instructions misread some constants and SGPRs",
        "`FeatureNoF16PseudoScalarTransInlineConstants`, `FeatureBF16InlineConstFromUpperFP32`";

    // Encodings and operands
    DPP_REVERSED "dpp-reversed", Family::ALL, Avoids, Some(Error),
        "DPP routes the second source of an integer `subrev`, and before gfx11 of a `*rev` shift. LLVM 22 \
         folds moves into these wrongly",
        "`isSrc1DPPRevOpcode`; llvm-project PR 216835";
    DPP_FOLD "dpp-fold", Family::ALL, Avoids, None,
        "A DPP move may fold only under the same EXEC, where every lane is written, and into a plain \
         32-bit VOP1 or VOP2",
        "GCNDPPCombine.cpp; ACO `opcode_supports_dpp`";
    WAVE64_MASK_SOURCE "wave64-mask-source", RDNA, Avoids, Some(Error),
        "In wave64, VALU reads as data an SGPR that it writes as a mask. LLVM 22 emits this",
        "RDNA3 and RDNA4 ISA 7.2.3.2";
    RESULT_OVER_SOURCE "result-over-source", Family::ALL, Avoids, Some(Warning),
        "An instruction of several passes overwrites its source: `v_cvt_scalef32_2xpk16_*`, \
         `v_mad_u64_u32` on gfx110x, and the like",
        "llvm-project PR 188809; `FeatureMADIntraFwdBug`";
    INVALID_CLAUSE "invalid-clause", FROM_GFX10, Repairs, Some(Error),
        "An `s_clause` runs past its block or covers unlike instructions. `image_msaa_load` is like a \
         sample; gfx101x allows no address list; gfx11 and gfx120x allow 32 members",
        "RDNA3 ISA 5.2; SIInsertHardClauses.cpp; `FeatureNSAClauseBug`, `FeatureMaxHardClauseLength32`";
    MEMORY_OFFSETS "memory-offsets", Family::ALL, Keeps, None,
        "Some immediate offsets of flat, scratch and buffer accesses are misread",
        "`FeatureNegativeScratchOffsetBug`, `FeatureNegativeUnalignedScratchOffsetBug`, \
         `FeatureFlatSegmentOffsetBug`, `hasFlatScratchSVSSwizzleBug`, `FeatureRestrictedSOffset`";
    MEMORY_OPCODES "memory-opcodes", Family::ALL, Keeps, None,
        "Some wide LDS accesses, image loads, cache policies and multicast masks misbehave",
        "`FeatureLDSMisalignedBug`, `FeatureNeedsAligned2addrDS`, `FeatureImageGather4D16Bug`, \
         `FeatureMSAALoadDstSelBug`, `FeatureMcastFullMaskBug`; ACO README-ISA";
    ORDERING_WAITS "ordering-waits", Family::ALL, Keeps, None,
        "Counter waits that guard no register: before barriers, atomics and system-scope stores, between \
         tensor operations, after scalar stores",
        "`FeatureBackOffBarrier`, `FeatureWaitsBeforeSystemScopeStores`, `FeatureNeedsTDMDrain`; ACO \
         README-ISA";
    UNUSABLE_INSTRUCTIONS "unusable-instructions", FROM_GFX10, Keeps, None,
        "`s_inst_prefetch`, `s_trap 2`, `s_monitor_sleep` and `s_add_pc_i64` fail on some chips. None is \
         ever added or removed",
        "`FeatureInstFwdPrefetchBug`, `FeaturePrivEnabledTrap2NopBug`, `FeatureNoSleepForever`, \
         `FeatureUnusableSAddPCI64`";
    GETPC_EXTENSION "getpc-extension", [Gfx120x], Keeps, None,
        "`s_getpc_b64` does not extend the sign of its 48 bits",
        "`hasGetPCZeroExtension`";
    USER_SGPR_INIT "user-sgpr-init", [Gfx110x], Keeps, None,
        "A wave32 kernel needs 16 preloaded SGPRs",
        "`FeatureUserSGPRInit16Bug`";

    // Effects that no operand shows
    SCALE_LOAD "scale-load", [Gfx950, Gfx125x], Keeps, Some(Error),
        "`v_mfma_ld_scale_*` and `v_wmma_ld_scale_*` feed the matrix instruction directly after them",
        "CDNA4 ISA 7.2.1; VOP3PInstructions.td";
    INTERP_ACCUMULATES "interp-accumulates", [Gfx900, Gfx908, Gfx101x, Gfx103x], Avoids, None,
        "`v_interp_p2_f32` reads its result register in the long encoding too",
        "Vega ISA 12.11";
    STATUS_REGISTER "status-register", Family::ALL, Avoids, None,
        "STATUS and STATE_PRIV hold SCC, VCCZ and EXECZ, so `s_getreg` and `s_setreg` of them count as \
         touching every register",
        "RDNA3 ISA 3.4.1";
    WMMA_OTHER_HALF "wmma-other-half", GFX11, Avoids, None,
        "A WMMA with 16-bit results keeps the other halves of its VGPRs",
        "RDNA3 ISA 7.9";

    // Counters and conventions
    BUSY_REGISTER "busy-register", Family::ALL, Avoids, Some(Error),
        "A register is used, in any lane or half, before the [counter wait](#wait-counters) that releases \
         it",
        "RDNA3 ISA 5.6; SIInsertWaitcnts.cpp; `FeatureD16Writes32BitVgpr`";
    CALL_WAITS "call-waits", Family::ALL, Keeps, Some(Warning),
        "A callable function does not wait for its caller's loads, or returns with its own in flight",
        "SIInsertWaitcnts.cpp";
    LDS_STORE_AT_BARRIER "lds-store-at-barrier", Family::ALL, Keeps, Some(Warning),
        "An LDS store may still be in flight when other waves pass a barrier",
        "AMDGPUUsage, \"Memory Model\"";
    UNDECLARED_REGISTER "undeclared-register", Family::ALL, Avoids, Some(Error),
        "The code uses a VGPR, an AGPR or, on gfx9, an SGPR or VCC that its descriptor does not provide",
        "AMDGPUUsage, \"Kernel Descriptor\"";
    UNREAD_CODE "unread-code", Family::ALL, Keeps, Some(Warning),
        "wavesat cannot read a line or follow a jump. Such a line, inline assembly for one, may open any \
         hazard",
        "`checkInlineAsmHazards`";
}
