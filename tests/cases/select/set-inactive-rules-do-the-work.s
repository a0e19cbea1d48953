; Without the select lowering the inversion stays, and the neighbours still share it. Without
; `not-twice` each keeps its own.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --check-prefix=SELECT --implicit-check-not=s_not
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --disable set-inactive-select %s | FileCheck %s --check-prefix=SHARED --implicit-check-not=v_cndmask
; RUN: wavesat opt --mcpu gfx1100 --wave 32 --disable set-inactive-select --disable not-twice %s | FileCheck %s --check-prefix=APART

; wavesat: live-out v1, v2
	v_set_inactive_b32 v1, v1, -1
	v_set_inactive_b32 v2, v2, 0
	enter_strict_wwm s6
	v_max_i32_dpp v1, v2, v1 row_shr:1 row_mask:0xf bank_mask:0xf
	exit_strict_wwm s6

; SELECT-COUNT-2: cndmask_b32

; SHARED-COUNT-2: s_not_b32 exec_lo
; SHARED-NOT: s_not_b32

; APART-COUNT-4: s_not_b32 exec_lo
