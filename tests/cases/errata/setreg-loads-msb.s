; Bit 12 of the immediate moves results up by 256, so the first move is not dead.
; ERRATUM: setreg-loads-msb
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v1, 1
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0x1003
	v_mov_b32 v1, 2
	s_set_vgpr_msb 0x4000
	v_mov_b32 v2, 3
	v_mov_b32 v2, 4
; CHECK: v1, 1
; CHECK: v1, 2
; CHECK-NOT: v2, 3
; CHECK: v2, 4
