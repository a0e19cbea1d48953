//! Stripping, hints, clauses and findings.

use super::{both, finishes, function, is_safe, listing};
use crate::asm::Function;
use crate::finish::{run, strip};
use crate::hazards::{lint, new_fault};

fn stripped(chip: &str, program: &str) -> Function {
    let mut function = function(chip, program);
    strip(&mut function).unwrap();
    function
}

/// The places of the frozen instructions.
fn frozen(function: &Function) -> Vec<usize> {
    function.insts().enumerate().filter(|(_, inst)| inst.frozen).map(|(at, _)| at).collect()
}

/// Finishing with hints adds exactly the marked instructions.
#[track_caller]
fn hints(chip: &str, program: &str) {
    let (mut bare, hinted) = both(chip, program);
    run(&mut bare, true);
    assert_eq!(listing(&bare), listing(&hinted));
}

#[track_caller]
fn only_finding(chip: &str, program: &str) -> (u32, String) {
    let mut findings = lint(&function(chip, program));
    assert_eq!(findings.len(), 1, "{findings:?}");
    let finding = findings.remove(0).diagnostic;
    (finding.line, finding.message)
}

#[test]
fn waits_that_no_rule_explains_stay() {
    for (chip, wait) in [
        ("gfx900", "s_nop 3"),
        ("gfx900", "s_mov_b64 vcc, vcc"),
        ("gfx1010", "s_mov_b32 null, 0"),
        ("gfx1100", "s_waitcnt_depctr 0xfff"),
        ("gfx1100", "v_mov_b32 v1, v1"),
        ("gfx1200", "s_wait_alu 0"),
        ("gfx1250", "v_nop"),
    ] {
        let function = stripped(chip, &format!("v_mov_b32 v0, 0; {wait}; v_mov_b32 v2, v0; s_endpgm"));
        assert_eq!(frozen(&function), [1], "{wait}");
    }
    let longer_than_needed = "v_rcp_f32 v0, v1; s_nop 1; v_mov_b32 v2, v0; s_endpgm";
    assert_eq!(frozen(&stripped("gfx942", longer_than_needed)), [1]);
    let stronger_than_needed = "v_rcp_f32 v0, v1; s_waitcnt_depctr 0xffe; v_mov_b32 v2, v0; s_endpgm";
    assert_eq!(frozen(&stripped("gfx1100", stronger_than_needed)), [1]);
}

#[test]
fn a_wait_is_read_in_either_spelling() {
    for wait in ["0xfff", "0xf9f", "depctr_va_vdst(0)"] {
        let program = format!("v_rcp_f32 v0, v1; s_waitcnt_depctr {wait}; v_mov_b32 v2, v0; s_endpgm");
        assert_eq!(stripped("gfx1100", &program).insts().count(), 3, "{wait}");
    }
}

