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
        "s_add_u32" => Some(address + i64::from(words[1] as i32)),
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
fn a_function_that_does_not_encode_to_its_own_bytes_is_left_alone() {
    let folder = Folder::new();
    // `s_barrier`, with bits set that the assembler never sets.
    let before = folder.link("k.hsaco", &program(".long 0xbfbd0001"), "gfx1100", false);
    let (after, warnings) = folder.optimize(&before, &[]);
    assert!(warnings.contains("skipped `callee`: its code at +0x10"), "{warnings}");
    let callee =
        |path| listing(path, &[]).split("<callee>:").nth(1).unwrap().split("<k>:").next().unwrap().to_owned();
    assert_eq!(callee(&after), callee(&before));
    assert_eq!(listing(&after, &[]).matches("::").count(), 2);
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
