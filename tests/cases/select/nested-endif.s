; The outer restore does not depend on the inner one, so the inner branch needs no saved mask either.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

	s_and_saveexec_b32 s0, s2
	s_cbranch_execz .Louter
	v_cmp_lt_u32_e32 vcc_lo, v0, v1
	s_and_saveexec_b32 s1, vcc_lo
	s_cbranch_execz .Linner
	global_store_b32 v0, v1, s[4:5]
.Linner:
	s_or_b32 exec_lo, exec_lo, s1
.Louter:
	s_or_b32 exec_lo, exec_lo, s0
	global_store_b32 v1, v0, s[4:5]
	s_endpgm

; CHECK: v_cmpx_{{lt|gt}}_u32
; CHECK-NEXT: s_cbranch_execz .Linner
; CHECK: .Linner:
; CHECK-NEXT: .Louter:
; CHECK-NEXT: s_mov_b32 exec_lo, s0
