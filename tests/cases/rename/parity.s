; All four temporaries are even. -O1 keeps their names, and so finds no pair.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1100 --wave 32 -O1 %s | FileCheck %s --check-prefix=NAMES --implicit-check-not=::

; wavesat: live-out v0
	v_mul_f32_e32 v8, v0, v1
	v_mul_f32_e32 v10, v3, v2
	v_ldexp_f32 v0, v8, v10

; CHECK: v_dual_mul_f32 {{.*}} :: v_dual_mul_f32

; NAMES: v_ldexp_f32 v0, v8, v10
