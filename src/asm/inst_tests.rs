//! Reading, building and printing single instructions, with llvm-mc as the judge of encodings.

use std::process::Command;

use fastrand::Rng;

use super::{Inst, Operand, Part, Value};
use crate::isa::vopd::Role;
use crate::isa::{Flags, Op, OperandSpec, Reg, Regs, Takes, Target, Unit, Wave};

fn target(name: &str) -> Target {
    Target::parse(name, None).unwrap()
}

fn parse(chip: &str, text: &str) -> Inst {
    Inst::parse(target(chip), text, 1).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn loose_spellings_print_as_llvm_does() {
    for (chip, text, printed) in [
        ("gfx1100", "V_Add_F32 v0  v2 v4,", "v_add_f32_e32 v0, v2, v4"),
        ("gfx1100", "v_add_u32 v[1+1], 4*4-1, s[3:3]", "v_add_nc_u32_e64 v2, 15, s3"),
        ("gfx1100", "v_cndmask_b32 v1, v3, v5", "v_cndmask_b32_e32 v1, v3, v5, vcc_lo"),
        ("gfx900", "v_cmp_lt_f32 0x3f800000, v5", "v_cmp_lt_f32_e32 vcc, 1.0, v5"),
        ("gfx900", "v_mul_f32 v0, neg(2.0), -abs(v1) mul : 2", "v_mul_f32_e64 v0, neg(2.0), -|v1| mul:2"),
        ("gfx900", "v_mov_b32 v0, v1 row_shr:1", "v_mov_b32_dpp v0, v1 row_shr:1"),
        ("gfx900", "s_load_dwordx2 [s0,s1], s[2:3]", "s_load_dwordx2 s[0:1], s[2:3], 0x0"),
        ("gfx900", "v_mov_b32 v0, 1.5", "v_mov_b32_e32 v0, 0x3fc00000"),
        ("gfx1100", "v_add_f64 v[0:1], 3.0, v[2:3]", "v_add_f64 v[0:1], 0x40080000, v[2:3]"),
        ("gfx1100", "v_add_f16 v200.h, v1.l, v2.l", "v_add_f16_e64 v200.h, v1.l, v2.l"),
        ("gfx1200", "exp mrt0, v0, v1, off, off done", "export mrt0 v0, v1, off, off done"),
        ("gfx1250", "s_add_pc_i64 .L1-.L0", "s_add_pc_i64 .L1-.L0"),
        ("gfx942", "v_dot2_f32_f16 v0, v1, v2, v3", "v_dot2_f32_f16 v0, v1, v2, v3"),
        (
            "gfx90a",
            "v_mfma_f32_4x4x4f16 a[0:3] v[0:1] v[2:3] 0",
            "v_mfma_f32_4x4x4f16 a[0:3], v[0:1], v[2:3], 0",
        ),
    ] {
        assert_eq!(parse(chip, text).print(target(chip)), printed);
    }
}

#[test]
fn errors_carry_the_column() {
    for (text, message) in [
        ("v_add_f32 v0, v1", "1:1: `v_add_f32` takes 3 operands, not 2"),
        ("v_add_f32 v0, v1, v256", "1:19: `v256` is no register of gfx1100"),
        (
            "v_add_f32_e32 v0, v1, s2",
            "1:23: `v_add_f32_e32` cannot take `s2` as operand 3 on gfx1100 in wave32",
        ),
        (
            "s_mov_b64 s[1:2], 0",
            "1:11: `s_mov_b64` cannot take `s[1:2]` as operand 1: the tuple is not aligned",
        ),
        ("v_fma_f32 v0, s0, s1, s2", "1:1: `v_fma_f32` reads more SGPRs and literals than it can"),
        ("v_add_f32 v0, |v1, v2", "1:18: expected `|`"),
    ] {
        assert_eq!(Inst::parse(target("gfx1100"), text, 1).unwrap_err().to_string(), message);
    }
}

#[test]
fn what_is_not_understood_is_unknown() {
    for text in ["v_new_f32 v0, ?", "v_mov_b32 v[base], v1", "s_mov_b32 s0, src_scc", "v_mov_b32 v0, -execz"]
    {
        let inst = parse("gfx1030", text);
        assert_eq!((inst.unit(), inst.print(target("gfx1030")).as_str()), (Unit::Unknown, text));
    }
    assert!(!parse("gfx1030", "s_add_u32 s0, s0, table@rel32@lo+4").is(Flags::PURE));
    assert!(parse("gfx1030", "s_mov_b32 s0, table@abs32@lo").is(Flags::PURE));
}

#[test]
fn partial_and_hidden_accesses_are_listed() {
    for (chip, text, effects) in [
        ("gfx900", "v_add_f16 v0, v1, v2", "[v1, v2, exec] [v0]"),
        ("gfx1030", "v_add_f16 v0, v1, v2", "[v0, v1, v2, exec_lo] [v0]"),
        ("gfx900", "v_mov_b32 v0, v1 dst_sel:WORD_1", "[v0, v1, exec] [v0]"),
        ("gfx900", "v_mov_b32 v0, v1 dst_sel:WORD_1 dst_unused:UNUSED_PAD", "[v1, exec] [v0]"),
        ("gfx900", "buffer_atomic_add v0, off, s[0:3], 0", "[v0, s[0:3], exec] []"),
        ("gfx900", "buffer_atomic_add v0, off, s[0:3], 0 glc", "[v0, s[0:3], exec] [v0]"),
        (
            "gfx1200",
            "buffer_atomic_add_u32 v0, off, s[0:3], null th:TH_ATOMIC_RETURN",
            "[v0, s[0:3], exec_lo] [v0]",
        ),
        (
            "gfx1030",
            "image_load v[0:1], [v4, v2], s[0:7] dmask:1 dim:2D tfe",
            "[v[0:1], v4, v2, s[0:7], exec_lo] [v[0:1]]",
        ),
        ("gfx900", "ds_read_u16_d16_hi v0, v1", "[v0, v1, exec] [v0]"),
        ("gfx900", "ds_add_u32 v0, v1 gds", "[v0, v1, exec, m0] []"),
        ("gfx900", "s_bitset1_b32 s0, 3", "[s0] [s0]"),
        ("gfx900", "s_cmov_b32 s0, s1", "[s0, s1, scc] [s0]"),
        ("gfx900", "v_writelane_b32 v0, s1, m0", "[v0, s1, m0] [v0]"),
        ("gfx900", "v_swap_b32 v0, v1", "[v0, v1, exec] [v0, v1]"),
        ("gfx900", "v_cmpx_eq_u32 v0, v1", "[v0, v1, exec] [vcc, exec]"),
        ("gfx1100", "v_div_fmas_f32 v0, v1, v2, v3", "[v1, v2, v3, exec_lo, vcc_lo] [v0]"),
        ("gfx1200", "v_s_rcp_f32 s0, s1", "[s1] [s0]"),
    ] {
        let inst = parse(chip, text);
        let (reads, writes): (Vec<_>, Vec<_>) = (inst.reads().collect(), inst.writes().collect());
        assert_eq!(format!("{reads:?} {writes:?}"), effects, "{text}");
    }
    assert!(!parse("gfx90a", "v_accvgpr_read_b32 v0, a0").is(Flags::MATRIX | Flags::CROSS_LANE));
}

#[test]
fn some_scalar_sources_depend_on_the_chip_or_the_modifiers() {
    for (chip, text, is_encodable) in [
        ("gfx1100", "v_add_f32_e64_dpp v0, v1, s2 row_shr:1", false),
        ("gfx1151", "v_add_f32_e64_dpp v0, v1, s2 row_shr:1", true),
        ("gfx1250", "v_pk_mul_f32 v[0:1], v[2:3], s[4:5]", false),
        ("gfx1250", "v_pk_mul_f32 v[0:1], v[2:3], s[4:5] op_sel_hi:[1,0]", true),
    ] {
        assert_eq!(parse(chip, text).is_encodable(target(chip)), is_encodable, "{chip}: {text}");
    }
}

#[test]
fn vgpr_high_bits_follow_their_fields() {
    let mut inst = parse("gfx1250", "v_fmamk_f32 v0, v1, 0x1234, v2");
    inst.apply_vgpr_msb(0b11_10_00_01);
    assert_eq!(inst.print(target("gfx1250")), "v_fmamk_f32 v0 /*v768*/, v1 /*v257*/, 0x1234, v2 /*v514*/");
    assert_eq!(inst.vgpr_msb(), (0b11_10_00_01, 0b11_11_00_11));
}

/// An operand of the right size, which `build` may well refuse.
fn random_operand(rng: &mut Rng, spec: &OperandSpec) -> Operand {
    let constants = [0, 64, 65, 0x3c00, 0xffff, 0x3f80_0000, 0x8000_0001, 0xffff_fff0, 0xffff_ff9c];
    let wide = [0x4008 << 48, 0x3ff0 << 48, 0x4008 << 48 | 1, u64::MAX, 1 << 32];
    let regs = |first| Value::Regs(Regs::new(first, spec.dwords.max(1)));
    let has_vgpr = spec.takes.contains(Takes::VGPR);
    let value = match rng.u8(0..12) {
        _ if spec.takes.contains(Takes::IMMEDIATE) => Value::Bits(rng.u64(0..64)),
        _ if spec.takes.contains(Takes::VCC_ONLY) => regs(Reg::VCC_LO),
        choice if choice == 0 || spec.takes == Takes::LITERAL => Value::Bits(constants[rng.usize(..9)]),
        1 if spec.dwords == 2 => Value::Bits(wide[rng.usize(..5)]),
        2 => regs([Reg::VCC_LO, Reg::EXEC_LO, Reg::M0, Reg::agpr(32), Reg::sgpr(5)][rng.usize(..5)]),
        3 if rng.bool() => Value::Null,
        5.. if has_vgpr => regs(Reg::vgpr([0, 0, 32, 126][rng.usize(..4)] + rng.u16(0..8))),
        _ if spec.takes.contains(Takes::AGPR) => regs(Reg::agpr(32 * rng.u16(0..4))),
        _ => regs(Reg::sgpr(4 * rng.u16(0..3))),
    };
    let is_half =
        spec.takes.contains(Takes::HALF) && matches!(value, Value::Regs(regs) if regs.first.is_vgpr());
    let part = if is_half { [Part::Low16, Part::High16][rng.usize(..2)] } else { Part::Whole };
    Operand { part, neg: rng.u8(0..12) == 0, abs: rng.u8(0..24) == 0, ..Operand::new(value) }
}

fn random_inst(rng: &mut Rng, target: Target, op: Op) -> Option<Inst> {
    let forms = op.forms(target);
    (0..8).find_map(|_| {
        let form = rng.choice(forms).filter(|form| form.flags.contains(Flags::PURE))?;
        // The format modifiers decide how large these operands are.
        let has_sizes =
            form.operands.iter().all(|spec| spec.dwords > 0 || spec.takes.contains(Takes::IMMEDIATE));
        let operands: Vec<_> = form.operands.iter().map(|spec| random_operand(rng, spec)).collect();
        Inst::build(target, op, &operands).filter(|_| has_sizes)
    })
}

/// The size of each line's encoding.
fn assembled_sizes(target: Target, lines: &[String]) -> Vec<u32> {
    let source = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&source, lines.join("\n")).unwrap();
    let halves = if target.generation() >= 11 { ",+real-true16" } else { "" };
    let output = Command::new("llvm-mc-22")
        .args(["-triple=amdgcn", "-show-encoding", &format!("-mcpu={}", target.name)])
        .arg(format!("-mattr=+wavefrontsize{}{halves}", target.wave.lanes()))
        .arg(source.path())
        .output()
        .expect("llvm-mc-22 is missing; scripts/test installs it");
    assert!(output.status.success(), "{target:?}: {}", String::from_utf8_lossy(&output.stderr));
    let listing = String::from_utf8_lossy(&output.stdout);
    listing
        .lines()
        .filter_map(|line| Some(line.split_once("encoding: [")?.1.split(',').count() as u32))
        .collect()
}

