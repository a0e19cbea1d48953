; The first layout moves the latch. Once its dead move is gone, the block after the loop is only a jump, and
; leaves its lines to a block that no longer stands before it.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	s_cbranch_scc1 .Lhop
	s_branch .Lbody
.Llatch:
	s_add_i32 s2, s2, 1
	s_cmp_lt_u32 s2, s3
	s_cbranch_scc0 .Lend
.Lbody:
	s_bitcmp1_b32 s5, s2
	s_cbranch_scc1 .Llatch
	ds_store_b32 v0, v1
	s_branch .Llatch
.Lhop:
	v_mov_b32_e32 v5, 0
	s_branch .Lfar
.Lend:
	ds_store_b32 v0, v2
.Lfar:
	s_endpgm

; CHECK: s_cbranch_scc1 .Lfar
; CHECK: .Lbody:
; CHECK-NEXT: s_bitcmp1_b32
; CHECK: ds_store_b32 v0, v1
; CHECK: .Llatch:
; CHECK-NEXT: s_add_i32
; CHECK: ds_store_b32 v0, v2
