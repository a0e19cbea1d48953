; The code reads two of the user SGPRs, and their count stays.
; ERRATUM: user-sgpr-init
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
k:
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
	global_store_b32 v0, v1, s[0:1]
	s_endpgm
	.rodata
	.amdhsa_kernel k
	.amdhsa_next_free_vgpr 4
	.amdhsa_next_free_sgpr 2
	.amdhsa_wavefront_size32 1
	.amdhsa_user_sgpr_count 15
	.end_amdhsa_kernel
; CHECK-NOT: v1, 1
; CHECK: .amdhsa_user_sgpr_count 15
