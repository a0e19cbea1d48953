; The generic target runs on gfx1150.
; ERRATUM: export-priority
; RUN: not wavesat lint --mcpu gfx11-generic --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [export-priority]
	exp mrt0 v0, v1, v2, v3 done
	s_endpgm
