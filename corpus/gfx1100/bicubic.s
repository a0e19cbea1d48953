	.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
	.amdhsa_code_object_version 6
	.text
	.protected	bicubic                 ; -- Begin function bicubic
	.globl	bicubic
	.p2align	8
	.type	bicubic,@function
bicubic:                                ; @bicubic
; %bb.0:
	s_load_b128 s[4:7], s[0:1], 0x10
	v_lshl_or_b32 v0, s14, 8, v0
	s_mov_b32 s2, exec_lo
	s_waitcnt lgkmcnt(0)
	s_delay_alu instid0(VALU_DEP_1)
	v_cmpx_gt_u32_e64 s6, v0
	s_cbranch_execz .LBB0_2
; %bb.1:
	v_cvt_f32_u32_e32 v1, s15
	v_cvt_f32_u32_e32 v2, v0
	s_load_b128 s[0:3], s[0:1], 0x0
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f32_e32 v1, 0.5, v1
	v_fma_f32 v7, v1, s7, -0.5
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_add_f32 v1, 0.5, v2 :: v_dual_mov_b32 v2, 0
	v_floor_f32_e32 v8, v7
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_fma_f32 v9, v1, s7, -0.5
	v_cvt_i32_f32_e32 v10, v8
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_floor_f32_e32 v11, v9
	v_min_i32_e32 v1, s5, v10
	s_delay_alu instid0(VALU_DEP_2)
	v_cvt_i32_f32_e32 v5, v11
	v_cmp_lt_i32_e32 vcc_lo, 0, v10
	v_add_nc_u32_e32 v19, 2, v10
	v_add_nc_u32_e32 v23, 3, v10
	v_add_nc_u32_e32 v1, -1, v1
	v_add_nc_u32_e32 v4, 1, v5
	v_min_i32_e32 v3, s4, v5
	v_min_i32_e32 v19, s5, v19
	v_min_i32_e32 v23, s5, v23
	v_add_nc_u32_e32 v13, 1, v10
	v_min_i32_e32 v4, s4, v4
	v_cndmask_b32_e32 v1, 0, v1, vcc_lo
	v_add_nc_u32_e32 v3, -1, v3
	v_cmp_lt_i32_e32 vcc_lo, 0, v5
	v_add_nc_u32_e32 v6, 2, v5
	v_add_nc_u32_e32 v4, -1, v4
	v_mul_lo_u32 v14, v1, s4
	v_add_nc_u32_e32 v19, -1, v19
	v_cndmask_b32_e32 v15, 0, v3, vcc_lo
	v_min_i32_e32 v1, s4, v6
	v_cmp_lt_i32_e32 vcc_lo, -1, v5
	v_add_nc_u32_e32 v12, 3, v5
	v_add_nc_u32_e32 v23, -1, v23
	v_min_i32_e32 v6, s5, v13
	v_cndmask_b32_e32 v17, 0, v4, vcc_lo
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_min_i32_e32 v3, s4, v12
	v_add_nc_u32_e32 v12, -1, v1
	v_add_nc_u32_e32 v1, v15, v14
	v_cmp_lt_i32_e32 vcc_lo, -2, v5
	v_add_nc_u32_e32 v13, -1, v3
	s_delay_alu instid0(VALU_DEP_3)
	v_lshlrev_b64 v[3:4], 2, v[1:2]
	v_cndmask_b32_e32 v12, 0, v12, vcc_lo
	v_cmp_lt_i32_e32 vcc_lo, -3, v5
	v_add_nc_u32_e32 v1, v17, v14
	v_dual_cndmask_b32 v13, 0, v13 :: v_dual_add_nc_u32 v16, -1, v6
	s_waitcnt lgkmcnt(0)
	v_add_co_u32 v3, vcc_lo, s0, v3
	s_delay_alu instid0(VALU_DEP_3)
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_co_ci_u32_e64 v4, null, s1, v4, vcc_lo
	v_cmp_lt_i32_e32 vcc_lo, -1, v10
	v_add_nc_u32_e32 v1, v12, v14
	global_load_b32 v18, v[3:4], off
	v_cndmask_b32_e32 v16, 0, v16, vcc_lo
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_mul_lo_u32 v16, v16, s4
	v_add_nc_u32_e32 v1, v13, v14
	global_load_b32 v14, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v15, v16
	global_load_b32 v20, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v17, v16
	global_load_b32 v21, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_cmp_lt_i32_e32 vcc_lo, -2, v10
	v_add_nc_u32_e32 v1, v12, v16
	global_load_b32 v22, v[3:4], off
	v_cndmask_b32_e32 v19, 0, v19, vcc_lo
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_4)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_mul_lo_u32 v19, v19, s4
	v_add_nc_u32_e32 v1, v13, v16
	global_load_b32 v16, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v15, v19
	global_load_b32 v24, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v17, v19
	global_load_b32 v25, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_cmp_lt_i32_e32 vcc_lo, -3, v10
	v_add_nc_u32_e32 v1, v12, v19
	v_cndmask_b32_e32 v10, 0, v23, vcc_lo
	global_load_b32 v23, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_mul_lo_u32 v10, v10, s4
	v_add_nc_u32_e32 v1, v13, v19
	global_load_b32 v19, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v15, v10
	global_load_b32 v15, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v17, v10
	global_load_b32 v17, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_4) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v12, v10
	global_load_b32 v12, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	v_add_nc_u32_e32 v1, v13, v10
	global_load_b32 v10, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_lshlrev_b64 v[5:6], 2, v[1:2]
	global_load_b32 v1, v[3:4], off
	v_add_co_u32 v3, vcc_lo, s0, v5
	v_add_co_ci_u32_e64 v4, null, s1, v6, vcc_lo
	v_sub_f32_e32 v5, v7, v8
	s_mov_b32 s0, 0x3fc00000
	global_load_b32 v3, v[3:4], off
	v_sub_f32_e32 v4, v9, v11
	v_fma_f32 v13, v5, -0.5, 1.0
	v_mul_f32_e32 v26, v5, v5
	v_fma_f32 v28, 0xbfc00000, v5, 2.0
	v_fma_f32 v29, v5, 0.5, -0.5
	v_fma_f32 v6, v4, -0.5, 1.0
	v_fma_f32 v9, 0xbfc00000, v4, 2.0
	v_mul_f32_e32 v7, v4, v4
	v_fmaak_f32 v8, s0, v4, 0xc0200000
	v_fma_f32 v11, v4, 0.5, -0.5
	v_fma_f32 v6, v4, v6, -0.5
	v_fma_f32 v9, v4, v9, 0.5
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fma_f32 v8, v7, v8, 1.0
	v_dual_mul_f32 v7, v7, v11 :: v_dual_mul_f32 v6, v4, v6
	s_delay_alu instid0(VALU_DEP_3) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_mul_f32_e32 v4, v4, v9
	v_fmaak_f32 v27, s0, v5, 0xc0200000
	v_fma_f32 v11, v5, v13, -0.5
	v_fma_f32 v13, v26, v27, 1.0
	v_fma_f32 v27, v5, v28, 0.5
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_dual_mul_f32 v26, v26, v29 :: v_dual_mul_f32 v11, v5, v11
	v_mul_f32_e32 v5, v5, v27
	s_waitcnt vmcnt(15)
	v_cvt_f32_ubyte0_e32 v28, v18
	v_cvt_f32_ubyte1_e32 v30, v18
	v_cvt_f32_ubyte2_e32 v31, v18
	v_cvt_f32_ubyte3_e32 v18, v18
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v28, v6, v28, 0
	v_fma_f32 v29, v6, v30, 0
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v30, v6, v31, 0
	v_fma_f32 v18, v6, v18, 0
	s_waitcnt vmcnt(14)
	v_cvt_f32_ubyte3_e32 v31, v14
	v_cvt_f32_ubyte2_e32 v32, v14
	v_cvt_f32_ubyte1_e32 v33, v14
	v_cvt_f32_ubyte0_e32 v14, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v18, v8, v31
	v_fmac_f32_e32 v30, v8, v32
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v29, v8, v33
	v_fmac_f32_e32 v28, v8, v14
	s_waitcnt vmcnt(13)
	v_cvt_f32_ubyte0_e32 v9, v20
	v_cvt_f32_ubyte1_e32 v14, v20
	v_cvt_f32_ubyte2_e32 v31, v20
	v_cvt_f32_ubyte3_e32 v20, v20
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v28, v4, v9
	v_fmac_f32_e32 v29, v4, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v30, v4, v31
	v_fmac_f32_e32 v18, v4, v20
	s_waitcnt vmcnt(12)
	v_cvt_f32_ubyte3_e32 v9, v21
	v_cvt_f32_ubyte2_e32 v14, v21
	v_cvt_f32_ubyte1_e32 v20, v21
	v_cvt_f32_ubyte0_e32 v21, v21
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v18, v7, v9
	v_fmac_f32_e32 v30, v7, v14
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v29, v7, v20
	v_fmac_f32_e32 v28, v7, v21
	s_waitcnt vmcnt(11)
	v_cvt_f32_ubyte3_e32 v9, v22
	v_cvt_f32_ubyte2_e32 v14, v22
	v_cvt_f32_ubyte1_e32 v20, v22
	v_cvt_f32_ubyte0_e32 v21, v22
	v_fma_f32 v22, v11, v28, 0.5
	v_fma_f32 v9, v6, v9, 0
	v_fma_f32 v14, v6, v14, 0
	v_fma_f32 v20, v6, v20, 0
	v_fma_f32 v21, v6, v21, 0
	v_fma_f32 v29, v11, v29, 0.5
	v_fma_f32 v30, v11, v30, 0.5
	s_waitcnt vmcnt(10)
	v_cvt_f32_ubyte0_e32 v27, v16
	v_cvt_f32_ubyte1_e32 v28, v16
	v_cvt_f32_ubyte2_e32 v31, v16
	v_cvt_f32_ubyte3_e32 v16, v16
	v_fma_f32 v11, v11, v18, 0.5
	v_fmac_f32_e32 v21, v8, v27
	v_fmac_f32_e32 v20, v8, v28
	v_fmac_f32_e32 v14, v8, v31
	v_fmac_f32_e32 v9, v8, v16
	s_waitcnt vmcnt(9)
	v_cvt_f32_ubyte3_e32 v16, v24
	v_cvt_f32_ubyte2_e32 v27, v24
	v_cvt_f32_ubyte1_e32 v28, v24
	v_cvt_f32_ubyte0_e32 v24, v24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v9, v4, v16
	v_fmac_f32_e32 v14, v4, v27
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v20, v4, v28
	v_fmac_f32_e32 v21, v4, v24
	s_waitcnt vmcnt(8)
	v_cvt_f32_ubyte0_e32 v16, v25
	v_cvt_f32_ubyte1_e32 v24, v25
	v_cvt_f32_ubyte2_e32 v27, v25
	v_cvt_f32_ubyte3_e32 v25, v25
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v21, v7, v16
	v_fmac_f32_e32 v20, v7, v24
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v9, v7, v25
	v_fmac_f32_e32 v22, v13, v21
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_fmac_f32_e32 v29, v13, v20
	v_fmac_f32_e32 v11, v13, v9
	s_waitcnt vmcnt(7)
	v_cvt_f32_ubyte0_e32 v16, v23
	v_cvt_f32_ubyte1_e32 v18, v23
	v_cvt_f32_ubyte2_e32 v24, v23
	v_cvt_f32_ubyte3_e32 v23, v23
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fma_f32 v9, v6, v16, 0
	v_fma_f32 v16, v6, v18, 0
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_4) | instid1(VALU_DEP_3)
	v_fma_f32 v18, v6, v24, 0
	s_waitcnt vmcnt(6)
	v_cvt_f32_ubyte2_e32 v25, v19
	v_fma_f32 v23, v6, v23, 0
	v_cvt_f32_ubyte3_e32 v24, v19
	v_fmac_f32_e32 v18, v8, v25
	v_fmac_f32_e32 v14, v7, v27
	v_cvt_f32_ubyte1_e32 v27, v19
	v_cvt_f32_ubyte0_e32 v19, v19
	v_fmac_f32_e32 v23, v8, v24
	s_waitcnt vmcnt(5)
	v_cvt_f32_ubyte2_e32 v24, v15
	v_fmac_f32_e32 v30, v13, v14
	v_fmac_f32_e32 v16, v8, v27
	v_fmac_f32_e32 v9, v8, v19
	v_cvt_f32_ubyte0_e32 v14, v15
	v_cvt_f32_ubyte1_e32 v19, v15
	v_cvt_f32_ubyte3_e32 v15, v15
	v_fmac_f32_e32 v18, v4, v24
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v9, v4, v14
	v_fmac_f32_e32 v16, v4, v19
	s_delay_alu instid0(VALU_DEP_4)
	v_fmac_f32_e32 v23, v4, v15
	s_waitcnt vmcnt(4)
	v_cvt_f32_ubyte3_e32 v14, v17
	v_cvt_f32_ubyte2_e32 v15, v17
	v_cvt_f32_ubyte1_e32 v19, v17
	v_cvt_f32_ubyte0_e32 v17, v17
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v23, v7, v14
	v_fmac_f32_e32 v18, v7, v15
	s_delay_alu instid0(VALU_DEP_4)
	v_fmac_f32_e32 v16, v7, v19
	s_waitcnt vmcnt(3)
	v_cvt_f32_ubyte0_e32 v13, v12
	v_cvt_f32_ubyte1_e32 v14, v12
	v_cvt_f32_ubyte3_e32 v15, v12
	v_cvt_f32_ubyte2_e32 v12, v12
	v_fmac_f32_e32 v9, v7, v17
	v_fmac_f32_e32 v29, v5, v16
	v_fma_f32 v14, v6, v14, 0
	s_delay_alu instid0(VALU_DEP_4) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_fma_f32 v12, v6, v12, 0
	s_waitcnt vmcnt(2)
	v_cvt_f32_ubyte2_e32 v16, v10
	v_cvt_f32_ubyte3_e32 v17, v10
	v_fmac_f32_e32 v12, v8, v16
	v_fmac_f32_e32 v22, v5, v9
	v_fma_f32 v9, v6, v15, 0
	v_cvt_f32_ubyte1_e32 v15, v10
	v_fma_f32 v6, v6, v13, 0
	v_cvt_f32_ubyte0_e32 v10, v10
	s_waitcnt vmcnt(1)
	v_cvt_f32_ubyte1_e32 v16, v1
	v_fmac_f32_e32 v9, v8, v17
	v_fmac_f32_e32 v14, v8, v15
	v_cvt_f32_ubyte3_e32 v13, v1
	v_fmac_f32_e32 v6, v8, v10
	v_cvt_f32_ubyte2_e32 v15, v1
	v_cvt_f32_ubyte0_e32 v1, v1
	v_fmac_f32_e32 v14, v4, v16
	v_fmac_f32_e32 v9, v4, v13
	s_waitcnt vmcnt(0)
	v_cvt_f32_ubyte1_e32 v8, v3
	v_cvt_f32_ubyte3_e32 v10, v3
	v_fmac_f32_e32 v12, v4, v15
	v_fmac_f32_e32 v6, v4, v1
	v_cvt_f32_ubyte2_e32 v1, v3
	v_dual_fmac_f32 v14, v7, v8 :: v_dual_fmac_f32 v11, v5, v23
	v_cvt_f32_ubyte0_e32 v3, v3
	v_fmac_f32_e32 v9, v7, v10
	v_fmac_f32_e32 v30, v5, v18
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_dual_fmac_f32 v29, v26, v14 :: v_dual_fmac_f32 v12, v7, v1
	v_dual_fmac_f32 v6, v7, v3 :: v_dual_fmac_f32 v11, v26, v9
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_3)
	v_med3_f32 v1, v29, 0, 0x437f0000
	v_fmac_f32_e32 v30, v26, v12
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_fmac_f32_e32 v22, v26, v6
	v_med3_f32 v5, v11, 0, 0x437f0000
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_mad_u64_u32 v[3:4], null, s6, s15, v[0:1]
	v_med3_f32 v0, v30, 0, 0x437f0000
	v_cvt_i32_f32_e32 v1, v1
	v_mov_b32_e32 v4, v2
	v_med3_f32 v6, v22, 0, 0x437f0000
	v_cvt_i32_f32_e32 v5, v5
	v_cvt_i32_f32_e32 v7, v0
	v_lshlrev_b16 v0.h, 8, v1.l
	v_lshlrev_b64 v[1:2], 2, v[3:4]
	v_cvt_i32_f32_e32 v6, v6
	v_lshlrev_b16 v0.l, 8, v5.l
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_2)
	v_or_b16 v3.l, v6.l, v0.h
	v_or_b16 v3.h, v7.l, v0.l
	v_add_co_u32 v0, vcc_lo, s2, v1
	s_delay_alu instid0(VALU_DEP_1)
	v_add_co_ci_u32_e64 v1, null, s3, v2, vcc_lo
	global_store_b32 v[0:1], v3, off
.LBB0_2:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel bicubic
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 14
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
		.amdhsa_next_free_vgpr 34
		.amdhsa_next_free_sgpr 16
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
		.amdhsa_inst_pref_size 17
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
	.set bicubic.num_vgpr, 34
	.set bicubic.num_agpr, 0
	.set bicubic.numbered_sgpr, 16
	.set bicubic.num_named_barrier, 0
	.set bicubic.private_seg_size, 0
	.set bicubic.uses_vcc, 1
	.set bicubic.uses_flat_scratch, 0
	.set bicubic.has_dyn_sized_stack, 0
	.set bicubic.has_recursion, 0
	.set bicubic.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2084
; TotalNumSgprs: 18
; NumVgprs: 34
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 4
; NumSGPRsForWavesPerEU: 18
; NumVGPRsForWavesPerEU: 34
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 14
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
    .sgpr_count:     18
    .sgpr_spill_count: 0
    .symbol:         bicubic.kd
    .uses_dynamic_stack: false
    .vgpr_count:     34
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
