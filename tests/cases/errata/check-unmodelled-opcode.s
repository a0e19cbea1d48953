; The files are equivalent. The checker cannot show it, and the interpreter must not guess.
; RUN: not wavesat check --mcpu gfx942 %s %s.after 2>&1 | FileCheck %s
	v_mov_b32 v0, v2
	v_mov_b32 v1, v5
	global_store_dwordx2 v[6:7], v[0:1], off
	s_endpgm
; CHECK: not shown{{.*}}`v_pk_mov_b32` is not modelled
