	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 6
	.text
	.protected	nbody                   ; -- Begin function nbody
	.globl	nbody
	.p2align	8
	.type	nbody,@function
nbody:                                  ; @nbody
; %bb.0:
	s_load_dwordx2 s[8:9], s[0:1], 0x0
	s_load_dwordx4 s[4:7], s[0:1], 0x18
	v_mov_b32_e32 v11, 0
	v_lshl_or_b32 v12, s2, 8, v0
	v_mov_b32_e32 v13, v11
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[2:3], v[12:13], 4, s[8:9]
	global_load_dwordx4 v[2:5], v[2:3], off
	s_cmp_eq_u32 s4, 0
	s_cbranch_scc1 .LBB0_6
; %bb.1:
	v_mov_b32_e32 v6, 0
	v_lshlrev_b32_e32 v7, 4, v0
	s_mov_b32 s2, 0
	v_mov_b32_e32 v1, v6
	v_mov_b32_e32 v8, v6
.LBB0_2:                                ; =>This Loop Header: Depth=1
                                        ;     Child Loop BB0_3 Depth 2
	v_add_u32_e32 v10, s2, v0
	v_lshl_add_u64 v[14:15], v[10:11], 4, s[8:9]
	global_load_dwordx4 v[14:17], v[14:15], off
	s_mov_b32 s3, 0
	s_waitcnt vmcnt(0)
	ds_write_b128 v7, v[14:17]
	s_waitcnt lgkmcnt(0)
	s_barrier
.LBB0_3:                                ;   Parent Loop BB0_2 Depth=1
                                        ; =>  This Inner Loop Header: Depth=2
	v_mov_b32_e32 v9, s3
	ds_read_b128 v[14:17], v9
	ds_read_b128 v[18:21], v9 offset:16
	ds_read_b128 v[22:25], v9 offset:32
	ds_read_b128 v[26:29], v9 offset:48
	s_add_i32 s3, s3, 64
	s_waitcnt lgkmcnt(3)
	v_sub_f32_e32 v31, v16, v4
	v_sub_f32_e32 v30, v15, v3
	s_waitcnt lgkmcnt(2)
	v_sub_f32_e32 v34, v20, v4
	v_fma_f32 v10, v31, v31, s6
	v_sub_f32_e32 v9, v14, v2
	v_mov_b32_e32 v14, v17
	v_sub_f32_e32 v33, v19, v3
	s_waitcnt lgkmcnt(1)
	v_sub_f32_e32 v36, v24, v4
	v_fma_f32 v17, v34, v34, s6
	v_fmac_f32_e32 v10, v30, v30
	v_sub_f32_e32 v32, v18, v2
	v_sub_f32_e32 v23, v23, v3
	s_waitcnt lgkmcnt(0)
	v_sub_f32_e32 v28, v28, v4
	v_fma_f32 v19, v36, v36, s6
	v_fmac_f32_e32 v17, v33, v33
	v_fmac_f32_e32 v10, v9, v9
	v_mov_b32_e32 v16, v21
	v_sub_f32_e32 v35, v22, v2
	v_sub_f32_e32 v27, v27, v3
	v_fma_f32 v21, v28, v28, s6
	v_fmac_f32_e32 v19, v23, v23
	v_fmac_f32_e32 v17, v32, v32
	v_rsq_f32_e32 v15, v10
	v_mov_b32_e32 v18, v25
	v_sub_f32_e32 v25, v26, v2
	v_fmac_f32_e32 v21, v27, v27
	v_fmac_f32_e32 v19, v35, v35
	v_rsq_f32_e32 v17, v17
	v_fmac_f32_e32 v21, v25, v25
	v_rsq_f32_e32 v19, v19
	v_rsq_f32_e32 v21, v21
	v_mov_b32_e32 v10, v15
	v_mov_b32_e32 v22, v17
	v_pk_mul_f32 v[14:15], v[14:15], v[10:11] op_sel_hi:[1,0]
	v_mov_b32_e32 v24, v19
	v_pk_mul_f32 v[16:17], v[16:17], v[22:23] op_sel_hi:[1,0]
	v_pk_mul_f32 v[14:15], v[14:15], v[14:15] op_sel:[0,1] op_sel_hi:[1,0]
	v_mov_b32_e32 v20, v29
	v_mov_b32_e32 v26, v21
	v_pk_mul_f32 v[18:19], v[18:19], v[24:25] op_sel_hi:[1,0]
	v_pk_mul_f32 v[16:17], v[16:17], v[16:17] op_sel:[0,1] op_sel_hi:[1,0]
	v_fma_f32 v6, v9, v14, v6
	v_fma_f32 v1, v30, v14, v1
	v_fmac_f32_e32 v8, v31, v14
	v_pk_mul_f32 v[20:21], v[20:21], v[26:27] op_sel_hi:[1,0]
	v_pk_mul_f32 v[18:19], v[18:19], v[18:19] op_sel:[0,1] op_sel_hi:[1,0]
	v_fmac_f32_e32 v8, v34, v16
	v_fmac_f32_e32 v1, v33, v16
	v_fmac_f32_e32 v6, v32, v16
	v_pk_mul_f32 v[20:21], v[20:21], v[20:21] op_sel:[0,1] op_sel_hi:[1,0]
	v_fmac_f32_e32 v6, v35, v18
	v_fmac_f32_e32 v1, v23, v18
	v_fmac_f32_e32 v8, v36, v18
	s_cmpk_eq_i32 s3, 0x1000
	v_fmac_f32_e32 v8, v28, v20
	v_fmac_f32_e32 v1, v27, v20
	v_fmac_f32_e32 v6, v25, v20
	s_cbranch_scc0 .LBB0_3
