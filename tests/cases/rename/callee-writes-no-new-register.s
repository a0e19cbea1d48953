; Callers rely on what a function clobbers, so v8 and v10 stay, though an odd register would pair.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --implicit-check-not=::

	.type callee,@function
callee:
	v_mul_f32_e32 v8, v0, v1
	v_mul_f32_e32 v10, v3, v2
	v_ldexp_f32 v0, v8, v10
	s_setpc_b64 s[30:31]

; CHECK: v_ldexp_f32 v0, v8, v10
