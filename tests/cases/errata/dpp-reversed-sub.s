; An integer v_subrev routes its SECOND source through DPP, on every chip (llvm-project PR 216835).
; Folding the move into one would give v1 of the neighbour minus v0, not v1 minus v0 of the neighbour.
; ERRATUM: dpp-reversed
; RUN: wavesat opt --mcpu gfx1030 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1200 --wave 64 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx1250 --wave 32 %s | FileCheck %s

	v_mov_b32_dpp v2, v0 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	v_sub_nc_u32_e32 v2, v1, v2

; CHECK-NOT: v_subrev{{.*}}_dpp v2, v0, v1
