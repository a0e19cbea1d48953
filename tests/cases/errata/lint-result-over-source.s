; The result overlaps the first source.
; ERRATUM: result-over-source
; RUN: not wavesat lint --mcpu gfx950 %s 2>&1 | FileCheck %s
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [result-over-source]
	v_cvt_scalef32_2xpk16_fp6_f32 v[0:5], v[0:15], v[16:31], s2
	s_endpgm
