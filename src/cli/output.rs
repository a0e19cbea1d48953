//! Writing results, so that no failure leaves a file half written.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

use super::destination::{Destination, is_same_file, is_stdout};
use super::problem::Problem;

/// Writes to stdout. A reader that has left, as `head` does, is no error.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints an experiment's tables, and stores it as JSON if there is a `path`. JSON on stdout stands alone.
pub fn print_or_store(result: &(impl Display + Serialize), path: Option<&Path>) -> Result<(), Problem> {
    if !path.is_some_and(is_stdout) {
        print(result.to_string())?;
    }
    path.map_or(Ok(()), |path| store(result, path))
}

/// Writes a result as JSON.
pub fn store(result: &impl Serialize, path: &Path) -> Result<(), Problem> {
    write(path, serde_json::to_string_pretty(result).map_err(Problem::new)? + "\n")
}

/// Replaces the file at `path` in one step; `-` is stdout.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    write_over(path, bytes.as_ref(), None)
}

/// As [`write`], for the result of reading `input`. Where that is the same file, the new bytes reach
/// the disk before the old ones go. The result of a program can be run.
pub fn write_result(path: &Path, bytes: &[u8], input: &Path) -> Result<(), Problem> {
    write_over(path, bytes, Some(input))
}

fn write_over(path: &Path, bytes: &[u8], input: Option<&Path>) -> Result<(), Problem> {
    let failed = |error| Problem::of_file(path, format!("cannot write: {error}"));
    let written = match Destination::of(path).map_err(failed)? {
        Destination::Stdout => return print(bytes),
        Destination::Stderr => io::stderr().write_all(bytes),
        Destination::Stream => {
            fs::File::options().append(true).open(path).and_then(|mut to| to.write_all(bytes))
        }
        Destination::File(_) if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
            Err(ErrorKind::NotADirectory.into())
        }
        Destination::File(file) => replace(&file, bytes, input),
    };
    written.map_err(failed)
}

fn replace(path: &Path, bytes: &[u8], input: Option<&Path>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let mut file =
        tempfile::Builder::new().prefix(".wavesat-").make_in(folder, |name| create(name, input))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    if input.is_some_and(|input| is_same_file(path, input)) {
        file.as_file().sync_all()?;
    }
    file.persist(path)?;
    Ok(())
}

#[cfg(unix)]
fn create(path: &Path, input: Option<&Path>) -> io::Result<fs::File> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    let program = input.and_then(|input| input.metadata().ok()).filter(fs::Metadata::is_file);
    let may_run = program.map_or(0, |found| found.permissions().mode() & 0o111);
    fs::File::options().write(true).create_new(true).mode(0o666 | may_run).open(path)
}

#[cfg(not(unix))]
fn create(path: &Path, _: Option<&Path>) -> io::Result<fs::File> {
    fs::File::create_new(path)
}
