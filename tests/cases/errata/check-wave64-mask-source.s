; The values are equal on paper, but the hardware overwrites s4 too early.
; ERRATUM: wave64-mask-source
; RUN: not wavesat check --mcpu gfx1100 --wave 64 %s %s.after 2>&1 | FileCheck %s
	s_mov_b32 s6, s4
	v_cmp_lt_u32_e64 s[4:5], s6, v0
	v_cndmask_b32_e64 v1, v2, v3, s[4:5]
	global_store_b32 v[4:5], v1, off
	s_endpgm
; CHECK: not shown{{.*}}[wave64-mask-source]
