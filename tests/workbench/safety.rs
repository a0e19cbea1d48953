//! No failure costs the user a file.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::{Desk, GFX1100, PAIRABLE, assert_has};

#[test]
fn the_output_may_be_the_input_and_keeps_its_link_and_mode() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    fs::set_permissions(desk.path("a.s"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("a.s", desk.path("link.s")).unwrap();
    desk.run(&format!("opt a.s -o link.s {GFX1100}")).success();
    assert_has(&desk.read("a.s"), " :: ");
    assert!(desk.path("link.s").is_symlink());
    assert_eq!(desk.path("a.s").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_report_never_replaces_an_input_or_another_output() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE).sample("report.json");
    for options in ["--report ./a.s", "-o b.s --html b.s", "--csv r --html r"] {
        desk.refuses(&format!("opt a.s {GFX1100} {options}"), 2, "would overwrite");
    }
    desk.refuses(&format!("batch . --out out {GFX1100} --csv a.s"), 2, "would overwrite");
    desk.refuses(&format!("rules bench a.s {GFX1100} --report a.s"), 2, "would overwrite");
    desk.refuses("report report.json --html report.json", 2, "would overwrite");
    desk.refuses(&format!("opt a.s {GFX1100} --report -"), 2, "only one output can go to stdout");
    assert_eq!(desk.read("a.s"), PAIRABLE);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let finished =
        desk.command(&format!("opt a.s {GFX1100}")).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(finished.status.success() && finished.stderr.is_empty(), "{finished:?}");
}

/// A limit on file size makes a write stop halfway, as a full disk does.
#[test]
fn a_write_that_fails_or_is_killed_halfway_leaves_the_old_file() {
    let desk = Desk::new();
    let text = format!("{}{PAIRABLE}", "; a comment\n".repeat(1000));
    desk.write("a.s", &text);
    let in_place = format!("ulimit -c 0; ulimit -f 1; wavesat opt a.s -o a.s {GFX1100}");
    let failed = desk.shell(&format!("trap '' XFSZ; {in_place}"));
    assert_eq!(failed.code, Some(1));
    assert_has(&failed.stderr, "a.s: error: cannot write");
    assert_eq!(desk.shell("ls -A").success(), "a.s\n");
    assert_eq!(desk.read("a.s"), text);

    assert_ne!(desk.shell(&in_place).code, Some(0));
    assert_eq!(desk.read("a.s"), text);
}

#[test]
fn a_full_stdout_is_an_error() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    let finished = desk.shell(&format!("wavesat opt a.s {GFX1100} > /dev/full"));
    assert_eq!(finished.code, Some(1));
    assert_has(&finished.stderr, "cannot write to stdout");
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    let script =
        format!("mkfifo pipe; timeout 60 cat pipe & wavesat opt a.s -o pipe {GFX1100}; wait; test -p pipe");
    assert_has(&desk.shell(&script).success(), " :: ");
}

#[test]
fn a_batch_never_replaces_an_input_with_the_result_of_another() {
    let desk = Desk::new();
    desk.write("p/a/k.s", PAIRABLE).write("p/a/a/k.s", "s_endpgm\n");
    for shard in ["", "--shard 1/2"] {
        desk.refuses(&format!("batch p/a --out p {GFX1100} {shard}"), 2, "would overwrite p/a/k.s");
    }
    desk.write("in/a.s", PAIRABLE).write("in/b.s", "s_endpgm\n").write("out/a.s", "old");
    symlink("a.s", desk.path("out/b.s")).unwrap();
    desk.refuses(&format!("batch in --out out {GFX1100}"), 2, "would overwrite the result of in/a.s");
    assert_eq!([desk.read("p/a/k.s"), desk.read("out/a.s")], [PAIRABLE, "old"]);

    symlink("a.s", desk.path("in/again.s")).unwrap();
    desk.run(&format!("batch in --out in {GFX1100}")).success();
    assert_has(&desk.read("in/again.s"), " :: ");
}

