; Eight passes need ten wait states before the result is moved out.
; ERRATUM: mfma-result
; RUN: not wavesat lint --mcpu gfx908 %s 2>&1 | FileCheck %s
	v_mfma_f32_16x16x4f32 a[0:3], v0, v1, a[0:3]
	s_nop 7
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [mfma-result]
	v_accvgpr_read_b32 v2, a0
	s_endpgm
