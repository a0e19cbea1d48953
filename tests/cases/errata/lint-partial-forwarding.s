; EXEC changes between the two results.
; ERRATUM: partial-forwarding
; RUN: not wavesat lint --mcpu gfx1100 --wave 64 %s 2>&1 | FileCheck %s
	v_mov_b32 v0, 0
	s_mov_b64 exec, -1
	v_mov_b32 v1, 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [partial-forwarding]
	v_add_f32 v2, v0, v1
	s_endpgm