#[test]
fn no_output_replaces_a_file_that_the_run_reads_or_writes() {
    let desk = Desk::new();
    desk.write("in/a.s", ".include \"part.inc\"\n").write("in/part.inc", PAIRABLE);
    desk.sample("cost.toml").sample("mine.rules").write("rules/more.rules", "(version 1)\n");
    let before = desk.shell("cat cost.toml mine.rules rules/* in/*").success();
    for command in [
        "opt in/a.s --cost cost.toml --report cost.toml",
        "opt in/a.s --cost cost.toml -o cost.toml",
        "opt in/a.s --rules rules --csv rules/more.rules",
        "opt in/a.s -o in/part.inc",
        "batch in --out out --html in/part.inc",
        "batch in --out out --cost cost.toml --csv out/../cost.toml",
        "batch in --out new --report new/a.s",
        "rules bench in --rules mine.rules --report mine.rules",
        "rules bench in --report in/part.inc",
        "cost compare in --cost cost.toml --report cost.toml",
    ] {
        desk.refuses(&format!("{command} {GFX1100}"), 2, "would overwrite");
    }
    assert_eq!(desk.shell(&format!("wavesat opt in/a.s {GFX1100} --csv b.s > b.s")).code, Some(2));
    assert_eq!(desk.shell("cat cost.toml mine.rules rules/* in/*").success(), before);
}

#[test]
fn an_open_descriptor_is_appended_to() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    symlink("/dev/stdout", desk.path("link")).unwrap();
    for (options, written) in [
        ("-o /dev/stdout >> log", " :: "),
        ("-o link >> log", " :: "),
        ("-o /dev/fd/3 3>> log", " :: "),
        ("-o /dev/null --csv /dev/stdout >> log", "a.s,"),
        ("-o /dev/null --csv /dev/stderr 2>> log", "a.s,"),
    ] {
        desk.write("log", "earlier\n");
        desk.shell(&format!("wavesat opt a.s {GFX1100} {options}")).success();
        assert!(desk.read("log").starts_with("earlier\n"), "{options}");
        assert_has(&desk.read("log"), written);
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE);
    desk.shell("mkdir sub; ln -s ../new.s sub/link.s; ln -s nowhere/x.s lost.s; ln -s loop.s loop.s")
        .success();
    desk.run(&format!("opt a.s -o sub/link.s {GFX1100}")).success();
    assert_has(&desk.read("new.s"), " :: ");
    desk.refuses(&format!("opt a.s -o lost.s {GFX1100}"), 1, "cannot write");
    desk.refuses(&format!("opt a.s -o loop.s {GFX1100}"), 1, "loop");
    assert!(["sub/link.s", "lost.s", "loop.s"].iter().all(|link| desk.path(link).is_symlink()));
}

#[test]
fn a_batch_passes_over_no_input_in_silence() {
    let desk = Desk::new();
    let conditional = "v_mul_f32 v0, v4, v9\n#ifdef MORE\nv_add_f32 v1, v5, v6\n#endif\n";
    desk.write("in/K.S", PAIRABLE).write("in/IF.S", conditional);
    let finished = desk.run(&format!("batch in --out out {GFX1100}"));
    assert_has(&finished.stderr, "line 2 is for the C preprocessor");
    finished.success();
    assert_has(&desk.read("out/K.S"), " :: ");
    assert_eq!(desk.read("out/IF.S"), conditional);

    desk.write("in/empty.hsaco", "").write("in/text.CO", "version 1\n").shell("mkfifo in/pipe.s").success();
    for cause in ["but it is empty", "but it is no ELF file", "pipe.s: error: not a regular file"] {
        desk.refuses(&format!("batch in --out out {GFX1100}"), 1, cause);
    }
}

#[test]
fn rules_costs_and_reports_read_as_they_were_saved() {
    let desk = Desk::new();
    for (file, command) in [
        ("mine.rules", "rules list --rules mine.rules"),
        ("cost.toml", "cost show cost.toml"),
        ("report.json", "report report.json"),
    ] {
        let clean = desk.sample(file).read(file);
        let expected = desk.run(command).success();
        let comment = [(".rules", &b"; gr\xf6\xdfe\r"[..]), (".toml", b"# gr\xf6\xdfe\r")];
        let comment = comment.iter().find(|(end, _)| file.ends_with(end)).map_or(&b""[..], |found| found.1);
        let variants: [Vec<u8>; 4] = [
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [comment, clean.as_bytes()].concat(),
        ];
        for variant in variants {
            assert_eq!(desk.write(file, variant).run(command).success(), expected);
        }
    }
}
