; Bit 1 of the offset is set.
; ERRATUM: nsa-buffer-offset
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	image_sample_d v[0:3], [v4, v6, v8, v10, v12, v14], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [nsa-buffer-offset]
	buffer_load_dword v20, off, s[12:15], 0 offset:2
	s_endpgm
