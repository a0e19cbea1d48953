; The conversion gets another source, and must not get the short encoding with it.
; ERRATUM: cvt-fp8-vop1
; RUN: wavesat opt --mcpu gfx942 %s | FileCheck %s
	v_mov_b32 v2, v1
	v_cvt_f32_fp8_e64 v2, v2
; CHECK-NOT: v_cvt_f32_fp8_e32
; CHECK: v_cvt_f32_fp8_e64 v2, v1
