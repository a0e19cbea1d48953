	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	softmax                 ; -- Begin function softmax
	.globl	softmax
	.p2align	8
	.type	softmax,@function
softmax:                                ; @softmax
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_clause 0x1
	s_load_b64 s[10:11], s[0:1], 0x10
	s_load_b64 s[12:13], s[0:1], 0x0
	v_dual_mov_b32 v9, 0xff800000 :: v_dual_mov_b32 v10, 0xff800000
	s_wait_kmcnt 0x0
	s_mul_i32 s14, s10, ttmp9
	v_cmp_gt_u32_e32 vcc_lo, s10, v0
	v_add_nc_u32_e32 v1, s14, v0
	s_and_saveexec_b32 s2, vcc_lo
	s_cbranch_execz .LBB0_2
; %bb.1:
	global_load_b32 v2, v1, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v10, s11, v2
.LBB0_2:
	s_or_b32 exec_lo, exec_lo, s2
	v_or_b32_e32 v2, 0x100, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e64 s2, s10, v2
	v_add_nc_u32_e32 v2, s14, v2
	s_and_saveexec_b32 s3, s2
	s_cbranch_execz .LBB0_4
; %bb.3:
	global_load_b32 v3, v2, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v9, s11, v3
.LBB0_4:
	s_or_b32 exec_lo, exec_lo, s3
	v_or_b32_e32 v3, 0x200, v0
	v_dual_mov_b32 v11, 0xff800000 :: v_dual_mov_b32 v12, 0xff800000
	s_delay_alu instid0(VALU_DEP_2)
	v_cmp_gt_u32_e64 s3, s10, v3
	v_add_nc_u32_e32 v3, s14, v3
	s_and_saveexec_b32 s4, s3
	s_cbranch_execz .LBB0_6
; %bb.5:
	global_load_b32 v4, v3, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v12, s11, v4
.LBB0_6:
	s_or_b32 exec_lo, exec_lo, s4
	v_or_b32_e32 v4, 0x300, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e64 s4, s10, v4
	v_add_nc_u32_e32 v4, s14, v4
	s_and_saveexec_b32 s5, s4
	s_cbranch_execz .LBB0_8
; %bb.7:
	global_load_b32 v5, v4, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v11, s11, v5
.LBB0_8:
	s_or_b32 exec_lo, exec_lo, s5
	v_or_b32_e32 v5, 0x400, v0
	v_dual_mov_b32 v13, 0xff800000 :: v_dual_mov_b32 v14, 0xff800000
	s_delay_alu instid0(VALU_DEP_2)
	v_cmp_gt_u32_e64 s5, s10, v5
	v_add_nc_u32_e32 v5, s14, v5
	s_and_saveexec_b32 s6, s5
	s_cbranch_execz .LBB0_10
; %bb.9:
	global_load_b32 v6, v5, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v14, s11, v6
.LBB0_10:
	s_or_b32 exec_lo, exec_lo, s6
	v_or_b32_e32 v6, 0x500, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e64 s6, s10, v6
	v_add_nc_u32_e32 v6, s14, v6
	s_and_saveexec_b32 s7, s6
	s_cbranch_execz .LBB0_12
; %bb.11:
	global_load_b32 v7, v6, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v13, s11, v7
.LBB0_12:
	s_or_b32 exec_lo, exec_lo, s7
	v_or_b32_e32 v7, 0x600, v0
	v_dual_mov_b32 v15, 0xff800000 :: v_dual_mov_b32 v16, 0xff800000
	s_delay_alu instid0(VALU_DEP_2)
	v_cmp_gt_u32_e64 s7, s10, v7
	v_add_nc_u32_e32 v7, s14, v7
	s_and_saveexec_b32 s8, s7
	s_cbranch_execz .LBB0_14
; %bb.13:
	global_load_b32 v8, v7, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v16, s11, v8
.LBB0_14:
	s_or_b32 exec_lo, exec_lo, s8
	s_load_b64 s[8:9], s[0:1], 0x8
	v_or_b32_e32 v8, 0x700, v0
	s_wait_xcnt 0x0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_gt_u32_e64 s0, s10, v8
	v_add_nc_u32_e32 v8, s14, v8
	s_and_saveexec_b32 s1, s0
	s_cbranch_execz .LBB0_16
