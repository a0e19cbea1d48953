; The short encoding writes VCC.
; ERRATUM: wave64-mask-source
; RUN: not wavesat lint --mcpu gfx1100 --wave 64 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [wave64-mask-source]
	v_cmp_lt_u32_e32 vcc, vcc_lo, v0
	s_endpgm
