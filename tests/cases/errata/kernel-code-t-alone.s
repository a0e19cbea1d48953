; The header is the kernel's only descriptor, and its one block of wave32 provides v0 to v7.
; RUN: not wavesat lint --mcpu gfx1100 %s 2>&1 | FileCheck %s
k:
	.amd_kernel_code_t
		granulated_workitem_vgpr_count = 0
		wavefront_size = 5
	.end_amd_kernel_code_t
	v_mov_b32 v7, 0
; CHECK: .s:[[@LINE+1]]:{{.*}} declares 8 VGPRs; declare 9 [undeclared-register]
	v_mov_b32 v8, 0
	s_endpgm
