; The second file has lost its padding, and still prefetches two lines.
; ERRATUM: inst-prefetch
; RUN: not wavesat check --mcpu gfx1200 --wave 32 %s %s.after 2>&1 | FileCheck %s
k:
	s_endpgm
	.fill 40, 4, 0xbf9f0000
	.rodata
	.amdhsa_kernel k
	.amdhsa_next_free_vgpr 4
	.amdhsa_next_free_sgpr 2
	.amdhsa_wavefront_size32 1
	.amdhsa_inst_pref_size 2
	.end_amdhsa_kernel
; CHECK: not shown{{.*}}[inst-prefetch]
