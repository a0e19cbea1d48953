; With 8-bit factors this MFMA takes 16 passes, so its result needs 20 wait states, not 12.
; ERRATUM: mfma-result
; RUN: not wavesat lint --mcpu gfx950 %s 2>&1 | FileCheck %s

	v_mfma_f32_32x32x64_f8f6f4 v[0:15], v[16:23], v[24:31], v[0:15]
	s_nop 7
	s_nop 3
	v_add_f32_e32 v40, v0, v1
	s_endpgm

; CHECK: `v_add_f32
