//! A short seeded run of the fuzz target's entry points, on damaged copies of valid inputs.

#[path = "../common/mod.rs"]
mod common;
mod readers;

use std::fs;
use std::panic::catch_unwind;

use common::{assembly_files, repo};
use fastrand::Rng;

const ODDITIES: &[&str] = &[
    "",
    "\n",
    "\r",
    "\0",
    "é",
    "(",
    ")",
    "[",
    "]",
    ":",
    ",",
    "\"",
    "-",
    "|",
    "?",
    "{",
    "/*",
    ";",
    "::",
    "0",
    "-1",
    "255",
    "256",
    "1024",
    "65536",
    "4294967296",
    "99999999999999999999",
    "0x",
    "1e999",
];

/// Deletes, repeats or replaces a few words or lines, or cuts the text short.
fn damage(text: &str, rng: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..3) {
        let by_line = rng.bool();
        let is_end = |c: char| if by_line { c == '\n' } else { !c.is_alphanumeric() && c != '_' };
        let mut pieces: Vec<String> = text.split_inclusive(is_end).map(String::from).collect();
        let Some(at) = rng.choice(0..pieces.len()) else { break };
        let (other, oddity) = (rng.usize(..pieces.len()), ODDITIES[rng.usize(..ODDITIES.len())]);
        match rng.u8(..12) {
            0 => pieces.truncate(at),
            1..3 => pieces[at].clear(),
            3..5 => pieces.insert(at, pieces[other].clone()),
            5..7 => pieces.swap(at, other),
            7..9 => pieces[at].insert_str(0, oddity),
            _ => pieces[at] = pieces[at].replacen(|c: char| c.is_ascii_digit(), oddity, 1),
        }
        text = pieces.concat();
    }
    text
}

fn fuzz(reader: fn(&str) -> bool, samples: &[String], runs: usize) {
    let mut rng = Rng::with_seed(1);
    let inputs = samples.iter().cycle().take(runs).map(|sample| damage(sample, &mut rng));
    let survives =
        |text: &String| catch_unwind(|| reader(text)).unwrap_or_else(|_| panic!("on this input:\n{text}"));
    let accepted = inputs.filter(survives).count();
    assert!(0 < accepted && accepted < runs, "{accepted} of {runs} were accepted, so one side is untested");
}

/// The files in `dir` that have this extension.
fn texts(dir: &str, extension: &str) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(repo(dir)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn damaged_assembly_is_optimized_or_refused() {
    let mut files = assembly_files(&repo("tests/cases"));
    files.extend(["wave_reduce.s", "parallax.s"].map(|name| repo("corpus/gfx1100").join(name)));
    let samples: Vec<_> = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    fuzz(readers::assembly, &samples, 600);
}

#[test]
fn damaged_rules_are_read_or_refused() {
    // One rule at a time, and renamed, since a shipped name is taken.
    let files = texts("rewrites", "rules");
    let rules = files.iter().flat_map(|file| file.split("\n(rule ").skip(1));
    let samples: Vec<_> = rules.map(|rule| format!("(version 1)\n(rule my-{rule}")).collect();
    fuzz(readers::rules, &samples, 100);
}

#[test]
fn damaged_cost_models_are_read_or_refused() {
    fuzz(readers::cost, &texts("costs", "toml"), 600);
}
