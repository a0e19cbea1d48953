; Two instructions with no lanes cost less than the branch around them.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v3, s7
	s_and_saveexec_b32 s6, s4
	s_cbranch_execz .Ljoin
	v_floor_f32_e32 v3, v3
	v_mul_f32_e32 v3, v3, v3
.Ljoin:
	s_or_b32 exec_lo, exec_lo, s6

; CHECK-NOT: s_cbranch
; CHECK: v_floor_f32
