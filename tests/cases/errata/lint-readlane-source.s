; The lane is read at once.
; ERRATUM: readlane-source
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_add_u32 v0, v1, v2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [readlane-source]
	v_readfirstlane_b32 s4, v0
	s_endpgm
