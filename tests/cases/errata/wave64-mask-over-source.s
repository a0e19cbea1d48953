; Wave64 may run as two passes. The first writes the low word of the mask, which the second must not
; need as a source (RDNA3 and RDNA4 ISA guides, 7.2.3.2). So the copy of s4 is not redundant.
; ERRATUM: wave64-mask-source
; RUN: wavesat opt --mcpu gfx1030 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1100 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1200 --wave 64 %s | FileCheck %s

	s_mov_b32 s6, s4
	v_cmp_lt_u32_e64 s[4:5], s6, v0
	v_cndmask_b32_e64 v1, v2, v3, s[4:5]
	s_mov_b32 s6, 0

; CHECK-NOT: v_cmp{{.*}} s[4:5], {{(v0, )?s4(,|[[:space:]]|$)}}
