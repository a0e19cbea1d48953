; Debug data measures from a label in the latch, so the blocks keep their order.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v1
	.file 1 "a.c"
	s_branch .Lbody
	.p2align 6
.Llatch:
	.loc 1 7 0
	s_add_i32 s2, s2, 1
.Ltmp0:
	s_cmp_lt_u32 s2, s3
	s_cbranch_scc0 .Lend
.Lbody:
	s_bitcmp1_b32 s5, s2
	s_cbranch_scc1 .Llatch
	.loc 1 3 0
	v_floor_f32_e32 v1, v1
	s_branch .Llatch
.Lend:
	.section .debug_ranges
	.long .Lend-.Ltmp0

; CHECK: s_branch .Lbody
; CHECK: .Ltmp0:
; CHECK: .Lbody:
