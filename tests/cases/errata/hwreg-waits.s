; No rule explains these waits, so they stay where they are.
; ERRATUM: hwreg-waits
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
	v_nop
	v_nop
	s_setreg_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), s0
	s_wait_alu 0
	s_getreg_b32 s1, hwreg(HW_REG_WAVE_EXCP_FLAG_USER)
; CHECK-NOT: v1, 1
; CHECK: v_nop
; CHECK-NEXT: v_nop
; CHECK-NEXT: s_setreg_b32
; CHECK-NEXT: s_wait_alu 0
; CHECK-NEXT: s_getreg_b32
