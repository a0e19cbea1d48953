; Only LLVM waits here, so this is no error.
; ERRATUM: m0-lds-load
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	s_add_u32 m0, 64, s6
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [m0-lds-load]
	buffer_load_dword v2, s[8:11], 0 offen lds
	s_endpgm
