; The word may be the wait, so the first read is no finding. The second read is one.
; ERRATUM: unread-code
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	global_load_b32 v1, v[2:3], off
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unread-code]
	.long 0xffffffff
	v_mov_b32 v0, v1
	global_load_b32 v4, v[2:3], off
; CHECK-NEXT: .s:[[@LINE+1]]:{{.*}} [busy-register]
	v_mov_b32 v0, v4
	s_endpgm
