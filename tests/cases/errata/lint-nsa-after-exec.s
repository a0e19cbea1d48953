; saveexec writes EXEC too.
; ERRATUM: nsa-after-exec
; RUN: not wavesat lint --mcpu gfx1030 --wave 32 %s 2>&1 | FileCheck %s
	s_and_saveexec_b32 s20, s21
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [nsa-after-exec]
	image_sample_d v[0:3], [v4, v6, v8, v10, v12, v14], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_endpgm
