; s1 equals EXEC on both ways into the loop, but nothing reads it, so the write that makes it so at the
; bottom goes. The head of the loop must not start to read it in place of s2.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --no-check %s | FileCheck %s

	s_mov_b32 s1, exec_lo
.Lloop:
	s_mov_b32 s2, exec_lo
	v_cmpx_lt_u32_e32 v0, v1
	global_store_b32 v0, v1, s[4:5]
	s_or_b32 exec_lo, exec_lo, s2
	s_cbranch_vccz .Lbottom
	s_load_b32 s1, s[4:5]
	s_waitcnt lgkmcnt(0)
	s_cmp_eq_u32 s1, 0
.Lbottom:
	s_mov_b32 s1, exec_lo
	s_cbranch_scc0 .Lloop
	s_endpgm

; CHECK: .Lloop:
; CHECK: s_mov_b32 [[SAVED:s[0-9]+]], exec_lo
; CHECK: global_store_b32
; CHECK: exec_lo, {{.*}}[[SAVED]]
