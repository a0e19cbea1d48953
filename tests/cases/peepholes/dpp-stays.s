; No move here may fold: the first keeps old lanes, the second loses its source, and the third sees
; other lanes active than its reader would.
; RUN: wavesat opt -O1 --mcpu gfx1100 --wave 32 %s | FileCheck %s --implicit-check-not=_f32_dpp

; wavesat: live-out v4, v5, v6, v7
	v_mov_b32_dpp v3, v1 row_shr:1 row_mask:0xf bank_mask:0xf
	v_add_f32_e32 v4, v3, v2
	v_mov_b32_dpp v8, v7 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_rcp_f32_e32 v7, v2
	v_add_f32_e32 v5, v8, v7
	v_mov_b32_dpp v9, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_and_b32 exec_lo, exec_lo, s0
	v_add_f32_e32 v6, v9, v1

; CHECK-COUNT-3: v_mov_b32_dpp
