	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.protected	softmax                 ; -- Begin function softmax
	.globl	softmax
	.p2align	8
	.type	softmax,@function
softmax:                                ; @softmax
; %bb.0:
	s_load_dwordx2 s[16:17], s[0:1], 0x10
	s_load_dwordx2 s[18:19], s[0:1], 0x0
	v_mov_b32_e32 v1, 0xff800000
	v_mov_b32_e32 v3, v1
	s_waitcnt lgkmcnt(0)
	s_mul_i32 s20, s16, s2
	v_cmp_gt_u32_e32 vcc, s16, v0
	v_add_u32_e32 v2, s20, v0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_2
; %bb.1:
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[4:5], v[2:3], 2, s[18:19]
	global_load_dword v3, v[4:5], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v3, s17, v3
.LBB0_2:
	s_or_b64 exec, exec, s[2:3]
	v_or_b32_e32 v4, 0x100, v0
	v_cmp_gt_u32_e64 s[14:15], s16, v4
	v_add_u32_e32 v4, s20, v4
	s_and_saveexec_b64 s[2:3], s[14:15]
	s_cbranch_execz .LBB0_4
; %bb.3:
	v_mov_b32_e32 v5, 0
	v_lshl_add_u64 v[6:7], v[4:5], 2, s[18:19]
	global_load_dword v1, v[6:7], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v1, s17, v1
.LBB0_4:
	s_or_b64 exec, exec, s[2:3]
	v_or_b32_e32 v6, 0x200, v0
	v_mov_b32_e32 v5, 0xff800000
	v_cmp_gt_u32_e64 s[2:3], s16, v6
	v_add_u32_e32 v6, s20, v6
	v_mov_b32_e32 v7, v5
	s_and_saveexec_b64 s[4:5], s[2:3]
	s_cbranch_execz .LBB0_6
; %bb.5:
	v_mov_b32_e32 v7, 0
	v_lshl_add_u64 v[8:9], v[6:7], 2, s[18:19]
	global_load_dword v7, v[8:9], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v7, s17, v7
.LBB0_6:
	s_or_b64 exec, exec, s[4:5]
	v_or_b32_e32 v8, 0x300, v0
	v_cmp_gt_u32_e64 s[4:5], s16, v8
	v_add_u32_e32 v8, s20, v8
	s_and_saveexec_b64 s[6:7], s[4:5]
	s_cbranch_execz .LBB0_8
; %bb.7:
	v_mov_b32_e32 v9, 0
	v_lshl_add_u64 v[10:11], v[8:9], 2, s[18:19]
	global_load_dword v5, v[10:11], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v5, s17, v5
.LBB0_8:
	s_or_b64 exec, exec, s[6:7]
	v_or_b32_e32 v10, 0x400, v0
	v_mov_b32_e32 v9, 0xff800000
	v_cmp_gt_u32_e64 s[6:7], s16, v10
	v_add_u32_e32 v10, s20, v10
	v_mov_b32_e32 v11, v9
	s_and_saveexec_b64 s[8:9], s[6:7]
	s_cbranch_execz .LBB0_10
; %bb.9:
	v_mov_b32_e32 v11, 0
	v_lshl_add_u64 v[12:13], v[10:11], 2, s[18:19]
	global_load_dword v11, v[12:13], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v11, s17, v11
.LBB0_10:
	s_or_b64 exec, exec, s[8:9]
	v_or_b32_e32 v12, 0x500, v0
	v_cmp_gt_u32_e64 s[8:9], s16, v12
	v_add_u32_e32 v12, s20, v12
	s_and_saveexec_b64 s[10:11], s[8:9]
	s_cbranch_execz .LBB0_12
; %bb.11:
	v_mov_b32_e32 v13, 0
	v_lshl_add_u64 v[14:15], v[12:13], 2, s[18:19]
	global_load_dword v9, v[14:15], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v9, s17, v9
