; The switch to the else side takes out the lanes of the then side anyway.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --disable else-mask %s | FileCheck %s --check-prefix=OFF

; wavesat: live-out v1
	v_cmp_gt_i32_e32 vcc_lo, s2, v0
	s_and_saveexec_b32 s4, vcc_lo
	s_xor_b32 s4, exec_lo, s4
	ds_store_b32 v0, v2
	s_and_not1_saveexec_b32 s4, s4
	ds_store_b32 v0, v3
	s_or_b32 exec_lo, exec_lo, s4

; CHECK-NOT: s_xor
; CHECK: ds_store_b32 v0, v2

; OFF: s_xor_b32
