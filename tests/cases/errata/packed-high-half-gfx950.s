; Packing these would give the low result a high half through `op_sel`, which gfx950 at times gets wrong.
; ERRATUM: packed-high-half
; RUN: wavesat opt --mcpu gfx950 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx942 %s | FileCheck %s --check-prefix=GFX942

	; wavesat: live-out v[4:5]
	v_fma_f32 v4, v1, v2, v6
	v_fma_f32 v5, v1, v3, v7

; CHECK-NOT: op_sel:[1
; GFX942: v_pk_fma_f32 v[4:5], v[0:1], v[2:3], v[6:7] op_sel:[1,0,0]
