; The two share no register.
; ERRATUM: dgemm-fma
; RUN: not wavesat lint --mcpu gfx90a %s 2>&1 | FileCheck %s
	v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [dgemm-fma]
	v_fma_f64 v[10:11], v[12:13], v[14:15], v[16:17]
	s_endpgm
