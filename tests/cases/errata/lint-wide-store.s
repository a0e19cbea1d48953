; gfx942 needs two wait states.
; ERRATUM: wide-store
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	global_store_dwordx4 v[0:1], v[4:7], off
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [wide-store]
	v_mov_b32 v5, 0
	s_endpgm
