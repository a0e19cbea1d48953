; A replay of the first load would find its address overwritten.
; ERRATUM: xnack-replay
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	s_load_dword s4, s[0:1], 0x0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [xnack-replay]
	s_load_dword s0, s[2:3], 0x0
	s_endpgm
