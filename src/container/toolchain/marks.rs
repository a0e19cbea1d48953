//! Marks a source and its includes so that what `llvm-mc` makes of them can be traced back.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use tempfile::TempDir;

use super::program::failure;
use crate::asm::limits;
use crate::diagnostic::{Diagnostic, Message};
use crate::text;

/// Opens a comment with a file's number and a line's, which `llvm-mc` passes through.
const LINE_MARK: &str = ";@@";
/// Opens an `.ident` that stands for the rest of its text.
const CARRIER: &str = "wavesat-carries ";
const MOST_INCLUDES: usize = 10_000;
/// `llvm-mc` has no such limit, and follows a file that includes itself until it runs out of memory.
const INCLUDE_DEPTH: u32 = 64;

/// A line of the source, which is file 0, or of a file that it includes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub file: usize,
    pub line: u32,
}

/// A message about the input, or about a file that it includes.
#[derive(Clone, Debug)]
pub struct Located {
    pub included: Option<PathBuf>,
    pub diagnostic: Diagnostic,
    /// The line at fault.
    pub quote: Option<String>,
}

impl Located {
    /// `input` is the text of the input.
    pub fn quoting(self, input: &str) -> Located {
        let line = self.diagnostic.line.checked_sub(1).filter(|_| self.included.is_none());
        Located { quote: line.and_then(|at| text::lines(input).nth(at as usize)).map(str::to_owned), ..self }
    }
}

impl From<Diagnostic> for Located {
    fn from(diagnostic: Diagnostic) -> Located {
        Located { included: None, diagnostic, quote: None }
    }
}

pub struct Marked {
    /// The source, which now includes marked copies.
    pub text: String,
    /// The included files: file `n` is at index `n - 1`. A file has a copy for each depth of nesting at
    /// which it is included.
    included: IndexSet<(PathBuf, u32)>,
    /// What `.incbin` reads.
    binaries: Vec<PathBuf>,
    /// Holds each marked copy under its number.
    copies: Option<TempDir>,
}

/// A statement that comes out of `llvm-mc` as `text`, wherever it is assembled.
pub fn carry(text: &str) -> String {
    format!(".ident \"{CARRIER}{}\"", text.replace(['"', '\t'], " "))
}

impl Marked {
    pub fn new(source: &str, folders: &[PathBuf]) -> Result<Marked, Located> {
        let mut marked =
            Marked { text: String::new(), included: IndexSet::new(), binaries: Vec::new(), copies: None };
        marked.text = marked.mark(source, 0, 0, folders)?;
        let (mut file, mut bytes) = (1, 0);
        while let Some((path, depth)) = marked.included.get_index(file - 1).cloned() {
            let failed = |error| Located {
                included: Some(path.clone()),
                diagnostic: failure(format!("cannot include it: {error}")),
                quote: None,
            };
            bytes += fs::metadata(&path).map_err(failed)?.len();
            limits::check_file_size(bytes)?;
            let text = marked.mark(&text::decode(&fs::read(&path).map_err(failed)?), file, depth, folders)?;
            fs::write(marked.copy_path(file)?, text::encode(&text)).map_err(failed)?;
            file += 1;
        }
        Ok(marked)
    }

    pub fn included(&self) -> impl Iterator<Item = &Path> {
        self.included.iter().map(|(path, _)| path).chain(&self.binaries).map(PathBuf::as_path)
    }

    /// The file of which `path` is the marked copy.
    pub fn file_at(&self, path: &str) -> Option<usize> {
        Path::new(path).strip_prefix(self.copies.as_ref()?.path()).ok()?.to_str()?.parse().ok()
    }

    pub fn locate(&self, origin: Origin, column: u32, message: impl Into<Message>) -> Located {
        Located {
            included: self.path(origin).cloned(),
            diagnostic: Diagnostic::at(origin.line, column, message),
            quote: None,
        }
    }

    /// How a message names a line.
    pub fn name(&self, origin: Origin) -> String {
        let file = self.path(origin).map(|path| format!(" of {}", path.display())).unwrap_or_default();
        format!("line {}{file}", origin.line)
    }

    fn path(&self, origin: Origin) -> Option<&PathBuf> {
        Some(&self.included.get_index(origin.file.checked_sub(1)?)?.0)
    }

    fn copy_path(&mut self, file: usize) -> Result<PathBuf, Diagnostic> {
        let folder = self.copies.take().map_or_else(tempfile::tempdir, Ok);
        let folder = folder.map_err(|error| failure(format!("cannot make a temporary folder: {error}")))?;
        Ok(self.copies.insert(folder).path().join(file.to_string()))
    }

