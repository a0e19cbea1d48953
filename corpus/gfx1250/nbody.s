	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	nbody                   ; -- Begin function nbody
	.globl	nbody
	.p2align	8
	.type	nbody,@function
nbody:                                  ; @nbody
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_clause 0x1
	s_load_b64 s[2:3], s[0:1], 0x0
	s_load_b96 s[8:10], s[0:1], 0x18
	v_lshl_or_b32 v10, ttmp9, 8, v0
	v_mov_b32_e32 v11, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_dual_mov_b32 v8, v11 :: v_dual_mov_b32 v1, v11
	v_mov_b32_e32 v6, v11
	s_wait_kmcnt 0x0
	global_load_b128 v[2:5], v10, s[2:3] scale_offset
	s_cmp_eq_u32 s8, 0
	s_cbranch_scc1 .LBB0_5
; %bb.1:
	v_dual_mov_b32 v6, 0 :: v_dual_lshlrev_b32 v7, 4, v0
	s_mov_b32 s4, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_dual_mov_b32 v1, v6 :: v_dual_mov_b32 v8, v6
.LBB0_2:                                ; =>This Loop Header: Depth=1
                                        ;     Child Loop BB0_3 Depth 2
	v_add_nc_u32_e32 v9, s4, v0
	s_mov_b32 s5, 0
	global_load_b128 v[12:15], v9, s[2:3] scale_offset
	s_wait_loadcnt 0x0
	ds_store_b128 v7, v[12:15]
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
.LBB0_3:                                ;   Parent Loop BB0_2 Depth=1
                                        ; =>  This Inner Loop Header: Depth=2
	v_mov_b32_e32 v9, s5
	s_add_co_i32 s5, s5, 64
	ds_load_b128 v[12:15], v9
	ds_load_b128 v[16:19], v9 offset:16
	ds_load_b128 v[20:23], v9 offset:32
	ds_load_b128 v[24:27], v9 offset:48
	s_cmp_eq_u32 s5, 0x1000
	s_wait_dscnt 0x3
	v_dual_sub_f32 v9, v12, v2 :: v_dual_sub_f32 v29, v14, v4
	s_wait_dscnt 0x2
	v_dual_sub_f32 v31, v17, v3 :: v_dual_sub_f32 v32, v18, v4
	v_dual_sub_f32 v28, v13, v3 :: v_dual_mov_b32 v12, v15
	s_wait_dscnt 0x1
	v_dual_sub_f32 v30, v16, v2 :: v_dual_sub_f32 v21, v21, v3
	v_sub_f32_e32 v34, v22, v4
	v_fma_f32 v13, v29, v29, s10
	v_fma_f32 v15, v32, v32, s10
	s_wait_dscnt 0x0
	v_dual_mov_b32 v18, v27 :: v_dual_sub_f32 v25, v25, v3
	v_sub_f32_e32 v35, v26, v4
	v_fma_f32 v17, v34, v34, s10
	v_dual_fmac_f32 v13, v28, v28 :: v_dual_fmac_f32 v15, v31, v31
	v_dual_mov_b32 v14, v19 :: v_dual_sub_f32 v33, v20, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v17, v21, v21
	v_dual_fmac_f32 v13, v9, v9 :: v_dual_fmac_f32 v15, v30, v30
	v_fma_f32 v19, v35, v35, s10
	v_dual_mov_b32 v16, v23 :: v_dual_sub_f32 v23, v24, v2
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_rsq_f32_e32 v13, v13
	v_rsq_f32_e32 v15, v15
	v_nop
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_fmac_f32 v19, v25, v25 :: v_dual_mov_b32 v22, v15
	v_dual_fmac_f32 v17, v33, v33 :: v_dual_fmac_f32 v19, v23, v23
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_pk_mul_f32 v[14:15], v[14:15], v[22:23] op_sel_hi:[1,0]
	v_rsq_f32_e32 v17, v17
	v_mov_b32_e32 v20, v13
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(TRANS32_DEP_2)
	v_rsq_f32_e32 v19, v19
	v_mov_b32_e32 v24, v17
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_pk_mul_f32 v[12:13], v[12:13], v[20:21] op_sel_hi:[1,0]
	v_mov_b32_e32 v26, v19
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_pk_mul_f32 v[16:17], v[16:17], v[24:25] op_sel_hi:[1,0]
	v_dual_mov_b32 v20, v13 :: v_dual_mov_b32 v22, v15
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_pk_mul_f32 v[18:19], v[18:19], v[26:27] op_sel_hi:[1,0]
	v_pk_mul_f32 v[12:13], v[12:13], v[20:21]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mov_b32_e32 v20, v17
	v_pk_mul_f32 v[14:15], v[14:15], v[22:23]
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_dual_fmac_f32 v8, v29, v12 :: v_dual_fma_f32 v1, v28, v12, v1
	v_dual_fma_f32 v6, v9, v12, v6 :: v_dual_mov_b32 v12, v19
	v_pk_mul_f32 v[16:17], v[16:17], v[20:21]
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_fmac_f32 v8, v32, v14 :: v_dual_fmac_f32 v1, v31, v14
	v_fmac_f32_e32 v6, v30, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_pk_mul_f32 v[12:13], v[18:19], v[12:13]
	v_dual_fmac_f32 v1, v21, v16 :: v_dual_fmac_f32 v8, v34, v16
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v6, v33, v16
	v_dual_fmac_f32 v1, v25, v12 :: v_dual_fmac_f32 v8, v35, v12
	s_delay_alu instid0(VALU_DEP_2)
	v_fmac_f32_e32 v6, v23, v12
	s_cbranch_scc0 .LBB0_3
