; No other wave sees scratch, so a wait for it is no acquire, even on gfx1250.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s

; wavesat: live-out v8
	scratch_load_b32 v2, v0, off
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v8, v2, v8
	global_load_b32 v2, v1, s[6:7]
	s_wait_loadcnt 0x0
	v_add_f32_e32 v8, v2, v8

; CHECK: scratch_load_b32
; CHECK-NOT: s_wait_loadcnt
; CHECK: global_load_b32
