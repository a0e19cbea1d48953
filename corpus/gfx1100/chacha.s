	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	chacha20                ; -- Begin function chacha20
	.globl	chacha20
	.p2align	8
	.type	chacha20,@function
chacha20:                               ; @chacha20
; %bb.0:
	s_load_b128 s[0:3], s[0:1], 0x0
	v_lshl_or_b32 v0, s15, 8, v0
	s_mov_b32 s4, 10
	s_waitcnt lgkmcnt(0)
	s_load_b512 s[16:31], s[2:3], 0x0
	s_waitcnt lgkmcnt(0)
	v_dual_mov_b32 v11, s16 :: v_dual_add_nc_u32 v2, s28, v0
	v_dual_mov_b32 v17, s17 :: v_dual_mov_b32 v16, s18
	v_dual_mov_b32 v13, s19 :: v_dual_mov_b32 v14, s21
	v_dual_mov_b32 v15, s20 :: v_dual_mov_b32 v12, s22
	v_dual_mov_b32 v10, s23 :: v_dual_mov_b32 v9, s25
	v_dual_mov_b32 v6, s24 :: v_dual_mov_b32 v5, s26
	v_dual_mov_b32 v4, s27 :: v_dual_mov_b32 v7, s30
	v_dual_mov_b32 v8, s29 :: v_dual_mov_b32 v3, s31
.LBB0_1:                                ; =>This Inner Loop Header: Depth=1
	v_add_nc_u32_e32 v1, v14, v17
	v_add_nc_u32_e32 v16, v12, v16
	v_add_nc_u32_e32 v13, v10, v13
	v_add_nc_u32_e32 v11, v15, v11
	s_add_i32 s4, s4, -1
	v_xor_b32_e32 v8, v8, v1
	v_xor_b32_e32 v7, v7, v16
	v_xor_b32_e32 v3, v3, v13
	v_xor_b32_e32 v2, v2, v11
	s_cmp_lg_u32 s4, 0
	v_alignbit_b32 v8, v8, v8, 16
	v_alignbit_b32 v7, v7, v7, 16
	v_alignbit_b32 v3, v3, v3, 16
	v_alignbit_b32 v2, v2, v2, 16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v9, v9, v8
	v_add_nc_u32_e32 v5, v5, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v4, v4, v3
	v_add_nc_u32_e32 v6, v6, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v14, v14, v9
	v_xor_b32_e32 v12, v12, v5
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v10, v10, v4
	v_xor_b32_e32 v15, v15, v6
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v14, v14, v14, 20
	v_alignbit_b32 v12, v12, v12, 20
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v10, v10, v10, 20
	v_alignbit_b32 v15, v15, v15, 20
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v1, v1, v14
	v_add_nc_u32_e32 v16, v16, v12
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v13, v13, v10
	v_add_nc_u32_e32 v11, v11, v15
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v8, v8, v1
	v_xor_b32_e32 v7, v7, v16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v3, v3, v13
	v_xor_b32_e32 v2, v2, v11
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v8, v8, v8, 24
	v_alignbit_b32 v7, v7, v7, 24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v3, v3, v3, 24
	v_alignbit_b32 v2, v2, v2, 24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v9, v9, v8
	v_add_nc_u32_e32 v5, v5, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v4, v4, v3
	v_add_nc_u32_e32 v6, v6, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v14, v14, v9
	v_xor_b32_e32 v12, v12, v5
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v10, v10, v4
	v_xor_b32_e32 v15, v15, v6
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v14, v14, v14, 25
	v_alignbit_b32 v12, v12, v12, 25
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v10, v10, v10, 25
	v_alignbit_b32 v15, v15, v15, 25
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v11, v14, v11
	v_add_nc_u32_e32 v1, v12, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v16, v10, v16
	v_add_nc_u32_e32 v13, v15, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v3, v3, v11
	v_xor_b32_e32 v2, v2, v1
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v8, v8, v16
	v_xor_b32_e32 v7, v7, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v3, v3, v3, 16
	v_alignbit_b32 v2, v2, v2, 16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v8, v8, v8, 16
	v_alignbit_b32 v7, v7, v7, 16
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v5, v5, v3
	v_add_nc_u32_e32 v4, v4, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v6, v6, v8
	v_add_nc_u32_e32 v9, v9, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v14, v14, v5
	v_xor_b32_e32 v12, v12, v4
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v10, v10, v6
	v_xor_b32_e32 v15, v15, v9
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v14, v14, v14, 20
	v_alignbit_b32 v12, v12, v12, 20
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v10, v10, v10, 20
	v_alignbit_b32 v15, v15, v15, 20
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v11, v11, v14
	v_add_nc_u32_e32 v17, v1, v12
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v16, v16, v10
	v_add_nc_u32_e32 v13, v13, v15
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v1, v3, v11
	v_xor_b32_e32 v2, v2, v17
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v8, v8, v16
	v_xor_b32_e32 v7, v7, v13
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v3, v1, v1, 24
	v_alignbit_b32 v2, v2, v2, 24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v8, v8, v8, 24
	v_alignbit_b32 v7, v7, v7, 24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v5, v5, v3
	v_add_nc_u32_e32 v4, v4, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_add_nc_u32_e32 v6, v6, v8
	v_add_nc_u32_e32 v9, v9, v7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v1, v14, v5
	v_xor_b32_e32 v12, v12, v4
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_xor_b32_e32 v10, v10, v6
	v_xor_b32_e32 v15, v15, v9
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v14, v1, v1, 25
	v_alignbit_b32 v12, v12, v12, 25
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_alignbit_b32 v10, v10, v10, 25
	v_alignbit_b32 v15, v15, v15, 25
	s_cbranch_scc1 .LBB0_1
