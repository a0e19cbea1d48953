; The hardware fetches inst_pref_size * 128 bytes from the entry, and faults if that leaves mapped memory
; (llvm-project PR 192306). Once the dead moves are gone the kernel fits one line, so the field must
; fall, or the code be padded.
; ERRATUM: inst-prefetch
; RUN: wavesat opt --mcpu gfx1200 %s | FileCheck %s

	.amdgcn_target "amdgcn-amd-amdhsa--gfx1200"
	.text
	.globl k
	.p2align 8
	.type k,@function
k:
	v_mov_b32_e32 v1, 0x3e9
	v_mov_b32_e32 v1, 0x3ea
	v_mov_b32_e32 v1, 0x3eb
	v_mov_b32_e32 v1, 0x3ec
	v_mov_b32_e32 v1, 0x3ed
	v_mov_b32_e32 v1, 0x3ee
	v_mov_b32_e32 v1, 0x3ef
	v_mov_b32_e32 v1, 0x3f0
	v_mov_b32_e32 v1, 0x3f1
	v_mov_b32_e32 v1, 0x3f2
	v_mov_b32_e32 v1, 0x3f3
	v_mov_b32_e32 v1, 0x3f4
	v_mov_b32_e32 v1, 0x3f5
	v_mov_b32_e32 v1, 0x3f6
	v_mov_b32_e32 v1, 0x3f7
	v_mov_b32_e32 v1, 0x3f8
	v_mov_b32_e32 v1, 0x3f9
	v_mov_b32_e32 v1, 0x3fa
	v_mov_b32_e32 v1, 0x3fb
	v_mov_b32_e32 v1, 0x3fc
	v_mov_b32_e32 v1, 0x3fd
	v_mov_b32_e32 v1, 0x3fe
	v_mov_b32_e32 v1, 0x3ff
	v_mov_b32_e32 v1, 0x400
	v_mov_b32_e32 v1, 0x401
	v_mov_b32_e32 v1, 0x402
	v_mov_b32_e32 v1, 0x403
	v_mov_b32_e32 v1, 0x404
	v_mov_b32_e32 v1, 0x405
	v_mov_b32_e32 v1, 0x406
	v_mov_b32_e32 v1, 0x407
	v_mov_b32_e32 v1, 0x408
	v_mov_b32_e32 v1, 0x409
	v_mov_b32_e32 v1, 0x40a
	v_mov_b32_e32 v1, 0x40b
	v_mov_b32_e32 v1, 0x40c
	v_mov_b32_e32 v1, 0x40d
	v_mov_b32_e32 v1, 0x40e
	v_mov_b32_e32 v1, 0x40f
	v_mov_b32_e32 v1, 0x410
	v_mov_b32_e32 v1, 0x411
	v_mov_b32_e32 v1, 0x412
	v_mov_b32_e32 v1, 0x413
	v_mov_b32_e32 v1, 0x414
	v_mov_b32_e32 v1, 0x415
	v_mov_b32_e32 v1, 0x416
	global_store_b32 v0, v1, s[0:1]
	s_endpgm
.Lfunc_end0:
	.size k, .Lfunc_end0-k
	.section .rodata,"a",@progbits
	.p2align 6
	.amdhsa_kernel k
		.amdhsa_next_free_vgpr 2
		.amdhsa_next_free_sgpr 2
		.amdhsa_wavefront_size32 1
		.amdhsa_inst_pref_size 3
	.end_amdhsa_kernel

; CHECK: {{amdhsa_inst_pref_size ([01][[:space:]]|[^0-9])|\.fill|\.space|\.zero|s_code_end|s_nop}}