.LBB0_12:
	s_or_b64 exec, exec, s[10:11]
	v_or_b32_e32 v14, 0x600, v0
	v_mov_b32_e32 v13, 0xff800000
	v_cmp_gt_u32_e64 s[10:11], s16, v14
	v_add_u32_e32 v14, s20, v14
	v_mov_b32_e32 v15, v13
	s_and_saveexec_b64 s[12:13], s[10:11]
	s_cbranch_execz .LBB0_14
; %bb.13:
	v_mov_b32_e32 v15, 0
	v_lshl_add_u64 v[16:17], v[14:15], 2, s[18:19]
	global_load_dword v15, v[16:17], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v15, s17, v15
.LBB0_14:
	s_or_b64 exec, exec, s[12:13]
	s_load_dwordx2 s[0:1], s[0:1], 0x8
	v_or_b32_e32 v16, 0x700, v0
	v_cmp_gt_u32_e64 s[12:13], s16, v16
	v_add_u32_e32 v16, s20, v16
	s_and_saveexec_b64 s[20:21], s[12:13]
	s_cbranch_execz .LBB0_16
; %bb.15:
	v_mov_b32_e32 v17, 0
	v_lshl_add_u64 v[18:19], v[16:17], 2, s[18:19]
	global_load_dword v13, v[18:19], off
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v13, s17, v13
.LBB0_16:
	s_or_b64 exec, exec, s[20:21]
	s_mov_b32 s16, 0xff800000
	v_max3_f32 v17, v3, s16, v1
	v_max3_f32 v17, v17, v7, v5
	v_max3_f32 v17, v17, v11, v9
	v_xor_b32_e32 v19, 64, v0
	v_max3_f32 v17, v17, v15, v13
	v_lshlrev_b32_e32 v18, 2, v0
	v_lshlrev_b32_e32 v19, 2, v19
	v_xor_b32_e32 v20, 0x80, v0
	v_xor_b32_e32 v21, 0xc0, v0
	ds_write_b32 v18, v17
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_lshlrev_b32_e32 v20, 2, v20
	v_lshlrev_b32_e32 v21, 2, v21
	ds_read_b32 v22, v19
	ds_read_b32 v23, v20
	ds_read_b32 v24, v21
	v_xor_b32_e32 v25, 16, v0
	v_xor_b32_e32 v26, 32, v0
	s_waitcnt lgkmcnt(2)
	v_max_f32_e32 v22, v22, v22
	v_max_f32_e32 v17, v17, v22
	v_xor_b32_e32 v27, 48, v0
	v_lshlrev_b32_e32 v25, 2, v25
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v17, v17, v23, v24
	v_lshlrev_b32_e32 v26, 2, v26
	v_lshlrev_b32_e32 v27, 2, v27
	v_xor_b32_e32 v28, 4, v0
	v_xor_b32_e32 v29, 8, v0
	v_xor_b32_e32 v30, 12, v0
	v_lshlrev_b32_e32 v28, 2, v28
	v_lshlrev_b32_e32 v29, 2, v29
	v_lshlrev_b32_e32 v30, 2, v30
	v_xor_b32_e32 v31, 1, v0
	v_xor_b32_e32 v32, 2, v0
	v_xor_b32_e32 v0, 3, v0
	v_lshlrev_b32_e32 v33, 2, v0
	v_lshlrev_b32_e32 v31, 2, v31
	v_lshlrev_b32_e32 v32, 2, v32
	s_barrier
	ds_write_b32 v18, v17
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v22, v25
	ds_read_b32 v23, v26
	ds_read_b32 v24, v27
	s_waitcnt lgkmcnt(2)
	v_max_f32_e32 v22, v22, v22
	v_max_f32_e32 v17, v17, v22
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v17, v17, v23, v24
	s_barrier
	ds_write_b32 v18, v17
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v22, v28
	ds_read_b32 v23, v29
	ds_read_b32 v24, v30
	s_waitcnt lgkmcnt(2)
	v_max_f32_e32 v0, v22, v22
	v_max_f32_e32 v0, v17, v0
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v0, v0, v23, v24
	s_barrier
	ds_write_b32 v18, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v17, v31
	ds_read_b32 v22, v32
	ds_read_b32 v23, v33
	s_waitcnt lgkmcnt(2)
	v_max_f32_e32 v17, v17, v17
	v_max_f32_e32 v0, v0, v17
	s_waitcnt lgkmcnt(0)
	v_max3_f32 v0, v0, v22, v23
	v_sub_f32_e32 v3, v3, v0
	v_sub_f32_e32 v1, v1, v0
	v_sub_f32_e32 v7, v7, v0
	v_sub_f32_e32 v5, v5, v0
	v_mul_f32_e32 v3, 0x3fb8aa3b, v3
	v_mul_f32_e32 v1, 0x3fb8aa3b, v1
	v_sub_f32_e32 v11, v11, v0
	v_sub_f32_e32 v9, v9, v0
	v_sub_f32_e32 v15, v15, v0
	v_sub_f32_e32 v0, v13, v0
	v_mul_f32_e32 v13, 0x3fb8aa3b, v7
	v_mul_f32_e32 v17, 0x3fb8aa3b, v5
	v_exp_f32_e32 v5, v3
	v_exp_f32_e32 v7, v1
	v_mul_f32_e32 v23, 0x3fb8aa3b, v9
	v_exp_f32_e32 v9, v13
	v_mul_f32_e32 v22, 0x3fb8aa3b, v11
	v_exp_f32_e32 v11, v17
	v_exp_f32_e32 v13, v22
	v_mul_f32_e32 v24, 0x3fb8aa3b, v15
	v_exp_f32_e32 v15, v23
	v_add_f32_e32 v3, v5, v7
	v_mul_f32_e32 v0, 0x3fb8aa3b, v0
	v_exp_f32_e32 v1, v24
	v_add_f32_e32 v3, v3, v9
	v_exp_f32_e32 v0, v0
	v_add_f32_e32 v3, v3, v11
	v_add_f32_e32 v3, v3, v13
	v_add_f32_e32 v3, v3, v15
	v_add_f32_e32 v3, v3, v1
	v_add_f32_e32 v3, v3, v0
	s_barrier
	ds_write_b32 v18, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v17, v19
	ds_read_b32 v19, v20
	ds_read_b32 v20, v21
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v3, v3, v17
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v3, v3, v19
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v3, v20
	s_barrier
	ds_write_b32 v18, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v17, v25
	ds_read_b32 v19, v26
	ds_read_b32 v20, v27
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v3, v3, v17
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v3, v3, v19
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v3, v20
	s_barrier
	ds_write_b32 v18, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v17, v28
	ds_read_b32 v19, v29
	ds_read_b32 v20, v30
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v3, v3, v17
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v3, v3, v19
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v3, v20
	s_barrier
	ds_write_b32 v18, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b32 v17, v31
	ds_read_b32 v18, v32
	ds_read_b32 v19, v33
	s_waitcnt lgkmcnt(2)
	v_add_f32_e32 v3, v3, v17
	s_waitcnt lgkmcnt(1)
	v_add_f32_e32 v3, v3, v18
	s_waitcnt lgkmcnt(0)
	v_add_f32_e32 v3, v3, v19
	v_rcp_f32_e32 v18, v3
	s_barrier
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execnz .LBB0_25
; %bb.17:
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execnz .LBB0_26
.LBB0_18:
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[14:15], s[2:3]
	s_cbranch_execnz .LBB0_27
