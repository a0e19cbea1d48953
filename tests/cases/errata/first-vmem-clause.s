; LLVM 22 starts kernels with a clause. It comes to start after the first load.
; ERRATUM: first-vmem-clause
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
k:
	v_mov_b32 v3, 1
	s_clause 2
	global_load_b32 v1, v0, s[0:1]
	global_load_b32 v2, v0, s[0:1] offset:64
	global_load_b32 v4, v0, s[0:1] offset:128
	s_wait_loadcnt 0
	v_add3_u32 v1, v1, v2, v4
	global_store_b32 v0, v1, s[0:1]
	s_endpgm
	.rodata
	.amdhsa_kernel k
	.amdhsa_next_free_vgpr 8
	.amdhsa_next_free_sgpr 2
	.amdhsa_wavefront_size32 1
	.end_amdhsa_kernel
; CHECK-NOT: s_clause
; CHECK: global_load_b32
; CHECK-NEXT: s_clause 0x1
