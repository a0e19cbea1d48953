; Only LLVM waits for a mask, so this is no error.
; ERRATUM: valu-mask-valu
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_cmp_u_f32 s[4:5], v5, v5
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [valu-mask-valu]
	v_cndmask_b32 v2, v5, v3, s[4:5]
	s_endpgm
