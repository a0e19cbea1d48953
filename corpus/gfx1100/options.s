	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	price                   ; -- Begin function price
	.globl	price
	.p2align	8
	.type	price,@function
price:                                  ; @price
; %bb.0:
	s_load_b256 s[4:11], s[0:1], 0x0
	v_mov_b32_e32 v4, 0
	v_lshl_or_b32 v3, s15, 8, v0
	s_load_b64 s[0:1], s[0:1], 0x20
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 3, v[3:4]
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v5, vcc_lo, s6, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v6, null, s7, v1, vcc_lo
	v_add_co_u32 v7, vcc_lo, s4, v0
	v_add_co_ci_u32_e64 v8, null, s5, v1, vcc_lo
	global_load_b64 v[5:6], v[5:6], off
	v_add_co_u32 v0, vcc_lo, s8, v0
	global_load_b64 v[7:8], v[7:8], off
	v_add_co_ci_u32_e64 v1, null, s9, v1, vcc_lo
	global_load_b64 v[0:1], v[0:1], off
	s_waitcnt vmcnt(2)
	v_frexp_mant_f32_e32 v9, v6
	v_frexp_exp_i32_f32_e32 v10, v5
	v_frexp_exp_i32_f32_e32 v13, v6
	s_waitcnt vmcnt(1)
	v_frexp_exp_i32_f32_e32 v11, v7
	v_frexp_exp_i32_f32_e32 v14, v8
	v_rcp_f32_e32 v9, v9
	v_frexp_mant_f32_e32 v15, v8
	v_frexp_mant_f32_e32 v2, v5
	v_sub_nc_u32_e32 v10, v11, v10
	v_sub_nc_u32_e32 v11, v14, v13
	v_frexp_mant_f32_e32 v12, v7
	s_waitcnt vmcnt(0)
	v_mul_f32_e64 v14, v0, -s0
	v_rcp_f32_e32 v2, v2
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v9, v15, v9
	v_ldexp_f32 v9, v9, v11
	v_mul_f32_e64 v11, s1, 0.5
	s_delay_alu instid0(VALU_DEP_2)
	v_log_f32_e32 v9, v9
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v2, v12, v2
	v_sqrt_f32_e32 v12, v0
	v_fma_f32 v11, v11, s1, s0
	v_mul_f32_e32 v9, 0x3f317218, v9
	s_delay_alu instid0(VALU_DEP_3)
	v_ldexp_f32 v2, v2, v10
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v12, s1, v12
	v_sqrt_f32_e32 v10, v1
	v_fmac_f32_e32 v9, v11, v1
	v_log_f32_e32 v2, v2
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_frexp_mant_f32_e32 v13, v12
	v_frexp_mant_f32_e32 v17, v9
	v_frexp_exp_i32_f32_e32 v9, v9
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_rcp_f32_e32 v13, v13
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v2, 0x3f317218, v2
	v_fmac_f32_e32 v2, v11, v0
	v_mul_f32_e64 v0, v1, -s0
	v_frexp_exp_i32_f32_e32 v1, v12
	s_mov_b32 s0, 0x3faa466e
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_frexp_mant_f32_e32 v11, v2
	v_mul_f32_e32 v10, s1, v10
	v_frexp_exp_i32_f32_e32 v2, v2
	v_mul_f32_e32 v11, v11, v13
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_frexp_mant_f32_e32 v15, v10
	v_frexp_exp_i32_f32_e32 v16, v10
	v_sub_nc_u32_e32 v1, v2, v1
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_rcp_f32_e32 v15, v15
	v_sub_nc_u32_e32 v9, v9, v16
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_ldexp_f32 v1, v11, v1
	v_fma_f32 v11, 0x3e6d3389, |v1|, 1.0
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v13, v17, v15
	v_rcp_f32_e32 v11, v11
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_ldexp_f32 v9, v13, v9
	v_dual_mul_f32 v13, -0.5, v1 :: v_dual_mul_f32 v0, 0x3fb8aa3b, v0
	v_dual_mul_f32 v2, 0x3fb8aa3b, v14 :: v_dual_mul_f32 v15, -0.5, v9
	v_sub_f32_e32 v10, v9, v10
	v_sub_f32_e32 v12, v1, v12
	s_delay_alu instid0(VALU_DEP_4)
	v_mul_f32_e32 v13, v1, v13
	v_exp_f32_e32 v0, v0
	v_fma_f32 v14, 0x3e6d3389, |v9|, 1.0
	v_mul_f32_e32 v19, -0.5, v10
	v_fma_f32 v16, 0x3e6d3389, |v12|, 1.0
	v_mul_f32_e32 v17, -0.5, v12
	v_fma_f32 v18, 0x3e6d3389, |v10|, 1.0
	v_fmaak_f32 v20, s0, v11, 0xbfe91eeb
	v_mul_f32_e32 v19, v10, v19
	v_rcp_f32_e32 v16, v16
	v_mul_f32_e32 v15, v9, v15
	v_rcp_f32_e32 v18, v18
	v_dual_mul_f32 v17, v12, v17 :: v_dual_fmaak_f32 v20, v11, v20, 0x3fe40778
	v_mul_f32_e32 v6, v6, v0
	v_rcp_f32_e32 v14, v14
	v_exp_f32_e32 v2, v2
	v_mul_f32_e32 v19, 0x3fb8aa3b, v19
	v_fmaak_f32 v20, v11, v20, 0xbeb68f87
	v_fmaak_f32 v22, s0, v16, 0xbfe91eeb
	v_cmp_lt_f32_e32 vcc_lo, 0, v12
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmaak_f32 v23, s0, v18, 0xbfe91eeb
	v_dual_fmaak_f32 v22, v16, v22, 0x3fe40778 :: v_dual_fmaak_f32 v23, v18, v23, 0x3fe40778
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_dual_fmaak_f32 v22, v16, v22, 0xbeb68f87 :: v_dual_fmaak_f32 v23, v18, v23, 0xbeb68f87
	v_fmaak_f32 v20, v11, v20, 0x3ea385fa
	v_fmaak_f32 v22, v16, v22, 0x3ea385fa
	v_mul_f32_e32 v13, 0x3fb8aa3b, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_fmaak_f32 v23, v18, v23, 0x3ea385fa
	v_mul_f32_e32 v17, 0x3fb8aa3b, v17
	v_dual_mul_f32 v11, v11, v20 :: v_dual_mul_f32 v16, v16, v22
	v_mul_f32_e32 v20, v5, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mul_f32_e32 v18, v18, v23
	v_exp_f32_e32 v17, v17
	v_exp_f32_e32 v13, v13
	v_exp_f32_e32 v19, v19
	s_delay_alu instid0(TRANS32_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v17, 0x3ecc422a, v17
	v_dual_fmaak_f32 v21, s0, v14, 0xbfe91eeb :: v_dual_mul_f32 v2, v17, v16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_fmaak_f32 v21, v14, v21, 0x3fe40778 :: v_dual_sub_f32 v0, 1.0, v2
	v_fmaak_f32 v21, v14, v21, 0xbeb68f87
	s_waitcnt_depctr depctr_va_vdst(0)
	v_dual_mul_f32 v13, 0x3ecc422a, v13 :: v_dual_cndmask_b32 v0, v2, v0
	v_fmaak_f32 v21, v14, v21, 0x3ea385fa
	v_mul_f32_e32 v15, 0x3fb8aa3b, v15
	v_cmp_lt_f32_e32 vcc_lo, 0, v10
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mul_f32_e64 v0, v20, -v0
	v_mul_f32_e32 v14, v14, v21
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_exp_f32_e32 v15, v15
	v_mul_f32_e32 v5, v13, v11
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v15, 0x3ecc422a, v15
	v_mul_f32_e32 v13, v15, v14
	v_dual_mul_f32 v19, 0x3ecc422a, v19 :: v_dual_sub_f32 v14, 1.0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_sub_f32 v16, 1.0, v13 :: v_dual_mul_f32 v11, v19, v18
	v_sub_f32_e32 v15, 1.0, v11
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_cndmask_b32_e32 v2, v11, v15, vcc_lo
	v_cmp_lt_f32_e32 vcc_lo, 0, v1
	v_mul_f32_e64 v2, v6, -v2
	v_cndmask_b32_e32 v1, v5, v14, vcc_lo
	v_cmp_lt_f32_e32 vcc_lo, 0, v9
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_fmac_f32 v0, v7, v1 :: v_dual_cndmask_b32 v5, v13, v16
	v_sub_f32_e32 v1, v0, v7
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v2, v8, v5
	v_lshlrev_b64 v[4:5], 4, v[3:4]
	v_add_f32_e32 v1, v20, v1
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_sub_f32_e32 v7, v2, v8
	v_add_co_u32 v4, vcc_lo, s10, v4
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_co_ci_u32_e64 v5, null, s11, v5, vcc_lo
	v_add_f32_e32 v3, v6, v7
	global_store_b128 v[4:5], v[0:3], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel price
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 40
		.amdhsa_user_sgpr_count 15
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 24
		.amdhsa_next_free_sgpr 16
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
		.amdhsa_inst_pref_size 8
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
	.set price.num_vgpr, 24
	.set price.num_agpr, 0
	.set price.numbered_sgpr, 16
	.set price.num_named_barrier, 0
	.set price.private_seg_size, 0
	.set price.uses_vcc, 1
	.set price.uses_flat_scratch, 0
	.set price.has_dyn_sized_stack, 0
	.set price.has_recursion, 0
	.set price.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 980
; TotalNumSgprs: 18
; NumVgprs: 24
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 24
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 15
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
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         price.kd
    .uses_dynamic_stack: false
    .vgpr_count:     24
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
