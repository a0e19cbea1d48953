; The uniform part of a term goes to the scalar unit, but not while SCC is live.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 --rules %s.rules %s | FileCheck %s

; wavesat: live-out v0, v5, s3
	s_lshl_b32 s0, s8, 1
	s_lshl_b32 s1, s9, 1
	v_mul_lo_u32 v2, v1, s0
	v_mul_lo_u32 v3, v1, s1
	v_add_nc_u32_e32 v0, v2, v3
	s_cmp_eq_u32 s4, 0
	v_mul_lo_u32 v2, v4, s1
	v_mul_lo_u32 v3, v4, s0
	v_add_nc_u32_e32 v5, v2, v3
	s_cselect_b32 s3, s5, s6

; CHECK-COUNT-1: s_add_u32
; CHECK-NOT: s_add_u32
