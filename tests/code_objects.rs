//! Code objects, and the listings that llvm-objdump makes of them.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{assembler, llvm_tool, repo, run, run_with_input, wavesat};
use object::{Object, ObjectSection, ObjectSymbol};
use tempfile::TempDir;

/// Two instructions that lose a word when they pair.
const SHRINKS: &str = "v_add_f32 v0, 0x40400000, v4\nv_mul_f32 v1, 0x40400000, v5";

/// llvm-objdump prints this in a form that llvm-mc refuses.
const MISLISTED: &str = "v_fmac_f16_e64 v234.h, v73.h, v81.h";

/// A callee, then a kernel that has a short and a long branch, a call, and the address of a table, each
/// behind code that shrinks.
fn program(callee_end: &str) -> String {
    let address = |symbol| {
        format!(
            "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, {symbol}@rel32@lo+4\ns_addc_u32 s5, s5, {symbol}@rel32@hi+12"
        )
    };
    let (callee, table) = (address("callee"), address("table"));
    let store = "global_store_b64 v[2:3], v[0:1], off";
    format!(
        ".globl callee\n.protected callee\n.type callee,@function
         callee:\n{SHRINKS}\n{callee_end}\ns_setpc_b64 s[30:31]
         .size callee, .-callee
         .globl k\n.p2align 8\n.type k,@function
         k: s_mov_b32 s7, 0
         .Lagain: s_cbranch_scc0 .Lskip\n{SHRINKS}\n{store}
         .Lskip:\n{callee}\ns_swappc_b64 s[30:31], s[4:5]
         {SHRINKS}\n{store}\n{table}\ns_load_b32 s6, s[4:5], 0\ns_waitcnt lgkmcnt(0)\ns_cmp_eq_u32 s6, 0
         s_cbranch_scc0 .Lend
         s_getpc_b64 s[4:5]
         .Lpc: s_add_u32 s4, s4, (.Lagain-.Lpc)&4294967295\ns_addc_u32 s5, s5, (.Lagain-.Lpc)>>32\ns_setpc_b64 s[4:5]
         .Lend: s_endpgm
         .size k, .-k
         .rodata
         table: .long 0x12345678
         .p2align 6
         .amdhsa_kernel k\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 32\n.end_amdhsa_kernel\n"
    )
}

/// One kernel `k`, with more `fields` in its descriptor.
fn kernel(code: &str, fields: &str) -> String {
    format!(
        ".globl k\n.p2align 8\n.type k,@function\nk:\n{code}\n.size k, .-k\n.rodata\n.p2align 6
         .amdhsa_kernel k\n.amdhsa_next_free_vgpr 16\n.amdhsa_next_free_sgpr 8\n{fields}\n.end_amdhsa_kernel\n"
    )
}

/// `words` is the operand of a `.long`.
fn has_words(object: &Path, words: &str) -> bool {
    let bytes = words.split(", ").flat_map(|word| u32::from_str_radix(&word[2..], 16).unwrap().to_le_bytes());
    let bytes: Vec<u8> = bytes.collect();
    fs::read(object).unwrap().windows(bytes.len()).any(|found| found == bytes)
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn assemble(&self, name: &str, text: &str, chip: &str, wave64: bool) -> PathBuf {
        run_with_input(&mut assembler("amdgcn-amd-amdhsa", chip, wave64, &self.path(name)), text).success();
        self.path(name)
    }

    fn link(&self, name: &str, text: &str, chip: &str, wave64: bool) -> PathBuf {
        let object = self.assemble("unlinked.o", text, chip, wave64);
        run(Command::new(llvm_tool("ld.lld")).arg("-shared").arg(object).arg("-o").arg(self.path(name)))
            .success();
        self.path(name)
    }

    /// The optimized file, which has passed `check`, and the warnings.
    fn optimize(&self, input: &Path, flags: &[&str]) -> (PathBuf, String) {
        let output = self.path("optimized");
        let finished = run(wavesat().arg("opt").arg(input).arg("-o").arg(&output).args(flags));
        assert_eq!(finished.code, Some(0), "{}", finished.stderr);
        let flags = flags.iter().filter(|flag| !flag.starts_with("-O"));
        run(wavesat().arg("check").arg(input).arg(&output).args(flags)).success();
        (output, finished.stderr)
    }
}

