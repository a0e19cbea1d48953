; The SGPR hazard explains this wait, and goes with the dead write of s0. But the wait may also serve the join.
; ERRATUM: barrier-join
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s

; wavesat: live-out v0, v1, v9
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	v_add_nc_u32 v0, s0, v0
	s_barrier_join m0
	s_mov_b32 s0, 7
	s_wait_alu 0xfffe
	v_add_nc_u32 v1, s0, v1
; CHECK-NOT: v9, 1
; CHECK: s_barrier_join
; CHECK: s_wait_alu 0xfffe
; CHECK-NEXT: v_add_nc_u32_e32 v1, 7, v1
