; Three wait states are one too few.
; ERRATUM: div-fmas
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_cmp_eq_u32 vcc, v0, v1
	s_nop 2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [div-fmas]
	v_div_fmas_f32 v2, v3, v4, v5
	s_endpgm
