; The sum could be an offset of the access, which would be misread.
; ERRATUM: memory-offsets
; RUN: wavesat opt --mcpu gfx1010 --wave 32 %s | FileCheck %s
	v_mov_b32 v9, 1
	v_mov_b32 v9, 2
	v_add_nc_u32 v0, -3, v1
	scratch_store_dword v0, v2, off
; CHECK-NOT: v9, 1
; CHECK: scratch_store_dword v0, v2, off{{$}}
