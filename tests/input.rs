//! Assembly as people and tools write it, through the binary.

mod common;

use std::fs;
use std::path::Path;

use common::{Finished, assemble, repo, run, run_with_input, wavesat};

const PAIR: &str = "v_add_f32 v0, v2, v4\nv_mul_f32 v1, v3, v5\n";
const GFX1100: [&str; 4] = ["--mcpu", "gfx1100", "--wave", "32"];

fn opt(flags: &[&str], input: impl AsRef<[u8]>) -> Finished {
    run_with_input(wavesat().args(["opt", "-"]).args(flags), input)
}

/// Runs a command on `main.s`, among `files` in a new folder.
fn in_folder(files: &[(&str, &str)], arguments: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    run(wavesat().current_dir(folder.path()).args(arguments).arg("main.s").args(GFX1100))
}

/// The bytes that `opt` writes for a file with these bytes.
fn optimized_bytes(input: &[u8], flags: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.s");
    fs::write(&path, input).unwrap();
    run(wavesat().arg("opt").arg(&path).arg("-o").arg(&path).args(flags)).success();
    fs::read(path).unwrap()
}

fn instructions(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(text);
    let code = text.split(['\n', '\r']).map(|line| line.split(';').next().unwrap().trim());
    code.filter(|line| line.starts_with(char::is_alphabetic) && line.contains('_'))
        .map(str::to_owned)
        .collect()
}

#[track_caller]
fn assert_refused(finished: Finished, parts: &[&str]) {
    assert_eq!((finished.code, &*finished.stdout), (Some(1), ""), "{}", finished.stderr);
    for part in parts {
        assert!(finished.stderr.contains(part), "no `{part}` in {}", finished.stderr);
    }
}

#[test]
fn level_0_returns_every_syntax_case_byte_for_byte() {
    for path in common::assembly_files(&repo("tests/cases/syntax")) {
        let bytes = fs::read(&path).unwrap();
        assert!(optimized_bytes(&bytes, &[&GFX1100[..], &["-O0"]].concat()) == bytes, "{path:?}");
    }
}

#[test]
fn line_ends_and_encodings_change_no_instruction() {
    for file in ["compiler-kernel.s", "macro.s"] {
        let clean = fs::read_to_string(repo("tests/cases/syntax").join(file)).unwrap();
        let expected = instructions(&optimized_bytes(clean.as_bytes(), &GFX1100));
        assert!(expected.iter().any(|line| line.contains("::")));
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants: [Vec<u8>; 6] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \n\n").trim_end().into(),
            format!("\u{feff}; größe ✓\n{clean}").into(),
            [b"; gr\xf6\xdfe\n", clean.as_bytes()].concat(),
            utf16,
        ];
        for (at, variant) in variants.iter().enumerate() {
            let output = optimized_bytes(variant, &GFX1100);
            assert_eq!(instructions(&output), expected, "{file}, variant {at}");
            assert_eq!(output.contains(&0xf6), at == 4);
        }
    }
}

#[test]
fn includes_and_symbols_come_from_the_command_line() {
    let files = [
        ("main.s", ".include \"ops.inc\"\n.if FIRST == 8\nboth FIRST\n.endif\n"),
        (
            "lib/ops.inc",
            ".macro both d\nv_add_f32 v[\\d], v2, v4\nv_mul_f32 v[\\d+1], v3, v5 ; product\n.endm\n",
        ),
    ];
    let output = in_folder(&files, &["opt", "-Ilib", "--defsym", "FIRST=0x8"]).success();
    assert!(output.contains("v_dual_add_f32 v8") && output.contains("; product"), "{output}");
    assert!(!output.contains("FIRST"), "{output}");
    assemble(&output, "gfx1100", false).success();
    assert_refused(in_folder(&files, &["opt"]), &["main.s:1:", "-I"]);
}

#[test]
fn messages_point_at_the_users_own_line() {
    let bad_macro = [("main.s", ".macro m\nv_add_f32 v0\n.endm\n\nm\n")];
    assert_refused(in_folder(&bad_macro, &["opt"]), &["main.s:5:1: error", "v_add_f32 v0"]);
    let including = |text| [("main.s", "v_nop\n.include \"part.inc\"\n"), ("part.inc", text)];
    assert_refused(in_folder(&including("\n\n  v_add_f32 v0\n"), &["opt"]), &["part.inc:3:3: error"]);
    assert_refused(
        in_folder(&including("\n.rept 3\nv_nop\n.endr\ns_branch gone\n"), &["opt"]),
        &["part.inc:5:", "`gone`"],
    );
}

