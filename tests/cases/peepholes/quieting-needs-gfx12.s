; Before gfx12, a maximum tells a signalling NaN from a quiet one, so the first instruction matters.
; RUN: wavesat opt --mcpu gfx1200 --wave 32 %s | FileCheck %s --check-prefix=NEW --implicit-check-not=v_max
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s --check-prefix=OLD
; wavesat: live-out v0

	v_max_f32_e32 v0, v1, v1
	v_max_f32_e32 v0, 0, v0

; NEW: v_max{{.*}} v0, 0, v1
; OLD: v_max_f32_e32 {{v[0-9]+}}, v1, v1
