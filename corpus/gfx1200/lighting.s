	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	3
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
	s_delay_alu instid0(SALU_CYCLE_1)
	s_mov_b32 s4, exec_lo
	s_mov_b32 m0, s2
	s_wqm_b32 exec_lo, exec_lo
	ds_param_load v2, attr0.x wait_va_vdst:15 wait_vm_vsrc:1
	ds_param_load v3, attr0.y wait_va_vdst:15 wait_vm_vsrc:1
	s_mov_b32 exec_lo, s4
	s_clause 0x1
	s_load_b128 s[12:15], s[0:1], 0x60
	s_load_b256 s[4:11], s[0:1], 0x40
	v_interp_p10_f32 v5, v2, v0, v2 wait_exp:1
	v_interp_p10_f32 v6, v3, v0, v3 wait_exp:0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_interp_p2_f32 v12, v2, v1, v5 wait_exp:7
	v_interp_p2_f32 v13, v3, v1, v6 wait_exp:7
	s_wait_kmcnt 0x0
	image_sample v[14:17], [v12, v13], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_clause 0x1
	s_load_b256 s[4:11], s[0:1], 0x0
	s_load_b128 s[12:15], s[0:1], 0x20
	s_wait_kmcnt 0x0
	image_sample v[5:8], [v12, v13], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_mov_b32 s4, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	ds_param_load v2, attr1.x wait_va_vdst:15 wait_vm_vsrc:1
	ds_param_load v3, attr1.y wait_va_vdst:15 wait_vm_vsrc:1
	ds_param_load v4, attr1.z wait_va_vdst:15 wait_vm_vsrc:1
	s_mov_b32 exec_lo, s4
	v_interp_p10_f32 v9, v3, v0, v3 wait_exp:1
	v_interp_p10_f32 v10, v2, v0, v2 wait_exp:7
	s_wait_samplecnt 0x1
	v_fma_f32 v11, v15, 2.0, -1.0
	v_interp_p10_f32 v15, v4, v0, v4 wait_exp:0
	v_fma_f32 v14, v14, 2.0, -1.0
	v_interp_p2_f32 v9, v3, v1, v9 wait_exp:7
	v_interp_p2_f32 v10, v2, v1, v10 wait_exp:7
	v_mul_f32_e32 v17, v11, v11
	v_interp_p2_f32 v20, v4, v1, v15 wait_exp:7
	v_fma_f32 v21, v16, 2.0, -1.0
	v_mul_f32_e32 v18, v9, v9
	s_mov_b32 s4, exec_lo
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v18, v10, v10
	v_dual_fmac_f32 v17, v14, v14 :: v_dual_fmac_f32 v18, v20, v20
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v17, v21, v21
	v_rsq_f32_e32 v22, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(TRANS32_DEP_1)
	v_rsq_f32_e32 v17, v17
	v_dual_mul_f32 v18, v9, v22 :: v_dual_mul_f32 v15, v11, v17
	s_wait_samplecnt 0x0
	v_dual_mul_f32 v16, v14, v17 :: v_dual_mul_f32 v9, 0x3e400000, v7
	v_dual_mul_f32 v20, v20, v22 :: v_dual_mul_f32 v11, 0x3e000000, v5
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v14, v18, v15 :: v_dual_mul_f32 v17, v21, v17
	v_mul_f32_e32 v19, v10, v22
	v_dual_mul_f32 v10, 0x3e000000, v6 :: v_dual_mov_b32 v21, v8
	v_fmac_f32_e32 v14, v19, v16
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v14, v20, v17
	v_cmpx_lt_f32_e32 0, v14
	s_cbranch_execz .LBB0_2
; %bb.1:                                ; %lit
	s_clause 0x1
	s_load_b256 s[8:15], s[0:1], 0x80
	s_load_b128 s[16:19], s[0:1], 0xa0
	s_mov_b32 m0, s2
	s_mov_b32 s0, exec_lo
	s_wait_kmcnt 0x0
	image_sample v[21:24], [v12, v13], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_wqm_b32 exec_lo, exec_lo
	ds_param_load v2, attr2.x wait_va_vdst:15 wait_vm_vsrc:1
	ds_param_load v3, attr2.y wait_va_vdst:15 wait_vm_vsrc:1
	ds_param_load v4, attr2.z wait_va_vdst:15 wait_vm_vsrc:1
	s_mov_b32 exec_lo, s0
	v_interp_p10_f32 v12, v3, v0, v3 wait_exp:1
	v_interp_p10_f32 v13, v2, v0, v2 wait_exp:7
	v_interp_p10_f32 v0, v4, v0, v4 wait_exp:0
	v_fmac_f32_e32 v10, v6, v14
	v_fmac_f32_e32 v9, v7, v14
	v_interp_p2_f32 v12, v3, v1, v12 wait_exp:7
	v_interp_p2_f32 v13, v2, v1, v13 wait_exp:7
	v_interp_p2_f32 v0, v4, v1, v0 wait_exp:7
	v_fmac_f32_e32 v11, v5, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v25, v12, v12
	v_fmac_f32_e32 v25, v13, v13
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v25, v0, v0
	v_rsq_f32_e32 v1, v25
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v0, v0, v1
	v_dual_mul_f32 v13, v13, v1 :: v_dual_add_f32 v0, v0, v20
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_mul_f32 v12, v12, v1 :: v_dual_add_f32 v1, v13, v19
	v_add_f32_e32 v12, v12, v18
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v13, v12, v12
	v_fmac_f32_e32 v13, v1, v1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v13, v0, v0
	v_rsq_f32_e32 v13, v13
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_3)
	v_mul_f32_e32 v12, v12, v13
	v_mul_f32_e32 v1, v1, v13
	v_mul_f32_e32 v0, v0, v13
	v_mul_f32_e32 v12, v12, v15
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v12, v1, v16
	v_fmac_f32_e32 v12, v0, v17
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_max_num_f32_e32 v0, 0, v12
	v_log_f32_e32 v0, v0
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f32_e32 v0, 0x42400000, v0
	v_exp_f32_e32 v0, v0
	s_wait_samplecnt 0x0
	s_delay_alu instid0(TRANS32_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_dual_fmac_f32 v8, v8, v14 :: v_dual_fmac_f32 v11, v21, v0
	v_fmac_f32_e32 v8, v24, v0
	v_fmac_f32_e32 v9, v23, v0
	s_delay_alu instid0(VALU_DEP_2)
	v_dual_fmac_f32 v10, v22, v0 :: v_dual_mov_b32 v21, v8
.LBB0_2:                                ; %done
	s_or_b32 exec_lo, exec_lo, s4
	s_delay_alu instid0(SALU_CYCLE_1)
	s_and_b32 exec_lo, exec_lo, s3
	export mrt0 v11, v10, v9, v21 done
	s_endpgm
.Lfunc_end0:
	.size	main, .Lfunc_end0-main
                                        ; -- End function
	.set main.num_vgpr, 26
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
; codeLenInByte = 700
; TotalNumSgprs: 20
; NumVgprs: 26
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 20
; NumVGPRsForWavesPerEU: 26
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
	.amd_amdgpu_isa "amdgcn----gfx1200"
