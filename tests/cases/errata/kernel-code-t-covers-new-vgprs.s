; A Mesa kernel states its VGPRs twice: in .AMDGPU.config and in the header before its code.
; The header provides v0 to v7, so it must grow if the code does.
; ERRATUM: undeclared-register
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	.section .AMDGPU.config,"",@progbits
	.long 0xb848
	.long 0xe0af0000
	.text
	.globl k
	.p2align 8
	.type k,@function
k:
	.amd_kernel_code_t
		granulated_workitem_vgpr_count = 0
		workitem_vgpr_count = 8
	.end_amd_kernel_code_t
	global_load_b128 v[4:7], v0, s[0:1]
	global_load_b96 v[1:3], v0, s[0:1] offset:16
	s_waitcnt vmcnt(0)
	v_mul_f32_e32 v1, v1, v4
	v_mul_f32_e32 v3, v3, v6
	v_mul_f32_e32 v2, v2, v4
	v_mul_f32_e32 v4, v4, v6
	v_add_f32_e32 v5, v5, v1
	v_add_f32_e32 v7, v7, v3
	global_store_b128 v0, v[4:7], s[0:1]
	global_store_b32 v0, v1, s[0:1] offset:16
	global_store_b32 v0, v2, s[0:1] offset:20
	global_store_b32 v0, v3, s[0:1] offset:24
	s_endpgm
.Lend:
	.size k, .Lend-k

; CHECK-NOT: granulated_workitem_vgpr_count = 0{{(.|[[:space:]])*[ ,]v(\[[0-9]+:)?([89]|[1-9][0-9])}}
