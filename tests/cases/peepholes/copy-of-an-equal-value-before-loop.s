; Only a rule shows that the two sums are equal, and the checker must know that before the loop.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s 2>&1 | FileCheck %s

	v_lshlrev_b32 v1, 2, v0
	v_or_b32 v9, 0x2000, v1
	s_add_u32 s2, s0, s2
	s_addc_u32 s3, s1, s3
	s_add_u32 s10, 0, 0
	s_addc_u32 s11, s8, 1
	s_ashr_i64 s[10:11], s[10:11], 30
	s_add_u32 s0, s0, s10
	v_lshl_or_b32 v2, v0, 2, 0x2000
.Lloop:
	ds_write_b32 v2, v4
	v_add_nc_u32 v2, 0x400, v2
	s_cbranch_execnz .Lloop

; CHECK-NOT: warning
; CHECK: v_mov_b32_e32 v2, v9
