use super::*;
use crate::asm::{Counts, Stage};
use crate::isa::{Reg, RegSet, Wave};

fn kernel(code: &str, fields: &str) -> String {
    let fields: String = fields.split(';').map(|field| format!(".amdhsa_{}\n", field.trim())).collect();
    format!("k:\n{code}\ns_endpgm\n.rodata\n.amdhsa_kernel k\n{fields}.end_amdhsa_kernel\n")
}

fn room(chip: &str, text: &str) -> (u16, u16) {
    let counts = Counts::of(&only(chip, text).budget.writable);
    (counts.vgprs, counts.sgprs)
}

fn with_first(chip: &str, text: &str, code: &str) -> String {
    rewritten(chip, text, |function| {
        let insts: Vec<_> = code.lines().map(|line| new_inst(function, line)).collect();
        function.blocks[0].insts.splice(0..0, insts);
    })
}

#[track_caller]
fn assert_has(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.lines().any(|each| each.trim() == *line), "no `{line}` in\n{text}");
    }
}

#[test]
fn a_kernel_may_grow_to_its_occupancy_step() {
    let cases = [
        ("gfx1100", "next_free_vgpr 97; next_free_sgpr 8; wavefront_size32 1", (120, 106)),
        ("gfx1100", "next_free_vgpr 10; next_free_sgpr 8; wavefront_size32 0", (48, 106)),
        ("gfx1250", "next_free_vgpr 300; next_free_sgpr 8", (256, 106)),
        ("gfx900", "next_free_vgpr 25; next_free_sgpr 8", (28, 74)),
        ("gfx900", "next_free_vgpr 4; next_free_sgpr 78", (24, 78)),
        ("gfx90a", "next_free_vgpr 50; next_free_sgpr 8; accum_offset 20", (32, 74)),
        ("gfx1030", "next_free_vgpr 10; next_free_sgpr 8; wavefront_size32 0; shared_vgpr_count 1", (10, 8)),
        ("gfx1100", "next_free_vgpr external; next_free_sgpr 8; wavefront_size32 1", (2, 8)),
    ];
    for (chip, fields, expected) in cases {
        assert_eq!(room(chip, &kernel("v_mov_b32 v1, 0", fields)), expected, "{chip}: {fields}");
    }
}

#[test]
fn other_code_keeps_to_the_registers_it_has() {
    let writable = |text| only("gfx1100", text).budget.writable;
    assert_eq!(
        writable("v_mov_b32 v1, v7\ns_mov_b32 s32, 0\ns_setpc_b64 s[30:31]"),
        RegSet::from_iter([Reg::vgpr(1)])
    );
    assert_eq!(
        writable("v_mov_b32 v1, s7\ns_mov_b32 m0, 0"),
        RegSet::from_iter([Reg::vgpr(1), Reg::sgpr(7)])
    );
    assert_eq!(room("gfx1100", "; wavesat: live-out v1\nv_mov_b32 v1, s7"), (96, 106));
}

#[test]
fn only_work_item_ids_enter_a_kernel() {
    let first_undefined = |chip, ids| {
        let text = kernel("v_nop", &format!("next_free_vgpr 8; system_vgpr_workitem_id {ids}"));
        only(chip, &text).budget.undefined_at_entry.iter().next().map(Reg::number)
    };
    assert_eq!(
        [first_undefined("gfx900", 0), first_undefined("gfx900", 2), first_undefined("gfx1100", 2)],
        [1, 3, 1].map(Some)
    );
}