#[test]
fn markers_pseudo_ops_and_new_instructions_pass_through_expansion() {
    let text = format!(
        ".macro fill d\nv_set_inactive_b32 v[\\d], v[\\d], 0\n.endm\nfill 7\ns_cmp_eq_u32 s0, s1\nv_novel v1\n\
         ; wavesat: off\n.if 0\n; wavesat: on\n.endif\n{PAIR}; wavesat: on\n"
    );
    let finished = opt(&GFX1100, text);
    assert!(finished.stderr.contains(":6:1: warning: unknown instruction `v_novel`"), "{}", finished.stderr);
    let output = finished.success();
    assert!(output.contains("v_novel v1") && output.contains("exec_lo"), "{output}");
    assert!(!output.contains("set_inactive") && !output.contains("::"), "{output}");
}

#[test]
fn expansion_is_no_evidence_of_a_wave_size() {
    let text = format!(".if 1\nv_cndmask_b32 v6, v7, v8\n{PAIR}.endif\n");
    let finished = opt(&["--mcpu", "gfx1100"], &text);
    assert!(finished.stderr.contains("--wave"), "{}", finished.stderr);
    assert_eq!(finished.success(), text);
    assert!(opt(&["--mcpu", "gfx1100"], text.replace("v8", "v8, vcc_lo")).success().contains("::"));
    let wide = opt(&["--mcpu", "gfx1100"], text.replace("v8", "v8, s[0:1]"));
    assert!(wide.stderr.is_empty() && !wide.success().contains("::"));
}

