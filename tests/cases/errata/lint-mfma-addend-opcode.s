; The accumulator is whole, but the opcodes differ.
; ERRATUM: mfma-addend-opcode
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
	v_mfma_f32_16x16x16_f16 v[0:3], v[20:21], v[22:23], v[0:3]
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [mfma-addend-opcode]
	v_mfma_f32_16x16x16_bf16 v[0:3], v[20:21], v[22:23], v[0:3]
	s_endpgm
