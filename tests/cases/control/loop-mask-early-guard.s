; Lanes that leave need the move too, so EXEC narrows only after it.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v3
	s_mov_b32 s4, 0
.Lloop:
	global_atomic_cmpswap_b32 v2, v0, v[2:3], s[0:1] glc
	s_waitcnt vmcnt(0)
	v_cmp_eq_u32_e32 vcc_lo, v2, v3
	v_mov_b32_e32 v3, v2
	s_or_b32 s4, vcc_lo, s4
	s_and_not1_b32 exec_lo, exec_lo, s4
	s_cbranch_execnz .Lloop
	s_or_b32 exec_lo, exec_lo, s4

; CHECK-NOT: v_cmpx
; CHECK: v_mov_b32
; CHECK: s_cbranch_execnz
