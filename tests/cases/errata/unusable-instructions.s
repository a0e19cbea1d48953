; LLVM follows a trap that may do nothing with a message that halts the wave. All of it stays.
; ERRATUM: unusable-instructions
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	s_trap 2
	s_mov_b32 ttmp2, m0
	s_mov_b32 m0, s0
	s_sendmsg sendmsg(MSG_INTERRUPT)
	s_mov_b32 m0, ttmp2
	s_sethalt 5
	s_endpgm
; CHECK-NOT: v9, 1
; CHECK: s_trap 2
; CHECK: ttmp2, m0
; CHECK: m0, s0
; CHECK: s_sendmsg
; CHECK: s_sethalt 5
