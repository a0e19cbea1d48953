; The shift ran for fewer lanes than the sum does, so the two stay apart.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

; wavesat: live-out v0
	s_and_saveexec_b32 s0, s1
	v_lshlrev_b32_e32 v3, 2, v1
	s_or_b32 exec_lo, exec_lo, s0
	s_cbranch_scc1 .Lend
	v_add_nc_u32_e32 v0, v3, v2
.Lend:

; CHECK: v_lshlrev_b32
; CHECK: v_add_nc_u32