.LBB0_19:
	s_or_b64 exec, exec, s[14:15]
	s_and_saveexec_b64 s[2:3], s[4:5]
	s_cbranch_execnz .LBB0_28
.LBB0_20:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[6:7]
	s_cbranch_execnz .LBB0_29
.LBB0_21:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[8:9]
	s_cbranch_execnz .LBB0_30
.LBB0_22:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[10:11]
	s_cbranch_execnz .LBB0_31
.LBB0_23:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execnz .LBB0_32
.LBB0_24:
	s_endpgm
.LBB0_25:
	v_mov_b32_e32 v3, 0
	v_lshl_add_u64 v[2:3], v[2:3], 2, s[0:1]
	v_mul_f32_e32 v5, v18, v5
	global_store_dword v[2:3], v5, off
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[16:17], s[14:15]
	s_cbranch_execz .LBB0_18
.LBB0_26:
	v_mov_b32_e32 v5, 0
	v_lshl_add_u64 v[2:3], v[4:5], 2, s[0:1]
	v_mul_f32_e32 v4, v18, v7
	global_store_dword v[2:3], v4, off
	s_or_b64 exec, exec, s[16:17]
	s_and_saveexec_b64 s[14:15], s[2:3]
	s_cbranch_execz .LBB0_19
.LBB0_27:
	v_mov_b32_e32 v7, 0
	v_lshl_add_u64 v[2:3], v[6:7], 2, s[0:1]
	v_mul_f32_e32 v4, v18, v9
	global_store_dword v[2:3], v4, off
	s_or_b64 exec, exec, s[14:15]
	s_and_saveexec_b64 s[2:3], s[4:5]
	s_cbranch_execz .LBB0_20
