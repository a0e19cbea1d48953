//! The options that describe the input, and opening it.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::files::{has_extension, read_input, read_text};
use super::problem::Problem;
use crate::asm::{ReadOptions, Stage, constant, quoted};
use crate::container::toolchain::Toolchain;
use crate::container::{self, Kind};
use crate::files::{File, Reader, Selection};
use crate::isa::{Target, Wave};

const DEVICE_EXTENSIONS: [&str; 3] = ["hsaco", "co", "hipfb"];
const HOST_EXTENSIONS: [&str; 3] = ["so", "o", "a"];
/// How many names a message lists.
const MOST_NAMES: usize = 20;

/// What the user says about the input.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The chip, such as gfx1100 or gfx900:xnack-, for a file that names none; of a file with several, the one to take
    #[arg(long, value_name = "TARGET", value_parser = chip)]
    mcpu: Option<String>,
    /// The wave size, for a file that does not show it
    #[arg(long, value_parser = PossibleValuesParser::new(["32", "64"]).map(|lanes| if lanes == "32" { Wave::W32 } else { Wave::W64 }))]
    wave: Option<Wave>,
    /// The kind of shader, for a file that does not state it
    #[arg(long, value_parser = PossibleValuesParser::new(["pixel", "compute"]).map(|name| if name == "pixel" { Stage::Pixel } else { Stage::Compute }))]
    stage: Option<Stage>,
    /// Search DIR for included files, after the file's own folder
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Define a symbol, as llvm-mc does
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    defsym: Vec<(String, i64)>,
    /// The llvm-mc for macros and code objects [default: from PATH or ROCM_PATH]
    #[arg(long, value_name = "PATH")]
    llvm_mc: Option<PathBuf>,
    /// Change only these functions: names, mangled or not, patterns with *, or @FILE with one a line
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these functions as they are, named as for --only
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    skip: Vec<String>,
}

fn definition(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(name, _)| quoted(name) == *name && !name.is_empty())
        .ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), constant(value).ok_or("the value is not an integer")?))
}

fn chip(name: &str) -> Result<String, String> {
    Target::parse(name, None).map(|_| name.to_owned())
}

impl InputArgs {
    pub fn reader(&self) -> Result<Reader, Problem> {
        let mut selection = Selection::default();
        if !self.only.is_empty() {
            selection.only(listed(&self.only)?.iter().map(String::as_str));
        }
        selection.skip(listed(&self.skip)?.iter().map(String::as_str));
        let options = ReadOptions {
            mcpu: self.mcpu.clone(),
            wave: self.wave,
            stage: self.stage,
            symbols: self.defsym.clone(),
            ..ReadOptions::default()
        };
        let toolchain = Toolchain { llvm_mc: self.llvm_mc.clone(), include_folders: self.include.clone() };
        Ok(Reader::new(options, toolchain, selection))
    }

    /// The files that these options read.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.only.iter().chain(&self.skip).filter_map(|name| name.strip_prefix('@')).map(PathBuf::from)
    }

    /// Refuses a plain name after `--only` or `--skip` that no function of the file has.
    pub fn must_have_selected(&self, file: &File) -> Result<(), Problem> {
        let names = file.names();
        let mut plain = self
            .only
            .iter()
            .chain(&self.skip)
            .filter(|name| !name.starts_with('@') && !Selection::is_pattern(name));
        match plain.find(|name| !names.iter().copied().any(Selection::matcher(name))) {
            Some(name) => {
                Err(Problem::usage(format!("the file has no function `{name}`; it has {}", some_of(&names))))
            }
            None => Ok(()),
        }
    }
}

/// The first few names.
pub fn some_of(names: &[&str]) -> String {
    match names.split_at_checked(MOST_NAMES) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The names, with the lines of each `@FILE` in its place.
fn listed(arguments: &[String]) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    for argument in arguments {
        match argument.strip_prefix('@') {
            Some(path) => {
                let text = read_text(Path::new(path))?;
                let lines = text.lines().map(|line| line.trim().trim_matches('"'));
                names.extend(
                    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned),
                );
            }
            None => names.push(argument.clone()),
        }
    }
    Ok(names)
}

/// Whether a file in a folder is one to read: by its name, or else because it holds device code.
pub fn is_input(path: &Path) -> bool {
    let holds_code = || {
        std::fs::File::open(path).is_ok_and(|file| container::may_hold_code(&object::ReadCache::new(file)))
    };
    has_extension(path, &["s"]) || has_extension(path, &DEVICE_EXTENSIONS) || (path.is_file() && holds_code())
}

/// Reads the file at `path`, or stdin for `-`.
pub fn open(path: &Path, reader: &Reader) -> Result<File, Problem> {
    let bytes = read_input(path)?;
    if Kind::of(&bytes).is_none()
        && (has_extension(path, &DEVICE_EXTENSIONS) || has_extension(path, &HOST_EXTENSIONS))
    {
        let what = if bytes.is_empty() { "empty" } else { "no ELF file, bundle or archive" };
        return Err(Problem::of_file(path, format!("it is named as a binary file, but it is {what}")));
    }
    reader
        .open(bytes, Some(path).filter(|path| *path != Path::new("-")))
        .map_err(|error| Problem::at(path, error))
}
