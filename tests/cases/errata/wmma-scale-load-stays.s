; The scale load writes no register, yet the matrix instruction directly after it uses its scales.
; ERRATUM: scale-load
; RUN: wavesat opt --mcpu gfx1250 %s | FileCheck %s

	v_wmma_ld_scale_paired_b32 v42, v43
	v_wmma_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], v[0:7]
	global_store_b128 v[40:41], v[0:3], off
	s_endpgm

; CHECK: {{v_wmma_ld_scale_paired_b32 .*[[:space:]]+v_wmma_f32_16x16x128_f8f6f4|v_wmma_scale_f32}}
