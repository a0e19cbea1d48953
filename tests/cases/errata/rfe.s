; A trap handler returns to any place, so even its dead move stays.
; ERRATUM: rfe
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
	s_setreg_b32 hwreg(HW_REG_TRAPSTS), s0
	s_nop 0
	s_rfe_b64 s[2:3]
; CHECK: v1, 1
; CHECK: s_setreg_b32
; CHECK-NEXT: s_nop 0
