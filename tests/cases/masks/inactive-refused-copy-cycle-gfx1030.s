; Each renaming adds a copy that needs one too. That ends in a refusal, and does not go on for ever.
; RUN: not wavesat opt --mcpu gfx1030 --wave 64 %s 2>&1 | FileCheck %s

.type main,@function
main:
	global_load_dword v3, v0, s[0:1] offset:268
	v_and_b32 v1, 0xff, v3
	enter_strict_wqm s[22:23]
	exit_strict_wqm s[22:23]
	v_mov_b32_dpp v3, v3 row_xmask:2 row_mask:0xf bank_mask:0xf
	v_add_nc_u32 v1, v3, v3
	s_wqm_b64 exec, exec
	v_set_inactive_b64 v[0:1], v[0:1], v[0:1]
	v_cmpx_lt_i32 v3, v0
	s_endpgm
.rodata
.p2align 6
.amdhsa_kernel main
.amdhsa_next_free_vgpr 24
.amdhsa_next_free_sgpr 66
.amdhsa_wavefront_size32 0
.end_amdhsa_kernel

; CHECK: would overwrite live inactive lanes
