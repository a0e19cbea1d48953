; The message reads M0.
; ERRATUM: m0-read
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	s_mov_b32 m0, s0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [m0-read]
	s_sendmsg sendmsg(MSG_INTERRUPT)
	s_endpgm
