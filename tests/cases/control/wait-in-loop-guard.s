; Each trip stores to LDS, and the next must wait for that before its barrier.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v1
	s_load_b32 s4, s[0:1], 0x0
.Lloop:
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_mul_f32_e32 v1, s4, v1
	ds_store_b32 v0, v1
	s_add_i32 s2, s2, 1
	s_cmp_lt_u32 s2, s3
	s_cbranch_scc1 .Lloop

; CHECK: .Lloop:
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK: s_barrier
