//! Runs docs/recipes.md, as far as that goes without a GPU.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{llvm_tool, repo, run};
use tempfile::TempDir;

/// A shell in `folder` that finds wavesat, LLVM and the Python of scripts/setup.
fn shell(folder: &Path, script: &str) -> Command {
    let folder_of = |program: PathBuf| program.canonicalize().unwrap().parent().unwrap().to_owned();
    let ours = [env!("CARGO_BIN_EXE_wavesat").into(), llvm_tool("clang")].map(folder_of);
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = ours.into_iter().chain([repo(".venv/bin")]).chain(env::split_paths(&inherited));
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .current_dir(folder)
        .env("PATH", env::join_paths(path).unwrap())
        .env("CPATH", repo("tests/recipes"))
        .env("PYTHONPATH", repo("python"))
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("TRITON_CACHE_DIR", folder.join("cache"));
    shell
}

/// Saves the files of one section of the page and runs its commands, with `clang_edits` applied to each
/// call of clang.
fn follow(heading: &str, clang_edits: &str) -> TempDir {
    let page = fs::read_to_string(repo("docs/recipes.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let parts: Vec<&str> = section.split("```").collect();
    for part in parts.chunks_exact(2) {
        match part[1].split_once('\n').unwrap() {
            ("sh", script) => {
                run(shell(folder.path(), script).env("CCC_OVERRIDE_OPTIONS", clang_edits)).success();
            }
            (_, text) => {
                let name = part[0].trim_end().trim_end_matches("`:").rsplit('`').next().unwrap();
                fs::write(folder.path().join(name), text).unwrap();
            }
        }
    }
    folder
}

/// Compares the VOPD pairs in what two scripts print.
#[track_caller]
fn assert_gains_pairs(folder: &TempDir, before: &str, after: &str) {
    let pairs = |script| run(&mut shell(folder.path(), script)).success().matches(" :: ").count();
    let (before, after) = (pairs(before), pairs(after));
    assert!(after > before, "{before} pairs before, {after} after");
}

fn require_triton() {
    let found = run(&mut shell(&repo(""), "python3 -c 'import triton'"));
    assert_eq!(found.code, Some(0), "Python's triton package is missing; scripts/test installs it");
}

#[test]
fn opencl() {
    let folder = follow("OpenCL", "# +-nogpulib +-includeopencl.h");
    assert_gains_pairs(&folder, "cat horner.s", "llvm-objdump -d horner.hsaco");
}

#[test]
fn hip() {
    let folder = follow("HIP", "# +-nogpulib +-nogpuinc");
    let listing = |object: &str| {
        format!(
            "llvm-objcopy --dump-section .hip_fatbin=embedded {object}
             clang-offload-bundler --type=o --unbundle --targets=hipv4-amdgcn-amd-amdhsa--gfx1100 \
                --input=embedded --output=device
             llvm-objdump -d device"
        )
    };
    for object in ["launched.o", "rewritten.o", "tile.o"] {
        assert_gains_pairs(&folder, &listing("plain.o"), &listing(object));
    }
}

#[test]
fn triton() {
    require_triton();
    let folder = follow("Triton", "");
    assert_gains_pairs(&folder, "llvm-objdump -d plain.hsaco", "llvm-objdump -d softmax.hsaco");
}

#[test]
fn triton_hook() {
    require_triton();
    run(&mut shell(&repo("tests/recipes"), "python3 hook.py")).success();
}
