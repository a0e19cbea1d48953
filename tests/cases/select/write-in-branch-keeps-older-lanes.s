; The first write looks dead to scalar liveness, but the lanes outside the branch still read it.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v0
	v_floor_f32_e32 v2, v1
	s_and_saveexec_b32 s0, s1
	v_ceil_f32_e32 v2, v3
	s_or_b32 exec_lo, exec_lo, s0
	v_fract_f32_e32 v0, v2

; CHECK: v_floor_f32_e32 [[R:v[0-9]+]], v1
; CHECK: v_ceil_f32_e32 [[R]], v3
; CHECK: v_fract_f32_e32 v0, [[R]]
