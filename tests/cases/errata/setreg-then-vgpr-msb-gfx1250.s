; s_set_vgpr_msb is lost directly after a write of MODE. The copy is what keeps the two apart,
; so if it goes, something must take its place.
; ERRATUM: setreg-vgpr-msb
; RUN: wavesat opt --mcpu gfx1250 %s | FileCheck %s

	.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"
	.text
	.globl k
	.p2align 8
	.type k,@function
k:
	global_load_b32 v2, v0, s[0:1]
	s_wait_loadcnt 0x0
	s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 3
	v_mov_b32_e32 v7, v2
	s_set_vgpr_msb 64
	v_add_f32_e32 v1 /*v257*/, v0, v0
	s_set_vgpr_msb 0x4004
	global_store_b32 v0, v1 /*v257*/, s[2:3]
	s_set_vgpr_msb 0x400
	v_add_f32_e32 v7, v7, v7
	global_store_b32 v0, v7, s[0:1]
	s_endpgm
.Lfunc_end0:
	.size k, .Lfunc_end0-k
	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel k
		.amdhsa_next_free_vgpr 264
		.amdhsa_next_free_sgpr 8
		.amdhsa_wavefront_size32 1
	.end_amdhsa_kernel

; CHECK-NOT: {{s_setreg_imm32_b32[^[:cntrl:]]*[[:space:]]+s_set_vgpr_msb}}