fn listing(object: &Path, flags: &[&str]) -> String {
    run(Command::new(llvm_tool("llvm-objdump")).arg("-d").args(flags).arg(object)).success()
}

/// What each branch and each PC-relative address leads to: the mnemonic there, or else the distance from
/// the start of the code.
fn goals(object: &Path) -> Vec<String> {
    let hex = |text: &str| i64::from_str_radix(text, 16).unwrap();
    let listing = listing(object, &[]);
    let code: BTreeMap<i64, (&str, Vec<i64>)> = (listing.lines().filter_map(|line| line.split_once("// ")))
        .map(|(code, comment)| {
            let (address, words) = comment.split_once(": ").unwrap();
            let words = words.split(' ').take_while(|word| !word.starts_with('<')).map(hex);
            (hex(address), (code.split_whitespace().next().unwrap(), words.collect()))
        })
        .collect();
    let goal = |(&address, (mnemonic, words)): (&i64, &(&str, Vec<i64>))| match *mnemonic {
        "s_cbranch_scc0" => Some(address + 4 + 4 * i64::from(words[0] as i16)),
        "s_add_u32" => Some(address + i64::from(*words.get(1)? as i32)),
        "s_add_i32" => Some(address + i64::from(words[1] as i32) + 4),
        _ => None,
    };
    let start = code.first_key_value().unwrap().0;
    let name = |goal| {
        code.get(&goal).filter(|_| goal != *start).map_or((goal - start).to_string(), |found| found.0.into())
    };
    code.iter().filter_map(goal).map(name).collect()
}

/// Everything but the code: the size, the symbols and the other sections.
fn frame(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let symbols: Vec<_> =
        file.symbols().map(|symbol| (symbol.name(), symbol.address(), symbol.size())).collect();
    let sections = file.sections().filter(|section| section.name() != Ok(".text"));
    format!("{} {symbols:?} {:?}", bytes.len(), sections.map(|section| section.data()).collect::<Vec<_>>())
}

#[test]
fn no_branch_of_gfx101x_comes_to_skip_0x3f_words() {
    let dead = "v_mov_b32 v1, 1\n";
    let stores = "global_store_dword v[2:3], v1, off\n".repeat(31);
    let text =
        kernel(&format!("s_cbranch_scc0 .Lend\n{dead}{dead}v_mov_b32 v1, 2\n{stores}.Lend: s_endpgm"), "");
    for (chip, distance) in [("gfx1030", 0x3f), ("gfx1010", 0x40)] {
        let folder = Folder::new();
        let input = folder.link("k.hsaco", &text, chip, false);
        let (output, _) = folder.optimize(&input, &[]);
        assert!(
            has_words(&output, &format!("{:#x}", 0xbf84_0000_u32 + distance)),
            "{}",
            listing(&output, &[])
        );
        assert_eq!(goals(&output), ["s_endpgm"]);
    }
}

#[test]
fn a_rewrite_that_has_lost_a_branch_passes_check() {
    let needless_jump = "s_branch .Lnext\n.Lnext:";
    let address =
        "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, table@rel32@lo+4\ns_addc_u32 s5, s5, table@rel32@hi+12
                   s_load_b32 s6, s[4:5], 0\ns_waitcnt lgkmcnt(0)";
    // Its jump drains xcnt, ahead of the next store.
    let store_loop = ".Lloop: global_store_b32 v[2:3], v1, off\ns_cbranch_scc1 .Lloop";
    for (chip, rest) in [("gfx1100", address), ("gfx1250", store_loop)] {
        let folder = Folder::new();
        let text = kernel(&format!("{needless_jump}\n{rest}\ns_endpgm"), "") + "table: .long 1\n";
        let (output, _) = folder.optimize(&folder.link("k.hsaco", &text, chip, false), &[]);
        assert!(!listing(&output, &[]).contains("s_branch"), "{chip}");
    }
}

