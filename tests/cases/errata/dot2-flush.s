; The two dot products treat denormals differently, so neither becomes the other.
; ERRATUM: dot2-flush
; RUN: wavesat opt --mcpu gfx90a %s | FileCheck %s
	v_mov_b32 v9, 1
	v_dot2_f32_f16 v0, v1, v2, v0
	v_mov_b32 v9, 2
	s_nop 2
; CHECK-NOT: v9, 1
; CHECK: v_dot2_f32_f16 v0, v1, v2, v0
