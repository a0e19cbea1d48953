; The first half writes v4.
; ERRATUM: vopd-overlap
; RUN: not wavesat lint --mcpu gfx1200 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vopd-overlap]
	v_dual_mov_b32 v4, v1 :: v_dual_mov_b32 v5, v4
	s_endpgm
