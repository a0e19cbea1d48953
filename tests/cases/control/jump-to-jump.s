; A branch over a jump is the opposite branch, and a jump to a jump goes straight on.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	s_cmp_eq_u32 s2, 0
	s_cbranch_scc1 .Lstore
	s_branch .Lhop
.Lstore:
	ds_store_b32 v0, v1
	s_endpgm
.Lhop:
	s_branch .Llast
.Lother:
	ds_store_b32 v0, v2
	s_endpgm
.Llast:
	s_cmp_eq_u32 s3, 0
	s_cbranch_scc1 .Lother
	s_endpgm

; CHECK: s_cbranch_scc0 .Llast
; CHECK-NOT: s_branch
; CHECK: s_cbranch_scc1 .Lother
