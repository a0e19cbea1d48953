use super::*;

fn codec(chip: &str) -> Codec {
    let target = Target::parse(chip, None).unwrap();
    Codec::new(target, &Toolchain::default()).unwrap().unwrap()
}

fn texts(chip: &str, words: &[u32]) -> Vec<String> {
    let shown = |inst: &Decoded| inst.text().map_or_else(|| format!("{:?}", inst.reading), str::to_owned);
    codec(chip).decode(&[words]).unwrap()[0].iter().map(shown).collect()
}

#[test]
fn encodings_of_other_releases_are_read() {
    assert_eq!(
        texts("gfx1030", &[0xd494_0000, 0x0002_0088, 0xd494_007e, 0x0202_0088, 0xcc10_001a, 0x1a02_231a]),
        ["v_cmpx_gt_i32_e64 8, v0", "v_cmpx_gt_i32_e64 8, v0", "v_pk_mul_f16 v26, v26, v17"]
    );
    assert_eq!(
        texts("gfx1200", &[0xc8c6_090f, 0x0000_0b0f, 0x7f08_38ff, 0xffff_8000, 0x8205_ff05, 0]),
        [
            "v_dual_mul_f32 v0, v15, v4 :: v_dual_mul_f32 v1, v15, v5",
            "v_mov_b16_e32 v4.h, 0x8000",
            "s_add_co_ci_u32 s5, s5, lit(0x0)"
        ]
    );
}

#[test]
fn an_older_release_reads_the_encodings_of_llvm_23() {
    let toolchain = Toolchain { llvm_mc: Some("llvm-mc-19".into()), ..Toolchain::default() };
    let codec = Codec::new(Target::parse("gfx1100", None).unwrap(), &toolchain).unwrap().unwrap();
    let words = [0xd700_0001, 0x0202_0600, 0xd5c0_0101, 0x0201_0103, 0x8205_ff05, 0];
    let code = codec.decode(&[&words]).unwrap().remove(0);
    let expected =
        ["v_add_co_u32 v1, s0, s0, v3", "v_frexp_mant_f32_e64 v1, |v3|", "s_addc_u32 s5, s5, lit(0x0)"];
    assert_eq!(code.iter().map(Decoded::text).collect::<Vec<_>>(), expected.map(Some));
    assert!(Codec::new(Target::parse("gfx950", None).unwrap(), &toolchain).unwrap().is_none());
}

#[test]
fn a_long_literal_is_a_number_where_that_encodes_alike() {
    assert_eq!(
        texts("gfx1250", &[0x7e28_3afe, 0xbf80_0000, 0, 0x7e28_3afe, 1, 0]),
        ["v_mov_b64_e32 v[20:21], 0xbf800000", "v_mov_b64_e32 v[20:21], lit64(0x1)"]
    );
}

#[test]
fn an_instruction_reads_alike_whatever_precedes_it() {
    assert_eq!(
        texts("gfx1250", &[0xbf86_0055, 0x7e3e_231f]),
        ["s_set_vgpr_msb 0x55", "v_cvt_f32_ubyte0_e32 v31, v31"]
    );
}

#[test]
fn words_that_no_text_explains_are_kept_whole() {
    // A VOP3 opcode that does not exist, whose second word would decode; a bit that nothing prints.
    let words =
        [0xd7ff_0000, 0x0602_0302, 0xbfbd_0001, 0xd503_8000 ^ 0x8000 | 0x800, 0x0002_0302, 0xbe80_ff00];
    assert_eq!(texts("gfx1100", &words), ["Barrier", "Barrier", "Barrier", "Unclear"]);
}

#[test]
fn new_instructions_fill_ignored_fields_as_llvm_23_does() {
    for (chip, text, words) in [
        ("gfx1100", "v_add_co_u32 v1, s0, s0, v3", [0xd700_0001, 0x0202_0600]),
        ("gfx1100", "v_frexp_mant_f32_e64 v1, |v3|", [0xd5c0_0101, 0x0201_0103]),
        ("gfx1100", "v_fma_f32 v0, s0, s0, s0", [0xd613_0000, 0]),
        ("gfx1100", "v_cndmask_b32_e64 v0, v1, v2, s0", [0xd501_0000, 0x0002_0501]),
        ("gfx942", "v_mul_lo_u32 v0, v1, v2", [0xd285_0000, 0x0002_0501]),
    ] {
        let codec = codec(chip);
        let encoded = codec.encode(&[Inst::parse(codec.target, text, 0).unwrap()]).unwrap();
        assert_eq!(encoded[0].as_deref(), Some(&words[..]), "{text}");
    }
}

/// A length that is too short would make an instruction of the tail of another.
#[test]
fn lengths_are_those_of_the_assembler() {
    let mut rng = fastrand::Rng::with_seed(1);
    for chip in ["gfx900", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200", "gfx1250"] {
        let Codec { target, machine, toolchain, .. } = codec(chip);
        let mut sample = || {
            // Reserved bits must be 0, and sources must be in range, for most words to decode.
            let source = [0x101, 0x102, 4, 0xff, 0xfe, 0xfa, 0xf9, 0xe9][rng.usize(..8)];
            let (first, rest) = match rng.bool() {
                true => (rng.u32(..) & !0x1ffff | source, 0x8000_0100),
                false => ((rng.u32(..) | 3 << 30) & !(rng.u32(..0x10000) | rng.u32(..0x10000)), source),
            };
            [first, rest, 0, 0, 0]
        };
        // The disassembler crashes on many a buffer instruction of gfx9, and on a literal after its VOP3.
        let is_safe = |&[first, rest, ..]: &[u32; 5]| {
            target.generation() > 9 || !(matches!(first >> 26, 0x38 | 0x3a) || rest == 0xff)
        };
        let samples: Vec<[u32; 5]> = (0..4000).map(|_| sample()).filter(is_safe).collect();
        let items: Vec<&[u32]> = samples.iter().map(|words| &words[..]).collect();
        let listed = llvm::disassemble(&items, &machine, &toolchain).unwrap();
        // The disassembler takes some words that are no instruction, so its texts are assembled again.
        let texts: Vec<&str> = listed.iter().flatten().map(|(text, _)| &**text).collect();
        let assembled = llvm::assemble(&texts, &machine, &toolchain).unwrap();
        for (text, words) in
            texts.iter().zip(&assembled).filter_map(|(text, words)| Some((text, words.as_ref()?)))
        {
            assert_eq!(format::length(words, target), words.len(), "{chip}: {text} is {words:08x?}");
        }
        assert!(assembled.iter().flatten().count() > 500, "{chip}");
    }
}
