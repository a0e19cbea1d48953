; The copy may not have read EXEC yet.
; ERRATUM: exec-read-vcmpx
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	s_mov_b32 s0, exec_lo
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [exec-read-vcmpx]
	v_cmpx_eq_u32 v0, v1
	s_endpgm
