; The floor keeps its mask, but need not stand between the two whole-wave regions.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --check-prefix=WRITES
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v0, v5
	s_or_saveexec_b32 s8, -1
	v_bfrev_b32_e32 v4, v1
	s_mov_b32 exec_lo, s8
	v_floor_f32_e32 v0, v2
	s_or_saveexec_b32 s8, -1
	v_bcnt_u32_b32 v5, v4, v3
	s_mov_b32 exec_lo, s8

; CHECK: v_bfrev_b32
; CHECK-NOT: v_floor
; CHECK: v_bcnt_u32_b32

; WRITES-COUNT-2: {{saveexec|_b32 exec}}
; WRITES-NOT: {{saveexec|_b32 exec}}
