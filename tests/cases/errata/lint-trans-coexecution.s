; The second half of the pair overwrites the source.
; ERRATUM: trans-coexecution
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
	v_rcp_f32 v0, v1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [trans-coexecution]
	v_dual_mov_b32 v2, v4 :: v_dual_mov_b32 v1, v5
	s_endpgm
