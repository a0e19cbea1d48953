; The checker sees that the flag is 0 in the lanes that are left, and must still match the borrow.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s

	v_cmp_le_u32 s0, s2, v3
	v_cmp_gt_u32 vcc_lo, s2, v3
	s_and_saveexec_b32 s2, s0
	v_cndmask_b32 v10, 0, 1, vcc_lo
	v_sub_nc_u32 v8, v9, v10
	global_store_b32 v41, v8, s[36:37]
	s_endpgm

; CHECK-NOT: warning
; CHECK: v_subrev_co_ci_u32
