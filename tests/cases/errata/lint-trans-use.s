; The generic target runs on gfx1100.
; ERRATUM: trans-use
; RUN: not wavesat lint --mcpu gfx11-generic --wave 32 %s 2>&1 | FileCheck %s
	v_rcp_f32 v0, v1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [trans-use]
	v_mov_b32 v2, v0
	s_endpgm
