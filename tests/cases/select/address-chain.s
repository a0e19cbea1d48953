; Four instructions that make one 64-bit address become one, which writes both halves.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s --implicit-check-not=v_add_co

	v_ashrrev_i32_e32 v1, 31, v0
	v_lshlrev_b64 v[2:3], 2, v[0:1]
	v_add_co_u32 v4, vcc_lo, s0, v2
	v_add_co_ci_u32_e64 v5, null, s1, v3, vcc_lo
	global_store_dword v[4:5], v6, off
	s_endpgm

; CHECK: v_mad_i64_i32 [[AT:v\[[0-9:]+\]]], null, {{v0, 4|4, v0}}, s[0:1]
; CHECK: global_store_dword [[AT]], v6, off
