; The result is read at once.
; ERRATUM: trans-forwarding
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_rcp_f32 v0, v1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [trans-forwarding]
	v_mov_b32 v2, v0
	s_endpgm
