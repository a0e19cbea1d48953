	.amdgcn_target "amdgcn-amd-amdhsa--gfx1200"
	.amdhsa_code_object_version 6
	.text
	.protected	histogram               ; -- Begin function histogram
	.globl	histogram
	.p2align	8
	.type	histogram,@function
histogram:                              ; @histogram
; %bb.0:
	v_dual_mov_b32 v6, 0 :: v_dual_lshlrev_b32 v5, 2, v0
	s_clause 0x1
	s_load_b64 s[12:13], s[0:1], 0x18
	s_load_b128 s[8:11], s[0:1], 0x8
	v_lshl_or_b32 v3, ttmp9, 8, v0
	v_mov_b32_e32 v0, 0
	s_mov_b32 s7, exec_lo
	ds_store_b32 v5, v6
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	s_wait_kmcnt 0x0
	v_cmpx_gt_u32_e64 s12, v3
	s_cbranch_execz .LBB0_4
; %bb.1:
	s_load_b64 s[14:15], s[0:1], 0x0
	v_dual_mov_b32 v4, 0 :: v_dual_mov_b32 v7, 1
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v6, 0
	s_mov_b32 s16, 0
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_lshlrev_b64_e32 v[8:9], 4, v[3:4]
	v_add_nc_u32_e32 v3, s13, v3
	s_wait_kmcnt 0x0
	v_add_co_u32 v8, vcc_lo, s14, v8
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_3)
	v_add_co_ci_u32_e64 v9, null, s15, v9, vcc_lo
	global_load_b128 v[8:11], v[8:9], off
	s_wait_loadcnt 0x0
	v_and_b32_e32 v12, 0xff, v8
	v_bfe_u32 v13, v8, 8, 8
	v_bfe_u32 v8, v8, 16, 8
	v_and_b32_e32 v14, 0xff, v9
	v_bfe_u32 v15, v9, 8, 8
	v_bfe_u32 v9, v9, 16, 8
	v_and_b32_e32 v16, 0xff, v10
	v_bfe_u32 v17, v10, 8, 8
	v_bfe_u32 v10, v10, 16, 8
	v_and_b32_e32 v18, 0xff, v11
	v_bfe_u32 v19, v11, 8, 8
	v_bfe_u32 v11, v11, 16, 8
	v_mul_u32_u24_e32 v12, 54, v12
	v_mul_u32_u24_e32 v13, 0xb7, v13
	v_mul_u32_u24_e32 v8, 19, v8
	v_mul_u32_u24_e32 v14, 54, v14
	v_mul_u32_u24_e32 v15, 0xb7, v15
	v_mul_u32_u24_e32 v9, 19, v9
	v_mul_u32_u24_e32 v16, 54, v16
	v_mul_u32_u24_e32 v17, 0xb7, v17
	v_mul_u32_u24_e32 v10, 19, v10
	v_mul_u32_u24_e32 v18, 54, v18
	v_mul_u32_u24_e32 v19, 0xb7, v19
	v_mul_u32_u24_e32 v11, 19, v11
	v_add3_u32 v8, v13, v12, v8
	v_add3_u32 v9, v15, v14, v9
	v_add3_u32 v10, v17, v16, v10
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add3_u32 v11, v19, v18, v11
	v_lshrrev_b32_e32 v8, 8, v8
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshrrev_b32_e32 v9, 8, v9
	v_lshrrev_b32_e32 v10, 8, v10
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshrrev_b32_e32 v11, 8, v11
	v_lshlrev_b32_e32 v12, 2, v8
	s_delay_alu instid0(VALU_DEP_4)
	v_lshlrev_b32_e32 v13, 2, v9
	v_cmp_eq_u32_e32 vcc_lo, 0, v8
	v_cmp_eq_u32_e64 s0, 0xff, v8
	v_add3_u32 v6, v8, v6, v9
	v_lshlrev_b32_e32 v8, 2, v10
	v_cmp_eq_u32_e64 s1, 0, v9
	v_cmp_eq_u32_e64 s2, 0xff, v9
	v_lshlrev_b32_e32 v9, 2, v11
	ds_add_u32 v12, v7
	ds_add_u32 v13, v7
	ds_add_u32 v8, v7
	ds_add_u32 v9, v7
	v_cmp_eq_u32_e64 s3, 0, v10
	v_cmp_eq_u32_e64 s4, 0xff, v10
	s_or_b32 s0, vcc_lo, s0
	v_cmp_eq_u32_e64 s5, 0, v11
	s_wait_alu depctr_sa_sdst(0)
	v_cndmask_b32_e64 v8, 0, 1, s0
	v_cmp_eq_u32_e64 s6, 0xff, v11
	s_or_b32 s0, s3, s4
	s_or_b32 vcc_lo, s1, s2
	s_wait_alu depctr_sa_sdst(0)
	v_cndmask_b32_e64 v9, 0, 1, s0
	v_add_co_ci_u32_e64 v0, null, v0, v8, vcc_lo
	v_cmp_le_u32_e32 vcc_lo, s12, v3
	s_or_b32 s0, s5, s6
	v_add3_u32 v6, v10, v6, v11
	s_wait_alu depctr_sa_sdst(0)
	v_add_co_ci_u32_e64 v0, null, v0, v9, s0
	s_or_b32 s16, vcc_lo, s16
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 exec_lo, exec_lo, s16
	s_cbranch_execnz .LBB0_2
