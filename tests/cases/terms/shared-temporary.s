; Both products need the sum of v2 and v3, which is computed once.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 --rules %s.rules %s | FileCheck %s

; wavesat: live-out v0, v8
	v_mul_lo_u32 v4, v1, v2
	v_mul_lo_u32 v5, v1, v3
	v_add_nc_u32_e32 v0, v4, v5
	v_mul_lo_u32 v4, v6, v2
	v_mul_lo_u32 v5, v6, v3
	v_add_nc_u32_e32 v8, v4, v5

; CHECK: v_add_nc_u32_e32 [[SUM:v[0-9]+]],
; CHECK-NOT: v_add
; CHECK-COUNT-2: v_mul_lo_u32 {{.*}}[[SUM]]
; CHECK-NOT: v_