fn assert_assembles(target: Target, insts: &[Inst]) {
    let lines: Vec<_> = insts.iter().map(|inst| inst.print(target)).collect();
    let sizes = assembled_sizes(target, &lines);
    assert_eq!(sizes.len(), insts.len());
    let wrong = insts.iter().zip(&lines).zip(sizes).filter(|((inst, line), size)| {
        let reread = Inst::parse(target, line, 1).map(|inst| inst.print(target));
        inst.bytes(target) != *size || reread.as_ref() != Ok(line)
    });
    let wrong: Vec<_> = wrong.map(|((_, line), size)| format!("{line} ; {size} bytes")).collect();
    assert!(wrong.is_empty(), "{target:?}:\n{}", wrong.join("\n"));
}

#[test]
fn built_instructions_assemble_to_the_predicted_size() {
    let chips = "gfx900 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1151 gfx1200 gfx1250".split(' ');
    let wide = ["gfx1030", "gfx1200"].map(|chip| Target::parse(chip, Some(Wave::W64)).unwrap());
    let mut rng = Rng::with_seed(1);
    for target in chips.map(target).chain(wide) {
        let ops = Op::all().flat_map(|op| [op; 4]);
        let insts: Vec<_> = ops.filter_map(|op| random_inst(&mut rng, target, op)).collect();
        assert!(insts.len() > 1000);
        assert_assembles(target, &insts);
    }
}

#[test]
fn built_pairs_assemble_to_the_predicted_size() {
    let mut rng = Rng::with_seed(2);
    for target in ["gfx1100", "gfx1151", "gfx1200", "gfx1250"].map(target) {
        let ops = Role::all().flat_map(|(op, _)| [op; 60]);
        let halves = ops.filter_map(|op| random_inst(&mut rng, target, op));
        let halves: Vec<_> = halves.filter(|inst| inst.as_half(target).is_some()).collect();
        let mut pick = || &halves[rng.usize(..halves.len())];
        let pairs: Vec<_> = (0..10_000).filter_map(|_| Inst::pair(target, pick(), pick()).ok()).collect();
        assert!(pairs.len() > 500);
        assert_assembles(target, &pairs);
    }
}
