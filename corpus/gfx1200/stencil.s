	.amdgcn_target "amdgcn-amd-amdhsa--gfx1200"
	.amdhsa_code_object_version 6
	.text
	.protected	wave_step               ; -- Begin function wave_step
	.globl	wave_step
	.p2align	8
	.type	wave_step,@function
wave_step:                              ; @wave_step
; %bb.0:
	v_lshl_or_b32 v0, ttmp9, 8, v0
	s_mov_b32 s2, exec_lo
	s_delay_alu instid0(VALU_DEP_1)
	v_cmpx_lt_i32_e32 1, v0
	s_cbranch_execz .LBB0_5
; %bb.1:
	s_load_b96 s[8:10], s[0:1], 0x18
	s_wait_kmcnt 0x0
	s_add_co_i32 s2, s8, -2
	s_cmp_gt_i32 ttmp7, 1
	v_cmp_gt_i32_e32 vcc_lo, s2, v0
	s_cselect_b32 s3, -1, 0
	s_add_co_i32 s4, s9, -2
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_lt_i32 ttmp7, s4
	s_cselect_b32 s2, -1, 0
	s_wait_alu depctr_sa_sdst(0)
	s_and_b32 s2, vcc_lo, s2
	s_wait_alu depctr_sa_sdst(0)
	s_and_b32 s2, s2, s3
	s_wait_alu depctr_sa_sdst(0)
	s_and_b32 exec_lo, exec_lo, s2
	s_cbranch_execz .LBB0_5
; %bb.2:
	s_cmp_lt_i32 s10, 5
	s_cbranch_scc1 .LBB0_5
; %bb.3:
	s_load_b128 s[4:7], s[0:1], 0x0
	v_mad_co_u64_u32 v[1:2], null, s8, ttmp7, v[0:1]
	s_mul_i32 s2, s9, s8
	s_load_b64 s[0:1], s[0:1], 0x10
	s_ashr_i32 s3, s2, 31
	s_lshl1_add_u32 s11, s9, ttmp7
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b64 s[12:13], s[2:3], 2
	s_lshl2_add_u32 s3, s9, ttmp7
	v_ashrrev_i32_e32 v2, 31, v1
	s_add_co_i32 s14, s11, -1
	s_add_co_i32 s15, s11, -2
	s_wait_alu depctr_sa_sdst(0)
	s_mul_i32 s3, s8, s3
	s_mul_i32 s9, s8, s11
	v_lshlrev_b64_e32 v[1:2], 2, v[1:2]
	s_mul_i32 s11, s8, s14
	s_add_co_i32 s10, s10, -4
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v1, vcc_lo, s4, v1
	v_add_co_ci_u32_e64 v2, null, s5, v2, vcc_lo
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_co_u32 v5, vcc_lo, v1, s12
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v6, null, s13, v2, vcc_lo
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_co_u32 v7, vcc_lo, v5, s12
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v8, null, s13, v6, vcc_lo
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_co_u32 v9, vcc_lo, v7, s12
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v10, null, s13, v8, vcc_lo
	s_clause 0x3
	global_load_b32 v4, v[1:2], off
	global_load_b32 v1, v[5:6], off
	global_load_b32 v2, v[7:8], off
	global_load_b32 v3, v[9:10], off
	s_ashr_i32 s13, s8, 31
	s_mov_b32 s12, s8
	s_mul_i32 s8, s8, s15
	s_wait_alu depctr_sa_sdst(0)
	s_lshl_b64 s[12:13], s[12:13], 2
