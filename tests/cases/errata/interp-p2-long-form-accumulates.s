; v_interp_p2_f32 adds to its result register in the long encoding too, so the first step must stay
; and feed it.
; ERRATUM: interp-accumulates
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

	s_mov_b32 m0, s0
	s_nop 0
	v_interp_p1_f32_e32 v4, v0, attr0.x
	v_mov_b32_e32 v2, v4
	v_interp_p2_f32_e64 v2, -v1, attr0.x
	exp mrt0 v2, v2, v2, v2 done vm
	s_endpgm

; CHECK: v_interp_p1_f32{{(_e32|_e64)?}} [[FIRST:v[0-9]+]],
; CHECK: {{v_interp_p2_f32_e64|v_mov_b32(_e32)? v[0-9]+,}} [[FIRST]]{{,|$}}
