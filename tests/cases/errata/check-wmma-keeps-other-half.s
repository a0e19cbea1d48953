; On gfx11 a WMMA with 16-bit results writes one half of each register. The second file drops the other half of v2.
; ERRATUM: wmma-other-half
; RUN: not wavesat check --mcpu gfx1100 --wave 32 %s %s.after 2>&1 | FileCheck %s

	s_mov_b32 exec_lo, -1
	v_mov_b32_e32 v2, v30
	v_wmma_f16_16x16x16_f16 v[0:7], v[12:19], v[12:19], v[20:27] op_sel:[0,0,1]
	global_store_b32 v[10:11], v2, off
	s_endpgm

; CHECK: {{different|not shown|error}}