; %bb.2:
	v_mov_b32_e32 v1, 0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_lshlrev_b64 v[18:19], 6, v[0:1]
	v_add_co_u32 v34, vcc_lo, s0, v18
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v35, null, s1, v19, vcc_lo
	s_load_b512 s[0:15], s[2:3], 0x0
	s_clause 0x3
	global_load_b128 v[18:21], v[34:35], off
	global_load_b128 v[22:25], v[34:35], off offset:16
	global_load_b128 v[26:29], v[34:35], off offset:32
	global_load_b128 v[30:33], v[34:35], off offset:48
	s_waitcnt lgkmcnt(0)
	v_add_nc_u32_e32 v1, s0, v11
	v_add_nc_u32_e32 v11, s1, v17
	v_add_nc_u32_e32 v17, s6, v12
	v_add_nc_u32_e32 v36, s7, v10
	v_add_nc_u32_e32 v6, s8, v6
	v_add_nc_u32_e32 v9, s9, v9
	v_add_nc_u32_e32 v10, s10, v5
	v_add_nc_u32_e32 v12, s11, v4
	v_add_nc_u32_e32 v13, s3, v13
	v_add_nc_u32_e32 v15, s4, v15
	v_add_nc_u32_e32 v14, s5, v14
	v_add3_u32 v37, v0, v2, s12
	v_add_nc_u32_e32 v38, s13, v8
	v_add_nc_u32_e32 v7, s14, v7
	v_add_nc_u32_e32 v39, s15, v3
	v_add_nc_u32_e32 v16, s2, v16
	s_waitcnt vmcnt(3)
	v_xor_b32_e32 v0, v1, v18
	v_xor_b32_e32 v1, v11, v19
	s_waitcnt vmcnt(1)
	v_xor_b32_e32 v8, v6, v26
	v_xor_b32_e32 v9, v9, v27
	v_xor_b32_e32 v10, v10, v28
	v_xor_b32_e32 v11, v12, v29
	v_xor_b32_e32 v3, v13, v21
	v_xor_b32_e32 v4, v15, v22
	v_xor_b32_e32 v5, v14, v23
	s_waitcnt vmcnt(0)
	v_xor_b32_e32 v12, v37, v30
	v_xor_b32_e32 v13, v38, v31
	v_xor_b32_e32 v14, v7, v32
	v_xor_b32_e32 v15, v39, v33
	v_xor_b32_e32 v2, v16, v20
	v_xor_b32_e32 v6, v17, v24
	v_xor_b32_e32 v7, v36, v25
	s_clause 0x3
	global_store_b128 v[34:35], v[8:11], off offset:32
	global_store_b128 v[34:35], v[12:15], off offset:48
	global_store_b128 v[34:35], v[0:3], off
	global_store_b128 v[34:35], v[4:7], off offset:16
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel chacha20
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 16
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
		.amdhsa_next_free_vgpr 40
		.amdhsa_next_free_sgpr 32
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
		.amdhsa_inst_pref_size 9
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
	.set chacha20.num_vgpr, 40
	.set chacha20.num_agpr, 0
	.set chacha20.numbered_sgpr, 32
	.set chacha20.num_named_barrier, 0
	.set chacha20.private_seg_size, 0
	.set chacha20.uses_vcc, 1
	.set chacha20.uses_flat_scratch, 0
	.set chacha20.has_dyn_sized_stack, 0
	.set chacha20.has_recursion, 0
	.set chacha20.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 1060
; TotalNumSgprs: 34
; NumVgprs: 40
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 34
; NumVGPRsForWavesPerEU: 40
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
    .sgpr_count:     34
    .sgpr_spill_count: 0
    .symbol:         chacha20.kd
    .uses_dynamic_stack: false
    .vgpr_count:     40
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
