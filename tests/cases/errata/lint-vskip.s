; The field covers bit 28 without starting there.
; ERRATUM: vskip
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	s_setreg_imm32_b32 hwreg(HW_REG_MODE, 24, 8), 0
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [vskip]
	v_mov_b32 v0, v1
	s_endpgm
