; The copies only gather the addresses, and a list of six could do without them.
; ERRATUM: nsa-size
; RUN: wavesat opt --mcpu gfx1010 --wave 32 %s | FileCheck %s
	v_mov_b32 v4, v20
	v_mov_b32 v5, v22
	v_mov_b32 v6, v24
	v_mov_b32 v7, v26
	v_mov_b32 v8, v28
	v_mov_b32 v9, v30
	v_mov_b32 v40, 1
	v_mov_b32 v40, 2
	image_sample_d v[0:3], v[4:9], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_waitcnt vmcnt(0)
; CHECK-NOT: v40, 1
; CHECK: image_sample_d v[0:3], v[4:9],
