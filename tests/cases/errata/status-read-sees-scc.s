; Bit 0 of STATUS is SCC, so the compare is not dead.
; ERRATUM: status-register
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

	s_cmp_eq_u32 s0, s1
	s_getreg_b32 s2, hwreg(HW_REG_STATUS, 0, 1)
	v_mov_b32_e32 v2, s2
	global_store_dword v[0:1], v2, off
	s_endpgm

; CHECK: s_cmp_eq_u32
; CHECK: s_getreg_b32
