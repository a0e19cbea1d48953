//! From a path to functions, and from functions back to the bytes of a file.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::files::{has_extension, read_bytes};
use super::problem::{self, Problem};
use crate::asm::{Function, Module, ReadOptions, Stage, constant, needs_expansion, quoted};
use crate::diagnostic::Diagnostic;
use crate::isa::{Target, Wave};
use crate::optimize::{Counters, Outcome, Status};
use crate::text;
use crate::toolchain::{CodeObject, Expansion, Located, Toolchain};

const CODE_OBJECT_EXTENSIONS: [&str; 2] = ["hsaco", "co"];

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
    /// Search DIR for included files, after the file's own folder
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Define a symbol, as llvm-mc does
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    defsym: Vec<(String, i64)>,
    /// The llvm-mc for macros and code objects [default: from PATH or ROCM_PATH]
    #[arg(long, value_name = "PATH")]
    llvm_mc: Option<PathBuf>,
    /// Change only these functions
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these functions as they are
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

/// Whether a file in a folder is one to read.
pub fn is_input(path: &Path) -> bool {
    has_extension(path, &["s"]) || has_extension(path, &CODE_OBJECT_EXTENSIONS)
}

/// A file that has been read.
pub struct Input {
    pub path: PathBuf,
    bytes: Vec<u8>,
    /// The user's own text; empty for a code object.
    text: String,
    module: Module,
    kind: Kind,
}

enum Kind {
    Assembly,
    Expanded(Box<Expansion>),
    Object(CodeObject),
}

impl Input {
    /// Reads the file at `path`, or stdin for `-`.
    pub fn load(path: &Path, args: &InputArgs) -> Result<Input, Problem> {
        let refused = |error| Problem::in_text(path, "", error);
        let bytes = read_bytes(path)?;
        let toolchain = Toolchain { llvm_mc: args.llvm_mc.clone(), include_folders: args.include.clone() };
        let options = ReadOptions {
            mcpu: args.mcpu.clone(),
            wave: args.wave,
            stage: args.stage,
            default_mcpu: chip_of_folder(path),
            default_wave: path.to_string_lossy().to_lowercase().ends_with(".w64.s").then_some(Wave::W64),
            symbols: args.defsym.clone(),
            has_addresses: false,
        };
        let (text, module, kind) = if CodeObject::is_one(&bytes) {
            let (object, module) = CodeObject::read(&bytes, &toolchain, &options).map_err(refused)?;
            (String::new(), module, Kind::Object(object))
        } else {
            let text = decode(path, &bytes).map_err(|why| Problem::of_file(path, why))?;
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let read = read_text(&text, folder, &toolchain, &options);
            let (module, kind) = read.map_err(|error| problem_at(path, &text, error))?;
            (text, module, kind)
        };
        let mut input = Input { path: path.to_owned(), bytes, text, module, kind };
        input.select(args);
        input.mind_preprocessor();
        Ok(input)
    }

    fn select(&mut self, args: &InputArgs) {
        for function in &mut self.module.functions {
            let names = |list: &[String]| list.iter().any(|name| **name == *function.name);
            if names(&args.skip) {
                function.exclude("--skip names it");
            } else if !args.only.is_empty() && !names(&args.only) {
                function.exclude("--only does not name it");
            }
        }
    }

    /// A compiler preprocesses a `.S` file. Its `#if` lines are comments here, and code would move across them.
    fn mind_preprocessor(&mut self) {
        if self.path.extension().is_none_or(|extension| extension != "S") {
            return;
        }
        let is_directive = |line: &str| {
            let rest = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            let word = rest.split(|letter: char| !letter.is_ascii_alphabetic()).next();
            matches!(word, Some("if" | "ifdef" | "ifndef" | "define" | "include"))
        };
        if let Some(at) = text::lines(&self.text).position(is_directive) {
            let reason =
                format!("line {} is for the C preprocessor: run the file through `clang -E` first", at + 1);
            self.module.functions.iter_mut().for_each(|function| function.exclude(&reason));
        }
    }

    /// The files that it includes.
    pub fn included(&self) -> Vec<&Path> {
        match &self.kind {
            Kind::Expanded(expansion) => expansion.included().collect(),
            _ => Vec::new(),
        }
    }

