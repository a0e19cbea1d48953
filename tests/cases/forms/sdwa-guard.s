; SDWA reads whole bytes and aligned halves only, takes no literal, and has no form of three sources.
; RUN: wavesat opt --mcpu gfx900 --wave 64 %s | FileCheck %s

; wavesat: live-out v8, v9, v10, v11
	v_bfe_u32 v2, v0, 8, 16
	v_max_i32_e32 v8, v2, v1
	v_bfe_u32 v3, v0, 4, 8
	v_max_i32_e32 v9, v3, v1
	v_lshrrev_b32_e32 v4, 24, v1
	v_max_i32_e32 v10, 0x55, v4
	v_lshrrev_b32_e32 v5, 16, v0
	v_med3_i32 v11, v5, v6, v7

; CHECK-NOT: sdwa
