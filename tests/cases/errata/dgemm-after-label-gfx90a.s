; On gfx90a an f64 MFMA between a VALU write and the store that reads it hides the dependence
; (checkMAIVALUHazards). The move is the second wait state, although it is in the block before.
; ERRATUM: dgemm-hides-write
; RUN: wavesat opt --mcpu gfx90a %s | FileCheck %s

	v_add_f32_e32 v20, v21, v22
	v_mov_b32_e32 v23, v24
.LBB0_1:
	v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
	global_store_dword v[8:9], v20, off
	s_nop 7
	s_nop 7
	s_nop 7
	s_cbranch_scc1 .LBB0_1
	s_endpgm

; CHECK-NOT: {{v_add_f32[^[:cntrl:]]*[[:space:]]+.LBB0_1:[[:space:]]+v_mfma[^[:cntrl:]]*[[:space:]]+global_store}}
