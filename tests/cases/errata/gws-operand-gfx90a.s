; llvm-mc takes an even VGPR here, and llc prints one. wavesat refuses the file.
; ERRATUM: aligned-tuples
; RUN: wavesat opt --mcpu gfx90a %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx942 %s | FileCheck %s

	ds_gws_barrier v0 gds
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)

; CHECK: ds_gws_barrier v0 gds
