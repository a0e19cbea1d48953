//! Where a path leads, and the plan that keeps a run from overwriting what it reads or writes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::problem::{Problem, name};

/// As on Linux.
const MOST_LINKS: usize = 40;

#[derive(PartialEq)]
pub enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor: it is written to, never replaced.
    Stream,
    /// A path without links. The file need not exist.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Destination> {
        if path == Path::new("-") {
            return Ok(Destination::Stdout);
        }
        let path = resolve(path)?;
        Ok(match descriptor(&path) {
            Some(1) => Destination::Stdout,
            Some(2) => Destination::Stderr,
            Some(_) => Destination::Stream,
            None if path.metadata().is_ok_and(|found| !found.is_file()) => Destination::Stream,
            None => Destination::File(path),
        })
    }
}

pub fn is_stdout(path: &Path) -> bool {
    Destination::of(path).is_ok_and(|found| found == Destination::Stdout)
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    resolve(a).is_ok_and(|a| resolve(b).is_ok_and(|b| a == b))
}

/// Follows links as `canonicalize` does, but through files that do not exist yet, and not from an open
/// descriptor to the file behind it.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut pending = std::path::absolute(path)?;
    'links: for _ in 0..MOST_LINKS {
        let mut resolved = PathBuf::new();
        let mut rest = pending.components();
        while let Some(part) = rest.next() {
            match part {
                Component::ParentDir => _ = resolved.pop(),
                _ => resolved.push(part),
            }
            if descriptor(&resolved).is_some() && rest.as_path().as_os_str().is_empty() {
                break;
            }
            if let Ok(goal) = fs::read_link(&resolved) {
                resolved.pop();
                pending = resolved.join(goal).components().chain(rest).collect();
                continue 'links;
            }
        }
        return Ok(resolved);
    }
    Err(io::Error::new(ErrorKind::InvalidInput, "its symbolic links form a loop"))
}

/// The number in `/dev/fd/N`, where that is what a resolved path is.
fn descriptor(path: &Path) -> Option<u32> {
    let folder = path.parent()?;
    let is_table = folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    path.file_name().filter(|_| is_table)?.to_str()?.parse().ok()
}

/// The regular file behind `path`; for a stream, the one that the shell has attached to it.
fn file_behind(path: &Path, dash: &str) -> Option<PathBuf> {
    let path = if path == Path::new("-") { Path::new(dash) } else { path };
    match Destination::of(path).ok()? {
        Destination::File(file) => Some(file),
        _ => path.canonicalize().ok().filter(|file| file.is_file()),
    }
}

/// The files that a run will write. It is made before the first of them is.
#[derive(Default)]
pub struct Plan {
    outputs: FxHashMap<PathBuf, Output>,
    has_dash: bool,
}

struct Output {
    /// Such as `a report`.
    what: String,
    is_appended: bool,
    /// It is a result that replaces its own input, as the user asked.
    is_in_place: bool,
}

impl Plan {
    pub fn add_report(&mut self, path: &Path) -> Result<(), Problem> {
        self.add_output(path, "a report")
    }

    pub fn add_output(&mut self, path: &Path, what: &str) -> Result<(), Problem> {
        self.add(path, what.into(), None).map(drop)
    }

    /// False if the same file, under another name, is already to be rewritten in place.
    pub fn add_result(&mut self, path: &Path, input: &Path) -> Result<bool, Problem> {
        self.add(path, format!("the result of {}", name(input)), file_behind(input, "/dev/stdin"))
    }

    fn add(&mut self, path: &Path, what: String, input: Option<PathBuf>) -> Result<bool, Problem> {
        if path == Path::new("-") && std::mem::replace(&mut self.has_dash, true) {
            return Err(Problem::usage("only one output can go to stdout"));
        }
        let Some(file) = file_behind(path, "/dev/stdout") else { return Ok(true) };
        let is_appended = !matches!(Destination::of(path), Ok(Destination::File(_)));
        let is_in_place = input.as_ref() == Some(&file);
        match self.outputs.get(&file) {
            None => _ = self.outputs.insert(file, Output { what, is_appended, is_in_place }),
            Some(earlier) if earlier.is_appended && is_appended => {}
            Some(earlier) if earlier.is_in_place && is_in_place => return Ok(false),
            Some(earlier) => {
                let path = file.display();
                return Err(Problem::usage(format!("{what} would overwrite {} in {path}", earlier.what)));
            }
        }
        Ok(true)
    }

    /// Refuses the run if it would write to one of these files, which it reads.
    pub fn must_spare(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Problem> {
        for input in inputs {
            let output = file_behind(input.as_ref(), "/dev/stdin").and_then(|file| self.outputs.get(&file));
            if let Some(Output { what, is_in_place: false, .. }) = output {
                let input = name(input.as_ref());
                return Err(Problem::usage(format!("{what} would overwrite {input}, which this run reads")));
            }
        }
        Ok(())
    }
}
