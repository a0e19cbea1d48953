; A sum with an LDS base of 0 fuses with the product, and the checker must know that before the loop.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s

	v_mul_u32_u24 v1, 0x110, v2
	v_add3_u32 v4, 0, v1, v3
	v_mov_b32 v1, 0
.Lloop:
	s_swappc_b64 s[30:31], s[4:5]
	s_cbranch_scc1 .Lloop

; CHECK-NOT: warning
; CHECK: v_mad_u32_u24 v4, 0x110, v2, v3
