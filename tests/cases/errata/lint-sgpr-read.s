; A VALU instruction has read the other half of the pair.
; ERRATUM: sgpr-read
; RUN: not wavesat lint --mcpu gfx1200 --wave 32 %s 2>&1 | FileCheck %s
	v_mov_b32 v0, s1
	s_mov_b32 s0, 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [sgpr-read]
	v_mov_b32 v1, s0
	s_endpgm
