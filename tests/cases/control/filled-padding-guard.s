; The padding is no code, so the jump over it stays.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	v_mov_b32_e32 v2, v1
	s_branch .Lnext
	.p2align 6, 0x0
.Lnext:
	v_mov_b32_e32 v9, 0
	ds_store_b32 v0, v2
	s_endpgm

; CHECK: s_branch .Lnext
; CHECK-NEXT: .p2align 6, 0x0
