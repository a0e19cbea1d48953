; One wait state is one too few.
; ERRATUM: setreg
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [setreg]
	s_getreg_b32 s1, hwreg(HW_REG_MODE, 0, 4)
	s_endpgm
