; Without the dead move, s_getpc would be the first write of the mask, and no wait fits behind it.
; ERRATUM: mask-write
; RUN: wavesat opt --mcpu gfx1100 --wave 64 %s | FileCheck %s

; wavesat: live-out v2, v9, s0, s1
	v_mov_b32_e32 v9, 1
	v_mov_b32_e32 v9, 3
	v_mov_b32_e32 v9, 2
	v_cndmask_b32_e64 v2, 0, 1, s[0:1]
	s_mov_b64 s[0:1], -1
	s_waitcnt_depctr depctr_sa_sdst(0)
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, table@rel32@lo+4
	s_addc_u32 s1, s1, table@rel32@hi+12

; CHECK-NOT: v9, 1
; CHECK: s_mov_b64 s[0:1], 0
; CHECK-NEXT: s_waitcnt_depctr depctr_sa_sdst(0)
; CHECK-NEXT: s_getpc_b64 s[0:1]
; CHECK-NEXT: s_add_u32
