; A move from an SGPR of an earlier block does not become a copy of its neighbour, with which it could not pair.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	s_cbranch_scc1 .Lend
	v_mov_b32 v2, s6
	v_mov_b32 v3, s6
	global_store_b64 v0, v[2:3], s[8:9]
.Lend:
	s_endpgm

; CHECK: v_dual_mov_b32 v{{[0-9]+}}, s6 :: v_dual_mov_b32 v{{[0-9]+}}, s6
