; Swapped sources would give the faulty op_sel:[0,1].
; ERRATUM: packed-op-sel
; RUN: wavesat opt --mcpu gfx950 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_pk_add_f32 v[0:1], v[2:3], s[0:1] op_sel:[1,0]
	v_mov_b32 v9, 2
; CHECK-NOT: v9, 1
; CHECK: v_pk_add_f32 v[0:1], v[2:3], s[0:1] op_sel:[1,0]
