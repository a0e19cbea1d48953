	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.amdhsa_code_object_version 6
	.text
	.protected	gemm                    ; -- Begin function gemm
	.globl	gemm
	.p2align	8
	.type	gemm,@function
gemm:                                   ; @gemm
; %bb.0:
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
	s_load_b128 s[4:7], s[0:1], 0x18
	v_dual_lshrrev_b32 v1, 1, v0 :: v_dual_lshlrev_b32 v2, 3, v0
	s_lshl_b32 s12, ttmp7, 7
	s_lshl_b32 s13, ttmp9, 7
	s_mov_b32 s3, 0
	s_delay_alu instid0(VALU_DEP_1)
	v_and_b32_e32 v68, 0x78, v1
	v_and_b32_e32 v69, 0x78, v2
	s_wait_kmcnt 0x0
	s_cmp_eq_u32 s5, 0
	s_cbranch_scc1 .LBB0_5
; %bb.1:
	v_dual_lshlrev_b32 v16, 2, v0 :: v_dual_lshrrev_b32 v28, 5, v0
	s_load_b128 s[8:11], s[0:1], 0x0
	v_dual_mov_b32 v43, 0 :: v_dual_add_nc_u32 v22, s12, v1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_3) | instid1(VALU_DEP_4)
	v_and_b32_e32 v29, 0x7c, v16
	v_dual_lshlrev_b32 v44, 2, v1 :: v_dual_bitop2_b32 v45, 4, v16 bitop3:0x40
	v_mov_b64_e32 v[32:33], 0
	v_mov_b64_e32 v[34:35], 0
	v_dual_lshlrev_b32 v46, 9, v28 :: v_dual_bitop2_b32 v4, s13, v29 bitop3:0x54
	v_dual_lshlrev_b32 v47, 2, v29 :: v_dual_lshlrev_b32 v72, 2, v68
	v_mov_b64_e32 v[36:37], 0
	s_delay_alu instid0(VALU_DEP_3)
	v_mad_u32 v42, s4, v28, v4
	v_mov_b64_e32 v[38:39], 0
	v_mov_b64_e32 v[0:1], 0
	v_mov_b64_e32 v[2:3], 0
	v_mov_b64_e32 v[4:5], 0
	v_mov_b64_e32 v[6:7], 0
	v_mov_b64_e32 v[8:9], 0
	v_mov_b64_e32 v[10:11], 0
	v_mov_b64_e32 v[12:13], 0
	v_mov_b64_e32 v[14:15], 0
	v_mov_b64_e32 v[16:17], 0
	s_wait_kmcnt 0x0
	v_lshl_add_u64 v[64:65], v[42:43], 2, s[10:11]
	v_mad_u32 v42, s5, v22, v45
	v_mov_b64_e32 v[18:19], 0
	v_mov_b64_e32 v[20:21], 0
	v_mov_b64_e32 v[22:23], 0
	v_mov_b64_e32 v[24:25], 0
	v_mov_b64_e32 v[26:27], 0
	v_mov_b64_e32 v[28:29], 0
	v_mov_b64_e32 v[30:31], 0
	v_mov_b64_e32 v[40:41], 0
	v_lshl_or_b32 v70, v45, 9, v44
	v_or3_b32 v71, v46, v47, 0x1000
	v_lshl_add_u64 v[66:67], v[42:43], 2, s[8:9]
	v_mov_b64_e32 v[42:43], 0
	v_mov_b64_e32 v[44:45], 0
	v_mov_b64_e32 v[46:47], 0
	v_mov_b64_e32 v[48:49], 0
	v_mov_b64_e32 v[50:51], 0
	v_mov_b64_e32 v[52:53], 0
	v_mov_b64_e32 v[54:55], 0
	v_mov_b64_e32 v[56:57], 0
	v_mov_b64_e32 v[58:59], 0
	v_mov_b64_e32 v[60:61], 0
	v_mov_b64_e32 v[62:63], 0
	v_lshl_or_b32 v73, v69, 2, 0x1000
	s_lshl_b32 s2, s4, 3
	s_mov_b32 s8, s3
