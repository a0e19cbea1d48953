; The first selection frees s3 of its mask, and the one after stepping the product must know that.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s

; wavesat: live-out s14
	s_and_b32 s3, s2, 0xffff
	s_mul_i32 s14, s14, s3
	v_cmp_gt_i32 vcc_lo, s4, v0
	v_cmp_gt_i32 s2, s5, v1
	s_and_b32 s2, vcc_lo, s2
	s_and_saveexec_b32 s3, s2
	s_cbranch_execz .Lend
	v_mov_b32 v2, v0
.Lloop:
	v_mul_lo_u32 v3, v2, s14
	global_store_b32 v3, v1, s[8:9]
	v_add_nc_u32 v2, 1, v2
	s_add_i32 s6, s6, -1
	s_cmp_lg_u32 s6, 0
	s_cbranch_scc1 .Lloop
.Lend:
	s_endpgm

; CHECK-NOT: warning
; CHECK: s_mul_i32 [[STEP:s[0-9]+]], s14, s{{[0-9]+}}
; CHECK: .Lloop:
; CHECK-NOT: v_mul_lo_u32
; CHECK: v_add_nc_u32{{.*}}[[STEP]]
