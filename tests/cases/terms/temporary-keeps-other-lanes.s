; The temporary goes where its reader's result will be. What v0 holds in the lanes outside s34 is still
; returned, so the select must go on writing v0.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s

	flat_load_b32 v0, v[6:7]
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_cndmask_b32_e64 v0, 0, 1, s1
	s_mov_b32 exec_lo, s34
	s_branch .Lnext
	scratch_load_b32 v43, off, s33 offset:124
.Lnext:
	s_or_saveexec_b32 s34, -1
	scratch_load_b32 v43, off, s33 offset:124
	s_mov_b32 exec_lo, s34
	s_mov_b32 s1, 5
	v_mad_u64_u32 v[0:1], s1, v2, s1, 0xc1
	v_readlane_b32 s1, v42, 23
	v_mov_b32_dpp v1, v0 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
	flat_load_b32 v0, v[2:3]
	s_waitcnt vmcnt(0) lgkmcnt(0)
	v_add_nc_u32_e64 v2, v0, v1
	v_mov_b32_e32 v1, s7
	flat_store_b32 v[0:1], v2
	v_mov_b32_e32 v0, s4
	v_mov_b32_e32 v1, v3
	s_setpc_b64 s[30:31]

; CHECK-NOT: warning
; CHECK: v_cndmask_b32_e64 v0, 0, 1, s1
; CHECK: v_lshl_add_u32 v{{[0-9]+}}, v2, 2, v2
