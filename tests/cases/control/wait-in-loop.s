; Only the first trip has anything to wait for.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --disable hoist-waits %s | FileCheck %s --check-prefix=OFF

; wavesat: live-out v1
	s_load_b32 s4, s[0:1], 0x0
.Lloop:
	s_waitcnt lgkmcnt(0)
	v_mul_f32_e32 v1, s4, v1
	s_add_i32 s2, s2, 1
	s_cmp_lt_u32 s2, s3
	s_cbranch_scc1 .Lloop

; CHECK: s_waitcnt lgkmcnt(0)
; CHECK: .Lloop:
; CHECK-NOT: s_waitcnt

; OFF: .Lloop:
; OFF: s_waitcnt lgkmcnt(0)
