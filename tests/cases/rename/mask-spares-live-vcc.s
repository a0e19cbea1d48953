; The selects would pair on VCC, but that holds something else.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --implicit-check-not=vcc

; wavesat: live-out v8, v9, vcc_lo
	v_cmp_lt_f32_e64 s2, v4, v5
	v_cndmask_b32_e64 v8, v0, v1, s2
	v_cndmask_b32_e64 v9, v3, v2, s2

; CHECK-COUNT-2: v_cndmask_b32_e64
