; The first vector memory instruction of a gfx125x wave may not be in a clause
; (FeatureRequiresInitialUnclausedVmem; llvm-project PR 209517).
; ERRATUM: first-vmem-clause
; RUN: wavesat opt --mcpu gfx1250 %s | FileCheck %s

	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl k
	.p2align 8
	.type k,@function
k:
	v_nop
	global_load_b32 v1, v0, s[2:3]
	v_mov_b32_e32 v3, v0
	global_load_b32 v2, v0, s[2:3] offset:64
	s_wait_loadcnt 0x0
	v_add3_u32 v1, v1, v2, v3
	global_store_b32 v0, v1, s[2:3]
	s_endpgm
.Lfunc_end0:
	.size k, .Lfunc_end0-k
	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel k
		.amdhsa_next_free_vgpr 4
		.amdhsa_next_free_sgpr 8
		.amdhsa_wavefront_size32 1
	.end_amdhsa_kernel

; CHECK-NOT: s_clause
; CHECK: global_
