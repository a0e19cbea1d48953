; image_msaa_load goes through the sampler, and image_load does not.
; ERRATUM: invalid-clause
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [invalid-clause]
	s_clause 1
	image_load v[0:3], v[8:9], s[0:7] dmask:0xf dim:SQ_RSRC_IMG_2D
	image_msaa_load v[4:7], v[10:12], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
	s_endpgm
