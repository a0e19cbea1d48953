	.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
	.amdhsa_code_object_version 6
	.text
	.protected	wave_step               ; -- Begin function wave_step
	.globl	wave_step
	.p2align	8
	.type	wave_step,@function
wave_step:                              ; @wave_step
; %bb.0:
	v_lshl_or_b32 v0, s6, 8, v0
	s_mov_b32 s0, exec_lo
	v_cmpx_lt_i32_e32 1, v0
	s_cbranch_execz .LBB0_5
; %bb.1:
	s_load_dwordx4 s[8:11], s[4:5], 0x18
	s_waitcnt lgkmcnt(0)
	s_add_i32 s0, s8, -2
	s_cmp_gt_i32 s7, 1
	v_cmp_gt_i32_e32 vcc_lo, s0, v0
	s_cselect_b32 s1, -1, 0
	s_add_i32 s2, s9, -2
	s_cmp_lt_i32 s7, s2
	s_cselect_b32 s0, -1, 0
	s_and_b32 s0, vcc_lo, s0
	s_and_b32 s0, s0, s1
	s_and_b32 exec_lo, exec_lo, s0
	s_cbranch_execz .LBB0_5
; %bb.2:
	s_cmp_lt_i32 s10, 5
	s_cbranch_scc1 .LBB0_5
; %bb.3:
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	v_mad_u64_u32 v[1:2], null, s8, s7, v[0:1]
	s_mul_i32 s12, s9, s8
	s_load_dwordx2 s[4:5], s[4:5], 0x10
	s_ashr_i32 s13, s12, 31
	s_lshl2_add_u32 s6, s9, s7
	s_lshl_b64 s[14:15], s[12:13], 2
	s_lshl1_add_u32 s9, s9, s7
	v_ashrrev_i32_e32 v2, 31, v1
	s_add_i32 s11, s9, -1
	s_add_i32 s13, s9, -2
	s_mul_i32 s6, s8, s6
	s_mul_i32 s7, s8, s9
	v_lshlrev_b64 v[1:2], 2, v[1:2]
	s_mul_i32 s9, s8, s11
	s_add_i32 s10, s10, -4
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v1, vcc_lo, s0, v1
	v_add_co_ci_u32_e64 v2, null, s1, v2, vcc_lo
	v_add_co_u32 v5, vcc_lo, v1, s14
	v_add_co_ci_u32_e64 v6, null, s15, v2, vcc_lo
	v_add_co_u32 v7, vcc_lo, v5, s14
	v_add_co_ci_u32_e64 v8, null, s15, v6, vcc_lo
	v_add_co_u32 v9, vcc_lo, v7, s14
	v_add_co_ci_u32_e64 v10, null, s15, v8, vcc_lo
	s_clause 0x3
	global_load_dword v4, v[1:2], off
	global_load_dword v1, v[5:6], off
	global_load_dword v2, v[7:8], off
	global_load_dword v3, v[9:10], off
	s_ashr_i32 s15, s8, 31
	s_mov_b32 s14, s8
	s_mul_i32 s8, s8, s13
	s_lshl_b64 s[14:15], s[14:15], 2
.LBB0_4:                                ; =>This Inner Loop Header: Depth=1
	v_add_nc_u32_e32 v5, s6, v0
	v_add_nc_u32_e32 v7, s7, v0
	v_add_nc_u32_e32 v9, s9, v0
	v_add_nc_u32_e32 v11, s8, v0
	v_add_nc_u32_e32 v0, s12, v0
	v_ashrrev_i32_e32 v6, 31, v5
	v_ashrrev_i32_e32 v8, 31, v7
	v_ashrrev_i32_e32 v10, 31, v9
	v_ashrrev_i32_e32 v12, 31, v11
	s_add_i32 s10, s10, -1
	v_lshlrev_b64 v[5:6], 2, v[5:6]
	v_lshlrev_b64 v[7:8], 2, v[7:8]
	v_lshlrev_b64 v[9:10], 2, v[9:10]
	v_lshlrev_b64 v[11:12], 2, v[11:12]
	s_cmp_lg_u32 s10, 0
	v_add_co_u32 v5, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v6, null, s1, v6, vcc_lo
	v_add_co_u32 v13, vcc_lo, s0, v7
	v_add_co_ci_u32_e64 v14, null, s1, v8, vcc_lo
	v_add_co_u32 v9, vcc_lo, s0, v9
	v_add_co_ci_u32_e64 v10, null, s1, v10, vcc_lo
	s_clause 0x3
	global_load_dword v17, v[5:6], off
	global_load_dwordx2 v[5:6], v[13:14], off offset:-8
	global_load_dwordx2 v[15:16], v[13:14], off offset:4
	global_load_dword v18, v[9:10], off
	v_add_co_u32 v9, vcc_lo, v13, s14
	v_add_co_ci_u32_e64 v10, null, s15, v14, vcc_lo
	v_add_co_u32 v11, vcc_lo, s0, v11
	v_add_co_ci_u32_e64 v12, null, s1, v12, vcc_lo
	global_load_dword v13, v[9:10], off
	v_add_co_u32 v9, vcc_lo, v9, s14
	v_add_co_ci_u32_e64 v10, null, s15, v10, vcc_lo
	s_clause 0x1
	global_load_dword v11, v[11:12], off
	global_load_dword v12, v[9:10], off
	v_add_co_u32 v9, vcc_lo, s2, v7
	v_add_co_ci_u32_e64 v10, null, s3, v8, vcc_lo
	v_add_co_u32 v7, vcc_lo, s4, v7
	v_add_co_ci_u32_e64 v8, null, s5, v8, vcc_lo
	global_load_dword v14, v[9:10], off
	global_load_dword v7, v[7:8], off
	s_waitcnt vmcnt(6)
	v_add_f32_e32 v6, v6, v15
	v_add_f32_e32 v5, v5, v16
	s_waitcnt vmcnt(5)
	v_add_f32_e32 v6, v6, v18
	s_waitcnt vmcnt(4)
	v_add_f32_e32 v6, v6, v13
	v_add_f32_e32 v6, v1, v6
	s_waitcnt vmcnt(3)
	v_add_f32_e32 v5, v5, v11
	v_add_f32_e32 v6, v3, v6
	s_waitcnt vmcnt(2)
	v_add_f32_e32 v5, v5, v12
	v_add_f32_e32 v4, v4, v5
	v_mul_f32_e32 v5, 0x3faaaaab, v6
	s_waitcnt vmcnt(1)
	v_fma_f32 v6, v2, 2.0, -v14
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v7, v7, v7
	v_add_f32_e32 v4, v17, v4
	v_fmac_f32_e32 v5, 0xc0f00000, v2
	v_fmac_f32_e32 v5, 0xbdaaaaab, v4
	v_mov_b32_e32 v4, v1
	v_mov_b32_e32 v1, v2
	v_mov_b32_e32 v2, v3
	v_mov_b32_e32 v3, v17
	v_fmac_f32_e32 v6, v7, v5
	global_store_dword v[9:10], v6, off
	s_cbranch_scc1 .LBB0_4
.LBB0_5:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel wave_step
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 36
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 19
		.amdhsa_next_free_sgpr 16
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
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
; codeLenInByte = 708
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
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.p2alignl 6, 3214868480
	.fill 48, 4, 3214868480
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
amdhsa.target:   amdgcn-amd-amdhsa--gfx1030
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
