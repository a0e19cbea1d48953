; An opcode without a model does not hide a difference that does not depend on it.
; RUN: not wavesat check --mcpu gfx942 %s %s.after 2>&1 | FileCheck %s
	v_pk_mov_b32 v[0:1], v[2:3], v[4:5]
	global_store_dwordx2 v[6:7], v[0:1], off
	global_store_dword v[6:7], v2, off
	s_endpgm
; CHECK: different
