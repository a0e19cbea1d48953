; v2 holds 0 on the way into the loop, but not on the way round.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 -O1 %s | FileCheck %s

; wavesat: live-out v0, v2
	v_mov_b32_e32 v2, 0
.Lloop:
	v_max_u32_e32 v0, v2, v0
	v_bfrev_b32_e32 v2, v0
	s_add_i32 s0, s0, -1
	s_cmp_lg_u32 s0, 0
	s_cbranch_scc1 .Lloop

; CHECK: v_mov_b32_e32 v2, 0
; CHECK: v_max_u32_e32 v0, {{v2, v0|v0, v2}}