#[test]
fn hsa_counts_grow_wherever_they_are_stated() {
    let fields =
        "next_free_vgpr max(totalnumvgprs(k.num_agpr, k.num_vgpr), 1); next_free_sgpr 4; reserve_vcc 0";
    let text = kernel("v_mov_b32 v1, s3", fields)
        + ".set k.num_vgpr, 2\n.set k.num_agpr, 0\n.set k.numbered_sgpr, 4\n.set k.uses_vcc, 0
           ; NumVgprs: 2\n; TotalNumSgprs: 4\n; VGPRBlocks: 0
           .amdgpu_metadata\namdhsa.kernels:
  - .symbol: other.kd\n    .vgpr_count: 3
  - .args:\n      - .name: k\n    .sgpr_count: 4\n    .symbol: k.kd\n    .vgpr_count: 2\n    .wavefront_size: 32
           .end_amdgpu_metadata\n";
    assert_eq!(room("gfx1100", &text), (96, 106));
    let grown = with_first("gfx1100", &text, "v_add_co_u32 v9, vcc_lo, s20, v0");
    assert_has(&grown, &[".amdhsa_next_free_vgpr 10", ".amdhsa_next_free_sgpr 21", ".amdhsa_reserve_vcc 1"]);
    assert_has(&grown, &[".set k.num_vgpr, 10", ".set k.numbered_sgpr, 21", ".set k.uses_vcc, 1"]);
    assert_has(&grown, &["; NumVgprs: 10", "; TotalNumSgprs: 23", "; VGPRBlocks: 1"]);
    assert_has(&grown, &[".vgpr_count: 3", ".vgpr_count: 10", ".sgpr_count: 23"]);
    let shrunk = rewritten("gfx1100", &text, |function| _ = function.blocks[0].insts.remove(0));
    assert_eq!(shrunk, text.replace("v_mov_b32 v1, s3\n", ""));
}

#[test]
fn a_padded_directive_does_not_inflate_the_metadata() {
    let text = kernel("s_and_b64 vcc, exec, s[38:39]", "next_free_vgpr 4; next_free_sgpr 98")
        + ".amdgpu_metadata\namdhsa.kernels:\n  - .sgpr_count: 44\n    .symbol: k.kd\n.end_amdgpu_metadata\n";
    let grown = with_first("gfx900", &text, "s_mov_b32 s41, 0");
    assert_has(&grown, &[".amdhsa_next_free_sgpr 98", "- .sgpr_count: 46"]);
}

#[test]
fn agprs_move_up_behind_new_vgprs() {
    let text = kernel("v_accvgpr_write_b32 a9, v3", "next_free_vgpr 14; next_free_sgpr 4; accum_offset 4");
    assert_has(
        &with_first("gfx90a", &text, "v_mov_b32 v5, 0"),
        &[".amdhsa_accum_offset 8", ".amdhsa_next_free_vgpr 18"],
    );
}

#[test]
fn a_mesa_shader_is_described_by_its_config() {
    let shader = |code: &str| {
        format!(
            ".section .AMDGPU.config\n.long 45096\n.long 0x100000\n.long 165584\n.long 10\n.text\nmain:\n{code}\n"
        )
    };
    let text = shader("v_mov_b32 v0, v4\ns_endpgm");
    let function = only("gfx900", &text);
    assert_eq!(function.stage, Some(Stage::Pixel));
    assert_eq!(function.budget.undefined_at_entry.iter().next(), Some(Reg::vgpr(5)));
    // Nine VGPRs are three blocks; 12 SGPRs and six extras are three too.
    assert_has(&with_first("gfx900", &text, "v_mov_b32 v8, s11"), &[".long 0x100082"]);
    for with_prolog in ["v_mov_b32 v0, v5\ns_endpgm", "v_mov_b32 v0, v4"] {
        assert!(only("gfx900", &shader(with_prolog)).budget.undefined_at_entry.iter().next().is_none());
    }
}

#[test]
fn a_pal_shader_is_described_by_its_metadata() {
    let text = "cs:\nv_mov_b32 v3, 0\ns_endpgm\n.amdgpu_pal_metadata
amdpal.pipelines:
  - .hardware_stages:
      .cs:
        .entry_point_symbol: cs
        .vgpr_count:     0x4
        .vgpr_limit:     0x20
    .registers:
      '0x2e00 (COMPUTE_DISPATCH_INITIATOR)': 0x8000
      '0x2e12 (COMPUTE_PGM_RSRC1)': 0xe02f0000
.end_amdgpu_pal_metadata\n";
    let function = only("gfx1030", text);
    assert_eq!(
        (function.stage, function.wave_is_known, function.target.wave),
        (Some(Stage::Compute), true, Wave::W32)
    );
    assert_eq!(room("gfx1030", text).0, 32);
    let grown = with_first("gfx1030", text, "v_mov_b32 v16, 0");
    assert_has(&grown, &[".vgpr_count:     0x11", "'0x2e12 (COMPUTE_PGM_RSRC1)': 0xe02f0002"]);
}
