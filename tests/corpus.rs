//! Optimizes the shipped corpus and holds every output to the promise.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use common::{Finished, assemble, assembly_files, repo, run, wavesat};
use rayon::prelude::*;

/// One file of the corpus, with its optimized text.
struct Optimized {
    input: PathBuf,
    output: String,
}

impl Optimized {
    fn mcpu(&self) -> &str {
        self.input.parent().and_then(Path::file_name).and_then(|name| name.to_str()).unwrap()
    }

    fn is_wave64(&self) -> bool {
        self.mcpu().starts_with("gfx9") || self.input.to_string_lossy().ends_with(".w64.s")
    }

    /// Runs `wavesat ARGUMENTS OUTPUT`.
    fn judge(&self, arguments: &[&str]) -> Finished {
        let folder = tempfile::tempdir().unwrap();
        let output = folder.path().join(self.input.file_name().unwrap());
        fs::write(&output, &self.output).unwrap();
        run(wavesat().args(arguments).arg(output).args(["--mcpu", self.mcpu()]))
    }
}

struct Batch {
    files: Vec<Optimized>,
    report: serde_json::Value,
}

fn batch(threads: &str) -> Batch {
    let (corpus, folder) = (repo("corpus"), tempfile::tempdir().unwrap());
    let (out, report) = (folder.path().join("out"), folder.path().join("report.json"));
    let mut command = wavesat();
    command.arg("batch").arg(&corpus).arg("--out").arg(&out).arg("--report").arg(&report);
    run(command.args(["-j", threads])).success();
    let read = |input: PathBuf| {
        let output = fs::read_to_string(out.join(input.strip_prefix(&corpus).unwrap())).unwrap();
        Optimized { input, output }
    };
    let files: Vec<_> = assembly_files(&corpus).into_iter().map(read).collect();
    assert!(files.len() >= 12, "the corpus is missing");
    Batch { files, report: serde_json::from_slice(&fs::read(report).unwrap()).unwrap() }
}

static CORPUS: LazyLock<Batch> = LazyLock::new(|| batch("4"));

#[test]
fn every_function_is_optimized_and_validated() {
    let total = |name: &str| CORPUS.report["totals"][name].as_u64().unwrap();
    assert_eq!(total("functions_skipped"), 0);
    assert_eq!(total("check_failures"), 0);
    assert_eq!(CORPUS.report["totals"].get("check_retries"), None);
    assert_eq!(CORPUS.report["totals"].get("failed_rewrites"), None);
    assert!(total("pairs_created") > 0 && total("exec_writes_removed") > 0);
}

/// By how many percent the default cost model's score falls on each target. A change that gains raises these.
const GAINS: [(&str, f64); 10] = [
    ("gfx900", 4.57),
    ("gfx90a", 9.03),
    ("gfx942", 3.87),
    ("gfx950", 2.90),
    ("gfx1010", 5.67),
    ("gfx1030", 3.98),
    ("gfx1100", 10.76),
    ("gfx1151", 19.98),
    ("gfx1200", 14.50),
    ("gfx1250", 7.23),
];

#[test]
fn no_target_loses_half_a_point_of_its_gain() {
    let files = CORPUS.report["files"].as_array().unwrap();
    let functions: Vec<_> = files.iter().flat_map(|file| file["functions"].as_array().unwrap()).collect();
    assert!(functions.iter().all(|function| GAINS.iter().any(|(target, _)| function["target"] == *target)));
    for (target, recorded) in GAINS {
        let own = || functions.iter().filter(|function| function["target"] == target);
        let score = |side: &str| own().map(|function| function[side]["score"].as_f64().unwrap()).sum::<f64>();
        let gain = 100.0 * (1.0 - score("after") / score("before"));
        assert!(gain > recorded - 0.5, "{target} gains {gain:.2}%, and did {recorded}%");
    }
}

#[test]
fn every_output_assembles() {
    CORPUS.files.par_iter().for_each(|file| {
        let assembled = assemble(&file.output, file.mcpu(), file.is_wave64());
        assert_eq!(assembled.code, Some(0), "{:?}\n{}", file.input, assembled.stderr);
    });
}

#[test]
fn every_output_passes_check() {
    CORPUS
        .files
        .par_iter()
        .for_each(|file| _ = file.judge(&["check", file.input.to_str().unwrap()]).success());
}

#[test]
fn lint_finds_only_memory_waits_that_the_input_lacks_too() {
    let findings = |lint: &Finished| -> Vec<String> {
        assert!(matches!(lint.code, Some(0 | 1)), "{}", lint.stderr);
        lint.stderr.lines().filter(|line| line.contains("error:")).map(String::from).collect()
    };
    // No counter wait is added, so one that LLVM goes without stays missing.
    let is_inherited = |finding: &&String| finding.contains("s_wait_xcnt");
    CORPUS.files.par_iter().for_each(|file| {
        let (before, after) =
            (findings(&run(wavesat().arg("lint").arg(&file.input))), findings(&file.judge(&["lint"])));
        assert!(after.iter().all(|finding| is_inherited(&finding)), "{:?}: {after:?}", file.input);
        assert!(after.len() <= before.iter().filter(is_inherited).count(), "{:?}: {after:?}", file.input);
    });
}

#[test]
fn the_thread_count_changes_no_byte() {
    for (serial, parallel) in batch("1").files.iter().zip(&CORPUS.files) {
        assert!(serial.output == parallel.output, "{:?} depends on -j", serial.input);
    }
}