; %bb.15:
	global_load_b32 v15, v8, s[12:13] scale_offset
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v15, s11, v15
.LBB0_16:
	s_or_b32 exec_lo, exec_lo, s1
	v_max3_num_f32 v17, v10, 0xff800000, v9
	v_dual_lshlrev_b32 v19, 2, v0 :: v_dual_bitop2_b32 v18, 64, v0 bitop3:0x14
	v_xor_b32_e32 v20, 0x80, v0
	v_xor_b32_e32 v21, 0xc0, v0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_max3_num_f32 v17, v17, v12, v11
	v_dual_lshlrev_b32 v22, 2, v18 :: v_dual_lshlrev_b32 v20, 2, v20
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_lshlrev_b32_e32 v21, 2, v21
	v_max3_num_f32 v17, v17, v14, v13
	s_delay_alu instid0(VALU_DEP_1)
	v_max3_num_f32 v17, v17, v16, v15
	ds_store_b32 v19, v17
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v18, v22
	ds_load_b32 v23, v20
	ds_load_b32 v24, v21
	s_wait_dscnt 0x2
	v_max_num_f32_e32 v18, v18, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_dual_max_num_f32 v17, v17, v18 :: v_dual_bitop2_b32 v18, 16, v0 bitop3:0x14
	s_wait_dscnt 0x0
	v_max3_num_f32 v17, v17, v23, v24
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_lshlrev_b32 v25, 2, v18 :: v_dual_bitop2_b32 v23, 32, v0 bitop3:0x14
	v_dual_lshlrev_b32 v23, 2, v23 :: v_dual_bitop2_b32 v24, 48, v0 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_1)
	v_lshlrev_b32_e32 v24, 2, v24
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v17
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v18, v25
	ds_load_b32 v26, v23
	ds_load_b32 v27, v24
	s_wait_dscnt 0x2
	v_max_num_f32_e32 v18, v18, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_dual_max_num_f32 v17, v17, v18 :: v_dual_bitop2_b32 v18, 4, v0 bitop3:0x14
	s_wait_dscnt 0x0
	v_max3_num_f32 v17, v17, v26, v27
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_lshlrev_b32 v28, 2, v18 :: v_dual_bitop2_b32 v26, 8, v0 bitop3:0x14
	v_dual_lshlrev_b32 v26, 2, v26 :: v_dual_bitop2_b32 v27, 12, v0 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_1)
	v_lshlrev_b32_e32 v27, 2, v27
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v17
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v18, v28
	ds_load_b32 v29, v26
	ds_load_b32 v30, v27
	s_wait_dscnt 0x2
	v_max_num_f32_e32 v18, v18, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_dual_max_num_f32 v17, v17, v18 :: v_dual_bitop2_b32 v18, 1, v0 bitop3:0x14
	s_wait_dscnt 0x0
	v_max3_num_f32 v17, v17, v29, v30
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_lshlrev_b32 v30, 2, v18 :: v_dual_bitop2_b32 v29, 2, v0 bitop3:0x14
	v_dual_lshlrev_b32 v29, 2, v29 :: v_dual_bitop2_b32 v0, 3, v0 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_1)
	v_lshlrev_b32_e32 v31, 2, v0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v17
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v0, v30
	ds_load_b32 v18, v29
	ds_load_b32 v32, v31
	s_wait_dscnt 0x2
	v_max_num_f32_e32 v0, v0, v0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_max_num_f32_e32 v0, v17, v0
	s_wait_dscnt 0x0
	v_max3_num_f32 v0, v0, v18, v32
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_dual_sub_f32 v10, v10, v0 :: v_dual_sub_f32 v9, v9, v0
	v_dual_sub_f32 v12, v12, v0 :: v_dual_sub_f32 v11, v11, v0
	v_dual_sub_f32 v13, v13, v0 :: v_dual_mul_f32 v10, 0x3fb8aa3b, v10
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v9, 0x3fb8aa3b, v9 :: v_dual_sub_f32 v16, v16, v0
	v_mul_f32_e32 v13, 0x3fb8aa3b, v13
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_4) | instid1(TRANS32_DEP_1)
	v_exp_f32_e32 v17, v9
	v_nop
	v_sub_f32_e32 v9, v14, v0
	v_exp_f32_e32 v18, v10
	v_mul_f32_e32 v12, 0x3fb8aa3b, v12
	v_dual_mul_f32 v10, 0x3fb8aa3b, v11 :: v_dual_add_f32 v11, v18, v17
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_exp_f32_e32 v14, v12
	v_mul_f32_e32 v9, 0x3fb8aa3b, v9
	v_exp_f32_e32 v12, v10
	v_nop
	s_delay_alu instid0(TRANS32_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_add_f32_e32 v10, v11, v14
	v_exp_f32_e32 v11, v9
	v_nop
	s_delay_alu instid0(TRANS32_DEP_2) | instid1(VALU_DEP_2)
	v_add_f32_e32 v9, v10, v12
	v_sub_f32_e32 v0, v15, v0
	v_mul_f32_e32 v15, 0x3fb8aa3b, v16
	v_exp_f32_e32 v10, v13
	v_nop
	v_add_f32_e32 v13, v9, v11
	s_delay_alu instid0(VALU_DEP_3)
	v_exp_f32_e32 v9, v15
	s_delay_alu instid0(TRANS32_DEP_2) | instid1(VALU_DEP_1)
	v_dual_add_f32 v13, v13, v10 :: v_dual_mul_f32 v0, 0x3fb8aa3b, v0
	s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v13, v13, v9
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(TRANS32_DEP_1)
	v_exp_f32_e32 v0, v0
	v_nop
	v_add_f32_e32 v13, v13, v0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v13
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v15, v22
	ds_load_b32 v16, v20
	ds_load_b32 v20, v21
	s_wait_dscnt 0x2
	v_add_f32_e32 v13, v13, v15
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v13, v13, v16
	s_wait_dscnt 0x0
	v_add_f32_e32 v13, v13, v20
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v13
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v15, v25
	ds_load_b32 v16, v23
	ds_load_b32 v20, v24
	s_wait_dscnt 0x2
	v_add_f32_e32 v13, v13, v15
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v13, v13, v16
	s_wait_dscnt 0x0
	v_add_f32_e32 v13, v13, v20
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v13
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v15, v28
	ds_load_b32 v16, v26
	ds_load_b32 v20, v27
	s_wait_dscnt 0x2
	v_add_f32_e32 v13, v13, v15
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v13, v13, v16
	s_wait_dscnt 0x0
	v_add_f32_e32 v13, v13, v20
	s_barrier_signal -1
	s_barrier_wait -1
	ds_store_b32 v19, v13
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	ds_load_b32 v15, v30
	ds_load_b32 v16, v29
	ds_load_b32 v19, v31
	s_wait_dscnt 0x2
	v_add_f32_e32 v13, v13, v15
	s_wait_dscnt 0x1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_add_f32_e32 v13, v13, v16
	s_wait_dscnt 0x0
	v_add_f32_e32 v13, v13, v19
	s_delay_alu instid0(VALU_DEP_1)
	v_rcp_f32_e32 v13, v13
	s_barrier_signal -1
	s_barrier_wait -1
	s_and_saveexec_b32 s1, vcc_lo
	s_cbranch_execnz .LBB0_25
; %bb.17:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s2
	s_cbranch_execnz .LBB0_26
.LBB0_18:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s3
	s_cbranch_execnz .LBB0_27
.LBB0_19:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s4
	s_cbranch_execnz .LBB0_28
.LBB0_20:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s5
	s_cbranch_execnz .LBB0_29
.LBB0_21:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s6
	s_cbranch_execnz .LBB0_30
.LBB0_22:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s7
	s_cbranch_execnz .LBB0_31
.LBB0_23:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s0
	s_cbranch_execnz .LBB0_32
.LBB0_24:
	s_endpgm
.LBB0_25:
	v_nop
	s_delay_alu instid0(TRANS32_DEP_1)
	v_mul_f32_e32 v15, v13, v18
	s_wait_kmcnt 0x0
	global_store_b32 v1, v15, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s2
	s_cbranch_execz .LBB0_18
.LBB0_26:
	v_nop
	v_mul_f32_e32 v1, v13, v17
	s_wait_kmcnt 0x0
	global_store_b32 v2, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s3
	s_cbranch_execz .LBB0_19
.LBB0_27:
	v_nop
	v_mul_f32_e32 v1, v13, v14
	s_wait_kmcnt 0x0
	global_store_b32 v3, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s4
	s_cbranch_execz .LBB0_20
.LBB0_28:
	v_nop
	v_mul_f32_e32 v1, v13, v12
	s_wait_kmcnt 0x0
	global_store_b32 v4, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s5
	s_cbranch_execz .LBB0_21
.LBB0_29:
	v_nop
	v_mul_f32_e32 v1, v13, v11
	s_wait_kmcnt 0x0
	global_store_b32 v5, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s6
	s_cbranch_execz .LBB0_22
.LBB0_30:
	v_nop
	v_mul_f32_e32 v1, v13, v10
	s_wait_kmcnt 0x0
	global_store_b32 v6, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s7
	s_cbranch_execz .LBB0_23
.LBB0_31:
	v_nop
	v_mul_f32_e32 v1, v13, v9
	s_wait_kmcnt 0x0
	global_store_b32 v7, v1, s[8:9] scale_offset
	s_wait_xcnt 0x0
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s0
	s_cbranch_execz .LBB0_24
.LBB0_32:
	v_nop
	v_mul_f32_e32 v0, v13, v0
	s_wait_kmcnt 0x0
	global_store_b32 v8, v0, s[8:9] scale_offset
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
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 33
		.amdhsa_next_free_sgpr 15
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 16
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
	.size	softmax, .Lfunc_end0-softmax
                                        ; -- End function
	.set softmax.num_vgpr, 33
	.set softmax.num_agpr, 0
	.set softmax.numbered_sgpr, 15
	.set softmax.num_named_barrier, 0
	.set softmax.private_seg_size, 0
	.set softmax.uses_vcc, 1
	.set softmax.uses_flat_scratch, 0
	.set softmax.has_dyn_sized_stack, 0
	.set softmax.has_recursion, 0
	.set softmax.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2024
; TotalNumSgprs: 17
; NumVgprs: 33
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 1024 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 17
; NumVGPRsForWavesPerEU: 33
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
    .sgpr_count:     17
    .sgpr_spill_count: 0
    .symbol:         softmax.kd
    .uses_dynamic_stack: false
    .vgpr_count:     33
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