.LBB0_28:
	v_mov_b32_e32 v9, 0
	v_lshl_add_u64 v[2:3], v[8:9], 2, s[0:1]
	v_mul_f32_e32 v4, v18, v11
	global_store_dword v[2:3], v4, off
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[6:7]
	s_cbranch_execz .LBB0_21
.LBB0_29:
	v_mov_b32_e32 v11, 0
	v_lshl_add_u64 v[2:3], v[10:11], 2, s[0:1]
	v_mul_f32_e32 v4, v18, v13
	global_store_dword v[2:3], v4, off
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[8:9]
	s_cbranch_execz .LBB0_22
.LBB0_30:
	v_mov_b32_e32 v13, 0
	v_lshl_add_u64 v[2:3], v[12:13], 2, s[0:1]
	v_mul_f32_e32 v4, v18, v15
	global_store_dword v[2:3], v4, off
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[10:11]
	s_cbranch_execz .LBB0_23
.LBB0_31:
	v_mov_b32_e32 v15, 0
	v_lshl_add_u64 v[2:3], v[14:15], 2, s[0:1]
	v_mul_f32_e32 v1, v18, v1
	global_store_dword v[2:3], v1, off
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[12:13]
	s_cbranch_execz .LBB0_24
.LBB0_32:
	v_mov_b32_e32 v17, 0
	v_lshl_add_u64 v[2:3], v[16:17], 2, s[0:1]
	v_mul_f32_e32 v0, v18, v0
	global_store_dword v[2:3], v0, off
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel softmax
		.amdhsa_group_segment_fixed_size 1024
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
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 34
		.amdhsa_next_free_sgpr 22
		.amdhsa_accum_offset 36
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
	.size	softmax, .Lfunc_end0-softmax
                                        ; -- End function
	.set softmax.num_vgpr, 34
	.set softmax.num_agpr, 0
	.set softmax.numbered_sgpr, 22
	.set softmax.num_named_barrier, 0
	.set softmax.private_seg_size, 0
	.set softmax.uses_vcc, 1
	.set softmax.uses_flat_scratch, 0
	.set softmax.has_dyn_sized_stack, 0
	.set softmax.has_recursion, 0
	.set softmax.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1776
; TotalNumSgprs: 28
; NumVgprs: 34
; NumAgprs: 0
; TotalNumVgprs: 34
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 1024 bytes/workgroup (compile time only)
; SGPRBlocks: 3
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 28
; NumVGPRsForWavesPerEU: 34
; AccumOffset: 36
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 8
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
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .type_name:      float
        .value_kind:     by_value
    .group_segment_fixed_size: 1024
    .kernarg_segment_align: 8
    .kernarg_segment_size: 24
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           softmax
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     28
    .sgpr_spill_count: 0
    .symbol:         softmax.kd
    .uses_dynamic_stack: false
    .vgpr_count:     34
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
