; LDS fills the two halves in order, but the store comes before the wait.
; ERRATUM: busy-register
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	ds_load_u16 v1, v0
; CHECK-NOT: ds_load_u16_d16_hi
	ds_load_u16_d16_hi v1, v0 offset:64
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [busy-register]
	global_store_b32 v[2:3], v1, off
	s_endpgm
