; One wait state is one too few.
; ERRATUM: dpp-source
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_add_u32 v0, v1, v2
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dpp-source]
	v_mov_b32_dpp v3, v0 row_shr:1
	s_endpgm
