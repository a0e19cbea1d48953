; With a register each, the sums overlap, and no carry is in a pair that gfx120x tracks.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s --implicit-check-not=s_wait_alu

; wavesat: live-out v[8:13]
	v_add_co_u32 v8, vcc_lo, v0, v6
	v_add_co_ci_u32_e64 v9, null, v1, v7, vcc_lo
	v_add_co_u32 v10, vcc_lo, v2, v6
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v11, null, v3, v7, vcc_lo
	v_add_co_u32 v12, vcc_lo, v4, v6
	s_wait_alu depctr_va_vcc(0)
	v_add_co_ci_u32_e64 v13, null, v5, v7, vcc_lo

; CHECK-COUNT-3: v_add_co_u32
; CHECK-COUNT-3: v_add_co_ci_u32
