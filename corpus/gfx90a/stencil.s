	.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"
	.amdhsa_code_object_version 6
	.text
	.protected	wave_step               ; -- Begin function wave_step
	.globl	wave_step
	.p2align	8
	.type	wave_step,@function
wave_step:                              ; @wave_step
; %bb.0:
	v_lshl_or_b32 v0, s6, 8, v0
	v_cmp_lt_i32_e32 vcc, 1, v0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_5
; %bb.1:
	s_load_dwordx4 s[8:11], s[4:5], 0x18
	s_waitcnt lgkmcnt(0)
	s_add_i32 s0, s8, -2
	s_cmp_gt_i32 s7, 1
	v_cmp_gt_i32_e32 vcc, s0, v0
	s_cselect_b64 s[0:1], -1, 0
	s_add_i32 s2, s9, -2
	s_cmp_lt_i32 s7, s2
	s_cselect_b64 s[2:3], -1, 0
	s_and_b64 s[2:3], vcc, s[2:3]
	s_and_b64 s[0:1], s[2:3], s[0:1]
	s_and_b64 exec, exec, s[0:1]
	s_cbranch_execz .LBB0_5
; %bb.2:
	s_cmp_lt_i32 s10, 5
	s_cbranch_scc1 .LBB0_5
; %bb.3:
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	s_load_dwordx2 s[12:13], s[4:5], 0x10
	s_mul_i32 s5, s8, s7
	v_add_u32_e32 v2, s5, v0
	v_ashrrev_i32_e32 v3, 31, v2
	s_mul_i32 s4, s9, s8
	v_lshlrev_b64 v[2:3], 2, v[2:3]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v1, s1
	v_add_co_u32_e32 v6, vcc, s0, v2
	s_ashr_i32 s5, s4, 31
	v_addc_co_u32_e32 v7, vcc, v1, v3, vcc
	s_lshl_b64 s[14:15], s[4:5], 2
	v_mov_b32_e32 v2, s15
	v_add_co_u32_e32 v8, vcc, s14, v6
	v_addc_co_u32_e32 v9, vcc, v7, v2, vcc
	v_add_co_u32_e32 v10, vcc, s14, v8
	v_addc_co_u32_e32 v11, vcc, v9, v2, vcc
	v_add_co_u32_e32 v12, vcc, s14, v10
	v_addc_co_u32_e32 v13, vcc, v11, v2, vcc
	global_load_dword v4, v[6:7], off
	global_load_dword v2, v[8:9], off
	global_load_dword v3, v[10:11], off
	global_load_dword v5, v[12:13], off
	s_ashr_i32 s15, s8, 31
	s_mov_b32 s14, s8
	s_lshl2_add_u32 s1, s9, s7
	s_lshl1_add_u32 s7, s9, s7
	s_lshl_b64 s[14:15], s[14:15], 2
	s_mul_i32 s5, s8, s7
	s_add_i32 s6, s7, -1
	s_add_i32 s7, s7, -2
	s_mul_i32 s1, s8, s1
	s_mul_i32 s6, s8, s6
	s_mul_i32 s7, s8, s7
	s_add_i32 s8, s10, -4
	v_mov_b32_e32 v6, s15
	v_mov_b32_e32 v7, s3
	v_mov_b32_e32 v8, s13
