; The wait for LDS may be an acquire, and stays ahead of the global load. The wait for the first global load
; need not.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v8
	ds_load_b32 v3, v4
	global_load_b32 v2, v0, s[4:5]
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_fmac_f32_e32 v8, v2, v3
	global_load_b32 v2, v1, s[6:7]
	s_waitcnt vmcnt(0)
	v_add_f32_e32 v8, v2, v8

; CHECK: global_load_b32
; CHECK-NOT: {{vmcnt|global_load}}
; CHECK: s_waitcnt lgkmcnt(0)
; CHECK-NOT: vmcnt
; CHECK: global_load_b32
