; The second MFMA may take long enough.
; ERRATUM: mfma-behind-mfma
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_mfma_f32_16x16x16_f16 v[0:3], v[20:21], v[22:23], 0
	v_mfma_f32_16x16x16_f16 v[4:7], v[20:21], v[22:23], 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [mfma-behind-mfma]
	v_mov_b32 v8, v0
	s_endpgm
