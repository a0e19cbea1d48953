	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 6
	.text
	.protected	layernorm               ; -- Begin function layernorm
	.globl	layernorm
	.p2align	8
	.type	layernorm,@function
layernorm:                              ; @layernorm
; %bb.0:
	s_load_dword s14, s[0:1], 0x20
	s_load_dwordx4 s[4:7], s[0:1], 0x0
	s_mov_b32 s3, 0
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v3, 0
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s2, s14, s2
	s_lshl_b64 s[8:9], s[2:3], 3
	s_add_u32 s4, s4, s8
	s_addc_u32 s5, s5, s9
	v_cmp_gt_u32_e32 vcc, s14, v0
	v_mov_b32_e32 v2, 0
	s_and_saveexec_b64 s[10:11], vcc
	s_cbranch_execz .LBB0_4
; %bb.1:
	s_mov_b64 s[12:13], 0
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v4, v0
	v_mov_b32_e32 v2, v5
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	v_lshl_add_u64 v[6:7], v[4:5], 3, s[4:5]
	global_load_dwordx2 v[6:7], v[6:7], off
	v_add_u32_e32 v4, 0x100, v4
	v_cmp_le_u32_e64 s[2:3], s14, v4
	s_or_b64 s[12:13], s[2:3], s[12:13]
	s_waitcnt vmcnt(0)
	v_cvt_f32_f16_e32 v1, v7
	v_cvt_f32_f16_e32 v8, v6
	v_cvt_f32_f16_sdwa v10, v6 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_cvt_f32_f16_sdwa v12, v7 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_add_f32_e32 v9, v8, v10
	v_add_f32_e32 v11, v1, v12
	v_mul_f32_e32 v1, v10, v10
	v_mul_f32_e32 v10, v12, v12
	v_fma_mix_f32 v8, v6, v6, v1 op_sel_hi:[1,1,0]
	v_fma_mix_f32 v10, v7, v7, v10 op_sel_hi:[1,1,0]
	s_nop 0
	v_pk_add_f32 v[6:7], v[8:9], v[10:11]
	s_nop 0
	v_pk_add_f32 v[2:3], v[2:3], v[6:7]
	s_andn2_b64 exec, exec, s[12:13]
	s_cbranch_execnz .LBB0_2
; %bb.3:
	s_or_b64 exec, exec, s[12:13]
.LBB0_4:
	s_or_b64 exec, exec, s[10:11]
	v_xor_b32_e32 v1, 64, v0
	v_lshlrev_b32_e32 v7, 2, v1
	v_xor_b32_e32 v1, 0x80, v0
	v_lshlrev_b32_e32 v6, 2, v0
	v_lshlrev_b32_e32 v8, 2, v1
	v_xor_b32_e32 v1, 0xc0, v0
	ds_write_b32 v6, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_lshlrev_b32_e32 v9, 2, v1
	ds_read_b32 v1, v7
	ds_read_b32 v4, v8
	ds_read_b32 v5, v9
	v_xor_b32_e32 v10, 16, v0
	v_xor_b32_e32 v11, 32, v0
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v1, v3, v1
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v1, v1, v4
	v_xor_b32_e32 v12, 48, v0
	v_lshlrev_b32_e32 v10, 2, v10
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v1, v1, v5
	v_lshlrev_b32_e32 v11, 2, v11
	v_lshlrev_b32_e32 v12, 2, v12
	v_xor_b32_e32 v13, 4, v0
	v_xor_b32_e32 v14, 8, v0
	v_xor_b32_e32 v15, 12, v0
	v_lshlrev_b32_e32 v13, 2, v13
	v_lshlrev_b32_e32 v14, 2, v14
	v_lshlrev_b32_e32 v15, 2, v15
	v_xor_b32_e32 v16, 1, v0
	v_xor_b32_e32 v17, 2, v0
	v_xor_b32_e32 v18, 3, v0
	v_lshlrev_b32_e32 v16, 2, v16
	v_lshlrev_b32_e32 v17, 2, v17
	v_lshlrev_b32_e32 v18, 2, v18
	s_load_dwordx4 s[0:3], s[0:1], 0x10
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b32 v6, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v3, v10
	ds_read_b32 v4, v11
	ds_read_b32 v5, v12
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v1, v1, v3
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v1, v1, v4
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v1, v1, v5
	s_barrier
	ds_write_b32 v6, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v3, v13
	ds_read_b32 v4, v14
	ds_read_b32 v5, v15
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v1, v1, v3
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v1, v1, v4
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v1, v1, v5
	s_barrier
	ds_write_b32 v6, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v5, v16
	ds_read_b32 v3, v17
	ds_read_b32 v4, v18
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_write_b32 v6, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v7, v7
	ds_read_b32 v8, v8
	ds_read_b32 v9, v9
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v2, v2, v7
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v2, v2, v8
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v2, v2, v9
	s_barrier
	ds_write_b32 v6, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v7, v10
	ds_read_b32 v8, v11
	ds_read_b32 v9, v12
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v2, v2, v7
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v2, v2, v8
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v2, v2, v9
	s_barrier
	ds_write_b32 v6, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v7, v13
	ds_read_b32 v8, v14
	ds_read_b32 v9, v15
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v2, v2, v7
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v2, v2, v8
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v2, v2, v9
	s_barrier
	ds_write_b32 v6, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v8, v16
	ds_read_b32 v6, v17
	ds_read_b32 v7, v18
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[10:11], vcc
	s_cbranch_execz .LBB0_7
