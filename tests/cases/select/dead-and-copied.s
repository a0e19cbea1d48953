; A copy whose reader can take the original goes, and so does a result that nobody reads.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --implicit-check-not=v_mov --implicit-check-not=v_floor

; wavesat: live-out v0
	v_mov_b32_e32 v2, v1
	v_floor_f32_e32 v3, v1
	v_fract_f32_e32 v0, v2

; CHECK: v_fract_f32_e32 v0, v1
