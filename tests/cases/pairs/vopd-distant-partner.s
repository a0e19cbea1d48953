; The partners stand 150 instructions apart.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	v_mul_f32_e32 v8, v0, v1
.rept 150
	s_mul_i32 s0, s0, s1
.endr
	v_add_f32_e32 v9, v3, v2

; CHECK: v_dual_{{.*}} ::
