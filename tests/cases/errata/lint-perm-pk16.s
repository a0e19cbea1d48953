; The multiply takes four cycles.
; ERRATUM: perm-pk16
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [perm-pk16]
	v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]
	v_mul_lo_u32 v13, v13, v14
	s_endpgm
