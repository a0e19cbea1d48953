; The result is the next A.
; ERRATUM: wmma-result
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [wmma-result]
	v_wmma_f32_16x16x16_f16 v[24:31], v[0:7], v[16:23], v[24:31]
	s_endpgm