; %bb.4:                                ;   in Loop: Header=BB0_2 Depth=1
	s_addk_i32 s2, 0x100
	s_cmp_ge_u32 s2, s4
	s_barrier
	s_cbranch_scc0 .LBB0_2
; %bb.5:
	v_mov_b32_e32 v11, v8
	s_branch .LBB0_7
.LBB0_6:
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v6, 0
.LBB0_7:
	s_load_dwordx4 s[8:11], s[0:1], 0x8
	v_lshlrev_b64 v[16:17], 4, v[12:13]
	s_mov_b32 s0, s5
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u64 v[18:19], s[10:11], 0, v[16:17]
	global_load_dwordx4 v[12:15], v[18:19], off
	s_waitcnt vmcnt(0)
	v_fma_f32 v14, s5, v11, v14
	v_fma_f32 v13, s5, v1, v13
	v_fma_f32 v12, s5, v6, v12
	v_pk_fma_f32 v[8:9], v[14:15], s[0:1], v[4:5]
	v_pk_fma_f32 v[6:7], v[12:13], s[4:5], v[2:3] op_sel:[0,1,0]
	v_lshl_add_u64 v[0:1], s[8:9], 0, v[16:17]
	v_mov_b32_e32 v9, v5
	global_store_dwordx4 v[18:19], v[12:15], off
	global_store_dwordx4 v[0:1], v[6:9], off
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
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 37
		.amdhsa_next_free_sgpr 12
		.amdhsa_accum_offset 40
		.amdhsa_reserve_vcc 0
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
	.size	nbody, .Lfunc_end0-nbody
                                        ; -- End function
	.set nbody.num_vgpr, 37
	.set nbody.num_agpr, 0
	.set nbody.numbered_sgpr, 12
	.set nbody.num_named_barrier, 0
	.set nbody.private_seg_size, 0
	.set nbody.uses_vcc, 0
	.set nbody.uses_flat_scratch, 0
	.set nbody.has_dyn_sized_stack, 0
	.set nbody.has_recursion, 0
	.set nbody.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 616
; TotalNumSgprs: 18
; NumVgprs: 37
; NumAgprs: 0
; TotalNumVgprs: 37
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 4096 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 37
; AccumOffset: 40
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 9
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
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         nbody.kd
    .uses_dynamic_stack: false
    .vgpr_count:     37
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
