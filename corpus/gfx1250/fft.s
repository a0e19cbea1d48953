	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	fft_pass                ; -- Begin function fft_pass
	.globl	fft_pass
	.p2align	8
	.type	fft_pass,@function
fft_pass:                               ; @fft_pass
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_load_b64 s[4:5], s[0:1], 0x10
	s_lshl_b32 s6, ttmp9, 8
	s_wait_xcnt 0x0
	s_load_b128 s[0:3], s[0:1], 0x0
	v_or_b32_e32 v24, s6, v0
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_e32 v1, s4, v24
	v_add_nc_u32_e32 v6, s4, v1
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v10, s4, v6
	s_clause 0x1
	global_load_b64 v[2:3], v1, s[0:1] scale_offset
	global_load_b64 v[4:5], v6, s[0:1] scale_offset
	v_lshl_add_u32 v11, s4, 1, v10
	v_add_nc_u32_e32 v19, s4, v10
	s_clause 0x1
	global_load_b64 v[6:7], v11, s[0:1] scale_offset
	global_load_b64 v[8:9], v10, s[0:1] scale_offset
	v_add_nc_u32_e32 v18, s4, v11
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v1, s4, v18
	s_clause 0x3
	global_load_b64 v[10:11], v1, s[0:1] scale_offset
	global_load_b64 v[12:13], v18, s[0:1] scale_offset
	global_load_b64 v[14:15], v19, s[0:1] scale_offset
	global_load_b64 v[16:17], v24, s[0:1] scale_offset
	s_wait_xcnt 0x0
	s_add_co_i32 s0, s5, -1
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(SKIP_1) | instid1(SALU_CYCLE_3)
	v_bitop3_b32 v25, s0, s6, v0 bitop3:0xe0
	s_cvt_f32_u32 s0, s5
	v_rcp_iflag_f32_e32 v1, s0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_cvt_f32_u32_e32 v0, v25
	v_sub_nc_u32_e32 v24, v24, v25
	s_mov_b32 s0, 0x3f3504f3
	v_mul_f32_e32 v0, 0xbe000000, v0
	s_delay_alu instid0(VALU_DEP_2)
	v_lshl_add_u32 v34, v24, 3, v25
	s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_1)
	v_dual_mul_f32 v1, v1, v0 :: v_dual_add_nc_u32 v35, s5, v34
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_cos_f32_e32 v19, v1
	v_add_nc_u32_e32 v36, s5, v35
	s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_1)
	v_dual_mov_b32 v20, v19 :: v_dual_add_nc_u32 v37, s5, v36
	v_sin_f32_e32 v0, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_dual_mov_b32 v22, v19 :: v_dual_add_nc_u32 v38, s5, v37
	v_xor_b32_e32 v18, 0x80000000, v0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_mov_b32 v23, v0 :: v_dual_add_nc_u32 v39, s5, v38
	v_pk_mul_f32 v[0:1], v[0:1], v[18:19] op_sel_hi:[0,1]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_fma_f32 v[0:1], v[20:21], v[22:23], v[0:1] op_sel_hi:[0,1,1]
	v_pk_mul_f32 v[20:21], v[0:1], v[18:19] op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_fma_f32 v[20:21], v[0:1], v[22:23], v[20:21] op_sel_hi:[0,1,1]
	v_pk_mul_f32 v[24:25], v[20:21], v[18:19] op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_fma_f32 v[24:25], v[20:21], v[22:23], v[24:25] op_sel_hi:[0,1,1]
	v_pk_mul_f32 v[26:27], v[24:25], v[18:19] op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_fma_f32 v[26:27], v[24:25], v[22:23], v[26:27] op_sel_hi:[0,1,1]
	v_pk_mul_f32 v[28:29], v[26:27], v[18:19] op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_pk_fma_f32 v[28:29], v[26:27], v[22:23], v[28:29] op_sel_hi:[0,1,1]
	v_pk_mul_f32 v[30:31], v[28:29], v[18:19] op_sel:[1,0]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_2)
	v_pk_fma_f32 v[30:31], v[28:29], v[22:23], v[30:31] op_sel_hi:[0,1,1]
	s_wait_loadcnt 0x7
	v_pk_mul_f32 v[18:19], v[2:3], v[18:19] op_sel:[1,0]
	s_wait_loadcnt 0x6
	v_pk_mul_f32 v[32:33], v[4:5], v[0:1] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_fma_f32 v[2:3], v[2:3], v[22:23], v[18:19] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_4) | instid1(VALU_DEP_2)
	v_pk_fma_f32 v[0:1], v[4:5], v[0:1], v[32:33] op_sel_hi:[0,1,1]
	s_wait_loadcnt 0x5
	v_pk_mul_f32 v[18:19], v[6:7], v[26:27] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	s_wait_loadcnt 0x4
	v_pk_mul_f32 v[22:23], v[8:9], v[20:21] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_fma_f32 v[6:7], v[6:7], v[26:27], v[18:19] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_2)
	v_pk_fma_f32 v[8:9], v[8:9], v[20:21], v[22:23] op_sel_hi:[0,1,1]
	s_wait_loadcnt 0x3
	v_pk_mul_f32 v[4:5], v[10:11], v[30:31] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	s_wait_loadcnt 0x2
	v_pk_mul_f32 v[32:33], v[12:13], v[28:29] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[18:19], v[14:15], v[24:25] op_sel:[1,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_fma_f32 v[4:5], v[10:11], v[30:31], v[4:5] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_3)
	v_pk_fma_f32 v[10:11], v[12:13], v[28:29], v[32:33] op_sel_hi:[0,1,1]
	v_pk_add_f32 v[12:13], v[2:3], v[6:7] neg_lo:[0,1] neg_hi:[0,1]
	v_add_nc_u32_e32 v40, s5, v39
	v_pk_add_f32 v[2:3], v[2:3], v[6:7]
	v_pk_fma_f32 v[6:7], v[14:15], v[24:25], v[18:19] op_sel_hi:[0,1,1]
	v_pk_add_f32 v[14:15], v[8:9], v[4:5] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[18:19], v[0:1], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	v_dual_mov_b32 v20, v13 :: v_dual_add_nc_u32 v41, s5, v40
	v_mov_b32_e32 v21, v12
	v_pk_add_f32 v[0:1], v[0:1], v[10:11]
	v_dual_mov_b32 v11, v14 :: v_dual_mov_b32 v10, v15
	v_pk_add_f32 v[4:5], v[8:9], v[4:5]
	s_delay_alu instid0(VALU_DEP_4)
	v_pk_add_f32 v[24:25], v[12:13], v[20:21]
	v_pk_add_f32 v[12:13], v[12:13], v[20:21] neg_lo:[0,1] neg_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_add_f32 v[22:23], v[16:17], v[6:7] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[20:21], v[14:15], v[10:11] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[8:9], v[14:15], v[10:11]
	v_pk_add_f32 v[6:7], v[16:17], v[6:7]
	v_mov_b32_e32 v25, v13
	v_pk_add_f32 v[12:13], v[2:3], v[4:5] neg_lo:[0,1] neg_hi:[0,1]
	v_mov_b32_e32 v9, v21
	v_pk_add_f32 v[2:3], v[2:3], v[4:5]
	v_pk_add_f32 v[10:11], v[6:7], v[0:1] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[0:1], v[6:7], v[0:1]
	v_pk_mul_f32 v[6:7], v[24:25], s[0:1] op_sel_hi:[1,0]
	v_pk_mul_f32 v[8:9], v[8:9], s[0:1] op_sel_hi:[1,0]
	v_pk_add_f32 v[4:5], v[22:23], v[18:19] op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_add_f32 v[14:15], v[22:23], v[18:19] op_sel:[0,1] op_sel_hi:[1,0] neg_hi:[0,1]
	v_pk_add_f32 v[20:21], v[0:1], v[2:3]
	v_pk_add_f32 v[0:1], v[0:1], v[2:3] neg_lo:[0,1] neg_hi:[0,1]
	v_pk_add_f32 v[18:19], v[6:7], v[8:9] op_sel:[0,1] op_sel_hi:[1,0] neg_hi:[0,1]
	v_pk_add_f32 v[6:7], v[6:7], v[8:9] op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_add_f32 v[16:17], v[10:11], v[12:13] op_sel:[0,1] op_sel_hi:[1,0] neg_hi:[0,1]
	v_pk_add_f32 v[8:9], v[10:11], v[12:13] op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1]
	global_store_b64 v34, v[20:21], s[2:3] scale_offset
	v_pk_add_f32 v[2:3], v[14:15], v[18:19]
	v_pk_add_f32 v[10:11], v[4:5], v[6:7] op_sel:[0,1] op_sel_hi:[1,0] neg_hi:[0,1]
	v_pk_add_f32 v[4:5], v[4:5], v[6:7] op_sel:[0,1] op_sel_hi:[1,0] neg_lo:[0,1]
	v_pk_add_f32 v[6:7], v[14:15], v[18:19] neg_lo:[0,1] neg_hi:[0,1]
	s_clause 0x6
	global_store_b64 v35, v[2:3], s[2:3] scale_offset
	global_store_b64 v36, v[16:17], s[2:3] scale_offset
	global_store_b64 v37, v[10:11], s[2:3] scale_offset
	global_store_b64 v38, v[0:1], s[2:3] scale_offset
	global_store_b64 v39, v[6:7], s[2:3] scale_offset
	global_store_b64 v40, v[8:9], s[2:3] scale_offset
	global_store_b64 v41, v[4:5], s[2:3] scale_offset
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel fft_pass
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 24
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
		.amdhsa_next_free_vgpr 42
		.amdhsa_next_free_sgpr 7
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 0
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
	.size	fft_pass, .Lfunc_end0-fft_pass
                                        ; -- End function
	.set fft_pass.num_vgpr, 42
	.set fft_pass.num_agpr, 0
	.set fft_pass.numbered_sgpr, 7
	.set fft_pass.num_named_barrier, 0
	.set fft_pass.private_seg_size, 0
	.set fft_pass.uses_vcc, 0
	.set fft_pass.uses_flat_scratch, 0
	.set fft_pass.has_dyn_sized_stack, 0
	.set fft_pass.has_recursion, 0
	.set fft_pass.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1000
; TotalNumSgprs: 7
; NumVgprs: 42
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 7
; NumVGPRsForWavesPerEU: 42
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
    .sgpr_count:     7
    .sgpr_spill_count: 0
    .symbol:         fft_pass.kd
    .uses_dynamic_stack: false
    .vgpr_count:     42
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