#[test]
fn llvm_mc_is_needed_only_for_macros() {
    let without_llvm = |text: &str, flags: &[&str], rocm: &Path| {
        let mut command = wavesat();
        run_with_input(
            command.env("PATH", "").env("ROCM_PATH", rocm).args(["opt", "-"]).args(GFX1100).args(flags),
            text,
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let (rocm, llvm_mc) = (folder.path(), common::llvm_tool("llvm-mc"));
    let newer = format!(
        ".amdgcn_target \"amdgpu11.00-amd-amdhsa-unknown-gfx1100\"\nk:\n{PAIR}.Lend:\n.set n, instprefsize(.Lend-k)\n"
    );
    assert!(without_llvm(&newer, &[], rocm).success().contains("::"));
    let repeated = format!(".rept 1\n{PAIR}.endr\n");
    assert_refused(without_llvm(&repeated, &[], rocm), &["llvm-mc", "apt install", "--llvm-mc"]);
    assert!(
        without_llvm(&repeated, &["--llvm-mc", llvm_mc.to_str().unwrap()], rocm).success().contains("::")
    );
    #[cfg(unix)]
    {
        fs::create_dir_all(rocm.join("llvm/bin")).unwrap();
        std::os::unix::fs::symlink(&llvm_mc, rocm.join("llvm/bin/llvm-mc")).unwrap();
        assert!(without_llvm(&repeated, &[], rocm).success().contains("::"));
    }
}

#[test]
fn only_and_skip_choose_functions() {
    let text = format!("a:\n{PAIR}s_setpc_b64 s[30:31]\nb:\n{PAIR}s_setpc_b64 s[30:31]\n");
    let paired = |flags: &[&str]| {
        let output = opt(&[&GFX1100[..], flags].concat(), &text).success();
        let (a, b) = output.split_once("b:").unwrap();
        [a, b].map(|code| code.contains("::"))
    };
    assert_eq!(
        [paired(&["--only", "b"]), paired(&["--skip", "b"]), paired(&["--only", "a,b"])],
        [[false, true], [true, false], [true, true]]
    );
    assert_eq!([paired(&["--only", "a*,c*"]), paired(&["--skip", "*"])], [[true, false], [false, false]]);
    assert_eq!(opt(&[&GFX1100[..], &["--only", "b"]].concat(), &text).stderr, "");
    assert_eq!(opt(&[&GFX1100[..], &["--only", "c"]].concat(), &text).code, Some(2));
    let faulty = "f: v_dual_add_f32 v0, v4, v8 :: v_dual_mul_f32 v1, v6, v9\n";
    assert_eq!(opt(&[&GFX1100[..], &["--skip", "f"]].concat(), faulty).success(), faulty);
}

#[test]
fn junk_and_runaway_expansions_are_refused() {
    assert_refused(opt(&GFX1100, b"\x00\x01\xfe junk"), &["binary"]);
    assert_refused(opt(&GFX1100, b"\x7fELF\x02\x01\x01"), &["damaged"]);
    assert_refused(opt(&GFX1100, b"__CLANG_OFFLOAD_BUNDLE__\x00"), &["bundle is damaged"]);
    assert_refused(opt(&GFX1100, "v_nop\n.rept 1000000000\nv_nop\n.endr\n"), &[":2:", "limit"]);
    assert_refused(opt(&GFX1100, ".macro m\nm\n.endm\nm\n"), &[":4:", "nested"]);
    let wordy = format!(".rept 1000\n.rept 1000\n.ident \"{}\"\n.endr\n.endr\n", "x".repeat(4000));
    assert_refused(opt(&GFX1100, wordy), &["limit of 64 MiB of output"]);
    assert_refused(opt(&GFX1100, "v_nop\n".repeat(300_001)), &["limit of 300000 for a function"]);
}

#[test]
fn a_file_may_include_itself_only_behind_a_guard() {
    let twice = format!(".include \"main.s\"\n.include \"main.s\"\n{PAIR}");
    assert_refused(in_folder(&[("main.s", &twice)], &["opt"]), &["main.s:1:", "limit of 64"]);
    let ring = [("main.s", ".if 1\n.include \"b.inc\"\n.endif\n"), ("b.inc", ".include \"main.s\"\n")];
    assert_refused(in_folder(&ring, &["opt"]), &["limit of 64"]);
    let guarded = format!(".ifndef SEEN\n.set SEEN, 1\n.include \"main.s\"\n{PAIR}.endif\n");
    assert_eq!(in_folder(&[("main.s", &guarded)], &["opt"]).success().matches("::").count(), 1);
}

#[test]
fn the_bytes_of_a_string_never_change() {
    let string = b".ascii \"gr\xf6\xdfe \xe2\x9c\x93 \xf4\x8f\xbf\xa9\xa0\"\n";
    for start in [&b""[..], b"\xef\xbb\xbf"] {
        let output = optimized_bytes(&[start, PAIR.as_bytes(), b".rodata\n", string].concat(), &GFX1100);
        assert!(output.ends_with(string) && instructions(&output).concat().contains("::"));
    }
    let output =
        optimized_bytes(&[b".if 1\n", PAIR.as_bytes(), b".endif\n.rodata\n", string].concat(), &GFX1100);
    assert!(String::from_utf8(output).unwrap().contains(r"gr\366\337e \342\234\223 \364\217\277\251\240"));
}

#[test]
fn a_list_of_names_may_be_demangled_and_may_match_nothing() {
    let text =
        ["_Z1aPfi", "_Z1bIfEvT_", "c"].map(|name| format!("{name}:\n{PAIR}s_setpc_b64 s[30:31]\n")).concat();
    let files = [
        ("main.s", &*text),
        ("slow", "\u{feff}# slower\r\na(float*, int)\r\n\r\nb<float>\r\ngone\r\n"),
        ("none", ""),
    ];
    let finished = in_folder(&files, &["opt", "--skip", "@slow", "--csv", "/dev/stderr"]);
    assert!(
        finished.stderr.contains(",\"a(float*, int)\"\n") && !finished.stderr.contains("warning"),
        "{}",
        finished.stderr
    );
    let output = finished.success();
    assert_eq!(
        output.split_once("c:").map(|(ab, c)| [ab, c].map(|code| code.contains("::"))),
        Some([false, true])
    );
    assert_eq!(in_folder(&files, &["opt", "--only", "@none"]).success(), text);
    assert_refused(in_folder(&files, &["opt", "--skip", "@missing"]), &["missing", "cannot read"]);
}

#[test]
fn raw_words_are_decoded_and_stay_words_unless_they_change() {
    let store = ".long 0xD81A0000\n  .long 0x00000000 ; a store\n";
    let text = format!(
        "k:\n  s_barrier\n  .long 0x7E020300, 0x7E040301 ; two copies\n  .long 0xBF850002\n  {store}  .long 0xD81A0000, 0x00000200\n  .long 0xBF8A0000 ; s_barrier\n  s_endpgm\n"
    );
    let finished = opt(&["--mcpu", "gfx942"], &text);
    assert_eq!(finished.stderr, "");
    let output = finished.success();
    assert!(
        output.contains(".long 0x7e020300\n")
            && !output.contains("0x7e040301")
            && output.contains("ds_write_b32 v0, v1"),
        "{output}"
    );
    assert!(
        output.contains("  .long 0xBF8A0000 ; s_barrier\n") && output.contains("s_cbranch_scc1 .L"),
        "{output}"
    );
    assert!(output.contains(".long 0xd81a0000, 0x00000000") && output.contains("; a store"), "{output}");
    assemble(&output, "gfx942", false).success();
    let files = [("main.s", &*output), ("before.s", &*text)];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    run(wavesat().current_dir(folder.path()).args(["check", "before.s", "main.s", "--mcpu", "gfx942"]))
        .success();

    let wrong = opt(&["--mcpu", "gfx942"], "s_barrier\n.long 0x7E020300, 0x7E040301\nv_novel v0\n");
    assert!(wrong.stderr.contains(":3:1: warning: unknown instruction"), "{}", wrong.stderr);
    let data = "k:\ns_branch .Lend\n.globl table\ntable: .long 0x7E020300, 0x7E020300\n.Lend: s_endpgm\n";
    assert_eq!(opt(&["--mcpu", "gfx942"], data).success(), data);
}
