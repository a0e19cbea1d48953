; Only LLVM waits after a packed write, so this is no error.
; ERRATUM: packed-forwarding
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_pk_add_f16 v0, v1, v2
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [packed-forwarding]
	v_mov_b32 v3, v0
	s_endpgm
