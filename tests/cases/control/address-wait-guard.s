; A wait for loads says nothing about the address of a store.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s

; wavesat: live-out v8
	s_wait_storecnt 0x0
	global_store_b32 v0, v3, s[6:7]
	global_load_b32 v2, v0, s[4:5]
	s_wait_xcnt 0x0
	v_floor_f32_e32 v0, v1
	s_wait_loadcnt 0x0
	v_add_f32_e32 v8, v2, v0

; CHECK: global_load_b32
; CHECK: s_wait_xcnt 0x0
