; Four passes read the addend for three wait states.
; ERRATUM: mfma-addend-overwrite
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_mfma_f32_16x16x16_f16 v[0:3], v[20:21], v[22:23], v[4:7]
	s_nop 1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [mfma-addend-overwrite]
	v_mov_b32 v4, 0
	s_endpgm
