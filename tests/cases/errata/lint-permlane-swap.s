; One wait state is one too few.
; ERRATUM: permlane-swap
; RUN: not wavesat lint --mcpu gfx950 %s 2>&1 | FileCheck %s
	v_add_u32 v0, v1, v2
	s_nop 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [permlane-swap]
	v_permlane32_swap_b32 v0, v3
	s_endpgm