; %bb.3:
	s_or_b32 exec_lo, exec_lo, s16
.LBB0_4:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 exec_lo, exec_lo, s7
	s_wait_loadcnt_dscnt 0x0
	s_barrier_signal -1
	s_mov_b32 s0, exec_lo
	s_barrier_wait -1
	global_inv scope:SCOPE_SE
	ds_load_b32 v3, v5
	s_wait_dscnt 0x0
	v_cmpx_ne_u32_e32 0, v3
	s_cbranch_execz .LBB0_6
; %bb.5:
	global_atomic_add_u32 v5, v3, s[8:9] scope:SCOPE_DEV
.LBB0_6:
	s_wait_alu depctr_sa_sdst(0)
	s_or_b32 exec_lo, exec_lo, s0
	s_or_saveexec_b32 s0, -1
	s_wait_alu depctr_sa_sdst(0)
	v_cndmask_b32_e64 v1, 0, v6, s0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:4 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_permlanex16_b32 v2, v1, 0, 0
	v_add_nc_u32_e32 v1, v1, v2
	s_mov_b32 exec_lo, s0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_mbcnt_lo_u32_b32 v5, exec_lo, 0
	v_dual_mov_b32 v3, 0 :: v_dual_mov_b32 v4, v1
	s_mov_b32 s0, exec_lo
	s_delay_alu instid0(VALU_DEP_2)
	v_cmpx_eq_u32_e32 0, v5
	s_cbranch_execz .LBB0_8
; %bb.7:
	global_atomic_add_u32 v3, v4, s[10:11] scope:SCOPE_DEV
.LBB0_8:
	s_wait_alu depctr_sa_sdst(0)
	s_or_b32 exec_lo, exec_lo, s0
	s_or_saveexec_b32 s0, -1
	s_wait_alu depctr_sa_sdst(0)
	v_cndmask_b32_e64 v1, 0, v0, s0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:4 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_add_nc_u32_dpp v1, v1, v1 row_xmask:8 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_permlanex16_b32 v2, v1, 0, 0
	v_add_nc_u32_e32 v1, v1, v2
	s_mov_b32 exec_lo, s0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_mbcnt_lo_u32_b32 v3, exec_lo, 0
	v_mov_b32_e32 v0, v1
	s_mov_b32 s0, exec_lo
	s_delay_alu instid0(VALU_DEP_2)
	v_cmpx_eq_u32_e32 0, v3
	s_cbranch_execz .LBB0_10
; %bb.9:
	v_mov_b32_e32 v3, 0
	global_atomic_add_u32 v3, v0, s[10:11] offset:4 scope:SCOPE_DEV
.LBB0_10:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel histogram
		.amdhsa_group_segment_fixed_size 1024
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 2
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
		.amdhsa_next_free_vgpr 20
		.amdhsa_next_free_sgpr 17
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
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
	.size	histogram, .Lfunc_end0-histogram
                                        ; -- End function
	.set histogram.num_vgpr, 20
	.set histogram.num_agpr, 0
	.set histogram.numbered_sgpr, 17
	.set histogram.num_named_barrier, 0
	.set histogram.private_seg_size, 0
	.set histogram.uses_vcc, 1
	.set histogram.uses_flat_scratch, 0
	.set histogram.has_dyn_sized_stack, 0
	.set histogram.has_recursion, 0
	.set histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 960
; TotalNumSgprs: 19
; NumVgprs: 20
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 1024 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 19
; NumVGPRsForWavesPerEU: 20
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
        .type_name:      'uint4*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 1024
    .kernarg_segment_align: 8
    .kernarg_segment_size: 32
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           histogram
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     19
    .sgpr_spill_count: 0
    .symbol:         histogram.kd
    .uses_dynamic_stack: false
    .vgpr_count:     20
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1200
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
