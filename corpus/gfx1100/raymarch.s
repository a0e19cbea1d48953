	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.p2align	2                               ; -- Begin function scene
	.type	scene,@function
scene:                                  ; @scene
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mul_f32_e32 v2, v2, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v2, v0, v0
	v_sqrt_f32_e32 v0, v2
	v_mul_f32_e32 v2, v1, v1
	v_add_f32_e32 v1, 0x3f19999a, v1
	s_waitcnt_depctr depctr_va_vdst(0)
	v_add_f32_e32 v0, 0xbfc00000, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v2, v0, v0
	v_sqrt_f32_e32 v0, v2
	s_waitcnt_depctr depctr_va_vdst(0)
	v_add_f32_e32 v0, 0xbecccccd, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_sub_f32_e32 v2, v0, v1
	v_min_f32_e32 v0, v0, v1
	v_sub_f32_e64 v2, 0x3e99999a, |v2|
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max_f32_e32 v2, 0, v2
	v_mul_f32_e32 v1, v2, v2
	s_delay_alu instid0(VALU_DEP_1)
	v_fmamk_f32 v0, v1, 0xbf555326, v0
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	scene, .Lfunc_end0-scene
                                        ; -- End function
	.set .Lscene.num_vgpr, 3
	.set .Lscene.num_agpr, 0
	.set .Lscene.numbered_sgpr, 32
	.set .Lscene.num_named_barrier, 0
	.set .Lscene.private_seg_size, 0
	.set .Lscene.uses_vcc, 0
	.set .Lscene.uses_flat_scratch, 0
	.set .Lscene.has_dyn_sized_stack, 0
	.set .Lscene.has_recursion, 0
	.set .Lscene.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 120
; TotalNumSgprs: 32
; NumVgprs: 3
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	raymarch                ; -- Begin function raymarch
	.globl	raymarch
	.p2align	8
	.type	raymarch,@function
raymarch:                               ; @raymarch
; %bb.0:
	s_load_b256 s[4:11], s[0:1], 0x8
	v_lshl_or_b32 v10, s14, 8, v0
	s_mov_b32 s32, 0
	s_mov_b32 s2, exec_lo
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1)
	v_cmpx_gt_u32_e64 s4, v10
	s_cbranch_execz .LBB1_8
; %bb.1:
	v_cvt_f32_u32_e32 v0, s15
	v_cvt_f32_u32_e32 v1, v10
	s_mov_b32 s16, s6
	s_mov_b32 s17, s7
	s_mov_b32 s18, s8
	v_fma_f32 v0, -v0, s5, 0.5
	v_fma_f32 v1, v1, s5, -1.0
	s_clause 0x1
	s_load_b64 s[2:3], s[0:1], 0x0
	s_load_b64 s[12:13], s[0:1], 0x28
	s_mov_b32 s0, 0
	s_mov_b32 s1, 0
	v_dual_mul_f32 v2, v0, v0 :: v_dual_mov_b32 v11, 0
	v_mov_b32_e32 v3, s16
	v_dual_mov_b32 v5, s18 :: v_dual_mov_b32 v4, s17
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v2, v1, v1
	v_add_f32_e32 v2, 0x40100000, v2
	s_delay_alu instid0(VALU_DEP_1)
	v_rsq_f32_e32 v2, v2
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v7, 0x3fc00000, v2
	v_mul_f32_e32 v6, v0, v2
	v_mul_f32_e32 v8, v1, v2
	.p2align	6
.LBB1_2:                                ; =>This Inner Loop Header: Depth=1
	v_dual_mov_b32 v0, v3 :: v_dual_mov_b32 v1, v4
	v_mov_b32_e32 v2, v5
	s_getpc_b64 s[6:7]
	s_add_u32 s6, s6, scene@rel32@lo+4
	s_addc_u32 s7, s7, scene@rel32@hi+12
	s_delay_alu instid0(SALU_CYCLE_1)
	s_swappc_b64 s[30:31], s[6:7]
	v_add_f32_e32 v11, v11, v0
	s_add_i32 s5, s0, 1
	v_cmp_nlt_f32_e32 vcc_lo, 0x3a83126f, v0
	s_cmpk_gt_u32 s0, 0x5e
	v_fma_f32 v5, v7, v0, v5
	v_cmp_ngt_f32_e64 s0, 0x42200000, v11
	s_cselect_b32 s6, -1, 0
	v_fma_f32 v4, v6, v0, v4
	s_or_b32 s6, s6, vcc_lo
	v_fmac_f32_e32 v3, v8, v0
	s_or_b32 s0, s6, s0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_and_b32 s0, exec_lo, s0
	s_or_b32 s1, s0, s1
	s_mov_b32 s0, s5
	s_and_not1_b32 exec_lo, exec_lo, s1
	s_cbranch_execnz .LBB1_2
; %bb.3:
	s_or_b32 exec_lo, exec_lo, s1
	v_mul_f32_e32 v1, 0x3ecccccd, v6
	s_mov_b32 s5, exec_lo
	s_delay_alu instid0(VALU_DEP_1)
	v_sub_f32_e32 v9, 0x3f666666, v1
	v_sub_f32_e32 v8, 0x3f333333, v1
	v_sub_f32_e32 v7, 0.5, v1
	v_cmpx_ge_f32_e32 0x3a83126f, v0
	s_cbranch_execz .LBB1_7