    /// Lines inside macros get no mark, so that what they expand to has the mark of their use.
    fn mark(&mut self, text: &str, file: usize, depth: u32, folders: &[PathBuf]) -> Result<String, Located> {
        let mut out = String::with_capacity(text.len() * 3 / 2);
        let mut macro_depth = 0usize;
        for (number, line) in (1..).zip(text::lines(text)) {
            let origin = Origin { file, line: number };
            limits::check_line(number, line.len()).map_err(|error| self.locate(origin, 1, error.message))?;
            let mut words = line.split_whitespace();
            let first = words.next().unwrap_or_default().to_ascii_lowercase();
            let count = words.next().and_then(crate::asm::constant);
            if first == ".rept" && count.is_some_and(|count| count > limits::LINES.into()) {
                let message = format!("this expands to more than the limit of {} lines", limits::LINES);
                return Err(self.locate(origin, 1, message));
            }
            macro_depth += usize::from(first == ".macro");
            let comment = line.trim_start().strip_prefix([';', '#']).or(line.trim_start().strip_prefix("//"));
            let named = || find(line.split('"').nth(1)?, folders);
            self.binaries.extend((first == ".incbin").then(named).flatten());
            let include = (first == ".include").then(named).flatten();
            match (comment.filter(|comment| comment.trim_start().starts_with("wavesat:")), include) {
                // As a comment, it would come through from the arm of an `.if` that is not taken, too.
                (Some(comment), _) => out += &carry(&format!(";{comment}")),
                // It counts only where a guard does not skip it. Without `.end`, assembly would go on.
                (_, Some(_)) if depth == INCLUDE_DEPTH => {
                    _ = write!(
                        out,
                        ".error \"includes nest deeper than the limit of {INCLUDE_DEPTH}: does a file include itself?\"\r.end"
                    );
                }
                (_, Some(path)) if self.included.len() < MOST_INCLUDES => {
                    let file = self.included.insert_full((path, depth + 1)).0 + 1;
                    _ = write!(out, ".include {:?}", self.copy_path(file)?);
                }
                _ => out += line,
            }
            if macro_depth == 0 && !first.is_empty() {
                _ = write!(out, "{LINE_MARK}{file}.{number}");
            }
            out.push('\n');
            macro_depth = macro_depth.saturating_sub(usize::from(first.starts_with(".endm")));
        }
        Ok(out)
    }
}

/// Where `llvm-mc` would find an included file.
fn find(name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let in_folders = folders.iter().map(|folder| folder.join(name));
    std::iter::once(PathBuf::from(name)).chain(in_folders).find(|path| path.is_file())
}

/// The output of `llvm-mc` without the marks and without what it added, and each line's origin.
/// `keeps_target`: the source has an `.amdgcn_target`; `llvm-mc` adds one in any case.
pub fn remove(output: &str, keeps_target: bool) -> (String, Vec<Origin>) {
    let (mut text, mut origins, mut origin) = (String::new(), Vec::new(), Origin { file: 0, line: 1 });
    for line in output.lines() {
        let mut parts = line.split(LINE_MARK);
        let mut line = parts.next().unwrap_or_default().trim_end().to_owned();
        for part in parts {
            let (mark, rest) = part.split_at(
                part.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(part.len()),
            );
            let parse = |(file, line): (&str, &str)| {
                Some(Origin { file: file.parse().ok()?, line: line.parse().ok()? })
            };
            origin = mark.split_once('.').and_then(parse).unwrap_or(origin);
            line += rest.trim_end();
        }
        let statement = line.trim_start();
        // `.no_dead_strip` follows every `.set`, and is no ELF directive.
        let is_added = statement.starts_with(".no_dead_strip")
            || (statement.starts_with(".amdgcn_target") && !keeps_target);
        let comment = statement.find(';').map_or("", |at| &statement[at..]);
        let carried = statement
            .strip_prefix(".ident")
            .and_then(|rest| rest.trim_start().strip_prefix('"')?.strip_prefix(CARRIER));
        match carried.and_then(|rest| rest.split_once('"')) {
            Some((carried, comment)) => _ = writeln!(text, "\t{}{comment}", carried.trim_end()),
            None if statement.is_empty() || (is_added && comment.is_empty()) => continue,
            None if is_added => _ = writeln!(text, "\t{comment}"),
            None => _ = writeln!(text, "{line}"),
        }
        origins.push(origin);
    }
    (text, origins)
}
