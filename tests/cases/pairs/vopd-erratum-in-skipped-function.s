; A raw branch keeps the optimizer out of this function, but its unsafe pair is still repaired.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	v_dual_mul_f32 v0, v4, v9 :: v_dual_add_f32 v1, v6, v11
	.long 0xbfa00001
	s_nop 0

; CHECK: {{v0, v9, v4 :: .* v1, v6, v11|v0, v4, v9 :: .* v1, v11, v6}}
