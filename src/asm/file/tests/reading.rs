use super::*;
use crate::asm::{FunctionKind, Stage, needs_expansion};
use crate::isa::{Reg, RegSet, Unit, Wave};

fn sizes(function: &Function) -> Vec<usize> {
    function.blocks.iter().map(|block| block.insts.len()).collect()
}

#[test]
fn only_labels_that_code_or_data_reach_start_blocks() {
    let function = only(
        "gfx1100",
        "f: v_nop
         .Ldebug: v_nop
         unused: v_nop
         .Lloop: v_nop
           s_cbranch_scc1 .Lloop
           v_nop
         .Lcase: v_nop
           .p2align 6
           s_endpgm
         .section .debug_info
           .quad .Ldebug
         .rodata
           .quad .Lcase",
    );
    assert_eq!(sizes(&function), [3, 2, 1, 1, 1]);
    assert_eq!(function.blocks[1].jump.as_deref(), Some(".Lloop"));
    let entries: Vec<bool> = function.blocks.iter().map(|block| block.is_entry).collect();
    assert_eq!(entries, [true, false, false, true, false]);
}

#[test]
fn numbered_labels_go_to_the_nearest_definition() {
    let function = only("gfx1100", "1: v_nop\ns_cbranch_scc0 1f\ns_cbranch_scc1 1b\n1: s_cbranch_vccz 1b\n");
    let goal = |at: usize| {
        let name = function.blocks[at].jump.as_ref().unwrap();
        function.blocks.iter().position(|block| block.labels.contains(name)).unwrap()
    };
    assert_eq!([goal(0), goal(1), goal(2)], [2, 0, 2]);
}

#[test]
fn a_bare_label_starts_a_function_unless_a_jump_crosses_it() {
    let text =
        "a: s_cbranch_scc0 rest\ns_endpgm\ndead: v_nop\nrest: s_endpgm\nb: s_setpc_b64 s[30:31]\nc: v_nop";
    let functions = read("gfx1100", text).functions;
    let found: Vec<_> = functions.iter().map(|function| (&*function.name, function.kind)).collect();
    assert_eq!(
        found,
        [("a", FunctionKind::Fragment), ("b", FunctionKind::Callable), ("c", FunctionKind::Fragment)]
    );
    assert_eq!(sizes(&only("gfx1100", "a: s_branch end\nend:\nalso: s_endpgm")), [1, 1]);
}

#[test]
fn a_branch_between_functions_protects_both() {
    let text =
        ".type a,@function\na: s_branch .Lin\n.type b,@function\nb: v_nop\n.Lin: s_endpgm\nc: s_endpgm";
    let functions = read("gfx1100", text).functions;
    let kept: Vec<bool> = functions.iter().map(|function| function.untouchable.is_some()).collect();
    assert_eq!(kept, [true, true, false]);
}

#[test]
fn symbols_and_expressions_have_the_value_of_their_place() {
    let function = only(
        "gfx1100",
        ".set base, 8
         offset = base * 2 + 1 << 2
         v_add_f32 v[base+1], -v[base], |v[base + 2 : base + 2]|
         .set base, base + 4
         ds_load_b32 v[base], v0 offset:offset
         s_waitcnt lgkmcnt(base - 11)
         .equ minus, -3
         v_add3_u32 v0 1 minus max(2, 5)
         s_add_u32 s0, s0, external+base-1",
    );
    let expected = [
        "v_add_f32_e64 v9, -v8, |v10|",
        "ds_load_b32 v12, v0 offset:20",
        "s_waitcnt lgkmcnt(1)",
        "v_add3_u32 v0, 1, -3, 5",
        "s_add_u32 s0, s0, external+base-1",
    ];
    assert_eq!(texts(&function), expected);
    assert_eq!(frozen(&function), [9]);
}

#[test]
fn comments_of_every_style_hide_code() {
    let text = "\u{feff}# v_nop\r/* v_nop\n v_nop */ v_mov_b32 /* ; */ v0, /*\n*/ 1 // é /*\r\n.ident \"; /*\"\ns_endpgm";
    let function = only("gfx1100", text);
    assert_eq!(texts(&function), ["v_mov_b32_e32 v0, 1", "s_endpgm"]);
    assert_eq!(function.blocks[0].insts[1].origin.line, 6);
}

#[test]
fn markers_freeze_lines_and_name_what_is_live() {
    let text = "v_nop\n; wavesat: off\nv_nop\n// wavesat: on\nv_nop ; wavesat: live-out v1, s[2:4]\n";
    let function = only("gfx1100", text);
    assert_eq!(frozen(&function), [3]);
    let live = [Reg::vgpr(1), Reg::sgpr(2), Reg::sgpr(3), Reg::sgpr(4), Reg::EXEC_LO];
    assert_eq!(function.live_out, RegSet::from_iter(live));
    assert_eq!(only("gfx1100", "v_nop").live_out, RegSet::ALL);
    assert!(refusal(&options("gfx1100"), "; wavesat: live-out w1\nv_nop").message.contains("`w1`"));
}

