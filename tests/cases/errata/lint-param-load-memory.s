; The store may not have read v0 yet.
; ERRATUM: param-load-memory
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	global_store_b32 v[2:3], v0, off
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [param-load-memory]
	lds_param_load v0, attr0.x wait_vdst:15
	s_endpgm
