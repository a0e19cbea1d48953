; The long v_nop is a wait like the short one, and no unknown line that could read the first move.
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v1, 1
	v_nop_e64
	v_mov_b32 v1, 2
; CHECK-NOT: v1, 1
; CHECK: v_nop_e64
