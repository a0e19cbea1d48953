; Nothing may come between the export and the drop in priority.
; ERRATUM: export-priority
; RUN: wavesat opt --mcpu gfx1150 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx11-generic --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	exp pos0 v0, v1, v2, v3 done
	s_setprio 0
	s_waitcnt_expcnt null, 0x0
	s_nop 0
	s_nop 0
	s_setprio 2
; CHECK-NOT: v9, 1
; CHECK: exp pos0
; CHECK-NEXT: s_setprio 0
; CHECK-NEXT: s_waitcnt_expcnt
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_nop 0
