; This holds without XNACK too.
; ERRATUM: scalar-store-run
; RUN: not wavesat lint --mcpu gfx900:xnack- %s 2>&1 | FileCheck %s
	s_store_dword s4, s[0:1], 0x0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [scalar-store-run]
	s_load_dword s5, s[2:3], 0x0
	s_endpgm