; %bb.5:
	v_cvt_f32_u32_e32 v9, s14
	v_add_f32_e32 v1, v1, v5
	v_add_f32_e32 v5, v2, v8
	v_add_f32_e32 v1, v1, v3
	v_mul_f32_e32 v2, 4.0, v9
	v_rcp_f32_e32 v8, v2
	v_add_f32_e32 v1, v1, v4
	s_add_u32 s6, s6, s8
	s_addc_u32 s7, s7, s9
	v_mul_f32_e32 v2, v8, v1
	v_add_f32_e32 v1, v5, v6
	v_add_f32_e32 v1, v1, v7
	v_mul_f32_e64 v3, v2, -v2
	v_fmac_f32_e32 v3, v1, v8
	v_add_f32_e32 v1, 0x3727c5ac, v3
	v_rsq_f32_e32 v6, v1
	v_mov_b32_e32 v3, v2
	v_mov_b32_e32 v4, v2
	v_mov_b32_e32 v5, v2
	v_mov_b32_e32 v7, v6
	v_mov_b32_e32 v8, v6
	v_mov_b32_e32 v9, v6
	s_mov_b64 s[8:9], 0
	v_mov_b32_e32 v1, 0
	s_mov_b32 s10, 1.0
.LBB0_6:                                ; =>This Inner Loop Header: Depth=1
	v_lshlrev_b64 v[10:11], 3, v[0:1]
	v_lshl_add_u64 v[12:13], s[4:5], 0, v[10:11]
	v_lshl_add_u64 v[14:15], s[0:1], 0, v[10:11]
	v_lshl_add_u64 v[16:17], s[2:3], 0, v[10:11]
	global_load_dwordx2 v[18:19], v[12:13], off
	global_load_dwordx2 v[20:21], v[14:15], off
	global_load_dwordx2 v[22:23], v[16:17], off
	v_add_u32_e32 v0, 0x100, v0
	v_cmp_le_u32_e32 vcc, s14, v0
	v_lshl_add_u64 v[10:11], s[6:7], 0, v[10:11]
	s_or_b64 s[8:9], vcc, s[8:9]
	s_waitcnt vmcnt(2)
	v_cvt_f32_f16_e32 v12, v18
	v_cvt_f32_f16_sdwa v13, v18 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_cvt_f32_f16_e32 v14, v19
	v_cvt_f32_f16_sdwa v15, v19 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_sub_f32_e32 v12, v12, v2
	v_sub_f32_e32 v13, v13, v3
	v_sub_f32_e32 v14, v14, v4
	v_sub_f32_e32 v15, v15, v5
	v_pk_mul_f32 v[14:15], v[8:9], v[14:15]
	v_pk_mul_f32 v[12:13], v[6:7], v[12:13]
	s_nop 0
	v_cvt_pk_f16_f32 v12, v12, v13
	v_cvt_pk_f16_f32 v13, v14, v15
	s_waitcnt vmcnt(0)
	v_pk_fma_f16 v16, v13, v21, v23
	v_pk_fma_f16 v17, v12, v20, v22
	v_cvt_f32_f16_e32 v14, v16
	v_cvt_f32_f16_e32 v12, v17
	v_cvt_f32_f16_sdwa v13, v17 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_cvt_f32_f16_sdwa v15, v16 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1
	v_mul_f32_e32 v23, 0x3d372713, v14
	v_mul_f32_e32 v19, 0x3d372713, v12
	v_mul_f32_e32 v21, 0x3d372713, v13
	v_mul_f32_e32 v25, 0x3d372713, v15
	v_mul_f32_e32 v18, 0xbfcc4229, v12
	v_mul_f32_e32 v20, 0xbfcc4229, v13
	v_mul_f32_e32 v22, 0xbfcc4229, v14
	v_mul_f32_e32 v24, 0xbfcc4229, v15
	v_fma_mix_f32 v19, v19, v17, s10 op_sel_hi:[0,1,0]
	v_fma_mix_f32 v17, v21, v17, s10 op_sel:[0,1,0] op_sel_hi:[0,1,0]
	v_fma_mix_f32 v21, v23, v16, s10 op_sel_hi:[0,1,0]
	v_fma_mix_f32 v16, v25, v16, s10 op_sel:[0,1,0] op_sel_hi:[0,1,0]
	v_mul_f32_e32 v18, v18, v19
	v_mul_f32_e32 v17, v20, v17
	v_mul_f32_e32 v19, v22, v21
	v_mul_f32_e32 v16, v24, v16
	v_mul_f32_e32 v18, 0x3fb8aa3b, v18
	v_mul_f32_e32 v17, 0x3fb8aa3b, v17
	v_mul_f32_e32 v19, 0x3fb8aa3b, v19
	v_mul_f32_e32 v16, 0x3fb8aa3b, v16
	v_exp_f32_e32 v18, v18
	v_exp_f32_e32 v17, v17
	v_exp_f32_e32 v19, v19
	v_exp_f32_e32 v16, v16
	v_add_f32_e32 v18, 1.0, v18
	v_add_f32_e32 v17, 1.0, v17
	v_add_f32_e32 v19, 1.0, v19
	v_add_f32_e32 v20, 1.0, v16
	v_rcp_f32_e32 v16, v18
	v_rcp_f32_e32 v17, v17
	v_rcp_f32_e32 v18, v19
	v_rcp_f32_e32 v19, v20
	v_pk_mul_f32 v[12:13], v[16:17], v[12:13]
	s_nop 0
	v_cvt_pk_f16_f32 v12, v12, v13
	v_pk_mul_f32 v[14:15], v[18:19], v[14:15]
	s_nop 0
	v_cvt_pk_f16_f32 v13, v14, v15
	global_store_dwordx2 v[10:11], v[12:13], off
	s_andn2_b64 exec, exec, s[8:9]
	s_cbranch_execnz .LBB0_6
