; Three VALU instructions are one too few.
; ERRATUM: trans16-overwrite
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
	v_rcp_f16 v0, v1
	v_nop
	v_nop
	v_nop
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [trans16-overwrite]
	v_mov_b32 v0, v2
	s_endpgm