#[test]
fn sequences_that_must_stay_together_are_frozen() {
    let release = "v_mov_b32 v0, 0; s_nop 0; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS); s_endpgm";
    assert_eq!(frozen(&stripped("gfx1100", release)), [1]);
    let exports = "v_mov_b32 v0, 0; exp mrt0 v0, off, off, off; exp mrt1 v0, off, off, off done";
    let tail = format!("{exports}; s_setprio 0; s_nop 0; s_nop 0; s_endpgm");
    assert_eq!(frozen(&stripped("gfx1150", &tail)), [1, 2, 3, 4, 5]);
    let mfma =
        "v_mov_b32 v9, 0; v_mfma_f32_4x4x4_16b_f16 v[0:3], v[4:5], v[6:7], 0; s_nop 15; s_branch .L; .L:";
    let after = format!("{mfma}; {} s_endpgm", "v_mov_b32 v8, 0;".repeat(5));
    assert_eq!(frozen(&stripped("gfx942", &after)), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn uses_of_busy_registers_and_waits_for_unknown_lines_are_frozen() {
    let early = "global_load_b32 v0, v[2:3], off; v_mov_b32 v1, v0; v_mov_b32 v4, 0; s_endpgm";
    assert_eq!(frozen(&stripped("gfx1100", early)), [1]);
    let unknown = "future_load v0; s_waitcnt vmcnt(0); v_mov_b32 v1, v0; s_waitcnt vmcnt(0); s_endpgm";
    assert_eq!(frozen(&stripped("gfx1100", unknown)), [1]);
}

#[test]
fn gfx1250_holds_null_like_a_register() {
    let (load, carry) = ("buffer_load_b32 v0, off, s[0:3], null", "v_add_co_u32 v1, null, v2, v3");
    assert!(only_finding("gfx1250", &format!("{load}; {carry}")).1.contains("overwrites null"));
    let fenced =
        format!("{carry}; {load}; v_mov_b32 v4, 0; s_wait_xcnt 0x0; {carry}; {load}; s_wait_xcnt 0x0");
    assert_eq!(frozen(&stripped("gfx1250", &fenced)), [1, 3, 5]);
}

#[test]
fn expert_scheduling_is_refused() {
    let mut expert =
        function("gfx1200", "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2; s_endpgm");
    assert!(strip(&mut expert).unwrap_err().contains("SCHED_MODE"));
}

#[test]
fn a_parameter_load_gets_its_count_again() {
    let program = "v_add_f32 v1, v0, v0; lds_param_load v0, attr0.x wait_vdst:0; s_endpgm";
    let mut function = stripped("gfx1100", program);
    function.blocks[0].insts.remove(0);
    run(&mut function, true);
    assert_eq!(listing(&function)[0], "lds_param_load v0, attr0.x wait_vdst:15");
    let unexplained = stripped("gfx1100", "lds_param_load v0, attr0.x wait_vdst:2; s_endpgm");
    assert_eq!(listing(&unexplained)[0], "lds_param_load v0, attr0.x wait_vdst:2");
}

const ADDRESS: &str =
    "s_getpc_b64 s[0:1]; s_add_u32 s0, s0, data@rel32@lo+4; s_addc_u32 s1, s1, data@rel32@hi+12";

#[test]
fn a_cure_goes_before_a_sequence_that_it_may_not_enter() {
    let mut function =
        function("gfx1010", &format!("global_store_dword v0, v1, s[0:1]; {ADDRESS}; s_endpgm"));
    run(&mut function, true);
    assert_eq!(listing(&function)[1..3], ["s_waitcnt_depctr depctr_vm_vsrc(0)", "s_getpc_b64 s[0:1]"]);
    let loads = "s_clause 0x1; s_load_dword s4, s[2:3], 0x0; s_load_dword s0, s[2:3], 0x4";
    finishes(
        "gfx1010",
        &format!("global_store_dword v0, v1, s[0:1]; +s_waitcnt_depctr depctr_vm_vsrc(0); {loads}"),
    );
    let dpp = "v_mov_b32_dpp v1, v0 row_shr:1 row_mask:0xf bank_mask:0xf";
    finishes(
        "gfx900",
        &format!("v_mov_b32 v0, 0; +s_nop 0; # wavesat: off; s_mov_b32 s0, 0; {dpp}; # wavesat: on"),
    );
}

#[test]
fn a_need_that_arises_inside_a_sequence_is_a_new_fault() {
    let program = |source| function("gfx1200", &format!("v_mov_b32 v0, {source}; {ADDRESS}; s_endpgm"));
    let mut after = program("s0");
    run(&mut after, false);
    assert_eq!(listing(&after), listing(&program("s0")));
    assert_eq!(new_fault(&program("s2"), &after).map(|fault| fault.line), Some(3));
    assert_eq!(new_fault(&program("s1"), &after), None);
}

#[test]
fn open_hazards_are_cured_before_code_that_cannot_be_seen() {
    let wait = "s_waitcnt_depctr depctr_va_vdst(0)";
    finishes("gfx1100", &format!("v_rcp_f32 v0, v1; +{wait}; s_swappc_b64 s[30:31], s[0:1]"));
    finishes("gfx1100", &format!("v_rcp_f32 v0, v1; +{wait}; .long 0; .long 0; +{wait}; v_mov_b32 v1, v2"));
    finishes("gfx1100", "v_future_add v0, v1; v_mov_b32 v1, v0");
    let mut part = function("gfx1100", "v_rcp_f32 v0, v1");
    run(&mut part, true);
    assert_eq!(listing(&part)[1], wait);
}

#[test]
fn delay_hints_name_the_newest_source() {
    let (a, b, c) = ("v_mov_b32 v0, 0", "v_add_f32 v1, v0, v0", "v_add_f32 v2, v1, v1");
    let hint = "+s_delay_alu instid0(VALU_DEP_1)";
    hints("gfx1100", &format!("{a}; {hint} | instskip(NEXT) | instid1(VALU_DEP_1); {b}; {c}"));
    hints(
        "gfx1100",
        &format!("{a}; {hint} | instskip(SKIP_1) | instid1(VALU_DEP_2); {b}; v_mov_b32 v9, 0; {c}"),
    );
    hints("gfx1100", &format!("{a}; {} {b}", "s_mov_b32 s0, 0;".repeat(4)));
    hints("gfx1100", &format!("{a}; ds_store_b32 v4, v5; {b}"));
    hints("gfx1030", &format!("{a}; {b}"));
    hints("gfx1100", "s_mov_b32 s0, 0; +s_delay_alu instid0(SALU_CYCLE_1); v_mov_b32 v0, s0");
    let both_pipes = "+s_delay_alu instid0(TRANS32_DEP_1) | instid1(VALU_DEP_1)";
    hints("gfx1200", &format!("v_exp_f32 v3, v4; {a}; {both_pipes}; v_add_f32 v5, v3, v0"));
    // Results arrive in order, so waiting for v3 covers v0.
    hints("gfx1200", &format!("{a}; v_mov_b32 v3, 0; {hint}; v_mov_b32 v4, v3; {b}"));
}

#[test]
fn without_hints_only_stale_ones_are_redone() {
    let hint = "s_delay_alu instid0(VALU_DEP_1)";
    let chain = "v_mov_b32 v3, 0; v_mov_b32 v4, v3";
    let mut function = function("gfx1100", &format!("{hint}; {chain}; s_branch .L; .L:; {chain}; s_endpgm"));
    run(&mut function, false);
    let hinted: Vec<usize> =
        listing(&function).iter().enumerate().filter(|(_, text)| *text == hint).map(|(at, _)| at).collect();
    assert_eq!(hinted, [1]);
}

#[test]
fn adjacent_loads_from_one_base_form_a_clause() {
    let load = |to: u8, from: u8| format!("global_load_dword v{to}, v{from}, s[0:1]");
    let (a, b) = (load(1, 0), load(2, 0));
    hints("gfx1030", &format!("+s_clause 0x2; {a}; {b}; {}", load(0, 0)));
    hints("gfx1010:xnack+", &format!("+s_clause 0x1; {a}; {b}; {}", load(0, 0)));
    hints("gfx1030", &format!("s_clause 0x1; {a}; {b}; {}", load(3, 0)));
    hints("gfx1030", &format!("{a}; global_load_dword v2, v0, s[2:3]; s_load_dword s4, s[2:3], 0x0"));
    hints("gfx900", &format!("{a}; {b}"));
    let many: String =
        (1..=34).map(|to| load(to, 0) + if to == 32 { "; +s_clause 0x1;" } else { ";" }).collect();
    hints("gfx1100", &format!("+s_clause 0x1f; {many}"));
}

#[test]
fn a_clause_ends_before_what_may_not_be_in_it() {
    let loads = "global_load_b32 v1, v0, s[0:1]; global_load_b32 v2, v0, s[0:1]";
    let program = format!("s_clause 0x2; {loads}; s_mov_b32 exec_lo, s4; s_endpgm");
    assert!(only_finding("gfx1100", &program).1.ends_with("write `s_clause 1`"));
    let mut function = function("gfx1100", &program);
    run(&mut function, false);
    assert_eq!(listing(&function)[0], "s_clause 0x1");
}

#[test]
fn findings_give_the_line_and_the_cure() {
    let (line, message) = only_finding("gfx942", "v_rcp_f32 v0, v1; v_mov_b32 v2, v0; s_endpgm");
    let expected = "`v_mov_b32_e32 v2, v0` reads v0 directly after a transcendental instruction wrote it; put `s_nop 0` before it";
    assert_eq!((line, &*message), (2, expected));
    let loads = "global_load_b32 v0, v[2:3], off; global_load_b32 v1, v[2:3], off";
    let (line, message) =
        only_finding("gfx1200", &format!("{loads}; v_mov_b32 v4, v0; v_mov_b32 v5, v0; s_endpgm"));
    assert_eq!((line, message.ends_with("put `s_wait_loadcnt 1` before it")), (3, true));
    assert!(
        only_finding("gfx1100", &format!("s_waitcnt 0; {loads}; s_setpc_b64 s[30:31]"))
            .1
            .contains("returns while")
    );
}

#[test]
fn callers_and_other_waves_are_owed_waits() {
    let callable = |wait| format!(".type f,@function; f:; {wait}; v_mov_b32 v0, v1; s_setpc_b64 s[30:31]");
    assert!(only_finding("gfx1100", &callable("s_waitcnt vmcnt(0)")).1.ends_with("`s_waitcnt lgkmcnt(0)`"));
    assert_eq!(lint(&function("gfx1100", &callable("s_waitcnt 0"))), []);
    let (store, load) = ("ds_store_b32 v0, v1", "ds_load_b32 v2, v0");
    assert_eq!(only_finding("gfx1100", &format!("{load}; {store}; s_waitcnt lgkmcnt(1); s_barrier")).0, 4);
    is_safe("gfx1100", &format!("{store}; {load}; s_waitcnt lgkmcnt(1); s_barrier"));
}

#[test]
fn errata_are_found() {
    let same_parity = "v_dual_add_f32 v0, v4, v8 :: v_dual_mul_f32 v1, v6, v9";
    assert!(only_finding("gfx1151", same_parity).1.contains("equal parity"));
    is_safe("gfx1200", same_parity);
    let feeds_y = "v_dual_add_f32 v0, v5, v8 :: v_dual_mul_f32 v1, v0, v9";
    assert!(only_finding("gfx1200", feeds_y).1.contains("first half overwrite"));
    is_safe("gfx1100", feeds_y);
    let last_vgpr = "v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_add_f32 v2, v15, v10";
    assert!(only_finding("gfx1250", last_vgpr).1.contains("f64"));
    let shift = "v_lshlrev_b64 v[0:1], v7, v[2:3]";
    assert!(only_finding("gfx90a", shift).1.contains("last allocated VGPR"));
    is_safe("gfx90a", &format!("v_mov_b32 v8, 0; {shift}"));
}

#[test]
fn a_descriptor_must_cover_the_registers() {
    let kernel = |code: &str| {
        let counts = ".amdhsa_next_free_vgpr 4; .amdhsa_next_free_sgpr 8; .amdhsa_reserve_vcc 0";
        format!(
            ".text; .globl k; k:; {code}; s_endpgm; .rodata; .amdhsa_kernel k; {counts}; .end_amdhsa_kernel"
        )
    };
    assert_eq!(lint(&function("gfx900", &kernel("v_mov_b32 v3, s7"))), []);
    assert!(only_finding("gfx900", &kernel("v_mov_b32 v5, s7")).1.ends_with("declares 4 VGPRs; declare 6"));
    assert!(only_finding("gfx900", &kernel("s_mov_b32 s8, 0")).1.ends_with("declares 8 SGPRs; declare 9"));
    assert!(only_finding("gfx900", &kernel("v_cmp_eq_u32 vcc, v0, v1")).1.contains("does not reserve VCC"));
}
