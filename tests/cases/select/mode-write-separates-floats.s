; The same sum under another rounding mode is another value.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s

; wavesat: live-out v2, v3
	v_add_f32_e32 v2, v0, v1
	s_round_mode 0x1
	v_add_f32_e32 v3, v0, v1

; CHECK: v_add_f32_e32 v2,
; CHECK: s_round_mode
; CHECK: v_add_f32_e32 v3,
