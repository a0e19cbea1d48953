use super::*;
use crate::isa::Reg;

#[test]
fn a_pc_relative_address_is_frozen_to_its_last_relocation() {
    let function = only(
        "gfx1200",
        "v_nop
         s_getpc_b64 s[0:1]
         s_wait_alu 0xfffe
         s_sext_i32_i16 s1, s1
         s_add_co_u32 s0, s0, table@rel32@lo+12
         s_wait_alu 0xfffe
         s_add_co_ci_u32 s1, s1, table@rel32@hi+24
         v_nop",
    );
    assert_eq!((frozen(&function), function.untouchable), ((2..=7).collect(), None));
}

#[test]
fn long_branches_are_jumps() {
    let llvm = "s_getpc_b64 s[0:1]\n.Lpc:\ns_add_u32 s0, s0, (.Lfar-.Lpc)&4294967295\ns_addc_u32 s1, s1, (.Lfar-.Lpc)>>32";
    let through_register =
        "s_getpc_b64 s[0:1]\ns_add_i32 s2, .Lfar, 4\ns_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, 0";
    let whole = |address: &str| format!("{address}\ns_setpc_b64 s[0:1]\nv_nop\n.Lfar: s_endpgm");
    let one_step = "s_add_pc_i64 .Lfar-.Lpc\n.Lpc: v_nop\n.Lfar: s_endpgm".to_owned();
    for (chip, text) in [("gfx900", whole(llvm)), ("gfx900", whole(through_register)), ("gfx1250", one_step)]
    {
        let function = only(chip, &text);
        assert_eq!(function.untouchable, None, "{text}");
        assert_eq!(function.blocks[0].jump.as_deref(), Some(".Lfar"), "{text}");
        assert!(function.blocks[0].insts.iter().all(|inst| inst.frozen) && !function.blocks[2].is_entry);
    }
    assert!(only("gfx900", &whole(&through_register.replace(", 4", ", 8"))).untouchable.is_some());
}

#[test]
fn both_arms_of_a_signed_long_branch_reach_its_label() {
    let text = "s_getpc_b64 s[0:1]\ns_add_i32 s2, far, 4\ns_cmp_ge_i32 s2, 0\ns_cbranch_scc1 ahead
        s_abs_i32 s2, s2\ns_sub_u32 s0, s0, s2\ns_subb_u32 s1, s1, 0\ns_setpc_b64 s[0:1]
        ahead: s_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, 0\ns_setpc_b64 s[0:1]
        far: s_endpgm";
    let function = only("gfx90a", text);
    let jumps: Vec<_> = function.blocks.iter().map(|block| block.jump.as_deref()).collect();
    assert_eq!(jumps, [Some("ahead"), Some("far"), Some("far"), None]);
    assert_eq!((frozen(&function), &function.untouchable), ((1..=11).collect(), &None));
    assert!(
        only("gfx90a", &text.replace("s_add_u32 s0, s0, s2", "s_add_u32 s0, s0, s3")).untouchable.is_some()
    );
}

#[test]
fn a_distance_that_cannot_be_followed_protects_every_function() {
    let bodies = [
        "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, s4\ns_addc_u32 s1, s1, 0\ns_setpc_b64 s[0:1]",
        "s_branch 100",
        "s_branch 1\nv_mov_b32 v0, 0x12345\ns_endpgm",
        "s_branch 1\nv_novel\ns_endpgm",
        ".La: s_branch .La+8",
        "s_call_b64 s[0:1], .La\n.La: s_add_u32 s0, s0, 12\ns_setpc_b64 s[0:1]",
    ];
    for body in bodies {
        let functions = read("gfx900", &format!("a: s_endpgm\nb:\n{body}")).functions;
        assert!(functions.iter().all(|function| function.untouchable.is_some()), "{body}");
    }
    let high_half_only = "s_getpc_b64 s[0:1]\ns_mov_b32 s0, s2\ns_load_dword s2, s[0:1], 0";
    assert_eq!(only("gfx900", high_half_only).untouchable, None);
}

#[test]
fn numeric_branches_get_labels() {
    let text = "v_nop\nv_mov_b32 v0, 0x12345\ns_cbranch_scc0 65533\ns_cbranch_scc1 1\nv_nop\n";
    assert_eq!(rewritten("gfx900", text, |_| ()), text);
    let expected =
        ".Lto0:\nv_mov_b32 v0, 0x12345\ns_cbranch_scc0 .Lto0\ns_cbranch_scc1 .Lto1\nv_nop\n.Lto1:\n";
    assert_eq!(rewritten("gfx900", text, |function| function.blocks[0].insts.clear()), expected);
}

#[test]
fn the_header_for_preloaded_arguments_stays_and_has_a_second_entry() {
    let kernel = |header: &str| {
        let descriptor = ".amdhsa_kernel k\n.amdhsa_user_sgpr_kernarg_preload_length 2\n.end_amdhsa_kernel";
        only("gfx942", &format!("k:\n{header}\n.Lmain: v_nop\ns_endpgm\n.rodata\n{descriptor}"))
    };
    for header in ["s_branch .Lmain\n.p2align 8", "s_trap 2\n.fill 63, 4, 0xbf800000"] {
        let function = kernel(header);
        assert!(function.blocks[0].insts[0].frozen && function.untouchable.is_none());
        let main = function.blocks.last().unwrap();
        assert!(main.is_entry && main.insts.len() == 2 && !main.insts[0].frozen);
    }
    assert!(kernel("s_branch .Lmain").untouchable.is_some());
}

#[test]
fn vgpr_numbers_get_their_high_bits() {
    let function = only(
        "gfx1250",
        "s_set_vgpr_msb 0x44
         v_add_f32 v1 /*v257*/, v2, v3 /*v259*/
         s_set_vgpr_msb 0x4400
         v_add_f32 v1, v2, v3
         s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 0x2001
         v_mov_b32 v4, v5",
    );
    let firsts = |at: usize| -> Vec<u16> {
        function.blocks[0].insts[at].operands.iter().map(|each| each.regs().unwrap().first.number()).collect()
    };
    assert_eq!([firsts(1), firsts(3), firsts(5)], [vec![257, 2, 259], vec![1, 2, 3], vec![516, 5]]);
    assert_eq!(frozen(&function), [1, 2, 3, 5, 6]);
    assert!(function.untouchable.is_none() && !function.budget.writable.contains(Reg::vgpr(257)));
}

#[test]
fn an_unclear_vgpr_mode_protects_the_function() {
    let texts = [
        "s_cbranch_scc0 .La\ns_set_vgpr_msb 1\n.La: v_nop",
        "s_set_vgpr_msb 1\nv_mov_b32 v0 /*v256*/, v1",
        "s_setreg_b32 hwreg(HW_REG_WAVE_MODE), s0",
    ];
    for text in texts {
        assert!(only("gfx1250", text).untouchable.is_some(), "{text}");
    }
}
