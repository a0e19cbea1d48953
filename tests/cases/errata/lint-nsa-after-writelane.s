; Any address list will do.
; ERRATUM: nsa-after-writelane
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	v_writelane_b32 v20, s20, 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [nsa-after-writelane]
	image_sample v[0:3], [v4, v6], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_endpgm
