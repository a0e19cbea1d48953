; One wait state is one too few.
; ERRATUM: accvgpr-move
; RUN: not wavesat lint --mcpu gfx908 %s 2>&1 | FileCheck %s
	v_accvgpr_read_b32 v2, a0
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [accvgpr-move]
	global_store_dword v[0:1], v2, off
	s_endpgm