.LBB0_2:                                ; =>This Loop Header: Depth=1
                                        ;     Child Loop BB0_3 Depth 2
	global_load_b128 v[74:77], v[66:67], off
	s_mov_b32 s9, 0
	s_wait_loadcnt 0x0
	ds_store_2addr_stride64_b32 v70, v74, v75 offset1:2
	ds_store_2addr_stride64_b32 v70, v76, v77 offset0:4 offset1:6
	global_load_b128 v[74:77], v[64:65], off
	s_wait_loadcnt 0x0
	ds_store_b128 v71, v[74:77]
	s_wait_dscnt 0x0
	s_barrier_signal -1
	s_barrier_wait -1
.LBB0_3:                                ;   Parent Loop BB0_2 Depth=1
                                        ; =>  This Inner Loop Header: Depth=2
	v_dual_add_nc_u32 v92, s9, v72 :: v_dual_add_nc_u32 v93, s9, v73
	s_addk_co_i32 s9, 0x400
	ds_load_b128 v[74:77], v92
	ds_load_b128 v[78:81], v93
	ds_load_b128 v[82:85], v93 offset:16
	ds_load_b128 v[86:89], v92 offset:16
	s_cmp_lg_u32 s9, 0x1000
	s_wait_dscnt 0x2
	v_pk_fma_f32 v[56:57], v[74:75], v[78:79], v[56:57] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[58:59], v[74:75], v[80:81], v[58:59] op_sel_hi:[0,1,1]
	s_wait_dscnt 0x1
	v_pk_fma_f32 v[60:61], v[74:75], v[82:83], v[60:61] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[62:63], v[74:75], v[84:85], v[62:63] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[48:49], v[74:75], v[78:79], v[48:49] op_sel:[1,0,0]
	v_pk_fma_f32 v[50:51], v[74:75], v[80:81], v[50:51] op_sel:[1,0,0]
	v_pk_fma_f32 v[52:53], v[74:75], v[82:83], v[52:53] op_sel:[1,0,0]
	v_pk_fma_f32 v[54:55], v[74:75], v[84:85], v[54:55] op_sel:[1,0,0]
	v_pk_fma_f32 v[40:41], v[76:77], v[78:79], v[40:41] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[42:43], v[76:77], v[80:81], v[42:43] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[44:45], v[76:77], v[82:83], v[44:45] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[46:47], v[76:77], v[84:85], v[46:47] op_sel_hi:[0,1,1]
	v_mov_b32_e32 v74, v77
	s_wait_dscnt 0x0
	v_pk_fma_f32 v[76:77], v[88:89], v[78:79], v[0:1] op_sel_hi:[0,1,1]
	v_mov_b32_e32 v0, v89
	v_pk_fma_f32 v[16:17], v[86:87], v[78:79], v[16:17] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[18:19], v[86:87], v[80:81], v[18:19] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[20:21], v[86:87], v[82:83], v[20:21] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[22:23], v[86:87], v[84:85], v[22:23] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[8:9], v[86:87], v[78:79], v[8:9] op_sel:[1,0,0]
	v_pk_fma_f32 v[10:11], v[86:87], v[80:81], v[10:11] op_sel:[1,0,0]
	v_pk_fma_f32 v[12:13], v[86:87], v[82:83], v[12:13] op_sel:[1,0,0]
	v_pk_fma_f32 v[14:15], v[86:87], v[84:85], v[14:15] op_sel:[1,0,0]
	v_pk_fma_f32 v[86:87], v[88:89], v[80:81], v[2:3] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[4:5], v[88:89], v[82:83], v[4:5] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[6:7], v[88:89], v[84:85], v[6:7] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[88:89], v[74:75], v[78:79], v[24:25] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[90:91], v[74:75], v[80:81], v[26:27] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[78:79], v[0:1], v[78:79], v[32:33] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[80:81], v[0:1], v[80:81], v[34:35] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[28:29], v[74:75], v[82:83], v[28:29] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[30:31], v[74:75], v[84:85], v[30:31] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[74:75], v[0:1], v[82:83], v[36:37] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[82:83], v[0:1], v[84:85], v[38:39] op_sel_hi:[0,1,1]
	ds_load_b128 v[0:3], v92 offset:512
	ds_load_b128 v[32:35], v93 offset:512
	ds_load_b128 v[36:39], v93 offset:528
	ds_load_b128 v[24:27], v92 offset:528
	s_wait_dscnt 0x3
	v_mov_b32_e32 v84, v3
	s_wait_dscnt 0x2
	v_pk_fma_f32 v[56:57], v[0:1], v[32:33], v[56:57] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[58:59], v[0:1], v[34:35], v[58:59] op_sel_hi:[0,1,1]
	s_wait_dscnt 0x1
	v_pk_fma_f32 v[60:61], v[0:1], v[36:37], v[60:61] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[62:63], v[0:1], v[38:39], v[62:63] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[48:49], v[0:1], v[32:33], v[48:49] op_sel:[1,0,0]
	v_pk_fma_f32 v[50:51], v[0:1], v[34:35], v[50:51] op_sel:[1,0,0]
	v_pk_fma_f32 v[52:53], v[0:1], v[36:37], v[52:53] op_sel:[1,0,0]
	v_pk_fma_f32 v[54:55], v[0:1], v[38:39], v[54:55] op_sel:[1,0,0]
	s_wait_dscnt 0x0
	v_pk_fma_f32 v[0:1], v[26:27], v[32:33], v[76:77] op_sel_hi:[0,1,1]
	v_mov_b32_e32 v76, v27
	v_pk_fma_f32 v[40:41], v[2:3], v[32:33], v[40:41] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[42:43], v[2:3], v[34:35], v[42:43] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[44:45], v[2:3], v[36:37], v[44:45] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[46:47], v[2:3], v[38:39], v[46:47] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[16:17], v[24:25], v[32:33], v[16:17] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[18:19], v[24:25], v[34:35], v[18:19] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[20:21], v[24:25], v[36:37], v[20:21] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[22:23], v[24:25], v[38:39], v[22:23] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[8:9], v[24:25], v[32:33], v[8:9] op_sel:[1,0,0]
	v_pk_fma_f32 v[10:11], v[24:25], v[34:35], v[10:11] op_sel:[1,0,0]
	v_pk_fma_f32 v[12:13], v[24:25], v[36:37], v[12:13] op_sel:[1,0,0]
	v_pk_fma_f32 v[14:15], v[24:25], v[38:39], v[14:15] op_sel:[1,0,0]
	v_pk_fma_f32 v[2:3], v[26:27], v[34:35], v[86:87] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[4:5], v[26:27], v[36:37], v[4:5] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[6:7], v[26:27], v[38:39], v[6:7] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[24:25], v[84:85], v[32:33], v[88:89] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[26:27], v[84:85], v[34:35], v[90:91] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[28:29], v[84:85], v[36:37], v[28:29] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[30:31], v[84:85], v[38:39], v[30:31] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[32:33], v[76:77], v[32:33], v[78:79] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[34:35], v[76:77], v[34:35], v[80:81] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[36:37], v[76:77], v[36:37], v[74:75] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[38:39], v[76:77], v[38:39], v[82:83] op_sel_hi:[0,1,1]
	s_cbranch_scc1 .LBB0_3
