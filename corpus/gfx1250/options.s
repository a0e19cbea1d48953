	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	price                   ; -- Begin function price
	.globl	price
	.p2align	8
	.type	price,@function
price:                                  ; @price
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_load_b256 s[4:11], s[0:1], 0x0
	v_lshl_or_b32 v18, ttmp9, 8, v0
	s_wait_xcnt 0x0
	s_load_b64 s[0:1], s[0:1], 0x20
	s_mov_b32 s2, 0x3f317218
	s_wait_kmcnt 0x0
	s_clause 0x2
	global_load_b64 v[0:1], v18, s[6:7] scale_offset
	global_load_b64 v[4:5], v18, s[4:5] scale_offset
	global_load_b64 v[2:3], v18, s[8:9] scale_offset
	s_mul_f32 s3, s1, 0.5
	s_wait_xcnt 0x1
	s_mov_b32 s4, s0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_fmac_f32 s4, s3, s1
	s_wait_loadcnt 0x2
	v_frexp_mant_f32_e32 v7, v0
	v_frexp_mant_f32_e32 v8, v1
	v_frexp_exp_i32_f32_e32 v6, v0
	s_wait_loadcnt 0x1
	v_frexp_exp_i32_f32_e32 v9, v4
	v_frexp_exp_i32_f32_e32 v10, v1
	v_rcp_f32_e32 v7, v7
	v_rcp_f32_e32 v8, v8
	v_frexp_exp_i32_f32_e32 v11, v5
	v_frexp_mant_f32_e32 v12, v4
	v_frexp_mant_f32_e32 v13, v5
	v_sub_nc_u32_e32 v6, v9, v6
	s_wait_loadcnt 0x0
	v_mul_f32_e64 v16, v2, -s0
	v_dual_sub_nc_u32 v9, v11, v10 :: v_dual_mul_f32 v7, v12, v7
	v_mul_f32_e32 v8, v13, v8
	v_mul_f32_e64 v19, v3, -s0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_ldexp_f32 v10, v7, v6
	v_ldexp_f32 v11, v8, v9
	v_mov_b64_e32 v[6:7], s[0:1]
	v_sqrt_f32_e32 v8, v2
	v_sqrt_f32_e32 v9, v3
	v_log_f32_e32 v10, v10
	v_log_f32_e32 v11, v11
	s_mov_b32 s1, 0x3faa466e
	v_mul_f32_e32 v19, 0x3fb8aa3b, v19
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_pk_mul_f32 v[6:7], v[6:7], v[8:9] op_sel:[1,0]
	v_pk_mul_f32 v[8:9], v[10:11], s[2:3] op_sel_hi:[1,0]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_exp_f32_e32 v19, v19
	v_frexp_mant_f32_e32 v10, v6
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_frexp_mant_f32_e32 v11, v7
	v_pk_fma_f32 v[8:9], s[4:5], v[2:3], v[8:9] op_sel_hi:[0,1,1]
	v_frexp_exp_i32_f32_e32 v12, v6
	v_frexp_exp_i32_f32_e32 v13, v7
	v_rcp_f32_e32 v10, v10
	v_rcp_f32_e32 v11, v11
	v_frexp_mant_f32_e32 v14, v8
	v_frexp_exp_i32_f32_e32 v8, v8
	v_frexp_mant_f32_e32 v15, v9
	v_frexp_exp_i32_f32_e32 v9, v9
	s_delay_alu instid0(TRANS32_DEP_2) | instid1(VALU_DEP_3)
	v_dual_mul_f32 v10, v14, v10 :: v_dual_sub_nc_u32 v8, v8, v12
	s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v11, v15, v11 :: v_dual_sub_nc_u32 v9, v9, v13
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_ldexp_f32 v8, v10, v8
	v_ldexp_f32 v9, v11, v9
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fma_f32 v11, 0x3e6d3389, |v8|, 1.0
	v_pk_add_f32 v[2:3], v[8:9], v[6:7] neg_lo:[0,1] neg_hi:[0,1]
	v_fma_f32 v12, 0x3e6d3389, |v9|, 1.0
	v_dual_mul_f32 v6, -0.5, v8 :: v_dual_mul_f32 v14, -0.5, v9
	s_delay_alu instid0(VALU_DEP_4)
	v_rcp_f32_e32 v7, v11
	v_nop
	v_fma_f32 v11, 0x3e6d3389, |v2|, 1.0
	v_rcp_f32_e32 v13, v12
	v_dual_mov_b32 v10, 0x3ecc422a :: v_dual_mul_f32 v17, -0.5, v2
	v_mul_f32_e32 v6, v8, v6
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_4) | instid1(TRANS32_DEP_1)
	v_rcp_f32_e32 v15, v11
	v_dual_mul_f32 v12, v9, v14 :: v_dual_mul_f32 v20, -0.5, v3
	v_fmaak_f32 v11, s1, v7, 0xbfe91eeb
	v_fma_f32 v14, 0x3e6d3389, |v3|, 1.0
	v_dual_mul_f32 v6, 0x3fb8aa3b, v6 :: v_dual_mul_f32 v21, v2, v17
	v_fmaak_f32 v22, s1, v15, 0xbfe91eeb
	v_mul_f32_e32 v12, 0x3fb8aa3b, v12
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_rcp_f32_e32 v17, v14
	v_exp_f32_e32 v6, v6
	v_mul_f32_e32 v21, 0x3fb8aa3b, v21
	v_fmaak_f32 v14, v15, v22, 0x3fe40778
	v_fmaak_f32 v22, s1, v13, 0xbfe91eeb
	v_fmaak_f32 v11, v7, v11, 0x3fe40778
	v_cmp_lt_f32_e32 vcc_lo, 0, v2
	v_fmaak_f32 v24, s1, v17, 0xbfe91eeb
	v_fmaak_f32 v23, v15, v14, 0xbeb68f87
	v_fmaak_f32 v22, v13, v22, 0x3fe40778
	v_fmaak_f32 v11, v7, v11, 0xbeb68f87
	v_exp_f32_e32 v14, v21
	v_mul_f32_e32 v20, v3, v20
	v_exp_f32_e32 v12, v12
	v_fmaak_f32 v21, v13, v22, 0xbeb68f87
	v_fmaak_f32 v11, v7, v11, 0x3ea385fa
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_mul_f32_e32 v20, 0x3fb8aa3b, v20
	v_pk_mul_f32 v[6:7], v[6:7], v[10:11]
	v_fmaak_f32 v11, v15, v23, 0x3ea385fa
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_mul_f32 v[14:15], v[14:15], v[10:11]
	v_dual_fmaak_f32 v11, v13, v21, 0x3ea385fa :: v_dual_mul_f32 v14, v14, v15
	v_fmaak_f32 v22, v17, v24, 0x3fe40778
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_fmaak_f32 v21, v17, v22, 0xbeb68f87
	v_mul_f32_e32 v22, 0x3fb8aa3b, v16
	v_exp_f32_e32 v16, v20
	v_exp_f32_e32 v20, v22
	v_nop
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v15, v0, v20 :: v_dual_mul_f32 v0, v6, v7
	v_pk_mul_f32 v[12:13], v[12:13], v[10:11]
	v_fmaak_f32 v11, v17, v21, 0x3ea385fa
	v_dual_mul_f32 v7, v1, v19 :: v_dual_sub_f32 v1, 1.0, v14
	v_pk_mul_f32 v[10:11], v[16:17], v[10:11]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_cndmask_b32_e32 v1, v14, v1, vcc_lo
	v_cmp_lt_f32_e32 vcc_lo, 0, v3
	v_dual_mul_f32 v6, v10, v11 :: v_dual_mul_f32 v10, v12, v13
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_sub_f32 v11, 1.0, v0 :: v_dual_sub_f32 v12, 1.0, v6
	v_dual_sub_f32 v2, 1.0, v10 :: v_dual_cndmask_b32 v3, v6, v12
	v_cmp_lt_f32_e32 vcc_lo, 0, v8
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_cndmask_b32_e32 v6, v0, v11, vcc_lo
	v_cmp_lt_f32_e32 vcc_lo, 0, v9
	v_dual_mul_f32 v0, v15, -v1 :: v_dual_cndmask_b32 v1, v10, v2, vcc_lo
	v_mul_f32_e64 v2, v7, -v3
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_fmac_f32 v2, v5, v1 :: v_dual_fmac_f32 v0, v4, v6
	v_dual_sub_f32 v3, v2, v5 :: v_dual_sub_f32 v1, v0, v4
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_f32_e32 v3, v7, v3
	v_add_f32_e32 v1, v15, v1
	global_store_b128 v18, v[0:3], s[10:11] scale_offset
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
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 25
		.amdhsa_next_free_sgpr 12
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 8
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
	.size	price, .Lfunc_end0-price
                                        ; -- End function
	.set price.num_vgpr, 25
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
; codeLenInByte = 928
; TotalNumSgprs: 14
; NumVgprs: 25
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 14
; NumVGPRsForWavesPerEU: 25
; NamedBarCnt: 0
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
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
    .sgpr_count:     14
    .sgpr_spill_count: 0
    .symbol:         price.kd
    .uses_dynamic_stack: false
    .vgpr_count:     25
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
