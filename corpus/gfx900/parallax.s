	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	130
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
	s_mov_b64 s[16:17], exec
	s_wqm_b64 exec, exec
	s_mov_b32 m0, s2
	s_load_dwordx8 s[4:11], s[0:1], 0x40
	s_load_dwordx4 s[12:15], s[0:1], 0x60
	v_interp_p1_f32_e32 v3, v0, attr1.y
	v_interp_p1_f32_e32 v2, v0, attr1.x
	v_interp_p2_f32_e32 v3, v1, attr1.y
	v_interp_p2_f32_e32 v2, v1, attr1.x
	v_interp_p1_f32_e32 v6, v0, attr1.z
	v_mul_f32_e32 v7, v3, v3
	v_interp_p2_f32_e32 v6, v1, attr1.z
	v_fma_f32 v7, v2, v2, v7
	v_fma_f32 v6, v6, v6, v7
	v_rsq_f32_e32 v6, v6
	v_interp_p1_f32_e32 v4, v0, attr0.x
	v_interp_p1_f32_e32 v5, v0, attr0.y
	v_interp_p2_f32_e32 v4, v1, attr0.x
	v_interp_p2_f32_e32 v5, v1, attr0.y
	v_mul_f32_e32 v7, v2, v6
	v_mul_f32_e32 v8, v3, v6
	s_mov_b64 s[18:19], 0
	v_mov_b32_e32 v9, 0
.LBB0_1:                                ; %march
                                        ; =>This Inner Loop Header: Depth=1
	v_mov_b32_e32 v6, v9
	v_mul_f32_e32 v3, 0xbdc00000, v6
	v_fma_f32 v2, v7, v3, v4
	v_fma_f32 v3, v8, v3, v5
	s_waitcnt lgkmcnt(0)
	image_sample v10, v[2:3], s[4:11], s[12:15] dmask:0x1
	v_add_f32_e32 v9, 0x3d800000, v6
	s_waitcnt vmcnt(0)
	v_cmp_nlt_f32_e32 vcc, v9, v10
	s_or_b64 s[18:19], vcc, s[18:19]
	s_andn2_b64 exec, exec, s[18:19]
	s_cbranch_execnz .LBB0_1
; %bb.2:                                ; %shade
	s_or_b64 exec, exec, s[18:19]
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	s_load_dwordx4 s[12:15], s[0:1], 0x20
	s_mov_b32 m0, s2
	s_and_b64 exec, exec, s[16:17]
	s_waitcnt lgkmcnt(0)
	image_sample v[2:5], v[2:3], s[4:11], s[12:15] dmask:0xf
	v_interp_p1_f32_e32 v7, v0, attr2.x
	v_interp_p1_f32_e32 v8, v0, attr2.y
	v_interp_p1_f32_e32 v0, v0, attr2.z
	s_mov_b32 s0, 0xbf400000
	v_interp_p2_f32_e32 v7, v1, attr2.x
	v_interp_p2_f32_e32 v8, v1, attr2.y
	v_interp_p2_f32_e32 v0, v1, attr2.z
	v_fma_f32 v6, v6, s0, 1.0
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v1, v7, v2
	v_mul_f32_e32 v2, v8, v3
	v_mul_f32_e32 v0, v0, v4
	v_mul_f32_e32 v3, v6, v5
	v_mul_f32_e32 v0, v6, v0
	v_mul_f32_e32 v2, v6, v2
	v_mul_f32_e32 v1, v6, v1
	exp mrt0 v1, v2, v0, v3 done vm
	s_endpgm
.Lfunc_end0:
	.size	main, .Lfunc_end0-main
                                        ; -- End function
	.set main.num_vgpr, 11
	.set main.num_agpr, 0
	.set main.numbered_sgpr, 20
	.set main.num_named_barrier, 0
	.set main.private_seg_size, 0
	.set main.uses_vcc, 1
	.set main.uses_flat_scratch, 0
	.set main.has_dyn_sized_stack, 0
	.set main.has_recursion, 0
	.set main.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 300
; TotalNumSgprs: 24
; NumVgprs: 11
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 24
; NumVGPRsForWavesPerEU: 11
; Occupancy: 10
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
	.amd_amdgpu_isa "amdgcn----gfx900"
