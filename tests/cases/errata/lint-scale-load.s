; The move takes the place of the instruction that is to be scaled.
; ERRATUM: scale-load
; RUN: not wavesat lint --mcpu gfx950 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [scale-load]
	v_mfma_ld_scale_b32 v40, v41
	v_mov_b32 v50, 0
	v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:15], v[16:23], v[0:3]
	s_endpgm
