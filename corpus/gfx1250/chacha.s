	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	chacha20                ; -- Begin function chacha20
	.globl	chacha20
	.p2align	8
	.type	chacha20,@function
chacha20:                               ; @chacha20
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_load_b128 s[16:19], s[0:1], 0x0
	v_lshl_or_b32 v0, ttmp9, 8, v0
	s_wait_kmcnt 0x0
	s_load_b512 s[0:15], s[18:19], 0x0
	s_wait_kmcnt 0x0
	v_dual_mov_b32 v2, s0 :: v_dual_mov_b32 v3, s1
	v_dual_mov_b32 v4, s2 :: v_dual_mov_b32 v6, s3
	v_dual_mov_b32 v11, s4 :: v_dual_mov_b32 v12, s5
	v_dual_mov_b32 v13, s6 :: v_dual_mov_b32 v14, s7
	v_dual_mov_b32 v5, s8 :: v_dual_mov_b32 v7, s9
	v_dual_mov_b32 v8, s10 :: v_dual_mov_b32 v9, s11
	v_dual_mov_b32 v10, s13 :: v_dual_mov_b32 v16, s14
	v_dual_add_nc_u32 v15, s12, v0 :: v_dual_mov_b32 v17, s15
	s_mov_b32 s0, 10
.LBB0_1:                                ; =>This Inner Loop Header: Depth=1
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_nc_u32 v1, v14, v6 :: v_dual_add_nc_u32 v4, v13, v4
	v_dual_add_nc_u32 v3, v12, v3 :: v_dual_add_nc_u32 v2, v11, v2
	s_add_co_i32 s0, s0, -1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_xor_b32_e32 v16, v16, v4
	s_cmp_lg_u32 s0, 0
	v_alignbit_b32 v16, v16, v16, 16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v8, v8, v16 :: v_dual_bitop2_b32 v6, v17, v1 bitop3:0x14
	v_alignbit_b32 v6, v6, v6, 16
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v13, v13, v8
	v_add_nc_u32_e32 v9, v9, v6
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_alignbit_b32 v13, v13, v13, 20
	v_xor_b32_e32 v14, v14, v9
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_nc_u32 v4, v4, v13 :: v_dual_bitop2_b32 v15, v15, v2 bitop3:0x14
	v_alignbit_b32 v14, v14, v14, 20
	v_xor_b32_e32 v10, v10, v3
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_alignbit_b32 v15, v15, v15, 16
	v_add_nc_u32_e32 v1, v1, v14
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_alignbit_b32 v10, v10, v10, 16
	v_dual_add_nc_u32 v5, v5, v15 :: v_dual_bitop2_b32 v16, v16, v4 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_nc_u32 v7, v7, v10 :: v_dual_bitop2_b32 v6, v6, v1 bitop3:0x14
	v_alignbit_b32 v16, v16, v16, 24
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_xor_b32_e32 v11, v11, v5
	v_alignbit_b32 v6, v6, v6, 24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v12, v12, v7
	v_add_nc_u32_e32 v8, v8, v16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v11, v11, v11, 20
	v_add_nc_u32_e32 v9, v9, v6
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_alignbit_b32 v12, v12, v12, 20
	v_dual_add_nc_u32 v2, v2, v11 :: v_dual_bitop2_b32 v13, v13, v8 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_nc_u32_e32 v3, v3, v12
	v_alignbit_b32 v13, v13, v13, 25
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v3, v13, v3 :: v_dual_bitop2_b32 v10, v10, v3 bitop3:0x14
	v_alignbit_b32 v10, v10, v10, 24
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_nc_u32_e32 v7, v7, v10
	v_xor_b32_e32 v12, v12, v7
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_alignbit_b32 v12, v12, v12, 25
	v_xor_b32_e32 v14, v14, v9
	v_alignbit_b32 v14, v14, v14, 25
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_nc_u32 v2, v12, v2 :: v_dual_bitop2_b32 v15, v15, v2 bitop3:0x14
	v_add_nc_u32_e32 v4, v14, v4
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_alignbit_b32 v15, v15, v15, 24
	v_add_nc_u32_e32 v5, v5, v15
	v_xor_b32_e32 v15, v15, v3
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_alignbit_b32 v15, v15, v15, 16
	v_dual_add_nc_u32 v9, v9, v15 :: v_dual_bitop2_b32 v11, v11, v5 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_alignbit_b32 v11, v11, v11, 25
	v_add_nc_u32_e32 v1, v11, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_xor_b32_e32 v16, v16, v1
	v_alignbit_b32 v16, v16, v16, 16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v7, v7, v16 :: v_dual_bitop2_b32 v6, v6, v2 bitop3:0x14
	v_alignbit_b32 v17, v6, v6, 16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v8, v8, v17 :: v_dual_bitop2_b32 v10, v10, v4 bitop3:0x14
	v_alignbit_b32 v10, v10, v10, 16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v5, v5, v10 :: v_dual_bitop2_b32 v11, v11, v7 bitop3:0x14
	v_alignbit_b32 v11, v11, v11, 20
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_xor_b32_e32 v6, v14, v5
	v_alignbit_b32 v14, v6, v6, 20
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_add_nc_u32 v4, v4, v14 :: v_dual_add_nc_u32 v6, v1, v11
	v_xor_b32_e32 v1, v10, v4
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v16, v16, v6
	v_alignbit_b32 v10, v1, v1, 24
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_alignbit_b32 v16, v16, v16, 24
	v_xor_b32_e32 v13, v13, v9
	v_dual_add_nc_u32 v5, v5, v10 :: v_dual_add_nc_u32 v7, v7, v16
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_alignbit_b32 v13, v13, v13, 20
	v_xor_b32_e32 v12, v12, v8
	v_xor_b32_e32 v1, v14, v5
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v11, v11, v7
	v_add_nc_u32_e32 v3, v3, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v12, v12, v12, 20
	v_alignbit_b32 v14, v1, v1, 25
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_alignbit_b32 v11, v11, v11, 25
	v_dual_add_nc_u32 v2, v2, v12 :: v_dual_bitop2_b32 v15, v15, v3 bitop3:0x14
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_alignbit_b32 v15, v15, v15, 24
	v_xor_b32_e32 v17, v17, v2
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_nc_u32_e32 v9, v9, v15
	v_alignbit_b32 v17, v17, v17, 24
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_xor_b32_e32 v13, v13, v9
	v_add_nc_u32_e32 v8, v8, v17
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_alignbit_b32 v13, v13, v13, 25
	v_xor_b32_e32 v12, v12, v8
	s_delay_alu instid0(VALU_DEP_1)
	v_alignbit_b32 v12, v12, v12, 25
	s_cbranch_scc1 .LBB0_1
