//! Runs every `.s` file below `tests/cases`, in the manner of LLVM's lit.
//!
//! A case has one or more lines like these, whose words are split at spaces:
//!
//! ```text
//! ; RUN: wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s
//! ; RUN: not wavesat opt --mcpu gfx1100 %s 2>&1 | FileCheck %s --check-prefix=REFUSED
//! ```
//!
//! FileCheck sees the output without its comments, and llvm-mc must assemble that of `opt`. After `not`,
//! wavesat must exit with status 1 and FileCheck sees its messages. `CASE=name cargo test --test cases` runs
//! the cases whose path contains `name`.

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{Finished, assemble, assembly_files, llvm_tool, repo, run, run_with_input, wavesat};
use rayon::prelude::*;

#[test]
fn every_case_passes() {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let mut cases = assembly_files(&repo("tests/cases"));
    cases.retain(|case| case.to_string_lossy().contains(&wanted));
    assert!(!cases.is_empty(), "no case matches {wanted:?}");
    let failure = |case: &Path| run_case(case).err().map(|why| format!("{}: {why}", case.display()));
    let failures: Vec<_> = cases.par_iter().filter_map(|case| failure(case)).collect();
    assert!(failures.is_empty(), "{} of {} failed\n\n{}", failures.len(), cases.len(), failures.join("\n"));
}

#[test]
fn a_wrong_expectation_fails_its_case() {
    let folder = tempfile::tempdir().unwrap();
    let case = folder.path().join("case.s");
    let verdict = |prefix: &str, expected: &str| {
        let run = format!("; RUN: {prefix}wavesat opt --mcpu gfx1100 --wave 32 %s | FileCheck %s");
        fs::write(&case, format!("{run}\n\ts_endpgm\n; CHECK: {expected}\n")).unwrap();
        run_case(&case).is_ok()
    };
    assert!(verdict("", "s_endpgm"));
    assert!(!verdict("", "v_nop"), "a CHECK line matched itself");
    assert!(!verdict("not ", "s_endpgm"));
}

fn run_case(case: &Path) -> Result<(), String> {
    let text = fs::read_to_string(case).map_err(|error| error.to_string())?;
    let commands: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("RUN: ")?.1)).collect();
    if commands.is_empty() {
        return Err("it has no RUN line".into());
    }
    commands.iter().try_for_each(|line| run_line(case, line).map_err(|why| format!("{line}\n{why}")))
}

fn run_line(case: &Path, line: &str) -> Result<(), String> {
    let (producer, check) = line.split_once("| FileCheck").ok_or("it does not pipe into FileCheck")?;
    let (launcher, arguments) = producer.split_once("wavesat").ok_or("it does not run wavesat")?;
    let must_refuse = launcher.trim() == "not";
    let words = |text: &str| -> Vec<String> {
        let words = text.split_whitespace().filter(|&word| word != "2>&1");
        words.map(|word| word.replace("%s", &case.to_string_lossy())).collect()
    };
    let arguments = words(arguments);
    let produced = run(wavesat().args(&arguments));
    expect_status(&produced, must_refuse.into())?;
    let checked = if must_refuse { produced.stderr } else { without_comments(&produced.stdout) };
    expect_status(&run_with_input(Command::new(llvm_tool("FileCheck")).args(words(check)), checked), 0)?;
    if must_refuse || arguments[0] != "opt" {
        return Ok(());
    }
    let option = |name| arguments.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1].as_str());
    let mcpu = option("--mcpu").ok_or("it gives no --mcpu to assemble for")?;
    expect_status(&assemble(&produced.stdout, mcpu, option("--wave") == Some("64")), 0)
}

fn expect_status(finished: &Finished, code: i32) -> Result<(), String> {
    match finished.code {
        Some(found) if found == code => Ok(()),
        found => Err(format!("exit status {found:?}, expected {code}\n{}", finished.stderr)),
    }
}

fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(next) = text.chars().next() {
        let skipped = if text.starts_with("/*") {
            text.find("*/").map(|end| end + 2)
        } else if next == ';' || text.starts_with("//") {
            text.find('\n')
        } else {
            code.push(next);
            Some(next.len_utf8())
        };
        text = &text[skipped.unwrap_or(text.len())..];
    }
    code
}
