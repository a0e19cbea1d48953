; No register is unused, so the first step of each product goes where its result will be. The second product
; still needs what that register holds, and stays.
; RUN: wavesat opt -O1 --mcpu gfx1100 --wave 32 %s | FileCheck %s

	v_mul_lo_u32 v0, 0x84, v2
	v_mul_lo_u32 v1, 0x84, v1

; CHECK-DAG: v_lshlrev_b32_e32 v0, 2, v2
; CHECK-DAG: v_lshl_add_u32 v0, v2, 7, v0
; CHECK-DAG: v_mul_lo_u32 v1, 0x84, v1
