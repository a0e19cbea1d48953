; The VALU instruction after v_perm_pk16 must be a single-cycle one or v_nop (fixVPermPk16Hazard).
; LLVM adds delay hints afterwards, so one may stand between. The multiply takes four cycles.
; ERRATUM: perm-pk16
; RUN: wavesat opt --mcpu gfx1250 %s | FileCheck %s

	v_add_f32_e32 v10, v11, v12
	v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]
	s_delay_alu instid0(VALU_DEP_2)
	v_mov_b32_e32 v13, v10
	v_mul_lo_u32 v13, v13, v14

; CHECK-NOT: {{v_perm_pk16[^[:cntrl:]]*[[:space:]]+(s_delay_alu[^[:cntrl:]]*[[:space:]]+)*v_mul_lo}}
