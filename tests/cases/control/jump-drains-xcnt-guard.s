; On gfx1250 a jump drains xcnt, which the atomic may count on.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s

	v_mov_b32_e32 v9, 0
	global_store_b32 v0, v1, s[0:1]
	s_branch .Lnext
.Lnext:
	global_atomic_add_u32 v2, v3, s[2:3]
	s_endpgm

; CHECK: s_branch .Lnext
; CHECK: global_atomic_add_u32
