; LLVM uses the SDWA form for this.
; ERRATUM: cvt-fp8-vop1
; RUN: not wavesat lint --mcpu gfx942 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [cvt-fp8-vop1]
	v_cvt_f32_fp8_e32 v0, v1
	s_endpgm