#[test]
fn a_code_object_keeps_its_symbols_and_its_distances() {
    let folder = Folder::new();
    let before = folder.link("k.hsaco", &program(MISLISTED), "gfx1100", false);
    let (after, warnings) = folder.optimize(&before, &[]);
    assert_eq!(warnings, "");
    assert_eq!(listing(&after, &[]).matches("::").count(), 3);
    assert_eq!(goals(&before).len(), 5);
    assert_eq!(goals(&after), goals(&before));
    assert_eq!(frame(&after), frame(&before));
    run(wavesat().arg("opt").arg(&before).args(["-O0", "-o"]).arg(&after)).success();
    assert!(fs::read(after).unwrap() == fs::read(before).unwrap());
}

#[test]
fn a_listing_keeps_its_distances() {
    let folder = Folder::new();
    let before = folder.link("k.hsaco", &program(""), "gfx1100", false);
    for flags in [&[][..], &["--symbolize-operands"], &["--no-leading-addr"]] {
        fs::write(folder.path("k.s"), listing(&before, flags)).unwrap();
        let (output, _) = folder.optimize(&folder.path("k.s"), &["--mcpu", "gfx1100", "--wave", "32"]);
        let text = fs::read_to_string(output).unwrap();
        assert_eq!(text.matches("::").count(), 3, "{text}");
        assert_eq!(goals(&folder.assemble("after.o", &text, "gfx1100", false)), goals(&before), "{text}");
    }
}

#[test]
fn an_undecodable_word_is_a_barrier_unless_it_may_jump() {
    let folder = Folder::new();
    // `s_barrier` with bits set that must be 0, and a VOP3 opcode that does not exist.
    for words in ["0xbfbd0001", "0xd7ff0000, 0x06020302"] {
        let before = folder.link("k.hsaco", &program(&format!(".long {words}")), "gfx1100", false);
        let (after, warnings) = folder.optimize(&before, &[]);
        assert!(
            warnings.contains("at callee+0x10: unknown instruction") && !warnings.contains("skipped"),
            "{warnings}"
        );
        assert_eq!(listing(&after, &[]).matches("::").count(), 3);
        assert!(has_words(&after, words));
    }
    let before = folder.link("k.hsaco", &program(".long 0xbe80ff00"), "gfx1100", false);
    let (after, warnings) = folder.optimize(&before, &[]);
    assert!(
        warnings.contains("skipped `callee`: the raw words on offset 0x10 may be a branch"),
        "{warnings}"
    );
    assert_eq!(listing(&after, &[]).matches("::").count(), 2);
}

// ERRATUM: unused-source-fields
#[test]
fn old_instructions_keep_their_bytes_and_new_ones_get_those_of_llvm_23() {
    let folder = Folder::new();
    // `v_cmpx_gt_i32_e64 s0, s1` of LLVM 15, and `v_mul_lo_u32 v4, v0, v0` of LLVM 22.
    let (compare, product) = ("0xd4940000, 0x00000200", "0xd5690004, 0x00020100");
    let code = format!(
        ".long {compare}\n.long {product}\nv_mov_b32 v2, v0\nv_mul_hi_u32 v3, v2, v4\nds_write2_b32 v0, v3, v4\ns_endpgm"
    );
    let (after, warnings) =
        folder.optimize(&folder.link("k.co", &kernel(&code, ""), "gfx1030", false), &["-O1"]);
    assert_eq!(warnings, "");
    assert!(has_words(&after, compare) && has_words(&after, product), "{}", listing(&after, &[]));
    assert!(has_words(&after, "0xd56a0003, 0x02020900"), "{}", listing(&after, &[]));
}

#[test]
fn halves_and_pairs_that_share_a_register_are_read() {
    let folder = Folder::new();
    // `v_dual_mul_f32 v6, v15, v4 :: v_dual_mul_f32 v7, v15, v5`, then `v_mov_b16 v4.h, 0x8000`.
    let words = ".long 0xc8c6090f, 0x06060b0f, 0x7f0838ff, 0xffff8000";
    let (after, warnings) = folder.optimize(&folder.link("k.co", &program(words), "gfx1200", false), &[]);
    assert_eq!(warnings, "");
    let callee = listing(&after, &["--disassemble-symbols=callee", "--mattr=+real-true16"]);
    assert!(callee.contains("v_dual_add_f32") && callee.contains("v4.h, 0x8000"), "{callee}");
}

