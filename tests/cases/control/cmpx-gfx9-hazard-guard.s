; A load must stay five wait states behind a vector write of EXEC, which costs more than the chain saves.
; RUN: wavesat opt --mcpu gfx900 --wave 64 %s | FileCheck %s

; wavesat: live-out v3
	v_cmp_gt_i32_e32 vcc, s2, v0
	v_cmp_gt_i32_e64 s[4:5], s3, v1
	s_and_b64 s[4:5], vcc, s[4:5]
	s_and_saveexec_b64 s[6:7], s[4:5]
	global_load_dword v3, v2, s[0:1]
	s_waitcnt vmcnt(0)
	s_or_b64 exec, exec, s[6:7]

; CHECK-NOT: {{v_cmpx|s_nop}}
; CHECK: global_load_dword
