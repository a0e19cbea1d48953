; The loop writes the factor, but by a `not` and not by a sum, so the product does not step.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s

; wavesat: live-out v1, v2
.Lloop:
	v_mov_b32_e32 v9, 0
	v_not_b32_e32 v1, v1
	v_mul_lo_u32 v2, v1, s0
	s_cbranch_scc1 .Lloop

; CHECK-NOT: {{warning|v9}}
; CHECK: v_mul_lo_u32
