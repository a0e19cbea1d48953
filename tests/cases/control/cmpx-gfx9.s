; On gfx9 a v_cmpx writes a mask too, which goes to the dead register of its compare.
; RUN: wavesat opt --mcpu gfx900 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx942 --wave 64 %s | FileCheck %s

; wavesat: live-out v3
	v_cmp_gt_i32_e32 vcc, s2, v0
	v_cmp_gt_i32_e64 s[4:5], s3, v1
	s_and_b64 s[4:5], vcc, s[4:5]
	s_and_saveexec_b64 s[6:7], s[4:5]
	v_floor_f32_e32 v3, v3
	s_or_b64 exec, exec, s[6:7]

; CHECK-NOT: s_and_
; CHECK-COUNT-2: v_cmpx_
; CHECK-NOT: s_and_
; CHECK: v_floor_f32
