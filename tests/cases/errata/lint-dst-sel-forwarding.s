; The write places its bits in the high half.
; ERRATUM: dst-sel-forwarding
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_mov_b32_sdwa v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dst-sel-forwarding]
	v_mov_b32 v2, v0
	s_endpgm
