; The caller may have a load into v0 in flight.
; ERRATUM: call-waits
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
f:
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [call-waits]
	v_add_f32 v0, v0, v0
	s_setpc_b64 s[30:31]
