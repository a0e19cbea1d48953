; Three slow instructions cost more than the branch around them.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v3, s7
	s_and_saveexec_b32 s6, s4
	s_cbranch_execz .Ljoin
	v_sqrt_f32_e32 v3, v3
	v_log_f32_e32 v3, v3
	v_sin_f32_e32 v3, v3
.Ljoin:
	s_or_b32 exec_lo, exec_lo, s6

; CHECK: s_cbranch_execz
; CHECK: v_sqrt_f32
