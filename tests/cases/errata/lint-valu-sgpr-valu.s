; The SGPR is data here.
; ERRATUM: valu-sgpr-valu
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_readfirstlane_b32 s4, v0
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [valu-sgpr-valu]
	v_add_u32 v1, s4, v2
	s_endpgm
