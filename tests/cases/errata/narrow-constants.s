; Each source is known to be an inline constant, and stays in its register.
; ERRATUM: narrow-constants
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	s_mov_b32 s0, 1
	v_s_rcp_f16 s1, s0
	v_mov_b32 v0, 1.0
	v_rcp_bf16 v1, v0
; CHECK-NOT: v9, 1
; CHECK-DAG: v_s_rcp_f16 s1, s0
; CHECK-DAG: v_rcp_bf16{{.*}} v1, v0
