; Only half of VCC is written.
; ERRATUM: stale-vccz
; RUN: not wavesat lint --mcpu gfx900 %s 2>&1 | FileCheck %s
	s_mov_b32 vcc_lo, s0
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [stale-vccz]
	s_cbranch_vccz .Lend
	s_nop 0
.Lend:
	s_endpgm
