; v0 and v2 have different banks, but equal parity.
; ERRATUM: vopd-parity
; RUN: not wavesat lint --mcpu gfx1151 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vopd-parity]
	v_dual_mov_b32 v4, v0 :: v_dual_mov_b32 v5, v2
	s_endpgm
