; Each restore makes the other needless, but one of them must stay, also across a write of MODE.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --no-check %s | FileCheck %s

	s_mov_b32 s20, exec_lo
	s_cbranch_vccz .Ljoin
	s_or_saveexec_b32 s24, -1
	global_store_b32 v0, v2, s[0:1]
	s_mov_b32 exec_lo, s24
	s_round_mode 0xc
.Ljoin:
	s_mov_b32 exec_lo, s20
	global_store_b32 v0, v1, s[0:1]
	s_endpgm

; CHECK: global_store_b32 v0, v2
; CHECK: s_mov_b32 exec_lo, s
; CHECK: global_store_b32 v0, v1
