; The second file routes v3, not v1, across lanes (llvm-project PR 216835).
; ERRATUM: dpp-reversed
; RUN: not wavesat check --mcpu gfx1100 --wave 32 %s %s.after 2>&1 | FileCheck %s

	v_mov_b32_dpp v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_sub_nc_u32_e32 v0, v3, v2
	global_store_b32 v[4:5], v0, off
	s_endpgm

; CHECK: {{different|not shown|error}}
