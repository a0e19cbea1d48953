; Nobody reads the load, but it may write its register until the wait.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v0, v1
	global_load_b32 v2, v0, s[0:1]
	v_floor_f32_e32 v3, v0
	v_ceil_f32_e32 v0, v3
	s_waitcnt vmcnt(0)

; CHECK: global_load_b32 [[BUSY:v[0-9]+]],
; CHECK-NOT: [[BUSY]]
; CHECK: s_waitcnt vmcnt(0)
