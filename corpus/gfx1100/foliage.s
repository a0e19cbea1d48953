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
; %bb.0:
	s_mov_b32 s3, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	s_mov_b32 m0, s2
	s_mov_b32 s2, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	lds_param_load v2, attr0.x wait_vdst:15
	lds_param_load v3, attr0.y wait_vdst:15
	s_mov_b32 exec_lo, s2
	s_clause 0x1
	s_load_b256 s[4:11], s[0:1], 0x0
	s_load_b128 s[12:15], s[0:1], 0x20
	v_interp_p10_f32 v6, v2, v0, v2 wait_exp:1
	v_interp_p10_f32 v7, v3, v0, v3 wait_exp:0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_interp_p2_f32 v10, v2, v1, v6 wait_exp:7
	v_interp_p2_f32 v11, v3, v1, v7 wait_exp:7
	s_waitcnt lgkmcnt(0)
	image_sample v[6:9], v[10:11], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_waitcnt vmcnt(0)
	v_cmp_le_f32_e32 vcc_lo, 0.5, v9
	s_and_not1_b32 s2, exec_lo, vcc_lo
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_not1_b32 s3, s3, s2
	s_cbranch_scc0 .LBB0_2
; %bb.1:
	s_wqm_b32 s2, s3
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 exec_lo, exec_lo, s2
	s_clause 0x1
	s_load_b128 s[12:15], s[0:1], 0x60
	s_load_b256 s[4:11], s[0:1], 0x40
	v_dual_mul_f32 v10, 0x41400000, v10 :: v_dual_mul_f32 v11, 0x41400000, v11
	s_mov_b32 s0, exec_lo
	s_waitcnt lgkmcnt(0)
	image_sample v[10:13], v[10:11], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_wqm_b32 exec_lo, exec_lo
	lds_param_load v2, attr1.x wait_vdst:15
	lds_param_load v3, attr1.y wait_vdst:15
	lds_param_load v4, attr1.z wait_vdst:15
	lds_param_load v5, attr0.z wait_vdst:15
	s_mov_b32 exec_lo, s0
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 exec_lo, exec_lo, s3
	v_interp_p10_f32 v14, v5, v0, v5 wait_exp:0
	v_interp_p10_f32 v15, v2, v0, v2 wait_exp:7
	v_interp_p10_f32 v16, v3, v0, v3 wait_exp:7
	v_interp_p10_f32 v0, v4, v0, v4 wait_exp:7
	s_waitcnt vmcnt(0)
	v_dual_mul_f32 v7, v7, v11 :: v_dual_mul_f32 v6, v6, v10
	v_interp_p2_f32 v14, v5, v1, v14 wait_exp:7
	v_interp_p2_f32 v15, v2, v1, v15 wait_exp:7
	v_interp_p2_f32 v16, v3, v1, v16 wait_exp:7
	v_interp_p2_f32 v0, v4, v1, v0 wait_exp:7
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_dual_mul_f32 v1, v8, v12 :: v_dual_mul_f32 v14, 0xbc800000, v14
	v_dual_mul_f32 v9, v9, v13 :: v_dual_mul_f32 v6, v15, v6
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_exp_f32_e32 v8, v14
	v_mul_f32_e32 v0, v0, v1
	v_mul_f32_e32 v1, v16, v7
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_f32 v7, -1.0, v9 :: v_dual_add_f32 v6, 0xbf200000, v6
	v_add_f32_e32 v1, 0xbf300000, v1
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f32 v7, v7, v8, 1.0
	v_fmaak_f32 v6, v6, v8, 0x3f200000
	v_fmaak_f32 v1, v1, v8, 0x3f300000
	v_add_f32_e32 v0, 0xbf400000, v0
	s_delay_alu instid0(VALU_DEP_1)
	v_fmaak_f32 v0, v0, v8, 0x3f400000
	exp mrt0 v6, v1, v0, v7 done
	s_endpgm
.LBB0_2:
	s_mov_b32 exec_lo, 0
	exp mrt0 off, off, off, off done
	s_endpgm
.Lfunc_end0:
	.size	main, .Lfunc_end0-main
                                        ; -- End function
	.set main.num_vgpr, 17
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
; codeLenInByte = 432
; TotalNumSgprs: 18
; NumVgprs: 17
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 17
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
	.amd_amdgpu_isa "amdgcn----gfx1100"
