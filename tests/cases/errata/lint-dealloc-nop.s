; Nothing stands before the message.
; ERRATUM: dealloc-nop
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	global_store_b32 v[2:3], v0, off
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [dealloc-nop]
	s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
	s_endpgm
