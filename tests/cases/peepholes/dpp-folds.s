; A move that writes every lane folds into its reader, which is turned round so that it reads that first.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --implicit-check-not=v_mov
; RUN: wavesat opt --mcpu gfx900 %s | FileCheck %s --implicit-check-not=v_mov
; RUN: wavesat opt --mcpu gfx900 --disable dpp %s | FileCheck %s --check-prefix OFF

; wavesat: live-out v4
	v_mov_b32_dpp v3, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_sub_f32_e32 v4, v2, v3

; CHECK: v_subrev_f32_dpp v4, v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
; OFF: v_mov_b32_dpp
