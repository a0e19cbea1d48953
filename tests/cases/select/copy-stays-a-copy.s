; Computing v4 again from v3 would cost the same as the copy, so nothing is gained by it.
; RUN: wavesat opt --mcpu gfx900 --wave 64 %s | FileCheck %s

; wavesat: live-out v2, v3, v4
	v_mov_b32_e32 v4, 0
	v_and_b32_e32 v2, s4, v0
	global_store_dword v[6:7], v2, off
	s_cbranch_scc1 .Lend
	v_mov_b32_e32 v3, 1
	v_mov_b32_e32 v3, v0
	v_mov_b32_e32 v4, v2
.Lend:

; CHECK: s_cbranch_scc1
; CHECK-NOT: v_and_b32