#[test]
fn local_symbols_move_with_their_instructions() {
    let folder = Folder::new();
    let code = "v_mov_b32 v3, v0\nv_lshlrev_b32 v1, 2, v3\ns_cbranch_scc1 skip\nv_add_u32 v0, 1, v0
        skip: v_and_b32 v2, 0xffff0000, v0\nstore: ds_write_b32 v1, v2\ns_endpgm";
    let before = folder.link("k.co", &kernel(code, ".amdhsa_accum_offset 8"), "gfx942", false);
    let (after, _) = folder.optimize(&before, &[]);
    let listed = listing(&after, &[]);
    assert!(!listed.contains("v_mov_b32"), "{listed}");
    assert!(listed.contains("<skip>:\n\tv_and_b32") && listed.contains("<store>:\n\tds_write"), "{listed}");
}

#[test]
fn tensiles_long_branches_are_followed() {
    let folder = Folder::new();
    let (add, subtract) = (
        "s_add_u32 s4, s4, s6\ns_addc_u32 s5, s5, 0\ns_setpc_b64 s[4:5]",
        "s_abs_i32 s6, s6\ns_sub_u32 s4, s4, s6\ns_subb_u32 s5, s5, 0\ns_setpc_b64 s[4:5]",
    );
    let signed = format!("s_cmp_ge_i32 s6, 0\ns_cbranch_scc1 .Lforward\n{subtract}\n.Lforward: {add}");
    let shrinks = "v_mov_b32 v1, v0\nv_mov_b32 v2, v1\nds_write_b32 v0, v2";
    for (goal, jump, reached) in
        [(".Lfar", add, "s_sleep"), (".Lback", subtract, "s_barrier"), (".Lfar", &signed, "s_sleep")]
    {
        let code = format!(
            "{shrinks}\n.Lback: s_barrier\n{shrinks}\ns_cbranch_vccz .Lnear
             s_getpc_b64 s[4:5]\ns_add_i32 s6, {goal}, 4\n{jump}
             .Lnear: {shrinks}\n.Lfar: s_sleep 1\ns_endpgm"
        );
        let before = folder.link("k.co", &kernel(&code, ".amdhsa_accum_offset 8"), "gfx942", false);
        fs::write(folder.path("k.s"), listing(&before, &[])).unwrap();
        let text = fs::read_to_string(folder.optimize(&folder.path("k.s"), &["--mcpu", "gfx942"]).0).unwrap();
        let from_text = folder.assemble("text.o", &text, "gfx942", false);
        for after in [folder.optimize(&before, &[]).0, from_text] {
            assert!(listing(&after, &[]).matches("v_mov_b32").count() <= 3, "{}", listing(&after, &[]));
            assert_eq!(goals(&after), [reached]);
        }
    }
}

#[test]
fn a_function_that_another_reaches_into_is_left_alone() {
    let folder = Folder::new();
    let text = program("").replace("callee@rel32@lo+4", "callee@rel32@lo+12");
    let before = folder.link("k.co", &text, "gfx1100", false);
    let (after, warnings) = folder.optimize(&before, &[]);
    assert!(warnings.contains("skipped `callee`: `k` leads into its middle"), "{warnings}");
    assert_eq!(goals(&after), goals(&before));
    let paired =
        text.replacen(SHRINKS, "v_dual_add_f32 v0, 0x40400000, v4 :: v_dual_mul_f32 v1, 0x40400000, v5", 1);
    let other =
        folder.link("other.co", &paired.replace(".size callee", "s_nop 0\n.size callee"), "gfx1100", false);
    let refused = run(wavesat().arg("check").arg(&before).arg(other));
    assert!(
        refused.code == Some(1) && refused.stderr.contains("leads into its middle"),
        "{}",
        refused.stderr
    );
}