#[test]
fn unknown_lines_are_barriers_and_possible_branches_protect_the_function() {
    let module = read("gfx1030", "v_novel v0\nv_novel v1\n.long 0x7e000280\ns_endpgm\n.long 0xbf820001");
    let units: Vec<Unit> = module.functions[0].insts().map(Inst::unit).collect();
    assert_eq!(units, [Unit::Unknown, Unit::Unknown, Unit::Unknown, Unit::Control]);
    assert_eq!(module.warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(module.functions[0].untouchable, None);
    for line in [".long 0xbf820001", ".byte 1, 0, 0x82, 0xbf", ".long later", "s_cbranch_novel 1", ".org 64"]
    {
        assert!(only("gfx1030", &format!("v_nop\n{line}\ns_endpgm")).untouchable.is_some(), "{line}");
    }
}

#[test]
fn the_target_comes_from_any_triple() {
    let target = |id: &str| {
        let text = format!(".amdgcn_target \"{id}\"\ns_endpgm");
        Module::read(&text, &ReadOptions::default()).map(|module| module.functions[0].target)
    };
    assert_eq!(target("amdgpu11.00-amd-amdhsa-unknown-gfx1100").unwrap().name, "gfx1100");
    assert_eq!(target("amdgcn-amd-amdhsa--gfx11-generic").unwrap().name, "gfx11-generic");
    assert!(!target("amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-").unwrap().xnack);
    assert!(target("amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc").unwrap().xnack);
    assert!(target("amdgcn-amd-amdhsa--gfx803").unwrap_err().message.contains("gfx1250"));
}

#[test]
fn the_wave_size_needs_evidence() {
    let wave = |text: &str| {
        Some(only("gfx1100", text)).filter(|each| each.wave_is_known).map(|each| each.target.wave)
    };
    assert_eq!(wave("v_cmp_eq_u32 vcc, v0, v1"), Some(Wave::W64));
    assert_eq!(wave("v_cndmask_b32 v0, v1, v2, s[4:5]"), Some(Wave::W64));
    assert_eq!(wave("v_add_co_u32 v0, s3, v1, v2"), Some(Wave::W32));
    assert_eq!(wave("s_mov_b32 exec_lo, s0"), Some(Wave::W32));
    assert_eq!(wave("s_mov_b32 exec_lo, s0\ns_mov_b32 exec_hi, s1"), None);
    assert_eq!(wave("v_mbcnt_lo_u32_b32 v0, exec_lo, 0"), None);
    assert_eq!(wave("v_cndmask_b32 v0, v1, v2"), None);
    assert!(read("gfx1100", "v_nop").warnings[0].message.contains("--wave"));
}

#[test]
fn flags_that_contradict_the_file_are_refused() {
    let kernel = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1010:xnack-\"\nk: s_endpgm\n\
                  .amdhsa_kernel k\n.amdhsa_wavefront_size32 1\n.end_amdhsa_kernel";
    let wave64 = ReadOptions { wave: Some(Wave::W64), ..options("gfx1010") };
    let pixel = ReadOptions { stage: Some(Stage::Pixel), ..options("gfx1010") };
    let compute = ReadOptions { stage: Some(Stage::Compute), ..options("gfx1010") };
    assert_eq!(refusal(&options("gfx1030"), kernel).line, 1);
    assert_eq!(refusal(&options("gfx1010:xnack+"), kernel).line, 1);
    assert_eq!(refusal(&wave64, kernel).line, 4);
    assert_eq!(refusal(&pixel, kernel).line, 2);
    assert_eq!(refusal(&wave64, "v_nop\nv_cmp_eq_u32 vcc_lo, v0, v1").line, 2);
    assert!(refusal(&compute, "exp mrt0 v0, v0, v0, v0 done").message.contains("pixel"));
    let hinted = ReadOptions {
        default_mcpu: Some("gfx900".into()),
        default_wave: Some(Wave::W64),
        ..ReadOptions::default()
    };
    assert_eq!(Module::read(kernel, &hinted).unwrap().functions[0].target.wave, Wave::W32);
}

#[test]
fn wave64_code_that_was_disassembled_as_wave32_is_refused() {
    let error = refusal(&options("gfx1100"), "v_cmp_eq_u32 vcc_lo, v0, v1\ns_and_saveexec_b64 s[0:1], vcc");
    assert!(error.message.contains("+wavefrontsize64"), "{error}");
}

#[test]
fn broken_files_are_refused_at_their_place() {
    let long_line = format!("v_nop ; {}", "x".repeat(5 << 20));
    let cases = [
        ("v_nop\n  s_branch nowhere", (2, 12), "not defined"),
        ("s_add_u32 s0, s0, .Lgone", (1, 19), "not defined"),
        ("a: v_nop\na: v_nop", (2, 1), "already defined"),
        ("v_nop /* open", (1, 7), "cut short"),
        ("k: s_endpgm\n.amdhsa_kernel k", (2, 1), "cut short"),
        (".amdgpu_metadata\n---", (1, 1), "cut short"),
        (".globl f ; -- Begin function f\nf:\nv_nop", (3, 1), "cut short"),
        ("v_nop\n\u{1}\u{2}", (2, 1), "binary"),
        ("  {\"json\": 1}", (1, 3), "expected"),
        ("a:\tv_add_f32 v0, v1, v999", (1, 22), ""),
        (&long_line, (1, 1), "limit"),
    ];
    for (text, place, cause) in cases {
        let error = refusal(&options("gfx1100"), text);
        assert_eq!((error.line, error.column), place, "{error}");
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn deep_and_circular_expressions_end() {
    let deep = format!(
        ".set a, {}1{}\n.set b, c\n.set c, b\nv_mov_b32 v0, a",
        "(".repeat(100_000),
        ")".repeat(100_000)
    );
    assert_eq!(frozen(&only("gfx1100", &deep)), [4]);
}

#[test]
fn macros_ask_for_expansion_unless_commented_out() {
    assert!(needs_expansion("v_nop\n.IF 1\n\\junk"));
    assert!(!needs_expansion("/*\n.macro m\n*/ ; .rept 2\n{"));
}