; %bb.4:                                ;   in Loop: Header=BB0_2 Depth=1
	s_barrier_signal -1
	v_add_nc_u64_e32 v[66:67], 32, v[66:67]
	v_lshl_add_u64 v[64:65], s[2:3], 2, v[64:65]
	s_add_co_i32 s8, s8, 8
	s_delay_alu instid0(SALU_CYCLE_1)
	s_cmp_ge_u32 s8, s5
	s_barrier_wait -1
	s_cbranch_scc0 .LBB0_2
	s_branch .LBB0_6
.LBB0_5:
	v_dual_mov_b32 v33, 0 :: v_dual_mov_b32 v32, 0
	v_dual_mov_b32 v35, 0 :: v_dual_mov_b32 v34, 0
	v_dual_mov_b32 v37, 0 :: v_dual_mov_b32 v36, 0
	v_dual_mov_b32 v39, 0 :: v_dual_mov_b32 v38, 0
	v_dual_mov_b32 v1, 0 :: v_dual_mov_b32 v0, 0
	v_dual_mov_b32 v3, 0 :: v_dual_mov_b32 v2, 0
	v_dual_mov_b32 v5, 0 :: v_dual_mov_b32 v4, 0
	v_dual_mov_b32 v7, 0 :: v_dual_mov_b32 v6, 0
	v_dual_mov_b32 v9, 0 :: v_dual_mov_b32 v8, 0
	v_dual_mov_b32 v11, 0 :: v_dual_mov_b32 v10, 0
	v_dual_mov_b32 v13, 0 :: v_dual_mov_b32 v12, 0
	v_dual_mov_b32 v15, 0 :: v_dual_mov_b32 v14, 0
	v_dual_mov_b32 v17, 0 :: v_dual_mov_b32 v16, 0
	v_dual_mov_b32 v19, 0 :: v_dual_mov_b32 v18, 0
	v_dual_mov_b32 v21, 0 :: v_dual_mov_b32 v20, 0
	v_dual_mov_b32 v23, 0 :: v_dual_mov_b32 v22, 0
	v_dual_mov_b32 v25, 0 :: v_dual_mov_b32 v24, 0
	v_dual_mov_b32 v27, 0 :: v_dual_mov_b32 v26, 0
	v_dual_mov_b32 v29, 0 :: v_dual_mov_b32 v28, 0
	v_dual_mov_b32 v31, 0 :: v_dual_mov_b32 v30, 0
	v_dual_mov_b32 v41, 0 :: v_dual_mov_b32 v40, 0
	v_dual_mov_b32 v43, 0 :: v_dual_mov_b32 v42, 0
	v_dual_mov_b32 v45, 0 :: v_dual_mov_b32 v44, 0
	v_dual_mov_b32 v47, 0 :: v_dual_mov_b32 v46, 0
	v_dual_mov_b32 v49, 0 :: v_dual_mov_b32 v48, 0
	v_dual_mov_b32 v51, 0 :: v_dual_mov_b32 v50, 0
	v_dual_mov_b32 v53, 0 :: v_dual_mov_b32 v52, 0
	v_dual_mov_b32 v55, 0 :: v_dual_mov_b32 v54, 0
	v_dual_mov_b32 v57, 0 :: v_dual_mov_b32 v56, 0
	v_dual_mov_b32 v59, 0 :: v_dual_mov_b32 v58, 0
	v_dual_mov_b32 v61, 0 :: v_dual_mov_b32 v60, 0
	v_dual_mov_b32 v63, 0 :: v_dual_mov_b32 v62, 0
