; A size that is given as a number follows the code.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	.type k,@function
k:
	v_mov_b32 v1, 0x1234
	v_mov_b32 v1, 2
	global_store_b32 v[2:3], v1, off
	s_endpgm
	.size k, 24
; CHECK: .size k, 16
