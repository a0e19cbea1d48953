//! From a text file to functions, and from functions back to its bytes.

use std::path::Path;

use super::Reader;
use super::words::RawWords;
use crate::asm::{Function, Module, ReadOptions, needs_expansion};
use crate::container::toolchain::{Expansion, Located, failure};
use crate::diagnostic::{Diagnostic, Line, Message, message};
use crate::isa::{Target, Wave};
use crate::pipeline::{Counters, Outcome, Status};
use crate::text;

pub struct Source {
    bytes: Vec<u8>,
    pub text: String,
    pub module: Module,
    expansion: Option<Expansion>,
    words: Option<RawWords>,
}

impl Source {
    pub fn read(bytes: Vec<u8>, path: Option<&Path>, reader: &Reader) -> Result<Source, Located> {
        let text = text::decode(&bytes);
        if text.contains('\0') {
            return Err(failure("this is binary data, neither assembly nor a file with device code").into());
        }
        let name = path.map(|path| path.to_string_lossy()).unwrap_or_default();
        let options = ReadOptions {
            default_mcpu: path.and_then(chip_of_folder),
            default_wave: name.to_lowercase().ends_with(".w64.s").then_some(Wave::W64),
            ..reader.options.clone()
        };
        let folder = path.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
        let (module, expansion) =
            expanded(&text, folder, reader, &options).map_err(|error| error.quoting(&text))?;
        let options = expansion.as_ref().map_or(&options, |expansion| &expansion.options);
        let (module, words) = match RawWords::decode(&module, options, reader) {
            Some((decoded, words)) => (decoded, Some(words)),
            None => (module, None),
        };
        let mut source = Source { bytes, text, module, expansion, words };
        if source.expansion.as_ref().is_some_and(|expansion| expansion.wave_is_ambiguous) {
            source.leave_alone(
                "the file means different code in each wave size: give --wave 32 or --wave 64",
            )?;
        }
        if let Some(line) = name.ends_with(".S").then(|| preprocessor_line(&source.text)).flatten() {
            source.leave_alone(message![
                Line::Input(line as u32),
                " is for the C preprocessor: run the file through `clang -E` first"
            ])?;
        }
        reader.selection.apply(&mut source.module.functions);
        Ok(source)
    }

    fn leave_alone(&mut self, reason: impl Into<Message>) -> Result<(), Located> {
        let reason = &reason.into();
        self.must_have_no_pseudo_op(reason)?;
        self.module.functions.iter_mut().for_each(|function| function.exclude(reason));
        Ok(())
    }

    /// A file with a pseudo-op cannot stay as it is.
    fn must_have_no_pseudo_op(&self, reason: impl Into<Message>) -> Result<(), Located> {
        match self.module.functions.iter().find_map(Function::pseudo_op) {
            Some(pseudo) => Err(self.error(Diagnostic::on_line(pseudo.origin.line, reason))),
            None => Ok(()),
        }
    }

    pub fn included(&self) -> Vec<&Path> {
        self.expansion.iter().flat_map(Expansion::included).collect()
    }

    /// A message about a line of its module, moved to the place in the user's file that the line is from.
    pub fn locate(&self, diagnostic: Diagnostic) -> Located {
        let diagnostic = match &self.words {
            Some(words) => words.locate(diagnostic),
            None => diagnostic,
        };
        match &self.expansion {
            Some(expansion) => expansion.locate(diagnostic),
            None => diagnostic.into(),
        }
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Located {
        self.locate(diagnostic).quoting(&self.text)
    }

    /// The file with the functions of `outcomes` in place of its own. An outcome that the file cannot take
    /// is changed to what it does hold.
    pub fn render(&self, outcomes: &mut [Outcome]) -> Result<Vec<u8>, Located> {
        let pairs = self.module.functions.iter().zip(&mut *outcomes);
        let changed: Vec<_> = pairs.filter(|(old, outcome)| outcome.function.blocks != old.blocks).collect();
        if changed.is_empty() {
            return Ok(self.bytes.clone());
        }
        if let Some(expansion) = &self.expansion
            && !expansion.is_faithful()?
        {
            const REASON: &str = "llvm-mc's expansion of the file assembles to other bytes than the file";
            self.must_have_no_pseudo_op(REASON)?;
            for (old, outcome) in changed {
                outcome.function = old.clone();
                (outcome.status, outcome.counters) = (Status::Skipped(REASON.into()), Counters::default());
                outcome.rules.clear();
            }
            return Ok(self.bytes.clone());
        }
        let printed = self.module.print(outcomes.iter().map(|outcome| &outcome.function));
        Ok(match &self.words {
            Some(words) => text::encode(&words.restore(&printed)),
            None => text::encode(&printed),
        })
    }
}

fn expanded(
    text: &str,
    folder: Option<&Path>,
    reader: &Reader,
    options: &ReadOptions,
) -> Result<(Module, Option<Expansion>), Located> {
    match Module::read(text, options) {
        Err(_) if needs_expansion(text) => {}
        result => return Ok((result?, None)),
    }
    let expansion = Expansion::new(text, folder, &reader.toolchain, options)?;
    let module =
        Module::read(&expansion.text, &expansion.options).map_err(|error| expansion.locate(error))?;
    Ok((module, Some(expansion)))
}

/// A compiler preprocesses a `.S` file. Its `#if` lines are comments here, and code would move across them.
fn preprocessor_line(text: &str) -> Option<usize> {
    let is_directive = |line: &str| {
        let rest = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        let word = rest.split(|letter: char| !letter.is_ascii_alphabetic()).next();
        matches!(word, Some("if" | "ifdef" | "ifndef" | "define" | "include"))
    };
    Some(text::lines(text).position(is_directive)? + 1)
}

/// The nearest folder above `path` that is named after a chip.
fn chip_of_folder(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let names = path.ancestors().skip(1).filter_map(|folder| folder.file_name()?.to_str());
    names.into_iter().find(|name| Target::parse(name, None).is_ok()).map(str::to_owned)
}
