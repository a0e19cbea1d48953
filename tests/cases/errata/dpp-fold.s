; The first move keeps some old lanes, and EXEC changes after the second. Only the third folds.
; ERRATUM: dpp-fold
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	v_mov_b32_dpp v2, v0 row_shr:1 row_mask:0x3 bank_mask:0xf bound_ctrl:1
	v_add_nc_u32 v2, v2, v1
	v_mov_b32_dpp v3, v0 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_and_b32 exec_lo, exec_lo, s0
	v_or_b32 v3, v3, v1
	v_mov_b32_dpp v4, v0 row_shr:3 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_xor_b32 v4, v4, v1
; CHECK-DAG: v_mov_b32_dpp v2, v0 row_shr:1
; CHECK-DAG: v_mov_b32_dpp v3, v0 row_shr:2
; CHECK-DAG: v_xor_b32_dpp v4, v0, v1 row_shr:3
