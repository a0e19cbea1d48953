; One path has no access before the clause.
; ERRATUM: first-vmem-clause
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
k:
	s_cbranch_scc1 .Lload
	global_store_b32 v0, v1, s[2:3]
.Lload:
	s_clause 1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [first-vmem-clause]
	global_load_b32 v2, v0, s[0:1]
	global_load_b32 v3, v0, s[0:1] offset:64
	s_endpgm
	.rodata
	.amdhsa_kernel k
	.amdhsa_next_free_vgpr 4
	.amdhsa_next_free_sgpr 2
	.amdhsa_wavefront_size32 1
	.end_amdhsa_kernel
