; Before gfx11 a shift routes the shifted value through DPP, not the amount (llvm-project PR 216835).
; ERRATUM: dpp-reversed
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx950 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

	v_mov_b32_dpp v3, v4 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_lshlrev_b32_e32 v3, v3, v5
	v_mov_b32_dpp v6, v7 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_lshrrev_b32_e32 v6, v6, v5
	v_mov_b32_dpp v8, v9 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_ashrrev_i32_e32 v8, v8, v5

; CHECK-NOT: rev_{{[bi]}}32_dpp
