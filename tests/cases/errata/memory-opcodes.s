; The two words are neighbours, and one wide access might be misaligned.
; ERRATUM: memory-opcodes
; RUN: wavesat opt --mcpu gfx1010 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	ds_write2_b32 v0, v2, v3 offset1:1
; CHECK-NOT: v9, 1
; CHECK: ds_write2_b32 v0, v2, v3 offset1:1
