; The files are equivalent. The checker cannot show it, and the interpreter must not guess.
; RUN: not wavesat check --mcpu gfx942 %s %s.after 2>&1 | FileCheck %s
	v_sad_u8 v0, v2, v3, 0
	global_store_dwordx2 v[6:7], v[0:1], off
	s_endpgm
; CHECK: not shown{{.*}}`v_sad_u8` is not modelled
