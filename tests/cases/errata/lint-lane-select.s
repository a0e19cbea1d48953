; Three wait states are one too few.
; ERRATUM: lane-select
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_readfirstlane_b32 s4, v0
	s_nop 2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [lane-select]
	v_readlane_b32 s5, v1, s4
	s_endpgm