.LBB0_6:
	s_load_b64 s[0:1], s[0:1], 0x10
	v_dual_add_nc_u32 v64, s12, v68 :: v_dual_bitop2_b32 v65, s13, v69 bitop3:0x54
	s_mov_b32 s5, 0
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_lshl_b64 s[2:3], s[4:5], 2
	v_mad_u32 v64, s4, v64, v65
	v_mov_b32_e32 v65, 0
	s_wait_kmcnt 0x0
	s_delay_alu instid0(VALU_DEP_1)
	v_lshl_add_u64 v[72:73], v[64:65], 2, s[0:1]
	s_mov_b32 s0, s7
	s_clause 0x1
	global_load_b128 v[64:67], v[72:73], off
	global_load_b128 v[68:71], v[72:73], off offset:16
	v_add_nc_u64_e32 v[74:75], s[2:3], v[72:73]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[64:65], s[0:1], v[64:65] op_sel_hi:[0,1]
	v_pk_mul_f32 v[66:67], s[0:1], v[66:67] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[68:69], s[0:1], v[68:69] op_sel_hi:[0,1]
	v_pk_mul_f32 v[70:71], s[0:1], v[70:71] op_sel_hi:[0,1]
	v_pk_fma_f32 v[56:57], s[6:7], v[56:57], v[64:65] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[58:59], s[6:7], v[58:59], v[66:67] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[60:61], s[6:7], v[60:61], v[68:69] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[62:63], s[6:7], v[62:63], v[70:71] op_sel_hi:[0,1,1]
	v_add_nc_u64_e32 v[64:65], s[2:3], v[74:75]
	s_clause 0x3
	global_store_b128 v[72:73], v[56:59], off
	global_store_b128 v[72:73], v[60:63], off offset:16
	global_load_b128 v[56:59], v[74:75], off
	global_load_b128 v[60:63], v[74:75], off offset:16
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[56:57], s[0:1], v[56:57] op_sel_hi:[0,1]
	v_pk_mul_f32 v[58:59], s[0:1], v[58:59] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[60:61], s[0:1], v[60:61] op_sel_hi:[0,1]
	v_pk_mul_f32 v[62:63], s[0:1], v[62:63] op_sel_hi:[0,1]
	v_pk_fma_f32 v[48:49], s[6:7], v[48:49], v[56:57] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[50:51], s[6:7], v[50:51], v[58:59] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[52:53], s[6:7], v[52:53], v[60:61] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[54:55], s[6:7], v[54:55], v[62:63] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[74:75], v[48:51], off
	global_store_b128 v[74:75], v[52:55], off offset:16
	global_load_b128 v[48:51], v[64:65], off
	global_load_b128 v[52:55], v[64:65], off offset:16
	v_add_nc_u64_e32 v[56:57], s[2:3], v[64:65]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[48:49], s[0:1], v[48:49] op_sel_hi:[0,1]
	v_pk_mul_f32 v[50:51], s[0:1], v[50:51] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[52:53], s[0:1], v[52:53] op_sel_hi:[0,1]
	v_pk_mul_f32 v[54:55], s[0:1], v[54:55] op_sel_hi:[0,1]
	v_pk_fma_f32 v[40:41], s[6:7], v[40:41], v[48:49] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[42:43], s[6:7], v[42:43], v[50:51] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[44:45], s[6:7], v[44:45], v[52:53] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[46:47], s[6:7], v[46:47], v[54:55] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[64:65], v[40:43], off
	global_store_b128 v[64:65], v[44:47], off offset:16
	global_load_b128 v[40:43], v[56:57], off
	global_load_b128 v[44:47], v[56:57], off offset:16
	v_add_nc_u64_e32 v[48:49], s[2:3], v[56:57]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[40:41], s[0:1], v[40:41] op_sel_hi:[0,1]
	v_pk_mul_f32 v[42:43], s[0:1], v[42:43] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[44:45], s[0:1], v[44:45] op_sel_hi:[0,1]
	v_pk_mul_f32 v[46:47], s[0:1], v[46:47] op_sel_hi:[0,1]
	v_pk_fma_f32 v[24:25], s[6:7], v[24:25], v[40:41] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[26:27], s[6:7], v[26:27], v[42:43] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[28:29], s[6:7], v[28:29], v[44:45] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[30:31], s[6:7], v[30:31], v[46:47] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[56:57], v[24:27], off
	global_store_b128 v[56:57], v[28:31], off offset:16
	global_load_b128 v[24:27], v[48:49], off
	global_load_b128 v[28:31], v[48:49], off offset:16
	v_add_nc_u64_e32 v[40:41], s[2:3], v[48:49]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[24:25], s[0:1], v[24:25] op_sel_hi:[0,1]
	v_pk_mul_f32 v[26:27], s[0:1], v[26:27] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[28:29], s[0:1], v[28:29] op_sel_hi:[0,1]
	v_pk_mul_f32 v[30:31], s[0:1], v[30:31] op_sel_hi:[0,1]
	v_pk_fma_f32 v[16:17], s[6:7], v[16:17], v[24:25] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[18:19], s[6:7], v[18:19], v[26:27] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[20:21], s[6:7], v[20:21], v[28:29] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[22:23], s[6:7], v[22:23], v[30:31] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[48:49], v[16:19], off
	global_store_b128 v[48:49], v[20:23], off offset:16
	global_load_b128 v[16:19], v[40:41], off
	global_load_b128 v[20:23], v[40:41], off offset:16
	v_add_nc_u64_e32 v[24:25], s[2:3], v[40:41]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[16:17], s[0:1], v[16:17] op_sel_hi:[0,1]
	v_pk_mul_f32 v[18:19], s[0:1], v[18:19] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[20:21], s[0:1], v[20:21] op_sel_hi:[0,1]
	v_pk_mul_f32 v[22:23], s[0:1], v[22:23] op_sel_hi:[0,1]
	v_pk_fma_f32 v[8:9], s[6:7], v[8:9], v[16:17] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[10:11], s[6:7], v[10:11], v[18:19] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[12:13], s[6:7], v[12:13], v[20:21] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[14:15], s[6:7], v[14:15], v[22:23] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[40:41], v[8:11], off
	global_store_b128 v[40:41], v[12:15], off offset:16
	global_load_b128 v[8:11], v[24:25], off
	global_load_b128 v[12:15], v[24:25], off offset:16
	v_add_nc_u64_e32 v[16:17], s[2:3], v[24:25]
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[8:9], s[0:1], v[8:9] op_sel_hi:[0,1]
	v_pk_mul_f32 v[10:11], s[0:1], v[10:11] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[12:13], s[0:1], v[12:13] op_sel_hi:[0,1]
	v_pk_mul_f32 v[14:15], s[0:1], v[14:15] op_sel_hi:[0,1]
	v_pk_fma_f32 v[0:1], s[6:7], v[0:1], v[8:9] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[2:3], s[6:7], v[2:3], v[10:11] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[4:5], s[6:7], v[4:5], v[12:13] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[6:7], s[6:7], v[6:7], v[14:15] op_sel_hi:[0,1,1]
	s_clause 0x3
	global_store_b128 v[24:25], v[0:3], off
	global_store_b128 v[24:25], v[4:7], off offset:16
	global_load_b128 v[0:3], v[16:17], off
	global_load_b128 v[4:7], v[16:17], off offset:16
	s_wait_loadcnt 0x1
	v_pk_mul_f32 v[0:1], s[0:1], v[0:1] op_sel_hi:[0,1]
	v_pk_mul_f32 v[2:3], s[0:1], v[2:3] op_sel_hi:[0,1]
	s_wait_loadcnt 0x0
	v_pk_mul_f32 v[4:5], s[0:1], v[4:5] op_sel_hi:[0,1]
	v_pk_mul_f32 v[6:7], s[0:1], v[6:7] op_sel_hi:[0,1]
	v_pk_fma_f32 v[0:1], s[6:7], v[32:33], v[0:1] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[2:3], s[6:7], v[34:35], v[2:3] op_sel_hi:[0,1,1]
	s_delay_alu instid0(VALU_DEP_4) | instskip(NEXT) | instid1(VALU_DEP_4)
	v_pk_fma_f32 v[4:5], s[6:7], v[36:37], v[4:5] op_sel_hi:[0,1,1]
	v_pk_fma_f32 v[6:7], s[6:7], v[38:39], v[6:7] op_sel_hi:[0,1,1]
	s_clause 0x1
	global_store_b128 v[16:17], v[0:3], off
	global_store_b128 v[16:17], v[4:7], off offset:16
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel gemm
		.amdhsa_group_segment_fixed_size 8192
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 40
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
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 94
		.amdhsa_next_free_sgpr 14
		.amdhsa_named_barrier_count 0
		.amdhsa_reserve_vcc 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_fp16_overflow 0
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_inst_pref_size 20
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
	.size	gemm, .Lfunc_end0-gemm
                                        ; -- End function
	.set gemm.num_vgpr, 94
	.set gemm.num_agpr, 0
	.set gemm.numbered_sgpr, 14
	.set gemm.num_named_barrier, 0
	.set gemm.private_seg_size, 0
	.set gemm.uses_vcc, 0
	.set gemm.uses_flat_scratch, 0
	.set gemm.has_dyn_sized_stack, 0
	.set gemm.has_recursion, 0
	.set gemm.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 2500
; TotalNumSgprs: 14
; NumVgprs: 94
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 8192 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 5
; NumSGPRsForWavesPerEU: 14
; NumVGPRsForWavesPerEU: 94
; NamedBarCnt: 0
; Occupancy: 10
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
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .actual_access:  read_only
        .address_space:  global
        .is_const:       true
        .is_restrict:    true
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_restrict:    true
        .offset:         16
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         24
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         28
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .offset:         32
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         36
        .size:           4
        .type_name:      float
        .value_kind:     by_value
    .group_segment_fixed_size: 8192
    .kernarg_segment_align: 8
    .kernarg_segment_size: 40
    .language:       OpenCL C
    .language_version:
      - 2
      - 0
    .max_flat_workgroup_size: 256
    .name:           gemm
    .private_segment_fixed_size: 0
    .reqd_workgroup_size:
      - 256
      - 1
      - 1
    .sgpr_count:     14
    .sgpr_spill_count: 0
    .symbol:         gemm.kd
    .uses_dynamic_stack: false
    .vgpr_count:     94
    .vgpr_spill_count: 0
    .wavefront_size: 32
amdhsa.target:   amdgcn-amd-amdhsa--gfx1250
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
