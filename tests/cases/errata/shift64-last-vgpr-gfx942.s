; The copy is LLVM's cure for a 64-bit shift by the last VGPR of a granule. Since llvm-project PR 183839
; gfx942 and gfx950 get it too, so the amount must not go back to v7 while nothing uses v8.
; ERRATUM: shift64-last-vgpr
; RUN: wavesat opt --mcpu gfx942 %s | FileCheck %s
; RUN: wavesat opt --mcpu gfx950 %s | FileCheck %s

	v_mov_b32_e32 v2, v7
	v_lshlrev_b64 v[2:3], v2, v[4:5]
	global_store_dwordx2 v[0:1], v[2:3], off
	s_endpgm

; CHECK: v_lshlrev_b64 v[{{[0-9:]+}}], v{{[0-6]}},