; %bb.2:
	s_load_b512 s[0:15], s[18:19], 0x0
	s_wait_kmcnt 0x0
	v_dual_mov_b32 v1, 0 :: v_dual_add_nc_u32 v36, s0, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_lshlrev_b64_e32 v[18:19], 6, v[0:1]
	v_dual_add_nc_u32 v37, s1, v3 :: v_dual_add_nc_u32 v4, s2, v4
	v_dual_add_nc_u32 v1, s5, v12 :: v_dual_add_nc_u32 v2, s6, v13
	v_dual_add_nc_u32 v3, s7, v14 :: v_dual_add_nc_u32 v12, s8, v5
	v_add_nc_u64_e32 v[34:35], s[16:17], v[18:19]
	v_dual_add_nc_u32 v13, s9, v7 :: v_dual_add_nc_u32 v8, s10, v8
	v_dual_add_nc_u32 v14, s11, v9 :: v_dual_add_nc_u32 v9, s13, v10
	v_dual_add_nc_u32 v6, s3, v6 :: v_dual_add_nc_u32 v38, s4, v11
	s_clause 0x3
	global_load_b128 v[18:21], v[34:35], off offset:16
	global_load_b128 v[22:25], v[34:35], off
	global_load_b128 v[26:29], v[34:35], off offset:48
	global_load_b128 v[30:33], v[34:35], off offset:32
	v_add3_u32 v0, v0, v15, s12
	v_dual_add_nc_u32 v10, s14, v16 :: v_dual_add_nc_u32 v11, s15, v17
	s_wait_loadcnt 0x3
	v_xor_b32_e32 v3, v3, v21
	s_wait_loadcnt 0x2
	v_xor_b32_e32 v7, v6, v25
	s_wait_loadcnt 0x1
	v_xor_b32_e32 v11, v11, v29
	s_wait_loadcnt 0x0
	v_xor_b32_e32 v15, v14, v33
	v_xor_b32_e32 v14, v8, v32
	v_xor_b32_e32 v13, v13, v31
	v_xor_b32_e32 v12, v12, v30
	v_xor_b32_e32 v10, v10, v28
	v_xor_b32_e32 v9, v9, v27
	v_xor_b32_e32 v8, v0, v26
	v_xor_b32_e32 v6, v4, v24
	v_xor_b32_e32 v5, v37, v23
	v_xor_b32_e32 v4, v36, v22
	v_xor_b32_e32 v2, v2, v20
	v_xor_b32_e32 v1, v1, v19
	v_xor_b32_e32 v0, v38, v18
	s_clause 0x3
	global_store_b128 v[34:35], v[12:15], off offset:32
	global_store_b128 v[34:35], v[8:11], off offset:48
	global_store_b128 v[34:35], v[4:7], off
	global_store_b128 v[34:35], v[0:3], off offset:16
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel chacha20
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 16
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
		.amdhsa_next_free_vgpr 39
		.amdhsa_next_free_sgpr 20
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 10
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
	.size	chacha20, .Lfunc_end0-chacha20
                                        ; -- End function
	.set chacha20.num_vgpr, 39
	.set chacha20.num_agpr, 0
	.set chacha20.numbered_sgpr, 20
	.set chacha20.num_named_barrier, 0
	.set chacha20.private_seg_size, 0
	.set chacha20.uses_vcc, 0
	.set chacha20.uses_flat_scratch, 0
	.set chacha20.has_dyn_sized_stack, 0
	.set chacha20.has_recursion, 0
	.set chacha20.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1176
; TotalNumSgprs: 20
; NumVgprs: 39
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 20
; NumVGPRsForWavesPerEU: 39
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
      - .address_space:  global
        .is_restrict:    true
        .offset:         0
        .size:           8
        .type_name:      'uint16*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  constant
        .is_const:       true
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 16
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           chacha20
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     20
    .sgpr_spill_count: 0
    .symbol:         chacha20.kd
    .uses_dynamic_stack: false
    .vgpr_count:     39
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
