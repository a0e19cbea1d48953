//! Finds LLVM's programs, and runs them within limits.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use crate::diagnostic::{Diagnostic, Message};

/// The release that the instruction tables come from.
const PREFERRED_VERSION: u32 = 22;
const VERSIONS: std::ops::RangeInclusive<u32> = 15..=40;
const MEMORY_BYTES: u64 = 2 << 30;
/// Enough messages to find every unknown instruction of a large file.
const MESSAGE_BYTES: u64 = 16 << 20;
/// Processor time is what is limited, where the system can; the clock gets this many times as long.
const CLOCK_FACTOR: u32 = 10;

/// What the message about a crash says.
pub const CRASHED: &str = "crashed";

/// Where LLVM's programs and included files are.
#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// The user's choice of `llvm-mc`.
    pub llvm_mc: Option<PathBuf>,
    pub include_folders: Vec<PathBuf>,
}

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub seconds: u32,
    pub output_bytes: u64,
}

pub struct Finished {
    pub is_success: bool,
    pub output: Vec<u8>,
    pub messages: String,
}

pub fn failure(message: impl Into<Message>) -> Diagnostic {
    Diagnostic::on_line(0, message)
}

impl Toolchain {
    /// `purpose` says what in the input needs the program.
    pub(super) fn command(&self, name: &str, purpose: &str) -> Result<Command, Diagnostic> {
        let program = match &self.llvm_mc {
            Some(chosen) if name == "llvm-mc" => Some(chosen.clone()),
            Some(chosen) => sibling(chosen, name).or_else(|| find(name)),
            None => find(name),
        };
        program.map(Command::new).ok_or_else(|| {
            failure(format!(
                "{purpose} needs {name}, which was not found: install LLVM (`apt install llvm-{PREFERRED_VERSION}`), \
                 set ROCM_PATH, or give --llvm-mc PATH"
            ))
        })
    }
}

/// `/opt/llvm/bin/llvm-objdump-22` for `/opt/llvm/bin/llvm-mc-22`.
fn sibling(llvm_mc: &Path, name: &str) -> Option<PathBuf> {
    let suffix = llvm_mc.file_name()?.to_str()?.strip_prefix("llvm-mc")?;
    let sibling = llvm_mc.with_file_name(format!("{name}{suffix}"));
    let is_bare = sibling.components().count() == 1;
    if is_bare { on_path(sibling.to_str()?) } else { sibling.is_file().then_some(sibling) }
}

/// The preferred release first, since an unnumbered program is often an old one.
fn find(name: &str) -> Option<PathBuf> {
    let numbered = |version| on_path(&format!("{name}-{version}"));
    let plain = format!("{name}{}", env::consts::EXE_SUFFIX);
    let in_rocm = || {
        let root = PathBuf::from(env::var_os("ROCM_PATH")?);
        ["llvm/bin", "lib/llvm/bin", "bin"]
            .iter()
            .map(|bin| root.join(bin).join(&plain))
            .find(|path| path.is_file())
    };
    numbered(PREFERRED_VERSION)
        .or_else(in_rocm)
        .or_else(|| on_path(&plain))
        .or_else(|| VERSIONS.rev().find_map(numbered))
}

fn on_path(file: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(file))
        .find(|path| path.is_file())
}

/// Runs a program on `input`. It is an error if the program cannot start or goes over its allowance.
pub fn run(command: &mut Command, input: &[u8], allowance: Allowance) -> Result<Finished, Diagnostic> {
    let name = Path::new(command.get_program()).display().to_string();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let spawned = command.env("LLVM_DISABLE_SYMBOLIZATION", "1").spawn();
    let mut child = spawned.map_err(|error| failure(format!("cannot run {name}: {error}")))?;
    confine(&child, allowance);
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(failure(format!("cannot talk to {name}")));
    };
    let clock_seconds = CLOCK_FACTOR * allowance.seconds;
    let is_too_long = |output: &Vec<u8>| output.len() as u64 > allowance.output_bytes;
    let (sender, receiver) = mpsc::channel();
    let (output, messages, status) = thread::scope(|scope| {
        // A program that stops early does not read all of its input, and says why itself.
        scope.spawn(move || stdin.write_all(input));
        scope.spawn(move || sender.send(read_at_most(stdout, allowance.output_bytes + 1)));
        let messages = scope.spawn(move || read_at_most(stderr, MESSAGE_BYTES));
        let output = receiver.recv_timeout(Duration::from_secs(clock_seconds.into())).ok();
        if output.as_ref().is_none_or(is_too_long) {
            let _ = child.kill();
        }
        let status = child.wait();
        (output, messages.join().unwrap_or_default(), status)
    });
    let messages = String::from_utf8_lossy(&messages).into_owned();
    let status = status.map_err(|error| failure(format!("cannot wait for {name}: {error}")))?;
    let limit = match (output, status.code()) {
        (Some(output), Some(code @ (0 | 1))) if !is_too_long(&output) => {
            return Ok(Finished { is_success: code == 0, output, messages });
        }
        _ if messages.contains(": error: ") => {
            return Ok(Finished { is_success: false, output: Vec::new(), messages });
        }
        (None, _) => format!("{clock_seconds} s by the clock"),
        (Some(output), _) if is_too_long(&output) => {
            format!("{} MiB of output", allowance.output_bytes >> 20)
        }
        _ if is_out_of_time(status) => format!("{} s of processor time", allowance.seconds),
        _ if messages.contains("out of memory") || messages.contains("bad_alloc") => {
            format!("{} GiB of memory", MEMORY_BYTES >> 30)
        }
        _ => return Err(failure(format!("{name} {CRASHED} ({status})"))),
    };
    Err(failure(format!("{name} went over the limit of {limit}")))
}

fn read_at_most(pipe: impl Read, bytes: u64) -> Vec<u8> {
    let mut all = Vec::new();
    // What was read before a failure is still the program's output, and its exit status tells the rest.
    let _ = pipe.take(bytes).read_to_end(&mut all);
    all
}

/// Limits the child before it has any input. Where that fails, the clock still limits it.
#[cfg(target_os = "linux")]
fn confine(child: &Child, allowance: Allowance) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    for (resource, most) in
        [(Resource::As, MEMORY_BYTES), (Resource::Cpu, allowance.seconds.into()), (Resource::Core, 0)]
    {
        let _ = prlimit(
            Some(Pid::from_child(child)),
            resource,
            Rlimit { current: Some(most), maximum: Some(most) },
        );
    }
}

#[cfg(not(target_os = "linux"))]
fn confine(_: &Child, _: Allowance) {}

/// The kernel kills a process that reaches its hard limit on processor time.
#[cfg(target_os = "linux")]
fn is_out_of_time(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::KILL.as_raw())
}

#[cfg(not(target_os = "linux"))]
fn is_out_of_time(_: ExitStatus) -> bool {
    false
}
