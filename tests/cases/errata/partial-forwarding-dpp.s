; LLVM counts the result of a DPP instruction among its sources, even if no lane keeps its old value.
; RUN: wavesat opt -O1 --mcpu gfx1100 --wave 64 %s | FileCheck %s

; wavesat: live-out v1
	v_mov_b32 v1, 0
	v_mov_b32 v9, 0
	s_mov_b64 exec, s[0:1]
	v_mov_b32 v7, 0
	v_add_nc_u32_dpp v1, v7, v6 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1

; CHECK: {{^.}}s_waitcnt_depctr
; CHECK: {{^.}}v_add_nc_u32_dpp
