	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	fft_pass                ; -- Begin function fft_pass
	.globl	fft_pass
	.p2align	8
	.type	fft_pass,@function
fft_pass:                               ; @fft_pass
; %bb.0:
	s_clause 0x1
	s_load_b64 s[4:5], s[0:1], 0x10
	s_load_b128 s[0:3], s[0:1], 0x0
	v_lshl_or_b32 v0, s15, 8, v0
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_mov_b32 v2, 0 :: v_dual_add_nc_u32 v1, s4, v0
	v_mov_b32_e32 v5, v2
	v_mov_b32_e32 v6, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[3:4], 3, v[1:2]
	v_add_nc_u32_e32 v1, s4, v1
	v_lshlrev_b64 v[8:9], 3, v[1:2]
	v_add_nc_u32_e32 v1, s4, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v10, vcc_lo, s0, v3
	v_add_co_ci_u32_e64 v11, null, s1, v4, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[12:13], 3, v[1:2]
	v_add_co_u32 v8, vcc_lo, s0, v8
	v_add_co_ci_u32_e64 v9, null, s1, v9, vcc_lo
	v_lshl_add_u32 v4, s4, 1, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v12, vcc_lo, s0, v12
	v_add_co_ci_u32_e64 v13, null, s1, v13, vcc_lo
	s_clause 0x2
	global_load_b64 v[10:11], v[10:11], off
	global_load_b64 v[8:9], v[8:9], off
	global_load_b64 v[12:13], v[12:13], off
	v_lshlrev_b64 v[14:15], 3, v[4:5]
	v_add_nc_u32_e32 v5, s4, v4
	v_add_nc_u32_e32 v1, s4, v1
	v_mov_b32_e32 v7, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v14, vcc_lo, s0, v14
	v_add_co_ci_u32_e64 v15, null, s1, v15, vcc_lo
	v_lshlrev_b64 v[16:17], 3, v[5:6]
	v_add_nc_u32_e32 v6, s4, v5
	v_lshlrev_b64 v[3:4], 3, v[1:2]
	global_load_b64 v[14:15], v[14:15], off
	v_mov_b32_e32 v1, v2
	v_lshlrev_b64 v[5:6], 3, v[6:7]
	v_add_co_u32 v3, vcc_lo, s0, v3
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[18:19], 3, v[0:1]
	v_add_co_ci_u32_e64 v4, null, s1, v4, vcc_lo
	v_add_co_u32 v16, vcc_lo, s0, v16
	v_add_co_ci_u32_e64 v17, null, s1, v17, vcc_lo
	v_add_co_u32 v5, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v6, null, s1, v6, vcc_lo
	v_add_co_u32 v18, vcc_lo, s0, v18
	v_add_co_ci_u32_e64 v19, null, s1, v19, vcc_lo
	s_clause 0x1
	global_load_b64 v[16:17], v[16:17], off
	global_load_b64 v[3:4], v[3:4], off
	s_add_i32 s0, s5, -1
	v_cvt_f32_u32_e32 v1, s5
	s_clause 0x1
	global_load_b64 v[18:19], v[18:19], off
	global_load_b64 v[5:6], v[5:6], off
	v_and_b32_e32 v7, s0, v0
	v_rcp_iflag_f32_e32 v1, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_cvt_f32_u32_e32 v20, v7
	v_sub_nc_u32_e32 v0, v0, v7
	v_mul_f32_e32 v20, 0xbe000000, v20
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v1, v1, v20
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_cos_f32_e32 v34, v1
	v_sin_f32_e32 v35, v1
	v_lshl_add_u32 v1, v0, 3, v7
	v_lshlrev_b64 v[20:21], 3, v[1:2]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_mul_f32_e32 v36, v34, v35
	v_mul_f32_e64 v7, v35, -v35
	v_add_co_u32 v20, vcc_lo, s2, v20
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v21, null, s3, v21, vcc_lo
	v_fmac_f32_e32 v36, v34, v35
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v7, v34, v34
	v_mul_f32_e32 v37, v34, v36
	v_mul_f32_e64 v38, v36, -v35
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v38, v7, v34
	v_fmac_f32_e32 v37, v7, v35
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e64 v40, v37, -v35
	v_fmac_f32_e32 v40, v38, v34
	v_mul_f32_e32 v39, v34, v37
	s_waitcnt vmcnt(7)
	v_mul_f32_e64 v46, v11, -v35
	v_mul_f32_e32 v11, v34, v11
	s_waitcnt vmcnt(6)
	v_mul_f32_e64 v47, v9, -v36
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v46, v10, v34
	v_fmac_f32_e32 v11, v10, v35
	v_fmac_f32_e32 v39, v38, v35
	s_waitcnt vmcnt(5)
	v_mul_f32_e32 v10, v38, v13
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v41, v34, v39
	v_mul_f32_e64 v42, v39, -v35
	v_fmac_f32_e32 v10, v12, v37
	v_mul_f32_e32 v9, v7, v9
	v_fmac_f32_e32 v47, v8, v7
	v_fmac_f32_e32 v41, v40, v35
	v_fmac_f32_e32 v42, v40, v34
	v_mul_f32_e64 v7, v13, -v37
	v_fmac_f32_e32 v9, v8, v36
	s_delay_alu instid0(VALU_DEP_4)
	v_mul_f32_e32 v43, v34, v41
	s_waitcnt vmcnt(4)
	v_mul_f32_e64 v8, v15, -v41
	v_mul_f32_e32 v13, v42, v15
	v_fmac_f32_e32 v7, v12, v38
	v_fmac_f32_e32 v43, v42, v35
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v8, v14, v42
	v_mul_f32_e64 v44, v43, -v35
	v_add_nc_u32_e32 v1, s5, v1
	v_mul_f32_e32 v45, v34, v43
	s_waitcnt vmcnt(3)
	v_mul_f32_e64 v12, v17, -v43
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[22:23], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	v_lshlrev_b64 v[24:25], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v22, vcc_lo, s2, v22
	v_add_co_ci_u32_e64 v23, null, s3, v23, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[26:27], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	v_add_co_u32 v24, vcc_lo, s2, v24
	v_add_co_ci_u32_e64 v25, null, s3, v25, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[28:29], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	v_add_co_u32 v26, vcc_lo, s2, v26
	v_add_co_ci_u32_e64 v27, null, s3, v27, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[30:31], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	v_add_co_u32 v28, vcc_lo, s2, v28
	v_add_co_ci_u32_e64 v29, null, s3, v29, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[32:33], 3, v[1:2]
	v_add_nc_u32_e32 v1, s5, v1
	v_add_co_u32 v30, vcc_lo, s2, v30
	v_add_co_ci_u32_e64 v31, null, s3, v31, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[0:1], 3, v[1:2]
	v_mul_f32_e64 v2, v41, -v35
	v_add_co_u32 v32, vcc_lo, s2, v32
	v_add_co_ci_u32_e64 v33, null, s3, v33, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v2, v42, v34
	v_add_co_u32 v0, vcc_lo, s2, v0
	v_add_co_ci_u32_e64 v1, null, s3, v1, vcc_lo
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v44, v2, v34
	v_fmac_f32_e32 v45, v2, v35
	v_dual_mul_f32 v15, v2, v17 :: v_dual_fmac_f32 v12, v16, v2
	s_waitcnt vmcnt(0)
	v_mul_f32_e64 v17, v6, -v45
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_mul_f32 v6, v44, v6 :: v_dual_fmac_f32 v17, v5, v44
	v_dual_fmac_f32 v6, v5, v45 :: v_dual_fmac_f32 v15, v16, v43
	v_sub_f32_e32 v16, v46, v8
	v_add_f32_e32 v8, v46, v8
	v_fmac_f32_e32 v13, v14, v41
	v_sub_f32_e32 v35, v7, v17
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_sub_f32_e32 v2, v11, v13
	v_mul_f32_e64 v14, v4, -v39
	v_mul_f32_e32 v4, v40, v4
	v_add_f32_e32 v34, v16, v2
	v_sub_f32_e32 v2, v2, v16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v14, v3, v40
	v_fmac_f32_e32 v4, v3, v39
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mul_f32_e32 v16, 0x3f3504f3, v34
	v_mul_f32_e32 v34, 0x3f3504f3, v2
	v_sub_f32_e32 v2, v10, v6
	v_add_f32_e32 v6, v10, v6
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_add_f32_e32 v10, v35, v2
	v_dual_sub_f32 v2, v2, v35 :: v_dual_add_f32 v7, v7, v17
	v_mul_f32_e32 v10, 0x3f3504f3, v10
	s_delay_alu instid0(VALU_DEP_2)
	v_dual_mul_f32 v37, 0x3f3504f3, v2 :: v_dual_sub_f32 v36, v8, v7
	v_dual_add_f32 v11, v11, v13 :: v_dual_add_f32 v8, v8, v7
	v_sub_f32_e32 v13, v9, v15
	v_add_f32_e32 v5, v9, v15
	v_sub_f32_e32 v15, v18, v14
	v_add_f32_e32 v14, v18, v14
	v_sub_f32_e32 v35, v11, v6
	v_add_f32_e32 v9, v47, v12
	v_sub_f32_e32 v3, v47, v12
	v_sub_f32_e32 v12, v19, v4
	v_add_f32_e32 v4, v19, v4
	v_sub_f32_e32 v17, v15, v13
	v_add_f32_e32 v19, v15, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_dual_add_f32 v11, v11, v6 :: v_dual_add_f32 v18, v12, v3
	v_dual_sub_f32 v15, v12, v3 :: v_dual_sub_f32 v12, v14, v9
	v_add_f32_e32 v14, v14, v9
	v_add_f32_e32 v2, v12, v35
	s_delay_alu instid0(VALU_DEP_2)
	v_dual_add_f32 v6, v14, v8 :: v_dual_add_f32 v9, v4, v5
	v_sub_f32_e32 v8, v14, v8
	v_add_f32_e32 v14, v34, v10
	v_dual_sub_f32 v34, v34, v10 :: v_dual_sub_f32 v13, v4, v5
	v_sub_f32_e32 v4, v12, v35
	v_dual_add_f32 v7, v9, v11 :: v_dual_sub_f32 v12, v16, v37
	s_delay_alu instid0(VALU_DEP_3)
	v_dual_add_f32 v16, v16, v37 :: v_dual_sub_f32 v3, v13, v36
	v_add_f32_e32 v5, v13, v36
	global_store_b64 v[20:21], v[6:7], off
	v_dual_sub_f32 v7, v18, v12 :: v_dual_add_f32 v6, v17, v14
	v_add_f32_e32 v10, v19, v16
	v_dual_add_f32 v13, v18, v12 :: v_dual_sub_f32 v12, v17, v14
	v_dual_sub_f32 v14, v19, v16 :: v_dual_sub_f32 v9, v9, v11
	v_add_f32_e32 v11, v15, v34
	v_sub_f32_e32 v15, v15, v34
	s_clause 0x6
	global_store_b64 v[22:23], v[10:11], off
	global_store_b64 v[24:25], v[2:3], off
	global_store_b64 v[26:27], v[6:7], off
	global_store_b64 v[28:29], v[8:9], off
	global_store_b64 v[30:31], v[14:15], off
	global_store_b64 v[32:33], v[4:5], off
	global_store_b64 v[0:1], v[12:13], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel fft_pass
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 24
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
		.amdhsa_next_free_vgpr 48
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
		.amdhsa_inst_pref_size 11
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
	.size	fft_pass, .Lfunc_end0-fft_pass
                                        ; -- End function
	.set fft_pass.num_vgpr, 48
	.set fft_pass.num_agpr, 0
	.set fft_pass.numbered_sgpr, 16
	.set fft_pass.num_named_barrier, 0
	.set fft_pass.private_seg_size, 0
	.set fft_pass.uses_vcc, 1
	.set fft_pass.uses_flat_scratch, 0
	.set fft_pass.has_dyn_sized_stack, 0
	.set fft_pass.has_recursion, 0
	.set fft_pass.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1372
; TotalNumSgprs: 18
; NumVgprs: 48
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 5
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 48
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
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float2*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 24
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           fft_pass
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         fft_pass.kd
    .uses_dynamic_stack: false
    .vgpr_count:     48
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
