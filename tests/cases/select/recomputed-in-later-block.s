; A value from a dominating block serves a later one, but one computed under a narrower mask does not.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 -O1 --disable drop-skips %s | FileCheck %s

; wavesat: live-out v0, v2, v3, v4
	v_floor_f32_e32 v2, v1
	s_and_saveexec_b32 s0, s1
	s_cbranch_execz .Ljoin
	v_ceil_f32_e32 v3, v1
.Ljoin:
	s_or_b32 exec_lo, exec_lo, s0
	v_floor_f32_e32 v5, v1
	v_ceil_f32_e32 v6, v1
	v_fract_f32_e32 v0, v5
	v_fract_f32_e32 v4, v6

; CHECK: .Ljoin:
; CHECK-NOT: v_floor
; CHECK-DAG: v_fract_f32_e32 v0, v2
; CHECK-DAG: v_ceil_f32_e32 v6, v1
