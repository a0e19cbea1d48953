; The `and` leaves the compare's answer in SCC. The add leaves its overflow there, so that compare stays.
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

	s_and_b32 s0, s1, s2
	s_cmp_lg_u32 s0, 0
	s_cselect_b32 s3, s4, s5
	s_add_i32 s6, s3, s2
	s_cmp_lg_u32 s6, 0
	s_cselect_b32 s7, s4, s5

; CHECK: s_and_b32 s0, s1, s2
; CHECK-NEXT: s_cselect_b32 s3, s4, s5
; CHECK: s_cmp_lg_u32 s6, 0
