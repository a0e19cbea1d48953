; The factor starts at 0, as a running sum of its products would. The checker must not take it for one.
; RUN: wavesat opt --mcpu gfx1201 --wave 32 %s 2>&1 | FileCheck %s

	v_mov_b32 v15, 0
.Lloop:
	v_mul_lo_u32 v13, v15, 10
	global_load_b32 v2, v2, s[6:7]
	s_wait_loadcnt 0x0
	v_xor_b32 v15, v2, v15
	s_cbranch_scc1 .Lloop

; CHECK-NOT: warning
; CHECK: v_lshl_add_u32 v13, v15, 3,
