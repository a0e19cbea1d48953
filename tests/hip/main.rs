//! HIP programs and what they are built from, run against a stand-in for the runtime.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod bundles;
mod hosts;
mod launcher;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use common::{Finished, llvm_tool, repo, run};

/// Compiles or links HIP for two chips, without ROCm.
const HIP: &str =
    "clang -O3 -fPIC --offload-arch=gfx1100 --offload-arch=gfx942 -nogpulib -nogpuinc -Qunused-arguments";
/// So tightly that the optimized bundle is sure to be larger.
const COMPRESS: &str = "--offload-compress --offload-compression-level=19";

/// A copy of `tests/hip/project`.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        project.sh(&format!(
            "cp -r '{}'/* . && clang -fPIC -c main.c runtime.c",
            repo("tests/hip/project").display()
        ));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a script here, with wavesat and LLVM on its path.
    fn attempt(&self, script: &str) -> Finished {
        let folder_of = |program: PathBuf| program.canonicalize().unwrap().parent().unwrap().to_owned();
        let ours = [env!("CARGO_BIN_EXE_wavesat").into(), llvm_tool("clang")].map(folder_of);
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(ours.into_iter().chain(env::split_paths(&inherited))).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.0.path());
        run(shell.env("PATH", path).env("CPATH", repo("tests/recipes")).env_remove("WAVESAT_FLAGS"))
    }

    /// The output of a script that must succeed and print no message.
    #[track_caller]
    fn sh(&self, script: &str) -> String {
        let finished = self.attempt(script);
        assert_eq!(finished.stderr, "", "{script}");
        finished.success()
    }

    /// The VOPD pairs for gfx1100 in a bundle, as LLVM's own tools find them.
    #[track_caller]
    fn pairs_in(&self, bundle: &str) -> usize {
        let script = format!(
            "clang-offload-bundler --type=o --unbundle --targets=hipv4-amdgcn-amd-amdhsa--gfx1100 \
             --input={bundle} --output=device; llvm-objdump -d device"
        );
        self.sh(&script).matches(" :: ").count()
    }

    /// Those of each bundle that a program registers when it runs.
    #[track_caller]
    fn registered_pairs(&self, program: &str) -> Vec<usize> {
        let bundles = self.sh(&format!("rm -f registered.*; {program}; ls registered.*"));
        bundles.lines().map(|bundle| self.pairs_in(bundle)).collect()
    }
}

#[track_caller]
fn assert_more(after: &[usize], before: &[usize]) {
    let is_more = after.len() == before.len() && after.iter().zip(before).all(|(new, old)| new > old);
    assert!(is_more && !after.is_empty(), "{before:?} pairs before, {after:?} after");
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
