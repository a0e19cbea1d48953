; LLVM 22 emits this where it means to route v1.
; ERRATUM: dpp-reversed
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dpp-reversed]
	v_subrev_nc_u32_dpp v0, v1, v3 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	s_endpgm
