; The counts of the waits depend on every instruction, so even the dead move stays.
; ERRATUM: expert-mode
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s
	s_setreg_imm32_b32 hwreg(26, 0, 2), 2
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
; CHECK: v1, 1
; CHECK: v1, 2
