; The floor takes another register than the address, and so need not wait for its translation.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s

; wavesat: live-out v8
	s_wait_storecnt 0x0
	global_load_b32 v2, v0, s[4:5]
	s_wait_xcnt 0x0
	v_floor_f32_e32 v0, v1
	s_wait_loadcnt 0x0
	v_add_f32_e32 v8, v2, v0

; CHECK: global_load_b32
; CHECK-NOT: s_wait_xcnt
; CHECK: v_add_f32
