; v_nop does not count.
; ERRATUM: vcmpx-permlane
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	v_cmpx_eq_u32 v0, v1
	v_nop
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vcmpx-permlane]
	v_permlane16_b32 v2, v3, s0, s1
	s_endpgm
