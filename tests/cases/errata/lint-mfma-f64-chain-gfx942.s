; The 4x4 f64 MFMA needs 4 wait states even where it passes on its whole accumulator.
; ERRATUM: mfma-addend
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s

	v_mfma_f64_4x4x4_4b_f64 v[0:1], v[20:21], v[22:23], v[0:1]
	v_mfma_f64_4x4x4_4b_f64 v[0:1], v[20:21], v[22:23], v[0:1]
	s_endpgm

; CHECK: `v_mfma_f64_4x4x4
