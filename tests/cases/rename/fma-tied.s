; The addends die, so each result can take its addend's register, and v_fmac has a dual form.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v0
	v_floor_f32_e32 v8, v4
	v_floor_f32_e32 v9, v5
	v_fma_f32 v10, v0, v1, v8
	v_fma_f32 v11, v3, v2, v9
	v_ldexp_f32 v0, v10, v11

; CHECK: v_dual_fmac_f32 {{.*}} :: v_dual_fmac_f32
