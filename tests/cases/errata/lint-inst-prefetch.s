; The kernel fills one line of 128 bytes, and nothing follows it.
; ERRATUM: inst-prefetch
; RUN: not wavesat lint --mcpu gfx1200 --wave 32 %s 2>&1 | FileCheck %s
k:
	s_endpgm
	.rodata
	.amdhsa_kernel k
	.amdhsa_next_free_vgpr 4
	.amdhsa_next_free_sgpr 2
	.amdhsa_wavefront_size32 1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [inst-prefetch]
	.amdhsa_inst_pref_size 2
	.end_amdhsa_kernel
