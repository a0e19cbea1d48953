; The load waits for no VALU instruction.
; ERRATUM: param-load-valu
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	v_add_f32 v1, v0, v0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [param-load-valu]
	lds_param_load v0, attr0.x wait_vdst:15
	s_endpgm
