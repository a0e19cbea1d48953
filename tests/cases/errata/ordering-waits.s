; No register is in flight at either wait.
; ERRATUM: ordering-waits
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	s_wait_storecnt 0x0
	global_store_b32 v[0:1], v2, off scope:SCOPE_SYS
	s_wait_tensorcnt 0xa
; CHECK-NOT: v9, 1
; CHECK: s_wait_storecnt 0x0
; CHECK: global_store_b32
; CHECK: s_wait_tensorcnt 0xa
