; With the jump gone, the two blocks are one, and their work pairs.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s

; wavesat: live-out v[0:1]
	v_mul_f32_e32 v0, v4, v9
	s_branch .Lnext
.Lnext:
	v_mul_f32_e32 v1, v5, v6

; CHECK-NOT: s_branch
; CHECK: v_dual_mul_f32
