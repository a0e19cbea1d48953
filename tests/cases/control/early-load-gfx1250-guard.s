; On gfx1250 this is how LLVM spells an acquire within a workgroup. On gfx1200 that has a scope and an
; invalidate, or needs no wait.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s --check-prefix=EARLY

; wavesat: live-out v8
	global_load_b32 v2, v0, s[4:5]
	s_wait_loadcnt 0x0
	v_mul_f32_e32 v8, v2, v8
	global_load_b32 v2, v1, s[6:7]
	s_wait_loadcnt 0x0
	v_add_f32_e32 v8, v2, v8

; CHECK: global_load_b32
; CHECK-NOT: global_load
; CHECK: s_wait_loadcnt 0x0
; CHECK: global_load_b32

; EARLY: global_load_b32
; EARLY-NOT: s_wait_loadcnt
; EARLY: global_load_b32