.LBB0_4:                                ; =>This Inner Loop Header: Depth=1
	v_add_u32_e32 v12, s1, v0
	v_ashrrev_i32_e32 v13, 31, v12
	v_add_u32_e32 v10, s5, v0
	v_lshlrev_b64 v[12:13], 2, v[12:13]
	v_ashrrev_i32_e32 v11, 31, v10
	v_add_co_u32_e32 v12, vcc, s0, v12
	v_add_u32_e32 v14, s6, v0
	v_lshlrev_b64 v[10:11], 2, v[10:11]
	v_addc_co_u32_e32 v13, vcc, v1, v13, vcc
	v_ashrrev_i32_e32 v15, 31, v14
	v_add_co_u32_e32 v18, vcc, s0, v10
	v_add_u32_e32 v16, s7, v0
	v_lshlrev_b64 v[14:15], 2, v[14:15]
	v_addc_co_u32_e32 v19, vcc, v1, v11, vcc
	v_ashrrev_i32_e32 v17, 31, v16
	v_add_co_u32_e32 v14, vcc, s0, v14
	v_lshlrev_b64 v[16:17], 2, v[16:17]
	v_addc_co_u32_e32 v15, vcc, v1, v15, vcc
	v_add_co_u32_e32 v16, vcc, s0, v16
	v_addc_co_u32_e32 v17, vcc, v1, v17, vcc
	v_add_co_u32_e32 v20, vcc, s2, v10
	v_addc_co_u32_e32 v21, vcc, v7, v11, vcc
	v_add_co_u32_e32 v10, vcc, s12, v10
	v_addc_co_u32_e32 v11, vcc, v8, v11, vcc
	global_load_dword v9, v[12:13], off
	global_load_dwordx2 v[22:23], v[18:19], off offset:-8
	global_load_dwordx2 v[24:25], v[18:19], off offset:4
	global_load_dword v26, v[14:15], off
	v_add_co_u32_e32 v12, vcc, s14, v18
	v_addc_co_u32_e32 v13, vcc, v19, v6, vcc
	v_add_co_u32_e32 v14, vcc, s14, v12
	v_addc_co_u32_e32 v15, vcc, v13, v6, vcc
	global_load_dword v19, v[12:13], off
	global_load_dword v27, v[16:17], off
	global_load_dword v28, v[14:15], off
	global_load_dword v29, v[10:11], off
	global_load_dword v18, v[20:21], off
	s_add_i32 s8, s8, -1
	v_add_u32_e32 v0, s4, v0
	s_cmp_lg_u32 s8, 0
	s_waitcnt vmcnt(6)
	v_add_f32_e32 v10, v23, v24
	s_waitcnt vmcnt(5)
	v_add_f32_e32 v10, v10, v26
	v_add_f32_e32 v11, v22, v25
	s_waitcnt vmcnt(4)
	v_add_f32_e32 v10, v10, v19
	s_waitcnt vmcnt(3)
	v_add_f32_e32 v11, v11, v27
	v_add_f32_e32 v10, v2, v10
	s_waitcnt vmcnt(2)
	v_add_f32_e32 v11, v11, v28
	v_add_f32_e32 v10, v5, v10
	v_add_f32_e32 v11, v4, v11
	v_mul_f32_e32 v10, 0x3faaaaab, v10
	v_add_f32_e32 v11, v9, v11
	v_fmac_f32_e32 v10, 0xc0f00000, v3
	s_waitcnt vmcnt(0)
	v_fma_f32 v12, v3, 2.0, -v18
	v_mul_f32_e32 v13, v29, v29
	v_fmac_f32_e32 v10, 0xbdaaaaab, v11
	v_mov_b32_e32 v4, v2
	v_mov_b32_e32 v2, v3
	v_mov_b32_e32 v3, v5
	v_mov_b32_e32 v5, v9
	v_fmac_f32_e32 v12, v13, v10
	global_store_dword v[20:21], v12, off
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
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 30
		.amdhsa_next_free_sgpr 16
		.amdhsa_accum_offset 32
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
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
	.set wave_step.num_vgpr, 30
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
; codeLenInByte = 616
; TotalNumSgprs: 20
; NumVgprs: 30
; NumAgprs: 0
; TotalNumVgprs: 30
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 20
; NumVGPRsForWavesPerEU: 30
; AccumOffset: 32
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 7
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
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
  - .agpr_count:     0
    .args:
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
    .sgpr_count:     20
    .sgpr_spill_count: 0
    .symbol:         wave_step.kd
    .uses_dynamic_stack: false
    .vgpr_count:     30
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx90a
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
