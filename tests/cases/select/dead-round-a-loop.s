; Once the loop reads s2 itself, its copy in v1 is dead, although it went round the loop.
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s --implicit-check-not=v_mov

; wavesat: live-out v0
	v_mov_b32_e32 v1, s2
.Lloop:
	v_mul_f32_e32 v0, v1, v0
	s_add_i32 s4, s4, -1
	s_cmp_lg_u32 s4, 0
	s_cbranch_scc1 .Lloop
	v_rcp_f32_e32 v0, v0

; CHECK: v_mul_f32_e32 v0, s2, v0
