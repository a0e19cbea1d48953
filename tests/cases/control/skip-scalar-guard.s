; The add ignores EXEC, and its result is live.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v3, s7
	s_and_saveexec_b32 s6, s4
	s_cbranch_execz .Ljoin
	s_add_i32 s7, s7, 1
	v_mul_f32_e32 v3, s7, v3
.Ljoin:
	s_or_b32 exec_lo, exec_lo, s6

; CHECK: s_cbranch_execz
; CHECK: s_add_i32
