; Strict WQM inside WQM goes by the rule `wqm`, and stays without it. The dead move goes either way.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --stage pixel %s | FileCheck %s --check-prefix=WITH --implicit-check-not=v_mov
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --stage pixel --disable wqm %s | FileCheck %s --check-prefix=WITHOUT --implicit-check-not=v_mov

; wavesat: live-out v0
	s_mov_b32 s20, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	v_mov_b32_e32 v9, 0
	v_mul_f32_e32 v4, 0.5, v1
	s_mov_b32 s21, exec_lo
	s_wqm_b32 exec_lo, exec_lo
	ds_swizzle_b32 v5, v4 offset:swizzle(SWAP,1)
	s_mov_b32 exec_lo, s21
	s_waitcnt lgkmcnt(0)
	v_sub_f32_e32 v0, v5, v4
	s_and_b32 exec_lo, exec_lo, s20

; WITH: s_wqm_b32
; WITH-NOT: s_wqm_b32

; WITHOUT-COUNT-2: s_wqm_b32
