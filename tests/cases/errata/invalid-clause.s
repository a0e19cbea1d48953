; These two loads get no clause, although they share a resource.
; ERRATUM: invalid-clause
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	v_mov_b32 v20, 1
	v_mov_b32 v20, 2
	image_load v[0:3], v[8:9], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
	image_msaa_load v[4:7], v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
	s_waitcnt vmcnt(0)
; CHECK-NOT: {{v20, 1|s_clause}}
; CHECK: image_load
