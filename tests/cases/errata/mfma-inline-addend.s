; The addend is known to be zero, and stays in its registers.
; ERRATUM: mfma-inline-addend
; RUN: wavesat opt --mcpu gfx908 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	v_accvgpr_write_b32 a0, 0
	v_accvgpr_write_b32 a1, 0
	v_accvgpr_write_b32 a2, 0
	v_accvgpr_write_b32 a3, 0
	s_nop 0
	v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
	s_nop 7
	s_nop 7
	s_nop 7
; CHECK-NOT: v9, 1
; CHECK: v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
