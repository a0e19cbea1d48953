; This conversion takes several passes, so its result may overlap no source (llvm-project PR 188809).
; LLVM 22's tables do not say so. The sources are live-in, and so stay in v0 to v31.
; ERRATUM: result-over-source
; RUN: wavesat opt --mcpu gfx950 %s | FileCheck %s

	v_mov_b32_e32 v39, v38
	v_cvt_scalef32_2xpk16_fp6_f32 v[32:37], v[0:15], v[16:31], s2
	global_store_dwordx4 v39, v[32:35], s[0:1]
	global_store_dwordx2 v39, v[36:37], s[0:1] offset:16
	s_endpgm

; CHECK: v_cvt_scalef32_2xpk16_fp6_f32 v[{{3[2-9]|[4-9][0-9]|[0-9][0-9][0-9]}}:
