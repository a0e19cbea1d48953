	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	price                   ; -- Begin function price
	.globl	price
	.p2align	8
	.type	price,@function
price:                                  ; @price
; %bb.0:
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	v_lshl_or_b32 v0, s2, 8, v0
	v_mov_b32_e32 v1, 0
	v_lshlrev_b64 v[2:3], 3, v[0:1]
	s_load_dwordx2 s[0:1], s[0:1], 0x20
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[4:5], s[6:7], 0, v[2:3]
	v_lshl_add_u64 v[6:7], s[8:9], 0, v[2:3]
	v_lshl_add_u64 v[2:3], s[4:5], 0, v[2:3]
	global_load_dwordx2 v[8:9], v[6:7], off
	global_load_dwordx2 v[10:11], v[4:5], off
	s_mov_b32 s2, 0x3f317218
	global_load_dwordx2 v[4:5], v[2:3], off
	v_mul_f32_e64 v2, s1, 0.5
	v_mov_b32_e32 v3, s0
	v_fma_f32 v2, s1, v2, v3
	s_mov_b32 s3, 0x3e6d3389
	v_mov_b32_e32 v16, 0xbfe91eeb
	v_mov_b32_e32 v6, 0x3ecc422a
	v_mov_b32_e32 v18, 0x3fe40778
	v_mov_b32_e32 v19, 0xbeb68f87
	v_mov_b32_e32 v20, 0x3ea385fa
	v_lshl_add_u64 v[0:1], v[0:1], 4, s[10:11]
	s_waitcnt vmcnt(2)
	v_mul_f32_e64 v17, v8, -s0
	s_waitcnt vmcnt(1)
	v_frexp_exp_i32_f32_e32 v3, v10
	v_frexp_mant_f32_e32 v7, v10
	s_waitcnt vmcnt(0)
	v_frexp_exp_i32_f32_e32 v14, v4
	v_frexp_mant_f32_e32 v22, v11
	v_rcp_f32_e32 v7, v7
	v_sub_u32_e32 v3, v14, v3
	v_mul_f32_e32 v14, 0x3fb8aa3b, v17
	v_rcp_f32_e32 v17, v22
	v_exp_f32_e32 v14, v14
	v_sqrt_f32_e32 v12, v8
	v_frexp_mant_f32_e32 v15, v4
	v_sqrt_f32_e32 v13, v9
	v_frexp_exp_i32_f32_e32 v21, v11
	v_frexp_exp_i32_f32_e32 v23, v5
	v_frexp_mant_f32_e32 v24, v5
	v_mul_f32_e64 v25, v9, -s0
	v_sub_u32_e32 v21, v23, v21
	v_mul_f32_e32 v22, 0x3fb8aa3b, v25
	v_mul_f32_e32 v7, v15, v7
	v_mul_f32_e32 v15, v24, v17
	v_exp_f32_e32 v22, v22
	v_ldexp_f32 v3, v7, v3
	v_ldexp_f32 v7, v15, v21
	v_mul_f32_e32 v26, v10, v14
	v_log_f32_e32 v14, v3
	v_log_f32_e32 v15, v7
	v_pk_mul_f32 v[12:13], s[0:1], v[12:13] op_sel:[1,0]
	v_mul_f32_e32 v21, v11, v22
	v_frexp_mant_f32_e32 v23, v12
	v_frexp_mant_f32_e32 v25, v13
	v_rcp_f32_e32 v7, v23
	v_rcp_f32_e32 v22, v25
	v_pk_mul_f32 v[10:11], v[14:15], s[2:3] op_sel_hi:[1,0]
	v_frexp_exp_i32_f32_e32 v17, v12
	v_pk_fma_f32 v[2:3], v[2:3], v[8:9], v[10:11] op_sel_hi:[0,1,1]
	v_frexp_exp_i32_f32_e32 v24, v13
	v_frexp_exp_i32_f32_e32 v8, v2
	v_frexp_mant_f32_e32 v2, v2
	v_frexp_exp_i32_f32_e32 v9, v3
	v_frexp_mant_f32_e32 v3, v3
	v_mul_f32_e32 v2, v2, v7
	v_sub_u32_e32 v7, v8, v17
	v_mul_f32_e32 v3, v3, v22
	v_sub_u32_e32 v9, v9, v24
	v_ldexp_f32 v8, v2, v7
	v_ldexp_f32 v9, v3, v9
	v_fma_f32 v2, |v8|, s3, 1.0
	v_mul_f32_e32 v7, -0.5, v8
	v_pk_add_f32 v[10:11], v[8:9], v[12:13] neg_lo:[0,1] neg_hi:[0,1]
	v_rcp_f32_e32 v3, v2
	v_mul_f32_e32 v2, v8, v7
	v_fma_f32 v7, |v10|, s3, 1.0
	v_mul_f32_e32 v17, -0.5, v10
	v_rcp_f32_e32 v15, v7
	v_fma_f32 v12, |v9|, s3, 1.0
	v_mul_f32_e32 v14, -0.5, v9
	v_mul_f32_e32 v7, v10, v17
	v_rcp_f32_e32 v13, v12
	v_mul_f32_e32 v12, v9, v14
	v_fma_f32 v14, |v11|, s3, 1.0
	v_mul_f32_e32 v2, 0x3fb8aa3b, v2
	v_mul_f32_e32 v7, 0x3fb8aa3b, v7
	v_rcp_f32_e32 v17, v14
	v_exp_f32_e32 v2, v2
	v_exp_f32_e32 v14, v7
	v_fmamk_f32 v7, v3, 0x3faa466e, v16
	v_fmaak_f32 v7, v3, v7, 0x3fe40778
	v_fmamk_f32 v23, v15, 0x3faa466e, v16
	v_mul_f32_e32 v12, 0x3fb8aa3b, v12
	v_fmaak_f32 v7, v3, v7, 0xbeb68f87
	v_fmaak_f32 v23, v15, v23, 0x3fe40778
	v_exp_f32_e32 v12, v12
	v_fmamk_f32 v22, v13, 0x3faa466e, v16
	v_fmaak_f32 v7, v3, v7, 0x3ea385fa
	v_fmaak_f32 v23, v15, v23, 0xbeb68f87
	v_fmaak_f32 v22, v13, v22, 0x3fe40778
	v_pk_mul_f32 v[2:3], v[2:3], v[6:7]
	v_fmaak_f32 v7, v15, v23, 0x3ea385fa
	v_fmaak_f32 v22, v13, v22, 0xbeb68f87
	v_mul_f32_e32 v23, v2, v3
	v_pk_mul_f32 v[2:3], v[14:15], v[6:7]
	v_fmaak_f32 v7, v13, v22, 0x3ea385fa
	v_sub_f32_e32 v14, 1.0, v23
	v_mul_f32_e32 v15, v2, v3
	v_cmp_lt_f32_e32 vcc, 0, v8
	v_pk_mul_f32 v[2:3], v[12:13], v[6:7]
	v_sub_f32_e32 v8, 1.0, v15
	v_cndmask_b32_e32 v7, v23, v14, vcc
	v_cmp_lt_f32_e32 vcc, 0, v10
	v_mul_f32_e32 v12, v2, v3
	v_fmac_f32_e32 v16, 0x3faa466e, v17
	v_cndmask_b32_e32 v2, v15, v8, vcc
	v_mul_f32_e64 v2, v26, -v2
	v_fmac_f32_e32 v2, v4, v7
	v_sub_f32_e32 v3, v2, v4
	v_mul_f32_e32 v4, -0.5, v11
	v_mul_f32_e32 v4, v11, v4
	v_mul_f32_e32 v4, 0x3fb8aa3b, v4
	v_fmac_f32_e32 v18, v17, v16
	v_exp_f32_e32 v16, v4
	v_fmac_f32_e32 v19, v17, v18
	v_fmac_f32_e32 v20, v17, v19
	v_mov_b32_e32 v7, v20
	v_pk_mul_f32 v[6:7], v[16:17], v[6:7]
	v_sub_f32_e32 v8, 1.0, v12
	v_cmp_lt_f32_e32 vcc, 0, v9
	v_mul_f32_e32 v4, v6, v7
	v_sub_f32_e32 v6, 1.0, v4
	v_cndmask_b32_e32 v8, v12, v8, vcc
	v_cmp_lt_f32_e32 vcc, 0, v11
	v_add_f32_e32 v3, v26, v3
	s_nop 0
	v_cndmask_b32_e32 v4, v4, v6, vcc
	v_mul_f32_e64 v4, v21, -v4
	v_fmac_f32_e32 v4, v5, v8
	v_sub_f32_e32 v5, v4, v5
	v_add_f32_e32 v5, v21, v5
	global_store_dwordx4 v[0:1], v[2:5], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel price
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 40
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
		.amdhsa_next_free_vgpr 27
		.amdhsa_next_free_sgpr 12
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
	.size	price, .Lfunc_end0-price
                                        ; -- End function
	.set price.num_vgpr, 27
	.set price.num_agpr, 0
	.set price.numbered_sgpr, 12
	.set price.num_named_barrier, 0
	.set price.private_seg_size, 0
	.set price.uses_vcc, 1
	.set price.uses_flat_scratch, 0
	.set price.has_dyn_sized_stack, 0
	.set price.has_recursion, 0
	.set price.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 824
; TotalNumSgprs: 18
; NumVgprs: 27
; NumAgprs: 0
; TotalNumVgprs: 27
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 27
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
        .type_name:      'float2*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float2*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'float2*'
        .value_kind:     global_buffer
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         24
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .offset:         32
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         36
        .size:           4
        .type_name:      float
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 40
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           price
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         price.kd
    .uses_dynamic_stack: false
    .vgpr_count:     27
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
