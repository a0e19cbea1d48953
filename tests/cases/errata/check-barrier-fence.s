; The second file has lost the wait that orders the store before the barrier.
; ERRATUM: barrier-fence
; RUN: not wavesat check --mcpu gfx1030 --wave 32 %s %s.after 2>&1 | FileCheck %s
	global_store_dword v[0:1], v2, off
	s_waitcnt_depctr 0xffe3
	s_barrier
	s_endpgm
; CHECK: not shown{{.*}}[barrier-fence]
