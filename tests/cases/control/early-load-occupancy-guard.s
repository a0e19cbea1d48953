; v95 is the last VGPR at this occupancy, and all of them are live.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v[0:1], v[3:95]
	global_load_b32 v2, v0, s[4:5]
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v95, v2, v95
	global_load_b32 v2, v1, s[6:7]
	s_waitcnt vmcnt(0)
	v_add_f32_e32 v95, v2, v95

; CHECK: global_load_b32
; CHECK-NOT: {{global_load|v96}}
; CHECK: vmcnt(0)
; CHECK: global_load_b32 v2,