; %bb.4:                                ;   in Loop: Header=BB0_2 Depth=1
	s_barrier_signal -1
	s_addk_co_i32 s4, 0x100
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_ge_u32 s4, s8
	s_barrier_wait -1
	s_cbranch_scc0 .LBB0_2
.LBB0_5:
	s_load_b128 s[4:7], s[0:1], 0x8
	v_lshlrev_b64_e32 v[14:15], 4, v[10:11]
	v_mov_b64_e32 v[18:19], s[8:9]
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_2)
	v_add_nc_u64_e32 v[16:17], s[6:7], v[14:15]
	v_add_nc_u64_e32 v[14:15], s[4:5], v[14:15]
	global_load_b128 v[10:13], v[16:17], off
	s_wait_loadcnt 0x0
	v_dual_mov_b32 v0, s9 :: v_dual_fma_f32 v11, s9, v1, v11
	v_dual_fma_f32 v12, s9, v8, v12 :: v_dual_fma_f32 v10, s9, v6, v10
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_pk_fma_f32 v[8:9], v[12:13], v[0:1], v[4:5]
	v_pk_fma_f32 v[6:7], v[10:11], v[18:19], v[2:3] op_sel:[0,1,0]
	v_mov_b32_e32 v9, v5
	global_store_b128 v[16:17], v[10:13], off
	global_store_b128 v[14:15], v[6:9], off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel nbody
		.amdhsa_group_segment_fixed_size 4096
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
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 36
		.amdhsa_next_free_sgpr 11
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 6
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
	.size	nbody, .Lfunc_end0-nbody
                                        ; -- End function
	.set nbody.num_vgpr, 36
	.set nbody.num_agpr, 0
	.set nbody.numbered_sgpr, 11
	.set nbody.num_named_barrier, 0
	.set nbody.private_seg_size, 0
	.set nbody.uses_vcc, 0
	.set nbody.uses_flat_scratch, 0
	.set nbody.has_dyn_sized_stack, 0
	.set nbody.has_recursion, 0
	.set nbody.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 744
; TotalNumSgprs: 11
; NumVgprs: 36
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 4096 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 11
; NumVGPRsForWavesPerEU: 36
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
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .type_name:      float
        .value_kind:     by_value
    .group_segment_fixed_size: 4096
    .kernarg_segment_align: 8
    .kernarg_segment_size: 36
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           nbody
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     11
    .sgpr_spill_count: 0
    .symbol:         nbody.kd
    .uses_dynamic_stack: false
    .vgpr_count:     36
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
