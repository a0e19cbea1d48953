; The second move may be skipped, so the first is not dead.
; ERRATUM: vskip
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s
	v_mov_b32 v1, 1
	s_setreg_b32 hwreg(HW_REG_MODE, 28, 1), s0
	s_nop 1
	v_mov_b32 v1, 2
; CHECK: v1, 1
; CHECK: v1, 2
