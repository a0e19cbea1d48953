//! A short seeded run of the fuzz target's entry points, on damaged copies of valid inputs.

#[path = "../common/mod.rs"]
mod common;
mod readers;

use std::fs;
use std::panic::catch_unwind;
use std::process::Command;

use common::{assembler, assembly_files, llvm_tool, repo, run, run_with_input};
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

/// A bundle, a compressed one, a library with that, and an archive of an object with it.
fn containers(chip: &str) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let code = ".type k,@function\nk: v_mov_b32 v1, v0\nv_mov_b32 v2, v1\nds_write_b32 v0, v2\ns_endpgm\n.size k, .-k";
    run_with_input(&mut assembler("amdgcn-amd-amdhsa", chip, false, &folder.path().join("device")), code)
        .success();
    let host = ".section .hip_fatbin,\"a\"\n.p2align 3\n.globl bundle\nbundle: .incbin \"packed\"
        .section .hipFatBinSegment,\"aw\"\n.long 0x48495046, 1\n.quad bundle, 0\n";
    fs::write(folder.path().join("host.s"), host).unwrap();
    let bundle = format!(
        "clang-offload-bundler --type=o --targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--{chip} \
         --input=/dev/null --input=device"
    );
    for command in [
        &format!("{bundle} --output=plain"),
        &format!("{bundle} --output=packed --compress --compression-level=19"),
        "llvm-mc -triple=x86_64-linux -filetype=obj host.s -o host.o",
        "ld.lld -shared host.o -o library",
        "llvm-ar rc archive host.o device",
    ] {
        let mut words = command.split(' ');
        run(Command::new(llvm_tool(words.next().unwrap())).args(words).current_dir(folder.path())).success();
    }
    ["plain", "packed", "library", "archive"].map(|name| fs::read(folder.path().join(name)).unwrap()).into()
}

/// Changes a few bytes or numbers, or cuts the file short.
fn damage_bytes(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..file.len());
        let number = [0, 1, rng.u64(..file.len() as u64), 1 << 31, 1 << 47, u64::MAX][rng.usize(..6)];
        match rng.u8(..12) {
            0 => file.truncate(at.max(1)),
            1..6 => file[at] = rng.u8(..),
            _ => file[at & !7..].iter_mut().zip(number.to_le_bytes()).for_each(|(byte, new)| *byte = new),
        }
    }
    file
}

#[test]
fn damaged_containers_are_optimized_or_refused() {
    let mut rng = Rng::with_seed(1);
    // Code for a chip that wavesat passes over starts no program, so that it allows many more runs.
    for (chip, runs) in [("gfx803", 8000), ("gfx906", 40)] {
        let samples = containers(chip);
        assert!(samples.iter().all(|sample| readers::binary(sample)));
        let inputs = samples.iter().cycle().take(runs).map(|sample| damage_bytes(sample, &mut rng));
        let accepted = inputs.filter(|input| readers::binary(input)).count();
        assert!(
            0 < accepted && accepted < runs,
            "{accepted} of {runs} were accepted, so one side is untested"
        );
    }
}
