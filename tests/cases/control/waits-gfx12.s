; One instruction waits for loads and LDS, but none for scalar loads too.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s

; wavesat: live-out v8
	s_load_b32 s2, s[0:1], 0x0
	ds_load_b32 v3, v4
	global_load_b32 v2, v0, s[4:5]
	s_wait_dscnt 0x0
	s_wait_kmcnt 0x0
	s_wait_loadcnt 0x0
	v_fma_f32 v8, v2, v3, s2

; CHECK-DAG: s_wait_loadcnt_dscnt 0x0
; CHECK-DAG: s_wait_kmcnt 0x0
; CHECK-NOT: s_wait_{{load|ds}}cnt
; CHECK: v_fma
