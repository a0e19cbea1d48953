; The mask is written and read again.
; ERRATUM: mask-write
; RUN: not wavesat lint --mcpu gfx1100 --wave 64 %s 2>&1 | FileCheck %s
	v_cndmask_b32 v0, v1, v2, s[0:1]
	s_mov_b32 s0, 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [mask-write]
	s_mov_b32 s2, s0
	s_endpgm
