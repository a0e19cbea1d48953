	.amdgcn_target "amdgcn-amd-amdhsa--gfx1200"
	.amdhsa_code_object_version 6
	.text
	.protected	bicubic                 ; -- Begin function bicubic
	.globl	bicubic
	.p2align	8
	.type	bicubic,@function
bicubic:                                ; @bicubic
; %bb.0:
	s_load_b128 s[4:7], s[0:1], 0x10
	v_lshl_or_b32 v0, ttmp9, 8, v0
	s_mov_b32 s2, exec_lo
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1)
	v_cmpx_gt_u32_e64 s6, v0
	s_cbranch_execz .LBB0_2
; %bb.1:
	v_cvt_f32_u32_e32 v1, v0
	s_cvt_f32_u32 s2, ttmp7
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(SALU_CYCLE_2)
	v_dual_mov_b32 v2, 0 :: v_dual_add_f32 v1, 0.5, v1
	s_add_f32 s2, s2, 0.5
	s_delay_alu instid0(SALU_CYCLE_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_fmaak_f32 s8, s2, s7, 0xbf000000
	v_fma_f32 v7, v1, s7, -0.5
	s_load_b128 s[0:3], s[0:1], 0x0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_floor_f32 s7, s8
	v_floor_f32_e32 v8, v7
	s_wait_alu depctr_sa_sdst(0)
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_cvt_i32_f32 s9, s7
	v_cvt_i32_f32_e32 v9, v8
	s_delay_alu instid0(SALU_CYCLE_2) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_min_i32 s10, s9, s5
	s_add_co_i32 s10, s10, -1
	s_cmp_gt_i32 s9, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_min_i32_e32 v1, s4, v9
	v_add_nc_u32_e32 v3, 1, v9
	v_cmp_lt_i32_e32 vcc_lo, 0, v9
	s_cselect_b32 s10, s10, 0
	v_add_nc_u32_e32 v5, 3, v9
	v_add_nc_u32_e32 v1, -1, v1
	v_min_i32_e32 v3, s4, v3
	s_mul_i32 s10, s10, s4
	s_add_co_i32 s11, s9, 1
	v_min_i32_e32 v5, s4, v5
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_dual_cndmask_b32 v10, 0, v1 :: v_dual_add_nc_u32 v3, -1, v3
	v_cmp_lt_i32_e32 vcc_lo, -1, v9
	v_add_nc_u32_e32 v4, 2, v9
	s_min_i32 s11, s11, s5
	v_add_nc_u32_e32 v1, s10, v10
	s_add_co_i32 s11, s11, -1
	s_wait_alu depctr_va_vcc(0)
	v_cndmask_b32_e32 v11, 0, v3, vcc_lo
	v_min_i32_e32 v4, s4, v4
	v_cmp_lt_i32_e32 vcc_lo, -2, v9
	s_cmp_gt_i32 s9, -1
	s_wait_alu depctr_sa_sdst(0)
	s_cselect_b32 s11, s11, 0
	v_add_nc_u32_e32 v6, -1, v4
	v_lshlrev_b64_e32 v[3:4], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v11
	v_add_nc_u32_e32 v12, -1, v5
	s_wait_alu depctr_sa_sdst(0)
	s_mul_i32 s11, s11, s4
	s_wait_alu depctr_va_vcc(0)
	v_cndmask_b32_e32 v13, 0, v6, vcc_lo
	s_wait_kmcnt 0x0
	v_add_co_u32 v3, vcc_lo, s0, v3
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v4, vcc_lo
	v_cmp_lt_i32_e32 vcc_lo, -3, v9
	v_add_nc_u32_e32 v1, s10, v13
	s_wait_alu depctr_va_vcc(0)
	v_cndmask_b32_e32 v9, 0, v12, vcc_lo
	global_load_b32 v12, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v9
	s_add_co_i32 s10, s9, 2
	global_load_b32 v14, v[3:4], off
	s_wait_alu depctr_sa_sdst(0)
	s_min_i32 s10, s10, s5
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s11, v10
	s_wait_alu depctr_sa_sdst(0)
	s_add_co_i32 s10, s10, -1
	global_load_b32 v15, v[3:4], off
	s_cmp_gt_i32 s9, -2
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s11, v11
	s_wait_alu depctr_sa_sdst(0)
	s_cselect_b32 s10, s10, 0
	global_load_b32 v16, v[3:4], off
	s_wait_alu depctr_sa_sdst(0)
	s_mul_i32 s10, s10, s4
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s11, v13
	global_load_b32 v17, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s11, v9
	s_add_co_i32 s11, s9, 3
	global_load_b32 v18, v[3:4], off
	s_wait_alu depctr_sa_sdst(0)
	s_min_i32 s5, s11, s5
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v10
	s_wait_alu depctr_sa_sdst(0)
	s_add_co_i32 s5, s5, -1
	global_load_b32 v19, v[3:4], off
	s_cmp_gt_i32 s9, -3
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v11
	s_wait_alu depctr_sa_sdst(0)
	s_cselect_b32 s5, s5, 0
	global_load_b32 v20, v[3:4], off
	s_wait_alu depctr_sa_sdst(0)
	s_mul_i32 s5, s5, s4
	s_mov_b32 s4, 0xc0200000
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v13
	global_load_b32 v21, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s10, v9
	global_load_b32 v22, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	s_wait_alu depctr_sa_sdst(0)
	v_add_nc_u32_e32 v1, s5, v10
	global_load_b32 v10, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s5, v11
	global_load_b32 v11, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s5, v13
	global_load_b32 v13, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, s5, v9
	s_mov_b32 s5, 2.0
	global_load_b32 v9, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64_e32 v[5:6], 2, v[1:2]
	global_load_b32 v1, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	s_mov_b32 s0, 0x3fc00000
	s_sub_f32 s1, s8, s7
	global_load_b32 v3, v[3:4], off
	v_sub_f32_e32 v4, v7, v8
	s_wait_alu depctr_sa_sdst(0)
	s_fmaak_f32 s7, s1, -0.5, 0x3f800000
	s_mul_f32 s8, s1, s1
	s_fmac_f32 s4, s1, 0x3fc00000
	s_fmac_f32 s5, s1, 0xbfc00000
	v_fma_f32 v5, v4, -0.5, 1.0
	v_mul_f32_e32 v6, v4, v4
	v_fmaak_f32 v7, s0, v4, 0xc0200000
	v_fma_f32 v8, 0xbfc00000, v4, 2.0
	v_fma_f32 v23, v4, 0.5, -0.5
	v_fma_f32 v5, v4, v5, -0.5
	s_wait_alu depctr_sa_sdst(0)
	s_fmaak_f32 s7, s1, s7, 0xbf000000
	v_fma_f32 v7, v6, v7, 1.0
	v_fma_f32 v8, v4, v8, 0.5
	v_dual_mul_f32 v6, v6, v23 :: v_dual_mul_f32 v5, v4, v5
	s_wait_alu depctr_sa_sdst(0)
	s_mul_f32 s0, s1, s7
	s_fmaak_f32 s4, s8, s4, 0x3f800000
	v_mul_f32_e32 v4, v4, v8
	s_fmaak_f32 s5, s1, s5, 0x3f000000
	s_fmaak_f32 s9, s1, 0.5, 0xbf000000
	s_wait_alu depctr_sa_sdst(0)
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1)
	s_mul_f32 s1, s1, s5
	s_mul_f32 s8, s8, s9
	s_wait_loadcnt 0xf
	v_cvt_f32_ubyte0_e32 v24, v12
	v_cvt_f32_ubyte1_e32 v25, v12
	v_cvt_f32_ubyte2_e32 v26, v12
	v_cvt_f32_ubyte3_e32 v12, v12
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v24, v5, v24, 0
	v_fma_f32 v25, v5, v25, 0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v26, v5, v26, 0
	v_fma_f32 v12, v5, v12, 0
	s_wait_loadcnt 0xe
	v_cvt_f32_ubyte3_e32 v27, v14
	v_cvt_f32_ubyte2_e32 v28, v14
	v_cvt_f32_ubyte1_e32 v29, v14
	v_cvt_f32_ubyte0_e32 v14, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v12, v7, v27
	v_fmac_f32_e32 v26, v7, v28
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v25, v7, v29
	v_fmac_f32_e32 v24, v7, v14
	s_wait_loadcnt 0xd
	v_cvt_f32_ubyte0_e32 v8, v15
	v_cvt_f32_ubyte1_e32 v14, v15
	v_cvt_f32_ubyte2_e32 v27, v15
	v_cvt_f32_ubyte3_e32 v15, v15
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v24, v4, v8
	v_fmac_f32_e32 v26, v4, v27
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v12, v4, v15
	s_wait_loadcnt 0xc
	v_cvt_f32_ubyte3_e32 v8, v16
	v_cvt_f32_ubyte1_e32 v15, v16
	v_fmac_f32_e32 v12, v6, v8
	s_delay_alu instid0(VALU_DEP_1)
	v_fma_f32 v12, s0, v12, 0.5
	v_fmac_f32_e32 v25, v4, v14
	v_cvt_f32_ubyte2_e32 v14, v16
	v_cvt_f32_ubyte0_e32 v16, v16
	s_wait_loadcnt 0xb
	v_cvt_f32_ubyte3_e32 v8, v17
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v26, v6, v14
	v_fmac_f32_e32 v24, v6, v16
	v_cvt_f32_ubyte2_e32 v14, v17
	v_cvt_f32_ubyte0_e32 v16, v17
	s_wait_loadcnt 0xa
	v_cvt_f32_ubyte0_e32 v23, v18
	v_cvt_f32_ubyte2_e32 v27, v18
	v_fma_f32 v26, s0, v26, 0.5
	v_fma_f32 v14, v5, v14, 0
	v_fma_f32 v16, v5, v16, 0
	v_fma_f32 v8, v5, v8, 0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v14, v7, v27
	v_fmac_f32_e32 v16, v7, v23
	s_wait_loadcnt 0x9
	v_cvt_f32_ubyte2_e32 v23, v19
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_fmac_f32_e32 v14, v4, v23
	s_wait_loadcnt 0x8
	v_cvt_f32_ubyte2_e32 v23, v20
	v_fmac_f32_e32 v14, v6, v23
	v_fmac_f32_e32 v25, v6, v15
	v_cvt_f32_ubyte1_e32 v15, v17
	v_fma_f32 v17, s0, v24, 0.5
	v_cvt_f32_ubyte1_e32 v24, v18
	v_cvt_f32_ubyte3_e32 v18, v18
	v_fmac_f32_e32 v26, s4, v14
	v_fma_f32 v15, v5, v15, 0
	v_fma_f32 v25, s0, v25, 0.5
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v8, v7, v18
	v_cvt_f32_ubyte3_e32 v18, v19
	s_wait_loadcnt 0x6
	v_cvt_f32_ubyte2_e32 v23, v22
	v_fmac_f32_e32 v8, v4, v18
	v_cvt_f32_ubyte0_e32 v18, v20
	s_wait_loadcnt 0x5
	v_cvt_f32_ubyte0_e32 v14, v10
	v_fmac_f32_e32 v15, v7, v24
	v_cvt_f32_ubyte1_e32 v24, v19
	v_cvt_f32_ubyte0_e32 v19, v19
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v15, v4, v24
	v_fmac_f32_e32 v16, v4, v19
	v_cvt_f32_ubyte1_e32 v19, v20
	v_cvt_f32_ubyte3_e32 v20, v20
	v_cvt_f32_ubyte1_e32 v24, v22
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v16, v6, v18
	v_fmac_f32_e32 v15, v6, v19
	s_delay_alu instid0(VALU_DEP_4)
	v_fmac_f32_e32 v8, v6, v20
	v_cvt_f32_ubyte0_e32 v18, v21
	v_cvt_f32_ubyte1_e32 v19, v21
	v_cvt_f32_ubyte2_e32 v20, v21
	v_cvt_f32_ubyte3_e32 v21, v21
	v_fmac_f32_e32 v12, s4, v8
	v_fma_f32 v8, v5, v18, 0
	v_fma_f32 v18, v5, v19, 0
	v_fma_f32 v19, v5, v20, 0
	v_fma_f32 v20, v5, v21, 0
	v_cvt_f32_ubyte3_e32 v21, v22
	v_cvt_f32_ubyte0_e32 v22, v22
	v_dual_fmac_f32 v18, v7, v24 :: v_dual_fmac_f32 v25, s4, v15
	s_wait_loadcnt 0x4
	v_cvt_f32_ubyte1_e32 v15, v11
	v_fmac_f32_e32 v20, v7, v21
	v_fmac_f32_e32 v8, v7, v22
	v_cvt_f32_ubyte1_e32 v21, v10
	v_cvt_f32_ubyte2_e32 v22, v10
	v_cvt_f32_ubyte3_e32 v10, v10
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_dual_fmac_f32 v19, v7, v23 :: v_dual_fmac_f32 v8, v4, v14
	v_fmac_f32_e32 v18, v4, v21
	v_cvt_f32_ubyte2_e32 v14, v11
	s_delay_alu instid0(VALU_DEP_4)
	v_dual_fmac_f32 v20, v4, v10 :: v_dual_fmac_f32 v17, s4, v16
	v_cvt_f32_ubyte3_e32 v10, v11
	v_cvt_f32_ubyte0_e32 v11, v11
	v_dual_fmac_f32 v19, v4, v22 :: v_dual_fmac_f32 v18, v6, v15
	s_wait_loadcnt 0x2
	v_cvt_f32_ubyte3_e32 v16, v9
	v_cvt_f32_ubyte2_e32 v15, v9
	v_fmac_f32_e32 v8, v6, v11
	v_cvt_f32_ubyte1_e32 v11, v13
	s_wait_alu depctr_sa_sdst(0)
	v_fmac_f32_e32 v25, s1, v18
	v_fmac_f32_e32 v20, v6, v10
	v_cvt_f32_ubyte0_e32 v10, v13
	v_fmac_f32_e32 v17, s1, v8
	v_fmac_f32_e32 v19, v6, v14
	v_cvt_f32_ubyte3_e32 v14, v13
	v_cvt_f32_ubyte2_e32 v13, v13
	v_fma_f32 v11, v5, v11, 0
	v_fmac_f32_e32 v12, s1, v20
	v_fmac_f32_e32 v26, s1, v19
	v_fma_f32 v8, v5, v14, 0
	v_fma_f32 v13, v5, v13, 0
	v_cvt_f32_ubyte1_e32 v14, v9
	v_fma_f32 v5, v5, v10, 0
	v_cvt_f32_ubyte0_e32 v9, v9
	v_fmac_f32_e32 v8, v7, v16
	s_wait_loadcnt 0x1
	v_cvt_f32_ubyte3_e32 v10, v1
	v_fmac_f32_e32 v13, v7, v15
	v_cvt_f32_ubyte1_e32 v15, v1
	v_fmac_f32_e32 v5, v7, v9
	s_wait_loadcnt 0x0
	v_cvt_f32_ubyte3_e32 v9, v3
	v_fmac_f32_e32 v8, v4, v10
	v_fmac_f32_e32 v11, v7, v14
	v_cvt_f32_ubyte2_e32 v14, v1
	v_cvt_f32_ubyte0_e32 v1, v1
	v_cvt_f32_ubyte1_e32 v7, v3
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_dual_fmac_f32 v8, v6, v9 :: v_dual_fmac_f32 v11, v4, v15
	v_fmac_f32_e32 v13, v4, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_fmac_f32_e32 v5, v4, v1
	v_cvt_f32_ubyte0_e32 v1, v3
	v_cvt_f32_ubyte2_e32 v3, v3
	v_dual_fmac_f32 v12, s8, v8 :: v_dual_fmac_f32 v5, v6, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v13, v6, v3
	v_fmac_f32_e32 v11, v6, v7
	v_med3_num_f32 v3, v12, 0, 0x437f0000
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v17, s8, v5
	v_dual_fmac_f32 v26, s8, v13 :: v_dual_fmac_f32 v25, s8, v11
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_cvt_i32_f32_e32 v3, v3
	v_med3_num_f32 v4, v17, 0, 0x437f0000
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_med3_num_f32 v5, v26, 0, 0x437f0000
	v_med3_num_f32 v1, v25, 0, 0x437f0000
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b16 v3, 8, v3
	v_cvt_i32_f32_e32 v4, v4
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_cvt_i32_f32_e32 v5, v5
	v_cvt_i32_f32_e32 v1, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_or_b32_e32 v3, v5, v3
	v_lshlrev_b16 v6, 8, v1
	v_mad_co_u64_u32 v[0:1], null, s6, ttmp7, v[0:1]
	v_mov_b32_e32 v1, v2
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_lshlrev_b32_e32 v3, 16, v3
	v_or_b32_e32 v4, v4, v6
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_lshlrev_b64_e32 v[0:1], 2, v[0:1]
	v_and_b32_e32 v2, 0xffff, v4
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_add_co_u32 v0, vcc_lo, s2, v0
	v_or_b32_e32 v2, v2, v3
	s_wait_alu depctr_va_vcc(0)
	s_delay_alu instid0(VALU_DEP_4)
	v_add_co_ci_u32_e64 v1, null, s3, v1, vcc_lo
	global_store_b32 v[0:1], v2, off
.LBB0_2:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel bicubic
		.amdhsa_group_segment_fixed_size 0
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
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 30
		.amdhsa_next_free_sgpr 12
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 18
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
	.size	bicubic, .Lfunc_end0-bicubic
                                        ; -- End function
	.set bicubic.num_vgpr, 30
	.set bicubic.num_agpr, 0
	.set bicubic.numbered_sgpr, 12
	.set bicubic.num_named_barrier, 0
	.set bicubic.private_seg_size, 0
	.set bicubic.uses_vcc, 1
	.set bicubic.uses_flat_scratch, 0
	.set bicubic.has_dyn_sized_stack, 0
	.set bicubic.has_recursion, 0
	.set bicubic.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2184
; TotalNumSgprs: 14
; NumVgprs: 30
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 14
; NumVGPRsForWavesPerEU: 30
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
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
        .type_name:      'uchar4*'
        .value_kind:     global_buffer
      - .actual_access:  write_only
        .address_space:  global
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'uchar4*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      int
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .type_name:      int
        .value_kind:     by_value
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      float
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 32
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           bicubic
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     14
    .sgpr_spill_count: 0
    .symbol:         bicubic.kd
    .uses_dynamic_stack: false
    .vgpr_count:     30
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1200
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
