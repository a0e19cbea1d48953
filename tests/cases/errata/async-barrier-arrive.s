; The waits stay, and so does the load that no lane runs.
; ERRATUM: async-barrier-arrive
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	s_wait_alu 0xffe3
	ds_atomic_async_barrier_arrive_b64 v0
	s_wait_alu 0xffe3
	s_mov_b32 s0, exec_lo
	s_mov_b32 exec_lo, 0
	global_load_async_to_lds_b8 v0, v[2:3], off
	s_wait_xcnt 0
	s_mov_b32 exec_lo, s0
; CHECK-NOT: v9, 1
; CHECK: s_wait_alu 0xffe3
; CHECK-NEXT: ds_atomic_async_barrier_arrive_b64
; CHECK-NEXT: s_wait_alu 0xffe3
; CHECK: exec_lo, 0
; CHECK-NEXT: global_load_async_to_lds_b8
