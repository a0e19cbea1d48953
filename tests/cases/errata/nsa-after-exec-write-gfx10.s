; gfx10 can hang where an image instruction of four words or more comes directly after a scalar write
; of EXEC (ACO, handle_instruction_gfx10). Any instruction between them will do.
; ERRATUM: nsa-after-exec
; RUN: wavesat opt --mcpu gfx1010 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s

	s_or_b32 exec_lo, exec_lo, s20
	v_add_f32_e32 v20, v21, v22
	image_sample_d v[0:3], [v4, v6, v8, v10, v12, v14], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D
	s_waitcnt vmcnt(0)
	v_add_f32_e32 v9, v0, v20

; CHECK-NOT: {{s_or_b32 exec_lo[^[:cntrl:]]*[[:space:]]+image_}}
