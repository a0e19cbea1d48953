; The store to memory may overtake the one to LDS.
; ERRATUM: lds-branch-vmem
; RUN: not wavesat lint --mcpu gfx1010 --wave 32 %s 2>&1 | FileCheck %s
	ds_write_b32 v0, v1
	s_branch .Lnext
.Lnext:
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [lds-branch-vmem]
	global_store_dword v[2:3], v1, off
	s_endpgm
