; In CU mode, vm_vsrc(0) is all that orders the store before the barrier (ACO, finish_barrier_internal;
; LLVM between PRs 155370 and 161638). No hazard rule explains it, and it has to stay.
; ERRATUM: barrier-fence
; RUN: wavesat opt --mcpu gfx1010 %s | FileCheck %s

	.amdgcn_target "amdgcn-amd-amdhsa--gfx1010"
	.text
	.globl k
	.p2align 8
	.type k,@function
k:
	v_mov_b32_e32 v2, v0
	global_store_dword v0, v2, s[0:1]
	s_waitcnt_depctr 0xffe3
	s_barrier
	global_load_dword v1, v0, s[0:1] offset:4
	s_waitcnt vmcnt(0)
	global_store_dword v0, v1, s[2:3]
	s_endpgm
.Lfunc_end0:
	.size k, .Lfunc_end0-k
	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel k
		.amdhsa_next_free_vgpr 4
		.amdhsa_next_free_sgpr 8
		.amdhsa_wavefront_size32 1
		.amdhsa_workgroup_processor_mode 0
	.end_amdhsa_kernel

; CHECK: global_store_dword
; CHECK: s_waitcnt_{{depctr|vscnt}}
; CHECK: s_barrier
