; Three wait states are one too few.
; ERRATUM: exec-lane-access
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_cmpx_eq_u32 vcc, v0, v1
	s_nop 2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [exec-lane-access]
	v_readfirstlane_b32 s4, v2
	s_endpgm
