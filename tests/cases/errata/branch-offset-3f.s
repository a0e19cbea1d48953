; The branch gets a label in place of its distance, so that the assembler can pad it.
; ERRATUM: branch-offset-3f
; RUN: wavesat opt --mcpu gfx1010 --wave 32 %s | FileCheck %s
	s_cbranch_scc1 2
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
	v_mov_b32 v2, v3
; CHECK: s_cbranch_scc1 [[GOAL:\.L.*]]
; CHECK-NEXT: v1, 2
; CHECK-NEXT: [[GOAL]]:
