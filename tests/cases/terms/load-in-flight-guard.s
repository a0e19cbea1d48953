; The load is waited for inside the loop, so nothing above the loop may read it.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

; wavesat: live-out v0
	ds_read_b32 v1, v4
.Lloop:
	s_waitcnt lgkmcnt(0)
	v_mul_lo_u32 v3, v1, v2
	v_xad_u32 v0, v0, v3, v0
	s_sub_u32 s0, s0, 1
	s_cbranch_scc0 .Lloop

; CHECK: s_waitcnt
; CHECK: v_mul_lo_u32
