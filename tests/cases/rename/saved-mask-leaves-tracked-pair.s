; A VALU reads s2, so gfx120x tracks s3 too. The mask that the branch saves needs no wait elsewhere.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 --disable drop-skips %s | FileCheck %s --implicit-check-not=s_wait_alu

; wavesat: live-out v1
	v_cmp_lt_f32_e32 vcc_lo, s2, v0
	s_and_saveexec_b32 s3, vcc_lo
	s_cbranch_execz .Lend
	v_rcp_f32_e32 v1, v0
.Lend:
	s_wait_alu depctr_sa_sdst(0)
	s_or_b32 exec_lo, exec_lo, s3

; CHECK-NOT: s3
; CHECK: s_cbranch_execz .Lend
; CHECK-NOT: s3
