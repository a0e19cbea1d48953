; A select pairs only on VCC, so its mask moves there.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v8, v9
	v_cmp_lt_f32_e64 s2, v4, v5
	v_cndmask_b32_e64 v8, v0, v1, s2
	v_cndmask_b32_e64 v9, v3, v2, s2

; CHECK: v_cmp_lt_f32_e32 vcc_lo
; CHECK: v_dual_cndmask_b32 {{.*}} :: v_dual_cndmask_b32
