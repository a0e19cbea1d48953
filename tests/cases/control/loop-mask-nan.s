; A lane with a NaN stays in the loop. `ge` would let it leave.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v1
	s_mov_b32 s4, 0
.Lloop:
	v_add_f32_e32 v1, s2, v1
	v_cmp_lt_f32_e32 vcc_lo, s3, v1
	s_or_b32 s4, vcc_lo, s4
	s_and_not1_b32 exec_lo, exec_lo, s4
	s_cbranch_execnz .Lloop
	s_or_b32 exec_lo, exec_lo, s4

; CHECK: v_cmpx_{{nlt_f32_e32 s3, v1|ngt_f32_e64 v1, s3}}