    /// Refuses a name after `--only` or `--skip` that no function of this file has.
    pub fn must_have_selected(&self, args: &InputArgs) -> Result<(), Problem> {
        let names: Vec<&str> = self.functions().iter().map(|function| &*function.name).collect();
        match args.only.iter().chain(&args.skip).find(|name| !names.contains(&name.as_str())) {
            Some(name) => {
                Err(Problem::usage(format!("the file has no function `{name}`; it has {}", names.join(", "))))
            }
            None => Ok(()),
        }
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    pub fn functions(&self) -> &[Function] {
        &self.module.functions
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.module.warnings
    }

    /// A message about a line of its module, moved to the place in the user's file that the line is from.
    pub fn locate(&self, diagnostic: Diagnostic) -> Located {
        match &self.kind {
            Kind::Assembly => diagnostic.into(),
            Kind::Expanded(expansion) => expansion.locate(diagnostic),
            Kind::Object(object) => object.locate(diagnostic).into(),
        }
    }

    /// An error at one of its instructions.
    pub fn problem(&self, diagnostic: Diagnostic) -> Problem {
        problem_at(&self.path, &self.text, self.locate(diagnostic))
    }

    /// A warning about one of its instructions, as a line for stderr.
    pub fn warning(&self, diagnostic: &Diagnostic) -> String {
        let Located { included, diagnostic } = self.locate(diagnostic.clone());
        problem::warning(included.as_deref().unwrap_or(&self.path), &diagnostic)
    }

    /// The file with the functions of `outcomes` in place of its own. An outcome that the file cannot take
    /// is changed to what it does hold.
    pub fn render(&self, outcomes: &mut [Outcome]) -> Result<Vec<u8>, Problem> {
        let is_changed = |at: &usize| outcomes[*at].function.blocks != self.functions()[*at].blocks;
        let changed: Vec<usize> = (0..outcomes.len()).filter(is_changed).collect();
        if changed.is_empty() {
            return Ok(self.bytes.clone());
        }
        let refused = |error| self.problem(error);
        let keep_old = |outcome: &mut Outcome, at: usize, reason: &str| {
            outcome.function = self.functions()[at].clone();
            (outcome.status, outcome.counters) = (Status::Skipped(reason.into()), Counters::default());
            outcome.rules.clear();
        };
        match &self.kind {
            Kind::Expanded(expansion) if !expansion.is_faithful().map_err(refused)? => {
                const REASON: &str = "llvm-mc's expansion of the file assembles to other bytes than the file";
                if let Some(pseudo) = self.functions().iter().find_map(Function::pseudo_op) {
                    return Err(refused(Diagnostic::on_line(pseudo.origin.line, REASON)));
                }
                changed.into_iter().for_each(|at| keep_old(&mut outcomes[at], at, REASON));
                Ok(self.bytes.clone())
            }
            Kind::Assembly | Kind::Expanded(_) => {
                Ok(text::encode(&self.module.print(outcomes.iter().map(|outcome| &outcome.function))))
            }
            Kind::Object(object) => {
                for at in changed {
                    if !object.fit(&mut outcomes[at].function) {
                        keep_old(
                            &mut outcomes[at],
                            at,
                            "its new code is larger than its place in the code object",
                        );
                    }
                }
                let functions: Vec<_> = outcomes.iter().map(|outcome| &outcome.function).collect();
                object.rewrite(&self.bytes, &self.module, &functions).map_err(refused)
            }
        }
    }
}

fn decode(path: &Path, bytes: &[u8]) -> Result<String, &'static str> {
    if bytes.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") || bytes.starts_with(b"CCOB") {
        return Err(
            "this is an offload bundle: take its code object out with `clang-offload-bundler --unbundle`",
        );
    }
    if has_extension(path, &CODE_OBJECT_EXTENSIONS) {
        return Err(match bytes {
            [] => "it is named as a code object, but it is empty",
            _ => "it is named as a code object, but it is no ELF file",
        });
    }
    let text = text::decode(bytes);
    if text.contains('\0') {
        Err("this is binary data, neither assembly nor a code object")
    } else {
        Ok(text)
    }
}

fn read_text(
    text: &str,
    folder: Option<&Path>,
    toolchain: &Toolchain,
    options: &ReadOptions,
) -> Result<(Module, Kind), Located> {
    match Module::read(text, options) {
        Err(_) if needs_expansion(text) => {}
        result => return Ok((result?, Kind::Assembly)),
    }
    let expansion = Expansion::new(text, folder, toolchain, options)?;
    let mut module =
        Module::read(&expansion.text, &expansion.options).map_err(|error| expansion.locate(error))?;
    if expansion.wave_is_ambiguous {
        const REASON: &str = "the file means different code in each wave size: give --wave 32 or --wave 64";
        if let Some(pseudo) = module.functions.iter().find_map(Function::pseudo_op) {
            return Err(expansion.locate(Diagnostic::on_line(pseudo.origin.line, REASON)));
        }
        module.functions.iter_mut().for_each(|function| function.exclude(REASON));
    }
    Ok((module, Kind::Expanded(Box::new(expansion))))
}

/// `text` is what the file at `path` holds.
fn problem_at(path: &Path, text: &str, Located { included, diagnostic }: Located) -> Problem {
    match included {
        Some(path) => Problem::in_text(&path, "", diagnostic),
        None => Problem::in_text(path, text, diagnostic),
    }
}

/// The nearest folder above `path` that is named after a chip.
fn chip_of_folder(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok().filter(|_| path != Path::new("-"))?;
    path.ancestors().skip(1).find_map(|folder| chip(folder.file_name()?.to_str()?).ok())
}
