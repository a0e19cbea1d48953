; Three VALU instructions are one too few.
; ERRATUM: wmma-coexecution
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
	v_wmma_f32_16x16x32_bf16 v[0:7], v[8:15], v[16:23], v[0:7]
	v_nop
	v_nop
	v_nop
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [wmma-coexecution]
	v_mov_b32 v30, v0
	s_endpgm
