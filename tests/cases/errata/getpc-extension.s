; The extension is part of the sequence, and the distances count its bytes.
; ERRATUM: getpc-extension
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	s_getpc_b64 s[0:1]
	s_sext_i32_i16 s1, s1
	s_add_co_u32 s0, s0, table@rel32@lo+8
	s_add_co_ci_u32 s1, s1, table@rel32@hi+16
; CHECK-NOT: v9, 1
; CHECK: s_getpc_b64
; CHECK-NEXT: s_sext_i32_i16 s1, s1
; CHECK-NEXT: table@rel32@lo+8
