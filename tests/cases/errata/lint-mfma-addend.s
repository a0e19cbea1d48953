; An f64 result needs 17 wait states before part of it is an addend.
; ERRATUM: mfma-addend
; RUN: not wavesat lint --mcpu gfx950 %s 2>&1 | FileCheck %s
	v_mfma_f64_16x16x4_f64 v[0:7], v[20:21], v[22:23], v[0:7]
	s_nop 7
	s_nop 7
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [mfma-addend]
	v_mfma_f64_4x4x4_4b_f64 v[30:31], v[20:21], v[22:23], v[0:1]
	s_endpgm
