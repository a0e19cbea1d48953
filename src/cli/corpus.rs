//! The functions of many files, held in memory for experiments that optimize them again and again.

use std::path::{Path, PathBuf};

use super::destination::Plan;
use super::files::{each_file, find};
use super::input::{self, InputArgs, is_input};
use super::problem::{Problem, guarded, name, tell};
use super::progress::Progress;
use crate::asm::Function;
use crate::files::{File, Reader, Unit};
use crate::pipeline::lowered;

#[derive(clap::Args)]
pub struct CorpusArgs {
    /// Files, or folders to search for inputs
    #[arg(required = true, value_name = "CORPUS")]
    paths: Vec<PathBuf>,
    /// Take only the functions for this chip, such as gfx1100
    #[arg(long, value_name = "CHIP")]
    target: Option<String>,
    #[command(flatten)]
    input: InputArgs,
    /// Write the figures as JSON
    #[arg(long, value_name = "FILE.json", help_heading = "Reports")]
    pub report: Option<PathBuf>,
}

pub struct Corpus {
    pub functions: Vec<Function>,
    /// The file of each function.
    pub files: Vec<String>,
    /// Some file could not be read, and the user has been told.
    pub is_incomplete: bool,
}

impl CorpusArgs {
    /// `settings` are the other files that the experiment reads.
    pub fn load(&self, settings: &[PathBuf]) -> Result<Corpus, Problem> {
        self.load_for(Plan::default(), settings)
    }

    /// `plan` has the other files that the experiment writes.
    pub fn load_for(&self, mut plan: Plan, settings: &[PathBuf]) -> Result<Corpus, Problem> {
        let (mut files, mut problems, mut functions) = (Vec::new(), Vec::new(), Vec::new());
        for root in &self.paths {
            let listing = find(root, is_input, None)?;
            files.extend(listing.files);
            problems.extend(listing.problems);
        }
        self.report.iter().try_for_each(|report| plan.add_report(report))?;
        plan.must_spare(files.iter().map(|file| &file.path).chain(settings))?;
        plan.must_spare(self.input.files())?;
        let reader = self.input.reader()?;
        let progress = Progress::new("reading", files.iter().map(|file| file.bytes).sum());
        let loaded = each_file(&files, |found| {
            let functions = guarded(&found.path, || {
                let file = input::open(&found.path, &reader)?;
                plan.must_spare(file.included())?;
                self.functions_of(&found.path, &file, &reader)
            });
            progress.advance(found.bytes);
            functions
        });
        drop(progress);
        let mut names = Vec::new();
        for (file, result) in files.iter().zip(loaded) {
            match result {
                Ok(found) => {
                    functions.extend(found);
                    names.resize(functions.len(), name(&file.path));
                }
                Err(problem) if problem.is_usage => return Err(problem),
                Err(problem) => problems.push(problem),
            }
        }
        problems.iter().for_each(tell);
        if functions.is_empty() {
            let chip = self.target.as_ref().map(|chip| format!(" for {chip}")).unwrap_or_default();
            return Err(Problem::new(format!("the corpus has no function{chip}")));
        }
        Ok(Corpus { functions, files: names, is_incomplete: !problems.is_empty() })
    }

    /// Refuses a file whose pseudo-ops do not lower, as `batch` would.
    fn functions_of(&self, path: &Path, file: &File, reader: &Reader) -> Result<Vec<Function>, Problem> {
        let is_wanted =
            |function: &&Function| self.target.as_ref().is_none_or(|chip| chip == function.target.name);
        let of_unit = |unit: Unit| {
            let vetted = |function: &Function| lowered(function).map(|_| function.clone());
            let functions: Result<Vec<_>, _> =
                unit.module.functions.iter().filter(is_wanted).map(vetted).collect();
            functions.map_err(|error| Problem::at(path, (unit.locate)(error).quoting(file.text())))
        };
        let units = file
            .each_unit(reader, &|_| true, &|_| {}, of_unit)
            .map_err(|error| Problem::at(path, error.into()))?;
        Ok(units.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }
}
