; Four wait states are one too few.
; ERRATUM: dpp-exec
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_cmpx_eq_u32 vcc, v0, v1
	s_nop 3
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dpp-exec]
	v_mov_b32_dpp v3, v0 row_shr:1
	s_endpgm
