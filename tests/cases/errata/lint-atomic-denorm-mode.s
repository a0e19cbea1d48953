; Two wait states are one too few.
; ERRATUM: atomic-denorm-mode
; RUN: not wavesat lint --mcpu gfx1030 --wave 32 %s 2>&1 | FileCheck %s
	global_atomic_fmin v[0:1], v2, off
	s_nop 1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [atomic-denorm-mode]
	s_denorm_mode 15
	s_endpgm
