; On gfx908 the move to an AGPR runs on the matrix unit.
; ERRATUM: mfma-source
; RUN: not wavesat lint --mcpu gfx908 %s 2>&1 | FileCheck %s
	v_add_u32 v0, v1, v2
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [mfma-source]
	v_accvgpr_write_b32 a0, v0
	s_endpgm
