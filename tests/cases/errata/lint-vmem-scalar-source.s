; The store may not have read its base yet.
; ERRATUM: vmem-scalar-source
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	global_store_dword v0, v1, s[0:1]
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vmem-scalar-source]
	s_mov_b32 s0, 0
	s_endpgm
