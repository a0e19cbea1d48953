; s102 shares a path with the low half of the base.
; ERRATUM: scratch-base
; RUN: not wavesat lint --mcpu gfx1250 --wave 32 %s 2>&1 | FileCheck %s
	s_mov_b32 s102, 0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [scratch-base]
	s_mov_b32 s0, src_flat_scratch_base_lo
	s_endpgm
