; The padding is code, and runs or not by the size of what is before it.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	v_mov_b32 v1, 1
	v_mov_b32 v1, 2
	.p2alignl 3, 0xbfb00000
	global_store_b32 v[2:3], v1, off
	s_endpgm
; CHECK: v1, 1
; CHECK: v1, 2
