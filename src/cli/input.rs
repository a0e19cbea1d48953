//! From a path to functions, and from functions back to the bytes of a file.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::files::read_bytes;
use super::problem::Problem;
use crate::asm::{Function, Module, ReadOptions, Stage};
use crate::diagnostic::Diagnostic;
use crate::isa::{Target, Wave};

/// What the user says about the input.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The chip, such as gfx1100 or gfx900:xnack-, for a file that names none
    #[arg(long, value_name = "TARGET", value_parser = chip)]
    mcpu: Option<String>,
    /// The wave size, for a file that does not show it
    #[arg(long, value_parser = PossibleValuesParser::new(["32", "64"]).map(|lanes| if lanes == "32" { Wave::W32 } else { Wave::W64 }))]
    wave: Option<Wave>,
    /// The kind of shader, for a file that does not state it
    #[arg(long, value_parser = PossibleValuesParser::new(["pixel", "compute"]).map(|name| if name == "pixel" { Stage::Pixel } else { Stage::Compute }))]
    stage: Option<Stage>,
}

fn chip(name: &str) -> Result<String, String> {
    Target::parse(name, None).map(|_| name.to_owned())
}

/// Whether a file in a folder is one to read.
pub fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "s")
}

/// A file that has been read.
pub struct Input {
    pub path: PathBuf,
    text: String,
    module: Module,
}

impl Input {
    /// Reads the file at `path`, or stdin for `-`.
    pub fn load(path: &Path, args: &InputArgs) -> Result<Input, Problem> {
        let text =
            String::from_utf8(read_bytes(path)?).map_err(|_| Problem::of_file(path, "not UTF-8 text"))?;
        let options = ReadOptions {
            mcpu: args.mcpu.clone(),
            wave: args.wave,
            stage: args.stage,
            default_mcpu: chip_of_folder(path),
            default_wave: path.to_string_lossy().ends_with(".w64.s").then_some(Wave::W64),
            ..ReadOptions::default()
        };
        let module = Module::read(&text, &options).map_err(|error| Problem::in_text(path, &text, error))?;
        Ok(Input { path: path.to_owned(), text, module })
    }

    pub fn functions(&self) -> &[Function] {
        &self.module.functions
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.module.warnings
    }

    /// An error at one of its instructions.
    pub fn problem(&self, diagnostic: Diagnostic) -> Problem {
        Problem::in_text(&self.path, &self.text, diagnostic)
    }

    /// The file with `functions` in place of its own.
    pub fn render(&self, functions: &[Function]) -> Result<Vec<u8>, Problem> {
        Ok(self.module.print(functions).into_bytes())
    }
}

/// The nearest folder above `path` that is named after a chip.
fn chip_of_folder(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok().filter(|_| path != Path::new("-"))?;
    path.ancestors().skip(1).find_map(|folder| chip(folder.file_name()?.to_str()?).ok())
}
