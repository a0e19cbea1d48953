; An instruction without a result does not end the hazard.
; ERRATUM: smem-scalar-source
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	s_load_dword s4, s[0:1], 0x0
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s8
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [smem-scalar-source]
	v_readfirstlane_b32 s0, v0
	s_endpgm