.LBB0_7:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel layernorm
		.amdhsa_group_segment_fixed_size 1024
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 36
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 26
		.amdhsa_next_free_sgpr 15
		.amdhsa_accum_offset 28
		.amdhsa_reserve_vcc 1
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
	.size	layernorm, .Lfunc_end0-layernorm
                                        ; -- End function
	.set layernorm.num_vgpr, 26
	.set layernorm.num_agpr, 0
	.set layernorm.numbered_sgpr, 15
	.set layernorm.num_named_barrier, 0
	.set layernorm.private_seg_size, 0
	.set layernorm.uses_vcc, 1
	.set layernorm.uses_flat_scratch, 0
	.set layernorm.has_dyn_sized_stack, 0
	.set layernorm.has_recursion, 0
	.set layernorm.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1412
; TotalNumSgprs: 21
; NumVgprs: 26
; NumAgprs: 0
; TotalNumVgprs: 26
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 1024 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 21
; NumVGPRsForWavesPerEU: 26
; AccumOffset: 28
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 6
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
        .type_name:      'half4*'
        .value_kind:     global_buffer
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'half4*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'half4*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         24
        .size:           8
        .type_name:      'half4*'
        .value_kind:     global_buffer
      - .offset:         32
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 1024
    .kernarg_segment_align: 8
    .kernarg_segment_size: 36
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           layernorm
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     21
    .sgpr_spill_count: 0
    .symbol:         layernorm.kd
    .uses_dynamic_stack: false
    .vgpr_count:     26
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
