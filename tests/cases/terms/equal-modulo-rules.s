; The second product is the first with its factors swapped, in a block that the first dominates.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

; wavesat: live-out v0
	v_mul_f32_e32 v3, v1, v2
	ds_write_b32 v4, v3
	s_cbranch_scc1 .Lend
	v_mul_f32_e32 v3, v2, v1
	v_rcp_f32_e32 v0, v3
.Lend:

; CHECK: v_mul_f32
; CHECK-NOT: v_mul_f32
