; The loop changes the rounding mode, so its product is neither hoisted nor taken from above.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

; wavesat: live-out v0, v5
	v_mul_f32_e32 v5, v1, v2
.Lloop:
	v_mul_f32_e32 v3, v1, v2
	v_add_f32_e32 v0, v0, v3
	s_round_mode 0x1
	s_sub_u32 s0, s0, 1
	s_cbranch_scc0 .Lloop

; CHECK: .Lloop:
; CHECK: v_mul_f32
