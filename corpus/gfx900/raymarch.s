	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.p2align	2                               ; -- Begin function scene
	.type	scene,@function
scene:                                  ; @scene
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mul_f32_e32 v2, v2, v2
	v_fma_f32 v0, v0, v0, v2
	v_sqrt_f32_e32 v0, v0
	v_mul_f32_e32 v2, v1, v1
	v_add_f32_e32 v1, 0x3f19999a, v1
	s_mov_b32 s4, 0x3e99999a
	v_add_f32_e32 v0, 0xbfc00000, v0
	v_fma_f32 v0, v0, v0, v2
	v_sqrt_f32_e32 v0, v0
	v_add_f32_e32 v0, 0xbecccccd, v0
	v_sub_f32_e32 v2, v0, v1
	v_min_f32_e32 v0, v0, v1
	v_sub_f32_e64 v1, s4, |v2|
	v_max_f32_e32 v1, 0, v1
	v_mul_f32_e32 v1, v1, v1
	s_mov_b32 s4, 0xbf555326
	v_fma_f32 v0, v1, s4, v0
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	scene, .Lfunc_end0-scene
                                        ; -- End function
	.set .Lscene.num_vgpr, 3
	.set .Lscene.num_agpr, 0
	.set .Lscene.numbered_sgpr, 32
	.set .Lscene.num_named_barrier, 0
	.set .Lscene.private_seg_size, 0
	.set .Lscene.uses_vcc, 0
	.set .Lscene.uses_flat_scratch, 0
	.set .Lscene.has_dyn_sized_stack, 0
	.set .Lscene.has_recursion, 0
	.set .Lscene.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 112
; TotalNumSgprs: 36
; NumVgprs: 3
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	raymarch                ; -- Begin function raymarch
	.globl	raymarch
	.p2align	8
	.type	raymarch,@function
raymarch:                               ; @raymarch
; %bb.0:
	s_add_u32 s0, s0, s8
	s_load_dwordx8 s[8:15], s[4:5], 0x8
	v_lshl_or_b32 v10, s6, 8, v0
	s_addc_u32 s1, s1, 0
	s_mov_b32 s32, 0
	s_waitcnt lgkmcnt(0)
	v_cmp_gt_u32_e32 vcc, s8, v10
	s_and_saveexec_b64 s[16:17], vcc
	s_cbranch_execz .LBB1_8
; %bb.1:
	v_cvt_f32_u32_e32 v1, s7
	v_cvt_f32_u32_e32 v0, v10
	s_load_dwordx2 s[16:17], s[4:5], 0x0
	s_load_dwordx2 s[18:19], s[4:5], 0x28
	s_mov_b32 s20, s10
	v_fma_f32 v1, -v1, s9, 0.5
	v_fma_f32 v0, v0, s9, -1.0
	v_mul_f32_e32 v2, v1, v1
	v_fma_f32 v2, v0, v0, v2
	v_add_f32_e32 v2, 0x40100000, v2
	v_rsq_f32_e32 v2, v2
	s_mov_b32 s21, s11
	s_mov_b32 s22, s12
	v_mov_b32_e32 v3, s20
	v_mul_f32_e32 v7, 0x3fc00000, v2
	v_mul_f32_e32 v6, v1, v2
	v_mul_f32_e32 v8, v0, v2
	s_mov_b32 s5, 0
	v_mov_b32_e32 v11, 0
	s_mov_b64 s[10:11], 0
	v_mov_b32_e32 v4, s21
	v_mov_b32_e32 v5, s22
	s_mov_b32 s6, 0x3a83126f
	s_mov_b32 s9, 0x42200000
.LBB1_2:                                ; =>This Inner Loop Header: Depth=1
	s_getpc_b64 s[12:13]
	s_add_u32 s12, s12, scene@rel32@lo+4
	s_addc_u32 s13, s13, scene@rel32@hi+12
	v_mov_b32_e32 v0, v3
	v_mov_b32_e32 v1, v4
	v_mov_b32_e32 v2, v5
	s_swappc_b64 s[30:31], s[12:13]
	s_add_i32 s19, s5, 1
	s_cmpk_gt_u32 s5, 0x5e
	v_add_f32_e32 v11, v11, v0
	v_cmp_nlt_f32_e32 vcc, s6, v0
	s_cselect_b64 s[12:13], -1, 0
	v_cmp_ngt_f32_e64 s[4:5], s9, v11
	s_or_b64 s[12:13], s[12:13], vcc
	s_or_b64 s[4:5], s[12:13], s[4:5]
	s_and_b64 s[4:5], exec, s[4:5]
	v_fma_f32 v5, v7, v0, v5
	v_fma_f32 v4, v6, v0, v4
	v_fma_f32 v3, v8, v0, v3
	s_or_b64 s[10:11], s[4:5], s[10:11]
	s_mov_b32 s5, s19
	s_andn2_b64 exec, exec, s[10:11]
	s_cbranch_execnz .LBB1_2
; %bb.3:
	s_or_b64 exec, exec, s[10:11]
	v_mul_f32_e32 v1, 0x3ecccccd, v6
	s_mov_b32 s4, 0x3a83126f
	v_sub_f32_e32 v9, 0x3f666666, v1
	v_sub_f32_e32 v8, 0x3f333333, v1
	v_sub_f32_e32 v7, 0.5, v1
	v_cmp_ge_f32_e32 vcc, s4, v0
	s_and_saveexec_b64 s[10:11], vcc
	s_cbranch_execz .LBB1_7
