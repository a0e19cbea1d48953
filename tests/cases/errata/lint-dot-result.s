; Two wait states are one too few.
; ERRATUM: dot-result
; RUN: not wavesat lint --mcpu gfx90a %s 2>&1 | FileCheck %s
	v_dot2_f32_f16 v0, v1, v2, v3
	s_nop 1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dot-result]
	v_mov_b32 v4, v0
	s_endpgm
