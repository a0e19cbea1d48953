; v15 ends a granule.
; ERRATUM: vopd-f64
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vopd-f64]
	v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_mov_b32 v3, v15
	s_endpgm
