; The mask goes to VCC before the loop, so that the selects inside it pair.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v8, v9
	v_cmp_lt_f32_e64 s2, v4, v5
.Lloop:
	v_cndmask_b32_e64 v8, v8, v1, s2
	v_cndmask_b32_e64 v9, v9, v2, s2
	s_add_i32 s4, s4, -1
	s_cmp_lg_u32 s4, 0
	s_cbranch_scc1 .Lloop
	v_rcp_f32_e32 v8, v8

; CHECK: v_cmp_lt_f32_e32 vcc_lo
; CHECK: .Lloop:
; CHECK: v_dual_cndmask_b32 {{.*}} :: v_dual_cndmask_b32
