; The caller's values rest in the inactive lanes of every register, which leaves the active ones to rename.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	.type callee,@function
callee:
	v_mul_f32_e32 v8, v0, v1
	v_mul_f32_e32 v10, v3, v2
	v_ldexp_f32 v0, v8, v10
	v_cvt_f32_i32_e32 v8, v0
	v_cvt_f32_u32_e32 v9, v0
	v_cvt_i32_f32_e32 v10, v0
	s_setpc_b64 s[30:31]

; CHECK: v_dual_mul_f32 {{.*}} :: v_dual_mul_f32