; %bb.4:
	v_mov_b32_e32 v2, 0x3c23d70a
	v_fma_f32 v0, s14, v2, v3
	v_fma_f32 v1, s15, v2, v4
	v_fma_f32 v2, s18, v2, v5
	s_getpc_b64 s[12:13]
	s_add_u32 s12, s12, scene@rel32@lo+4
	s_addc_u32 s13, s13, scene@rel32@hi+12
	s_swappc_b64 s[30:31], s[12:13]
	v_mov_b32_e32 v6, v0
	v_mov_b32_e32 v0, v3
	v_mov_b32_e32 v1, v4
	v_mov_b32_e32 v2, v5
	s_swappc_b64 s[30:31], s[12:13]
	v_sub_f32_e32 v0, v6, v0
	v_mul_f32_e32 v6, 0x42c80000, v0
	v_cmp_lt_f32_e32 vcc, 0, v6
	v_mov_b32_e32 v0, 0x3dcccccd
	s_and_saveexec_b64 s[20:21], vcc
	s_cbranch_execz .LBB1_6
; %bb.5:
	v_fma_f32 v0, s14, 0.5, v3
	v_fma_f32 v1, s15, 0.5, v4
	v_fma_f32 v2, s18, 0.5, v5
	s_swappc_b64 s[30:31], s[12:13]
	v_mul_f32_e32 v0, 4.0, v0
	v_min_f32_e32 v0, 1.0, v0
	s_mov_b32 s4, 0x3dcccccd
	v_fma_f32 v0, v6, v0, s4
.LBB1_6:
	s_or_b64 exec, exec, s[20:21]
	v_floor_f32_e32 v1, v3
	v_floor_f32_e32 v2, v5
	v_cvt_i32_f32_e32 v1, v1
	v_cvt_i32_f32_e32 v2, v2
	v_mov_b32_e32 v3, 0x3f4ccccd
	v_mov_b32_e32 v4, 0x3f333333
	v_xor_b32_e32 v1, v1, v2
	v_and_b32_e32 v1, 1, v1
	v_mov_b32_e32 v2, 0x3e4ccccd
	v_cmp_eq_u32_e32 vcc, 0, v1
	v_cndmask_b32_e32 v1, v3, v2, vcc
	v_mov_b32_e32 v2, 0x3e99999a
	v_cndmask_b32_e32 v2, v3, v2, vcc
	v_cndmask_b32_e32 v3, v3, v4, vcc
	v_mul_f32_e32 v4, 0xbd4ccccd, v11
	v_mul_f32_e32 v4, 0x3fb8aa3b, v4
	v_exp_f32_e32 v4, v4
	v_fma_f32 v3, v3, v0, -v7
	v_fma_f32 v2, v2, v0, -v8
	v_fma_f32 v0, v1, v0, -v9
	v_fma_f32 v9, v0, v4, v9
	v_fma_f32 v8, v2, v4, v8
	v_fma_f32 v7, v3, v4, v7
.LBB1_7:
	s_or_b64 exec, exec, s[10:11]
	s_mul_i32 s4, s8, s7
	v_add_u32_e32 v0, s4, v10
	v_mov_b32_e32 v1, 0
	v_lshlrev_b64 v[0:1], 4, v[0:1]
	v_mov_b32_e32 v2, s17
	v_add_co_u32_e32 v0, vcc, s16, v0
	v_addc_co_u32_e32 v1, vcc, v2, v1, vcc
	v_mov_b32_e32 v10, 1.0
	global_store_dwordx4 v[0:1], v[7:10], off
.LBB1_8:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel raymarch
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 48
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 12
		.amdhsa_next_free_sgpr 33
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end1:
	.size	raymarch, .Lfunc_end1-raymarch
                                        ; -- End function
	.set raymarch.num_vgpr, max(12, .Lscene.num_vgpr)
	.set raymarch.num_agpr, max(0, .Lscene.num_agpr)
	.set raymarch.numbered_sgpr, max(33, .Lscene.numbered_sgpr)
	.set raymarch.num_named_barrier, max(0, .Lscene.num_named_barrier)
	.set raymarch.private_seg_size, 0+max(.Lscene.private_seg_size)
	.set raymarch.uses_vcc, or(1, .Lscene.uses_vcc)
	.set raymarch.uses_flat_scratch, or(0, .Lscene.uses_flat_scratch)
	.set raymarch.has_dyn_sized_stack, or(0, .Lscene.has_dyn_sized_stack)
	.set raymarch.has_recursion, or(0, .Lscene.has_recursion)
	.set raymarch.has_indirect_call, or(0, .Lscene.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 700
; TotalNumSgprs: 37
; NumVgprs: 12
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 4
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 37
; NumVGPRsForWavesPerEU: 12
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 3
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         0
        .size:           8
        .type_name:      'float4*'
        .value_kind:     global_buffer
      - .offset:         8
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         12
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         16
        .size:           16
        .type_name:      float3
        .value_kind:     by_value
      - .offset:         32
        .size:           16
        .type_name:      float3
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 16
    .kernarg_segment_size: 48
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           raymarch
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     37
    .sgpr_spill_count: 0
    .symbol:         raymarch.kd
    .uses_dynamic_stack: false
    .vgpr_count:     12
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
