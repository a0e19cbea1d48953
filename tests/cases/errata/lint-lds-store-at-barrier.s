; The barrier does not wait for the store.
; ERRATUM: lds-store-at-barrier
; RUN: not wavesat lint --mcpu gfx1100 --wave 32 %s 2>&1 | FileCheck %s
	ds_store_b32 v0, v1
; CHECK: .s:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [lds-store-at-barrier]
	s_barrier
	s_endpgm
