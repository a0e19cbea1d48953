//! wavesat in the place of `lld`: it runs the real one, and then has its output optimized.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use super::{COMPILER_PATH, NOT_FOUND, NOTES, folders_in, same_exit};
use crate::cli::problem::{Problem, tell};
use crate::container::Kind;

/// What `wavesat cc` takes instead of a compiler, to optimize one file.
pub const OPTIMIZE: &str = "--optimize-linked";
/// `e_type` of a code object that is ready to load.
const SHARED_OBJECT: [u8; 2] = object::elf::ET_DYN.0.to_le_bytes();

pub fn link(name: &str, arguments: &[OsString], folder: &Path) -> ExitCode {
    let linker = real_linker(name).ok_or(io::Error::from(io::ErrorKind::NotFound));
    let (status, linker) =
        match linker.and_then(|linker| Ok((Command::new(&linker).args(arguments).status()?, linker))) {
            Ok(finished) => finished,
            Err(error) => {
                tell(Problem::new(format!("cannot run {name}: {error}")));
                return ExitCode::from(NOT_FOUND);
            }
        };
    if let Some(output) = output_of(arguments).filter(|output| status.success() && is_device_code(output)) {
        let notes =
            optimize(&output, &linker).unwrap_or_else(|error| format!("cannot run wavesat: {error}\n"));
        // A note that is lost is no reason to fail.
        let file = fs::File::options().create(true).append(true).open(folder.join(NOTES));
        _ = file.and_then(|mut file| file.write_all(notes.as_bytes()));
    }
    same_exit(status)
}

/// Where the compiler would have looked next: the rest of `COMPILER_PATH`, its own folder, then `PATH`.
fn real_linker(name: &str) -> Option<PathBuf> {
    let own = env::current_exe().and_then(fs::canonicalize).ok()?;
    let folders = folders_in(COMPILER_PATH).into_iter().chain(callers_folder()).chain(folders_in("PATH"));
    let is_real = |path: &PathBuf| path.canonicalize().is_ok_and(|found| found != own && found.is_file());
    folders.map(|folder| folder.join(name)).find(is_real)
}

/// That of the program which ran this one. The compiler that the user names may be only a wrapper.
#[cfg(unix)]
fn callers_folder() -> Option<PathBuf> {
    let caller = fs::read_link(format!("/proc/{}/exe", std::os::unix::process::parent_id())).ok()?;
    caller.parent().map(Path::to_owned)
}

#[cfg(not(unix))]
fn callers_folder() -> Option<PathBuf> {
    None
}

/// The file after the last `-o`, which may be in a response file.
fn output_of(arguments: &[OsString]) -> Option<PathBuf> {
    let expanded = |argument: &OsString| {
        let listed = argument.to_str().and_then(|text| fs::read_to_string(text.strip_prefix('@')?).ok());
        match listed.as_deref().and_then(shlex::split) {
            Some(words) => words.into_iter().map(OsString::from).collect(),
            None => vec![argument.clone()],
        }
    };
    let all: Vec<OsString> = arguments.iter().flat_map(expanded).collect();
    all.windows(2).rfind(|pair| pair[0] == "-o").map(|pair| PathBuf::from(&pair[1]))
}

fn is_device_code(path: &Path) -> bool {
    let mut head = [0; Kind::HEAD];
    let is_read =
        path.is_file() && fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    is_read && Kind::of(&head) == Some(Kind::CodeObject) && head[16..18] == SHARED_OBJECT
}

/// A line for each thing that stays as it was.
fn optimize(output: &Path, linker: &Path) -> io::Result<String> {
    let tools = linker.canonicalize()?.with_file_name("");
    let mut command = Command::new(env::current_exe()?);
    let finished = command.args(["cc", OPTIMIZE]).args([output, &tools]).stdin(Stdio::null()).output()?;
    if finished.status.success() {
        return Ok(String::from_utf8_lossy(&finished.stdout).into_owned());
    }
    let messages = String::from_utf8_lossy(&finished.stderr);
    Ok(match messages.lines().find(|line| line.contains(": error: ")) {
        Some(error) => {
            format!("{}\n", error.trim_start_matches("wavesat: error: ").replace(": error: ", ": "))
        }
        None => format!("wavesat failed ({})\n", finished.status),
    })
}