.LBB0_4:                                ; =>This Inner Loop Header: Depth=1
	v_add_nc_u32_e32 v5, s3, v0
	v_add_nc_u32_e32 v7, s9, v0
	v_add_nc_u32_e32 v9, s11, v0
	s_add_co_i32 s10, s10, -1
	s_wait_alu depctr_sa_sdst(0)
	s_cmp_lg_u32 s10, 0
	v_ashrrev_i32_e32 v6, 31, v5
	v_ashrrev_i32_e32 v8, 31, v7
	v_ashrrev_i32_e32 v10, 31, v9
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshlrev_b64_e32 v[5:6], 2, v[5:6]
	v_lshlrev_b64_e32 v[7:8], 2, v[7:8]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshlrev_b64_e32 v[9:10], 2, v[9:10]
	v_add_co_u32 v5, vcc_lo, s4, v5
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v6, null, s5, v6, vcc_lo
	v_add_co_u32 v13, vcc_lo, s4, v7
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v14, null, s5, v8, vcc_lo
	v_add_co_u32 v9, vcc_lo, s4, v9
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v10, null, s5, v10, vcc_lo
	s_clause 0x3
	global_load_b32 v17, v[5:6], off
	global_load_b64 v[5:6], v[13:14], off offset:-8
	global_load_b64 v[15:16], v[13:14], off offset:4
	global_load_b32 v18, v[9:10], off
	v_add_co_u32 v9, vcc_lo, v13, s12
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v10, null, s13, v14, vcc_lo
	global_load_b32 v13, v[9:10], off
	s_wait_loadcnt 0x2
	v_add_f32_e32 v6, v6, v15
	s_wait_loadcnt 0x1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v6, v6, v18
	s_wait_loadcnt 0x0
	v_dual_add_f32 v6, v6, v13 :: v_dual_add_nc_u32 v11, s8, v0
	v_add_nc_u32_e32 v0, s2, v0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_f32_e32 v6, v1, v6
	v_ashrrev_i32_e32 v12, 31, v11
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_f32 v5, v5, v16 :: v_dual_add_f32 v6, v3, v6
	v_lshlrev_b64_e32 v[11:12], 2, v[11:12]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_co_u32 v11, vcc_lo, s4, v11
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v12, null, s5, v12, vcc_lo
	v_add_co_u32 v9, vcc_lo, v9, s12
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v10, null, s13, v10, vcc_lo
	s_clause 0x1
	global_load_b32 v11, v[11:12], off
	global_load_b32 v12, v[9:10], off
	v_add_co_u32 v9, vcc_lo, s6, v7
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v10, null, s7, v8, vcc_lo
	v_add_co_u32 v7, vcc_lo, s0, v7
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v8, null, s1, v8, vcc_lo
	global_load_b32 v14, v[9:10], off
	global_load_b32 v7, v[7:8], off
	s_wait_loadcnt 0x3
	v_add_f32_e32 v5, v5, v11
	s_wait_loadcnt 0x2
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f32_e32 v5, v5, v12
	v_dual_add_f32 v4, v4, v5 :: v_dual_mul_f32 v5, 0x3faaaaab, v6
	s_wait_loadcnt 0x1
	v_fma_f32 v6, v2, 2.0, -v14
	s_wait_loadcnt 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_dual_mul_f32 v7, v7, v7 :: v_dual_add_f32 v4, v17, v4
	v_fmac_f32_e32 v5, 0xc0f00000, v2
	v_dual_fmac_f32 v5, 0xbdaaaaab, v4 :: v_dual_mov_b32 v4, v1
	v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v3
	s_delay_alu instid0(VALU_DEP_2)
	v_dual_mov_b32 v3, v17 :: v_dual_fmac_f32 v6, v7, v5
	global_store_b32 v[9:10], v6, off
	s_cbranch_scc1 .LBB0_4
.LBB0_5:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel wave_step
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 36
		.amdhsa_user_sgpr_count 2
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
		.amdhsa_next_free_vgpr 19
		.amdhsa_next_free_sgpr 16
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 7
		.amdhsa_round_robin_scheduling 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	wave_step, .Lfunc_end0-wave_step
                                        ; -- End function
	.set wave_step.num_vgpr, 19
	.set wave_step.num_agpr, 0
	.set wave_step.numbered_sgpr, 16
	.set wave_step.num_named_barrier, 0
	.set wave_step.private_seg_size, 0
	.set wave_step.uses_vcc, 1
	.set wave_step.uses_flat_scratch, 0
	.set wave_step.has_dyn_sized_stack, 0
	.set wave_step.has_recursion, 0
	.set wave_step.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 880
; TotalNumSgprs: 18
; NumVgprs: 19
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 19
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         0
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      int
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      int
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .type_name:      int
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 36
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           wave_step
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         wave_step.kd
    .uses_dynamic_stack: false
    .vgpr_count:     19
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1200
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
