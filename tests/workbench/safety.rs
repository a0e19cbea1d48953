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
