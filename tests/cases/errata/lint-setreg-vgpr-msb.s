; A label is no instruction.
; ERRATUM: setreg-vgpr-msb
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 3
.Lagain:
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [setreg-vgpr-msb]
	s_set_vgpr_msb 0
	s_cbranch_scc1 .Lagain
	s_endpgm
