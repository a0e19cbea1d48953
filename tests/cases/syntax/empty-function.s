; A function that is all `unreachable` has no instruction, and the padding behind it is not its code.
; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
	.globl empty ; -- Begin function empty
	.type empty,@function
empty:
.Lfunc_end0:
	.size empty, .Lfunc_end0-empty
	; -- End function
	.p2alignl 6, 3214868480
	.fill 48, 4, 3214868480
; CHECK: empty:
; CHECK: .fill 48
