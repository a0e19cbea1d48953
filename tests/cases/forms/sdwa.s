; An integer operation reads a byte or a half in place, with or without its sign.
; RUN: wavesat opt --mcpu gfx900 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx942 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

; wavesat: live-out v8, v9, v10, v11
	v_lshrrev_b32_e32 v2, 8, v0
	v_and_b32_e32 v2, 0xff, v2
	v_ashrrev_i32_e32 v3, 16, v1
	v_max_i32_e32 v8, v2, v3
	v_bfe_i32 v4, v5, 0, 8
	v_cvt_f32_i32_e32 v9, v4
	v_mul_i32_i24_e32 v10, v6, v4
	v_lshrrev_b32_e32 v7, 16, v7
	v_cvt_f32_f16_e32 v11, v7

; CHECK-DAG: v_max_i32_sdwa v8, v0, sext(v1) {{.*}} src0_sel:BYTE_1 src1_sel:WORD_1
; CHECK-DAG: v_cvt_f32_i32_sdwa v9, sext(v5) {{.*}} src0_sel:BYTE_0
; CHECK-DAG: v_mul_i32_i24_sdwa v10, v6, sext(v5) {{.*}} src0_sel:DWORD src1_sel:BYTE_0
; CHECK-DAG: v_cvt_f32_f16_sdwa v11, v7 {{.*}} src0_sel:WORD_1
