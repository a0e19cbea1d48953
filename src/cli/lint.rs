//! `wavesat lint`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use indexmap::IndexMap;

use super::files::{each_file, find};
use super::input::{self, InputArgs, is_input};
use super::problem::{Problem, guarded, tell, warning_at};
use super::progress::Progress;
use super::{Exit, output};
use crate::files::{Advance, Finding, Findings, Reader};
use crate::isa::errata::{self, Severity};
use crate::report::counted;

/// What `--allow` takes for every finding that is no error.
const WARNINGS: &str = "warnings";

#[derive(clap::Args)]
pub struct LintArgs {
    /// Files, or folders to search for inputs
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    /// Pass over the findings of these names, or all `warnings`
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = allowable(), hide_possible_values = true)]
    allow: Vec<String>,
    /// Show every finding, not only the first of each name and opcode in a file
    #[arg(long)]
    ungrouped: bool,
    #[command(flatten)]
    input: InputArgs,
}

fn allowable() -> PossibleValuesParser {
    let reported = errata::ALL.iter().filter(|erratum| erratum.severity.is_some());
    PossibleValuesParser::new([WARNINGS].into_iter().chain(reported.map(|erratum| erratum.name)))
}

impl LintArgs {
    fn allows(&self, finding: &Finding) -> bool {
        let is_warning = finding.severity == Severity::Warning;
        self.allow.iter().any(|name| name == finding.erratum.name || (name == WARNINGS && is_warning))
    }
}

#[derive(Default)]
struct Tally {
    files: u64,
    refused_files: u64,
    errors: u64,
    warnings: u64,
    /// These are reported, but are no findings: nothing is known to be wrong there.
    unread_places: u64,
}

impl Tally {
    fn count(&mut self, finding: &Finding) {
        match finding.severity {
            _ if finding.erratum == errata::UNREAD_CODE => self.unread_places += 1,
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }

    fn summary(&self) -> String {
        let findings = self.errors + self.warnings;
        let mut text = format!("{} in {}", counted(findings, "finding"), counted(self.files, "file"));
        if findings > 0 {
            text += &format!(": {}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"));
        }
        if self.refused_files > 0 {
            text += &format!("; {} could not be read", self.refused_files);
        }
        if self.unread_places > 0 {
            text += &format!("; unread code in {}", counted(self.unread_places, "place"));
        }
        text + "\n"
    }
}

pub fn lint(args: &LintArgs) -> Result<Exit, Problem> {
    let (mut tally, reader) = (Tally::default(), args.input.reader()?);
    for root in &args.paths {
        let listing = find(root, is_input, None)?;
        let progress = Progress::new("reading", listing.files.iter().map(|file| file.bytes).sum());
        let results = each_file(&listing.files, |file| {
            guarded(&file.path, || lint_file(&file.path, args, &reader, &progress.within(file.bytes)))
        });
        drop(progress);
        for result in listing.problems.into_iter().map(Err).chain(results) {
            tally.files += 1;
            match result {
                Ok((messages, findings)) => {
                    tell(messages);
                    findings.iter().for_each(|finding| tally.count(finding));
                }
                Err(problem) => {
                    tell(problem);
                    tally.refused_files += 1;
                }
            }
        }
    }
    output::print(tally.summary())?;
    Ok(Exit::unless(tally.errors + tally.warnings + tally.refused_files > 0))
}

/// The messages about one file, and its findings.
fn lint_file(
    path: &Path,
    args: &LintArgs,
    reader: &Reader,
    advance: Advance,
) -> Result<(String, Vec<Finding>), Problem> {
    let found = input::open(path, reader)?.lint(reader, advance);
    let Findings { all: mut findings, warnings } = found.map_err(|error| Problem::at(path, error.into()))?;
    let mut messages: String = warnings.iter().map(|warning| warning_at(path, warning)).collect();
    findings.retain(|finding| !args.allows(finding));

    let mut groups: IndexMap<_, (&Finding, u64)> = IndexMap::new();
    for (at, finding) in findings.iter().enumerate() {
        let key = (finding.erratum.name, finding.mnemonic, args.ungrouped.then_some(at));
        groups.entry(key).and_modify(|(_, repeats)| *repeats += 1).or_insert((finding, 0));
    }
    messages.extend(groups.into_values().map(|(first, repeats)| described(path, first, repeats)));
    Ok((messages, findings))
}

fn described(path: &Path, finding: &Finding, repeats: u64) -> String {
    let mut at = finding.at.clone();
    if repeats > 0 {
        at.diagnostic.message += &format!(" (and {repeats} more like it)");
    }
    at.diagnostic.message += &format!(" [{}]", finding.erratum.name);
    match finding.severity {
        Severity::Error => Problem::at(path, at).headline(),
        Severity::Warning => warning_at(path, &at),
    }
}
