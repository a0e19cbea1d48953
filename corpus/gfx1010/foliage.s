	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	1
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
; %bb.0:
	s_mov_b32 s3, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	s_clause 0x1
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	s_load_dwordx4 s[12:15], s[0:1], 0x20
	s_mov_b32 m0, s2
	v_interp_p1_f32_e32 v6, v0, attr0.x
	v_interp_p1_f32_e32 v7, v0, attr0.y
	v_interp_p2_f32_e32 v6, v1, attr0.x
	v_interp_p2_f32_e32 v7, v1, attr0.y
	s_waitcnt lgkmcnt(0)
	image_sample v[2:5], v[6:7], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_waitcnt vmcnt(0)
	v_cmp_le_f32_e32 vcc_lo, 0.5, v5
	s_andn2_b32 s2, exec_lo, vcc_lo
	s_andn2_b32 s3, s3, s2
	s_cbranch_scc0 .LBB0_2
; %bb.1:
	s_wqm_b32 s2, s3
	s_and_b32 exec_lo, exec_lo, s2
	s_clause 0x1
	s_load_dwordx4 s[12:15], s[0:1], 0x60
	s_load_dwordx8 s[4:11], s[0:1], 0x40
	v_mul_f32_e32 v6, 0x41400000, v6
	v_mul_f32_e32 v7, 0x41400000, v7
	s_and_b32 exec_lo, exec_lo, s3
	s_waitcnt lgkmcnt(0)
	image_sample v[6:9], v[6:7], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	v_interp_p1_f32_e32 v10, v0, attr0.z
	v_interp_p1_f32_e32 v11, v0, attr1.x
	v_interp_p1_f32_e32 v12, v0, attr1.y
	v_interp_p1_f32_e32 v0, v0, attr1.z
	v_interp_p2_f32_e32 v10, v1, attr0.z
	v_interp_p2_f32_e32 v11, v1, attr1.x
	v_interp_p2_f32_e32 v12, v1, attr1.y
	v_interp_p2_f32_e32 v0, v1, attr1.z
	v_mul_f32_e32 v10, 0xbc800000, v10
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v1, v4, v8
	v_mul_f32_e32 v3, v3, v7
	v_mul_f32_e32 v2, v2, v6
	v_exp_f32_e32 v4, v10
	v_mul_f32_e32 v5, v5, v9
	v_mul_f32_e32 v0, v0, v1
	v_mul_f32_e32 v1, v12, v3
	v_mul_f32_e32 v2, v11, v2
	v_add_f32_e32 v3, -1.0, v5
	v_add_f32_e32 v0, 0xbf400000, v0
	v_add_f32_e32 v1, 0xbf300000, v1
	v_add_f32_e32 v2, 0xbf200000, v2
	v_fma_f32 v3, v3, v4, 1.0
	v_fmaak_f32 v0, v0, v4, 0x3f400000
	v_fmaak_f32 v1, v1, v4, 0x3f300000
	v_fmaak_f32 v2, v2, v4, 0x3f200000
	exp mrt0 v2, v1, v0, v3 done vm
	s_endpgm
.LBB0_2:
	s_mov_b32 exec_lo, 0
	exp null off, off, off, off done vm
	s_endpgm
.Lfunc_end0:
	.size	main, .Lfunc_end0-main
                                        ; -- End function
	.set main.num_vgpr, 13
	.set main.num_agpr, 0
	.set main.numbered_sgpr, 16
	.set main.num_named_barrier, 0
	.set main.private_seg_size, 0
	.set main.uses_vcc, 1
	.set main.uses_flat_scratch, 0
	.set main.has_dyn_sized_stack, 0
	.set main.has_recursion, 0
	.set main.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 308
; TotalNumSgprs: 18
; NumVgprs: 13
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 13
; Occupancy: 20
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
	.amd_amdgpu_isa "amdgcn----gfx1010"