#[test]
fn a_branch_to_another_function_keeps_both_as_they_are() {
    let folder = Folder::new();
    let before = folder.link(
        "k.co",
        &program("")
            .replace(".Lend: s_endpgm", ".Lend: s_branch .Lcallee")
            .replace("callee:", "callee: .Lcallee:"),
        "gfx1100",
        false,
    );
    let (after, warnings) = folder.optimize(&before, &[]);
    assert!(warnings.contains("skipped `callee`") && warnings.contains("skipped `k`"), "{warnings}");
    assert!(fs::read(after).unwrap() == fs::read(before).unwrap());
}

#[test]
fn the_prefetch_falls_with_the_code() {
    let folder = Folder::new();
    let code = format!("{}ds_store_b32 v0, v1\ns_endpgm", "v_mov_b32 v1, v0\n".repeat(70));
    let before = folder.link("k.co", &kernel(&code, ".amdhsa_inst_pref_size 3"), "gfx1200", false);
    let descriptor = listing(&folder.optimize(&before, &[]).0, &["--section=.rodata"]);
    assert!(descriptor.contains(".amdhsa_inst_pref_size 1\n"), "{descriptor}");
    run(wavesat().arg("lint").arg(before)).success();
    let too_far = folder.link("k.co", &kernel(&code, ".amdhsa_inst_pref_size 4"), "gfx1200", false);
    assert!(run(wavesat().arg("lint").arg(too_far)).stderr.contains("[inst-prefetch]"));
}

#[test]
fn register_counts_cover_the_new_code() {
    let folder = Folder::new();
    let mut has_grown = false;
    for (chip, file) in
        [("gfx1100", "nbody.s"), ("gfx1100", "stencil.s"), ("gfx1200", "stencil.s"), ("gfx1100", "softmax.s")]
    {
        let text = fs::read_to_string(repo("corpus").join(chip).join(file)).unwrap();
        let before = folder.link("k.co", &text, chip, false);
        let (after, _) = folder.optimize(&before, &[]);
        let counts =
            |object: &Path| -> Vec<u32> {
                let facts =
                    run(Command::new(llvm_tool("llvm-readelf")).args(["--notes", "--symbols"]).arg(object))
                        .success();
                let of_metadata =
                    facts.lines().filter_map(|line| line.split_once(".vgpr_count:")?.1.trim().parse().ok());
                let of_symbols = facts.lines().filter(|line| line.ends_with(".num_vgpr"));
                of_metadata
                    .chain(of_symbols.map(|line| {
                        u32::from_str_radix(line.split_whitespace().nth(1).unwrap(), 16).unwrap()
                    }))
                    .collect()
            };
        let listed = listing(&after, &[]);
        let names = listed.split([' ', ',', '|', '-']).filter_map(|word| word.strip_prefix('v'));
        let used = names
            .filter_map(|name| name.trim_end_matches(']').rsplit(':').next()?.parse::<u32>().ok())
            .max()
            .unwrap()
            + 1;
        assert!(
            counts(&after).len() == 2 && counts(&after).iter().all(|&count| count >= used),
            "{file}: {used}"
        );
        has_grown |= counts(&after) > counts(&before);
    }
    assert!(has_grown);
}

#[test]
fn check_compares_elf_flags_and_descriptors() {
    let folder = Folder::new();
    let text = |fields| kernel("s_endpgm", fields);
    let before = folder.link("before.co", &text(".amdhsa_inst_pref_size 1"), "gfx1100", false);
    let refuses = |after: &Path, cause: &str| {
        let finished = run(wavesat().arg("check").arg(&before).arg(after));
        assert!(finished.code == Some(1) && finished.stderr.contains(cause), "{cause}: {}", finished.stderr);
    };
    for (fields, cause) in [
        (".amdhsa_inst_pref_size 2", "inst_pref_size"),
        (".amdhsa_float_round_mode_32 1", "compute_pgm_rsrc1"),
        (".amdhsa_system_sgpr_workgroup_id_y 1", "compute_pgm_rsrc2"),
        (".amdhsa_group_segment_fixed_size 4", "group_segment_fixed_size"),
    ] {
        refuses(&folder.link("after.co", &text(fields), "gfx1100", false), cause);
    }
    let fewer = text("").replace("next_free_vgpr 16", "next_free_vgpr 8");
    refuses(&folder.link("after.co", &fewer, "gfx1100", false), "compute_pgm_rsrc1");
    for (offset, bit, cause) in [(49, 4, "flags"), (8, 1, "ABI version")] {
        let mut bytes = fs::read(&before).unwrap();
        bytes[offset] ^= bit;
        fs::write(folder.path("after.co"), bytes).unwrap();
        refuses(&folder.path("after.co"), cause);
    }
}

