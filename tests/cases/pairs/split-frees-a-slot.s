; The two steps of the shift-add ride with a chain that has no other partners.
; RUN: wavesat opt -O1 --mcpu gfx1200 --wave 32 %s | FileCheck %s --implicit-check-not=v_lshl_add
; RUN: wavesat opt -O1 --mcpu gfx1200 --wave 32 --disable shift-add %s | FileCheck %s --check-prefix OFF

; wavesat: live-out v0, v9
	v_mul_f32_e32 v0, v4, v8
	v_lshl_add_u32 v9, v1, 2, v2
	v_add_f32_e32 v0, v0, v4
	v_mul_f32_e32 v0, v0, v0

; CHECK: v_dual_mul_f32 v0, v4, v8 :: v_dual_lshlrev_b32 v9, 2, v1
; CHECK: v_dual_add_f32 v0, {{.*}} :: v_dual_add_nc_u32 v9,
; OFF: v_lshl_add_u32 v9, v1, 2, v2
