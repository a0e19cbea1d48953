use super::*;
use crate::asm::Block;

fn reversed(text: &str) -> String {
    rewritten("gfx1100", text, |function| function.blocks[0].insts.reverse())
}

#[test]
fn moved_lines_keep_their_spelling_and_comments() {
    let text = "f: V_MOV_B32 v0,1 ; one\r\n  ; between\r\n  v_mov_b32  v1 2 // two";
    assert_eq!(reversed(text), "f:\r\n  v_mov_b32  v1 2 // two\r\n  V_MOV_B32 v0,1 ; one\r\n  ; between\r\n");
}

#[test]
fn comments_outlive_their_instructions() {
    let text = "\tv_mov_b32 v0, /* a */ 1 ; b\n\tv_nop ; c\n";
    let printed = rewritten("gfx1100", text, |function| {
        let changed = Inst::parse(function.target, "v_mov_b32 v0, 2", 1).unwrap();
        function.blocks[0].insts = vec![changed, new_inst(function, "s_nop 0")];
    });
    assert_eq!(printed, "\tv_mov_b32_e32 v0, 2 /* a */ ; b\n\ts_nop 0\n\t; c\n");
}

#[test]
fn each_instruction_stays_under_its_own_location() {
    let text = "f:
.loc 1 10 0 prologue_end
v_mov_b32 v0, 0
.Ltmp0:
.cfi_undefined 1
.file 2 \"b.c\"
.loc 2 20 0 is_stmt 0
v_mov_b32 v1, 1
.Ltmp1:
v_mov_b32 v2, 2
s_branch .Lnext
.Lnext:
s_endpgm
";
    let expected = "f:
.file 2 \"b.c\"
.loc 2 20 0 is_stmt 0
v_mov_b32 v2, 2
.loc 1 10 0 prologue_end is_stmt 1
v_mov_b32 v0, 0
.Ltmp0:
.cfi_undefined 1
.loc 2 20 0 is_stmt 0
v_mov_b32 v1, 1
.Ltmp1:
s_branch .Lnext
.Lnext:
s_endpgm
";
    assert_eq!(
        rewritten("gfx1100", text, |function| function.blocks[0].insts[..3].rotate_right(1)),
        expected
    );
}

#[test]
fn an_instruction_that_passes_a_set_gets_numbers() {
    let text = ".set i, 0\nv_mov_b32 v[i], 0\n.set i, 1\nv_mov_b32 v[i], 1\n";
    assert_eq!(reversed(text), ".set i, 0\nv_mov_b32_e32 v1, 1\nv_mov_b32_e32 v0, 0\n.set i, 1\n");
    assert_eq!(reversed(".set i, 0\nv_mov_b32 v[i], 0\nv_nop\n"), ".set i, 0\nv_nop\nv_mov_b32 v[i], 0\n");
}

#[test]
fn new_instructions_stay_outside_a_frozen_region() {
    let text = "v_nop\n; wavesat: off\nv_mov_b32 v0, 0\n; wavesat: on\n";
    let printed = rewritten("gfx1100", text, |function| {
        let nop = new_inst(function, "s_nop 0");
        function.blocks[0].insts.push(nop.clone());
        function.blocks[0].insts.insert(1, nop);
    });
    assert_eq!(printed, "v_nop\ns_nop 0\n; wavesat: off\nv_mov_b32 v0, 0\n; wavesat: on\ns_nop 0\n");
}

#[test]
fn split_and_added_blocks_come_before_the_end_label() {
    let text = "f:\n\tv_mov_b32 v0, 0\n\t; second\n\tv_mov_b32 v1, 1\n.Lend:\n\t.size f, .Lend-f\n";
    let printed = rewritten("gfx1100", text, |function| {
        let second = function.blocks[0].insts.split_off(1);
        let (branch, end) = (new_inst(function, "s_cbranch_scc0 .Lexit"), new_inst(function, "s_endpgm"));
        function.blocks[0].insts.push(branch);
        function.blocks.push(Block { insts: second, ..Block::default() });
        function.blocks.push(Block { labels: vec![".Lexit".into()], insts: vec![end], ..Block::default() });
    });
    let expected = "f:\n\tv_mov_b32 v0, 0\n\t; second\n\ts_cbranch_scc0 .Lexit\n\tv_mov_b32 v1, 1\n\
                    .Lexit:\n\ts_endpgm\n.Lend:\n\t.size f, .Lend-f\n";
    assert_eq!(printed, expected);
}

#[test]
fn a_wait_at_the_start_of_a_loop_comes_after_its_label() {
    let text = "v_nop\n.p2align 6\n.Lloop: s_cbranch_scc0 .Lloop\n";
    let printed = rewritten("gfx1100", text, |function| {
        let nop = new_inst(function, "s_nop 0");
        function.blocks[1].insts.insert(0, nop);
    });
    assert_eq!(printed, "v_nop\n.p2align 6\n.Lloop:\ns_nop 0\ns_cbranch_scc0 .Lloop\n");
}