#[test]
fn a_function_with_relocations_is_left_alone() {
    let folder = Folder::new();
    let before = folder.assemble("k.o", &program(""), "gfx1100", false);
    let (after, warnings) = folder.optimize(&before, &[]);
    assert!(warnings.contains("skipped `k`: it has relocations"), "{warnings}");
    assert_eq!(listing(&after, &[]).matches("::").count(), 1);
}

#[test]
fn compiled_kernels_are_rewritten_in_their_own_wave_size() {
    let folder = Folder::new();
    for (chip, file) in
        [("gfx1100", "nbody.s"), ("gfx1100", "nbody.w64.s"), ("gfx1200", "nbody.s"), ("gfx1010", "softmax.s")]
    {
        let wave64 = file.contains("w64");
        let before = folder.link(
            "k.hsaco",
            &fs::read_to_string(repo("corpus").join(chip).join(file)).unwrap(),
            chip,
            wave64,
        );
        let (after, warnings) = folder.optimize(&before, &[]);
        assert_eq!(warnings, "", "{chip}/{file}");
        let [old, new] = [&before, &after].map(|object| listing(object, &[]).matches("::").count());
        assert_eq!(new > old, !wave64 && chip != "gfx1010", "{chip}/{file}");
    }
}

#[test]
fn batch_lint_and_check_take_code_objects() {
    let folder = Folder::new();
    fs::create_dir(folder.path("in")).unwrap();
    let faulty = program("v_dual_add_f32 v6, v4, v8 :: v_dual_mul_f32 v7, v6, v9");
    let before = folder.link("in/k.hsaco", &faulty, "gfx1100", false);
    let findings = run(wavesat().arg("lint").arg(&before));
    assert!(findings.code == Some(1) && findings.stderr.contains("at callee+0x10"), "{}", findings.stderr);
    run(wavesat().arg("batch").arg(folder.path("in")).arg("--out").arg(folder.path("out"))).success();
    assert!(findings.stderr.contains("equal parity"), "{}", findings.stderr);
    assert!(!run(wavesat().arg("lint").arg(folder.path("out/k.hsaco"))).stderr.contains("equal parity"));
    for (old, new) in [("0x12345678", "0x12345679"), ("v_mul_f32 v1", "v_sub_f32 v1")] {
        let other = folder.link("other.hsaco", &faulty.replace(old, new), "gfx1100", false);
        assert_eq!(run(wavesat().arg("check").arg(&before).arg(other)).code, Some(1), "{new}");
    }
}

#[test]
fn a_damaged_code_object_is_refused() {
    let folder = Folder::new();
    let bytes = fs::read(folder.link("k.hsaco", &program(""), "gfx1100", false)).unwrap();
    let mut for_x86 = bytes.clone();
    for_x86[18] = 62;
    for (input, cause) in [(&bytes[..bytes.len() / 2], "cut short"), (&for_x86, "not for an AMD GPU")] {
        let finished = run_with_input(wavesat().args(["opt", "-"]), input);
        assert!(finished.code == Some(1) && finished.stderr.contains(cause), "{}", finished.stderr);
    }
    let finished = run_with_input(wavesat().args(["opt", "-", "--mcpu", "gfx1200"]), &bytes);
    assert!(finished.code == Some(1) && finished.stderr.contains("gfx1100"), "{}", finished.stderr);
}
