	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	2
	.long	165608
	.long	0
	.long	45100
	.long	0
	.long	165580
	.long	1
	.long	165584
	.long	1
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	main                            ; -- Begin function main
	.p2align	8
	.type	main,@function
main:                                   ; @main
; %bb.0:                                ; %entry
	s_mov_b32 s3, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	s_clause 0x1
	s_load_dwordx4 s[12:15], s[0:1], 0x60
	s_load_dwordx8 s[4:11], s[0:1], 0x40
	s_mov_b32 m0, s2
	v_interp_p1_f32_e32 v9, v0, attr0.x
	v_interp_p1_f32_e32 v10, v0, attr0.y
	v_interp_p1_f32_e32 v6, v0, attr1.y
	v_interp_p1_f32_e32 v7, v0, attr1.x
	v_interp_p1_f32_e32 v17, v0, attr1.z
	v_interp_p2_f32_e32 v9, v1, attr0.x
	v_interp_p2_f32_e32 v10, v1, attr0.y
	v_interp_p2_f32_e32 v6, v1, attr1.y
	v_interp_p2_f32_e32 v7, v1, attr1.x
	v_interp_p2_f32_e32 v17, v1, attr1.z
	s_waitcnt lgkmcnt(0)
	image_sample v[11:14], v[9:10], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_clause 0x1
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	s_load_dwordx4 s[12:15], s[0:1], 0x20
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v14, v6, v6
	v_fmac_f32_e32 v14, v7, v7
	v_fmac_f32_e32 v14, v17, v17
	v_rsq_f32_e32 v20, v14
	s_waitcnt lgkmcnt(0)
	image_sample v[2:5], v[9:10], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_mov_b32 s4, exec_lo
	v_mul_f32_e32 v15, v6, v20
	v_mul_f32_e32 v16, v7, v20
	v_mul_f32_e32 v17, v17, v20
	v_fma_f32 v8, v12, 2.0, -1.0
	v_fma_f32 v11, v11, 2.0, -1.0
	v_fma_f32 v18, v13, 2.0, -1.0
	v_mul_f32_e32 v12, v8, v8
	v_fmac_f32_e32 v12, v11, v11
	v_fmac_f32_e32 v12, v18, v18
	v_rsq_f32_e32 v19, v12
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v6, 0x3e400000, v4
	v_mul_f32_e32 v7, 0x3e000000, v3
	v_mul_f32_e32 v12, v8, v19
	v_mul_f32_e32 v13, v11, v19
	v_mul_f32_e32 v14, v18, v19
	v_mul_f32_e32 v8, 0x3e000000, v2
	v_mov_b32_e32 v18, v5
	v_mul_f32_e32 v11, v15, v12
	v_fmac_f32_e32 v11, v16, v13
	v_fmac_f32_e32 v11, v17, v14
	v_cmpx_lt_f32_e32 0, v11
	s_cbranch_execz .LBB0_2
; %bb.1:                                ; %lit
	s_clause 0x1
	s_load_dwordx8 s[8:15], s[0:1], 0x80
	s_load_dwordx4 s[16:19], s[0:1], 0xa0
	s_mov_b32 m0, s2
	v_fmac_f32_e32 v5, v5, v11
	v_fmac_f32_e32 v6, v4, v11
	v_fmac_f32_e32 v7, v3, v11
	v_fmac_f32_e32 v8, v2, v11
	s_waitcnt lgkmcnt(0)
	image_sample v[18:21], v[9:10], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D
	v_interp_p1_f32_e32 v9, v0, attr2.y
	v_interp_p1_f32_e32 v10, v0, attr2.x
	v_interp_p1_f32_e32 v0, v0, attr2.z
	v_interp_p2_f32_e32 v9, v1, attr2.y
	v_interp_p2_f32_e32 v10, v1, attr2.x
	v_interp_p2_f32_e32 v0, v1, attr2.z
	v_mul_f32_e32 v22, v9, v9
	v_fmac_f32_e32 v22, v10, v10
	v_fmac_f32_e32 v22, v0, v0
	v_rsq_f32_e32 v1, v22
	v_mul_f32_e32 v9, v9, v1
	v_mul_f32_e32 v10, v10, v1
	v_mul_f32_e32 v0, v0, v1
	v_add_f32_e32 v9, v9, v15
	v_add_f32_e32 v1, v10, v16
	v_add_f32_e32 v0, v0, v17
	v_mul_f32_e32 v10, v9, v9
	v_fmac_f32_e32 v10, v1, v1
	v_fmac_f32_e32 v10, v0, v0
	v_rsq_f32_e32 v10, v10
	v_mul_f32_e32 v9, v9, v10
	v_mul_f32_e32 v1, v1, v10
	v_mul_f32_e32 v0, v0, v10
	v_mul_f32_e32 v9, v9, v12
	v_fmac_f32_e32 v9, v1, v13
	v_fmac_f32_e32 v9, v0, v14
	v_max_f32_e32 v0, 0, v9
	v_log_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x42400000, v0
	v_exp_f32_e32 v0, v0
	s_waitcnt vmcnt(0)
	v_fmac_f32_e32 v5, v21, v0
	v_fmac_f32_e32 v6, v20, v0
	v_fmac_f32_e32 v7, v19, v0
	v_fmac_f32_e32 v8, v18, v0
	v_mov_b32_e32 v18, v5
.LBB0_2:                                ; %done
	s_or_b32 exec_lo, exec_lo, s4
	s_and_b32 exec_lo, exec_lo, s3
	exp mrt0 v8, v7, v6, v18 done vm
	s_endpgm
.Lfunc_end0:
	.size	main, .Lfunc_end0-main
                                        ; -- End function
	.set main.num_vgpr, 23
	.set main.num_agpr, 0
	.set main.numbered_sgpr, 20
	.set main.num_named_barrier, 0
	.set main.private_seg_size, 0
	.set main.uses_vcc, 0
	.set main.uses_flat_scratch, 0
	.set main.has_dyn_sized_stack, 0
	.set main.has_recursion, 0
	.set main.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 476
; TotalNumSgprs: 20
; NumVgprs: 23
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 20
; NumVGPRsForWavesPerEU: 23
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 0
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx1030"
