; The written VGPR is not the one that is routed.
; ERRATUM: dpp-operand
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_add_u32 v0, v1, v2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [dpp-operand]
	v_add_u32_dpp v3, v4, v0 row_shr:1
	s_endpgm
