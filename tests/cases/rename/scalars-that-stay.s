; v_div_fmas reads VCC unasked, s7 is live afterwards, and a load is on its way to s6.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s

; wavesat: live-out v2, v8, v9, v10, s7
	s_load_b32 s6, s[0:1], 0x0
	v_div_scale_f32 v3, vcc_lo, v0, v1, v0
	v_cmp_lt_f32_e64 s7, v4, v5
	v_cndmask_b32_e64 v8, v0, v1, s7
	v_cndmask_b32_e64 v9, v4, v6, s7
	v_div_fmas_f32 v2, v3, v4, v5
	s_wait_kmcnt 0x0
	v_mul_f32_e32 v10, s6, v0

; CHECK-DAG: s_load_b32 s6,
; CHECK-DAG: v_div_scale_f32 v{{[0-9]+}}, vcc_lo,
; CHECK-DAG: v_cmp_lt_f32_e64 s7,