; %bb.4:
	v_fmamk_f32 v0, s10, 0x3c23d70a, v3
	v_fmamk_f32 v1, s11, 0x3c23d70a, v4
	v_fmamk_f32 v2, s12, 0x3c23d70a, v5
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, scene@rel32@lo+4
	s_addc_u32 s1, s1, scene@rel32@hi+12
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_4) | instid1(VALU_DEP_2)
	s_swappc_b64 s[30:31], s[0:1]
	v_mov_b32_e32 v6, v0
	v_dual_mov_b32 v0, v3 :: v_dual_mov_b32 v1, v4
	v_mov_b32_e32 v2, v5
	s_swappc_b64 s[30:31], s[0:1]
	v_sub_f32_e32 v0, v6, v0
	s_mov_b32 s6, exec_lo
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_mul_f32_e32 v6, 0x42c80000, v0
	v_mov_b32_e32 v0, 0x3dcccccd
	v_cmpx_lt_f32_e32 0, v6
	s_cbranch_execz .LBB1_6
; %bb.5:
	v_fmac_f32_e64 v4, s11, 0.5
	v_fma_f32 v0, 0.5, s10, v3
	v_fma_f32 v2, 0.5, s12, v5
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_mov_b32_e32 v1, v4
	s_swappc_b64 s[30:31], s[0:1]
	v_mul_f32_e32 v0, 4.0, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_min_f32_e32 v0, 1.0, v0
	v_fmaak_f32 v0, v6, v0, 0x3dcccccd
.LBB1_6:
	s_or_b32 exec_lo, exec_lo, s6
	v_floor_f32_e32 v1, v3
	v_floor_f32_e32 v2, v5
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_cvt_i32_f32_e32 v1, v1
	v_cvt_i32_f32_e32 v2, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_xor_b32_e32 v1, v1, v2
	v_dual_mul_f32 v2, 0xbd4ccccd, v11 :: v_dual_and_b32 v1, 1, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_mul_f32_e32 v2, 0x3fb8aa3b, v2
	v_cmp_eq_u32_e32 vcc_lo, 0, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_exp_f32_e32 v2, v2
	v_mov_b32_e32 v4, 0x3e99999a
	v_mov_b32_e32 v1, 0x3f333333
	v_cndmask_b32_e32 v4, 0x3f4ccccd, v4, vcc_lo
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_cndmask_b32_e32 v1, 0x3f4ccccd, v1, vcc_lo
	v_fma_f32 v4, v4, v0, -v8
	s_waitcnt_depctr depctr_va_vdst(0)
	v_dual_mov_b32 v3, 0x3e4ccccd :: v_dual_fmac_f32 v8, v4, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_cndmask_b32_e32 v3, 0x3f4ccccd, v3, vcc_lo
	v_fma_f32 v3, v3, v0, -v9
	v_fma_f32 v0, v1, v0, -v7
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v9, v3, v2
	v_fmac_f32_e32 v7, v0, v2
.LBB1_7:
	s_or_b32 exec_lo, exec_lo, s5
	v_mad_u64_u32 v[0:1], null, s4, s15, v[10:11]
	v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v10, 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 4, v[0:1]
	v_add_co_u32 v0, vcc_lo, s2, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v1, null, s3, v1, vcc_lo
	global_store_b128 v[0:1], v[7:10], off
.LBB1_8:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel raymarch
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 12
		.amdhsa_next_free_sgpr 33
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
		.amdhsa_inst_pref_size 6
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end1:
	.size	raymarch, .Lfunc_end1-raymarch
                                        ; -- End function
	.set raymarch.num_vgpr, max(12, .Lscene.num_vgpr)
	.set raymarch.num_agpr, max(0, .Lscene.num_agpr)
	.set raymarch.numbered_sgpr, max(33, .Lscene.numbered_sgpr)
	.set raymarch.num_named_barrier, max(0, .Lscene.num_named_barrier)
	.set raymarch.private_seg_size, 0+max(.Lscene.private_seg_size)
	.set raymarch.uses_vcc, or(1, .Lscene.uses_vcc)
	.set raymarch.uses_flat_scratch, or(0, .Lscene.uses_flat_scratch)
	.set raymarch.has_dyn_sized_stack, or(0, .Lscene.has_dyn_sized_stack)
	.set raymarch.has_recursion, or(0, .Lscene.has_recursion)
	.set raymarch.has_indirect_call, or(0, .Lscene.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 748
; TotalNumSgprs: 35
; NumVgprs: 12
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 35
; NumVGPRsForWavesPerEU: 12
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 14
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 3
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         0
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .offset:         8
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         12
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         16
        .size:           16
        .type_name:      float3
        .value_kind:     by_value
      - .offset:         32
        .size:           16
        .type_name:      float3
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 16
    .kernarg_segment_size: 48
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           raymarch
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     35
    .sgpr_spill_count: 0
    .symbol:         raymarch.kd
    .uses_dynamic_stack: false
    .vgpr_count:     12
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
