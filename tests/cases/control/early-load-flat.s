; Both counters have shown the flat access done, so counts can be trusted again.
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s

; wavesat: live-out v8
	flat_store_dword v[4:5], v3
	s_waitcnt vmcnt(0) lgkmcnt(0)
	global_load_dword v2, v0, s[4:5]
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v8, v2, v8
	global_load_dword v2, v1, s[6:7]
	s_waitcnt vmcnt(0)
	v_add_f32_e32 v8, v2, v8

; CHECK: global_load_dword
; CHECK-NEXT: global_load_dword
; CHECK-NEXT: s_waitcnt
