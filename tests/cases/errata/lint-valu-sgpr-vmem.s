; Four wait states are one too few.
; ERRATUM: valu-sgpr-vmem
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	v_readfirstlane_b32 s4, v0
	s_nop 3
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [valu-sgpr-vmem]
	buffer_store_dword v1, off, s[0:3], s4
	s_endpgm
