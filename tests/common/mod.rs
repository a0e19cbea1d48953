//! Helpers that the integration tests share.
#![allow(dead_code, reason = "each test crate uses only some of them")]

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The LLVM release that the instruction tables come from.
const LLVM_VERSION: u32 = 22;

/// A path below the root of the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every `.s` file below `dir`, sorted.
pub fn assembly_files(dir: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the directory is readable").into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "s")).collect()
}

/// The built binary, without colour.
pub fn wavesat() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavesat"));
    command.env("NO_COLOR", "1");
    command
}

/// An LLVM program such as `llvm-mc`, `FileCheck`, `clang` or `ld.lld`. Panics, naming it, if it is missing.
pub fn llvm_tool(name: &str) -> PathBuf {
    let search = env::var_os("PATH").unwrap_or_default();
    let on_path = |file: String| env::split_paths(&search).map(move |dir| dir.join(&file));
    let debian = PathBuf::from(format!("/usr/lib/llvm-{LLVM_VERSION}/bin/{name}"));
    let mut candidates =
        on_path(format!("{name}-{LLVM_VERSION}")).chain([debian]).chain(on_path(name.into()));
    candidates
        .find(|path| path.is_file())
        .unwrap_or_else(|| panic!("{name} from LLVM {LLVM_VERSION} is missing; scripts/test installs it"))
}

/// What a program left behind.
#[derive(Debug)]
pub struct Finished {
    /// Its exit status; `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Its standard output. Panics with its messages unless it succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

/// Runs `command` with nothing on its standard input.
pub fn run(command: &mut Command) -> Finished {
    run_with_input(command, "")
}

/// Runs `command` with `input` on its standard input.
pub fn run_with_input(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().expect("stdin is piped"), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A program may exit without reading its input, so a failed write is no error.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the program can be waited for")
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Finished { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// `llvm-mc`, set to assemble its standard input for `mcpu` into `object`.
pub fn assembler(triple: &str, mcpu: &str, wave64: bool, object: &Path) -> Command {
    let mut command = Command::new(llvm_tool("llvm-mc"));
    command.args([&format!("-triple={triple}"), &format!("-mcpu={mcpu}"), "-filetype=obj", "-o"]).arg(object);
    if wave64 {
        command.arg("-mattr=+wavefrontsize64");
    }
    command
}

/// Assembles `text` and discards the object.
pub fn assemble(text: &str, mcpu: &str, wave64: bool) -> Finished {
    let triple = match (text.contains("amdhsa"), text.contains(".amdgpu_pal_metadata")) {
        (true, _) => "amdgcn-amd-amdhsa",
        (_, true) => "amdgcn-amd-amdpal",
        _ => "amdgcn",
    };
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    run_with_input(&mut assembler(triple, mcpu, wave64, &folder.path().join("out.o")), text)
}
