; The shifted value would wait in v9, which the second step still has to read.
; RUN: wavesat opt -O1 --mcpu gfx1200 --wave 32 %s | FileCheck %s --implicit-check-not=::

; wavesat: live-out v0, v9
	v_mul_f32_e32 v0, v4, v8
	v_lshl_add_u32 v9, v1, 2, v9
	v_add_f32_e32 v0, v0, v4
	v_mul_f32_e32 v0, v0, v0

; CHECK: v_lshl_add_u32 v9, v1, 2, v9
