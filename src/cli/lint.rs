//! `wavesat lint`.

use std::path::{Path, PathBuf};

use super::files::find;
use super::input::{Input, InputArgs, is_input};
use super::problem::{Problem, guarded, tell};
use super::{Exit, output};
use crate::driver::largest_first;
use crate::finish;
use crate::report::{baseline, counted};

#[derive(clap::Args)]
pub struct LintArgs {
    /// Files, or folders to search for inputs
    #[arg(required = true, value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

pub fn lint(args: &LintArgs) -> Result<Exit, Problem> {
    let (mut files, mut findings, mut refused) = (0, 0, 0);
    for root in &args.paths {
        let listing = find(root, is_input, None)?;
        let results = largest_first(
            &listing.files,
            |file| file.bytes,
            |file| guarded(&file.path, || lint_file(&file.path, &args.input)),
        );
        for result in listing.problems.into_iter().map(Err).chain(results) {
            files += 1;
            match result {
                Ok((messages, count)) => {
                    tell(messages);
                    findings += count;
                }
                Err(problem) => {
                    tell(problem);
                    refused += 1;
                }
            }
        }
    }
    let unread = if refused == 0 { String::new() } else { format!("; {refused} could not be read") };
    output::print(format!("{} in {}{unread}\n", counted(findings, "finding"), counted(files, "file")))?;
    Ok(Exit::unless(findings + refused > 0))
}

/// The messages about one file, and how many of them are findings.
fn lint_file(path: &Path, args: &InputArgs) -> Result<(String, u64), Problem> {
    let input = Input::load(path, args)?;
    let mut messages: String = input.warnings().iter().map(|found| input.warning(found)).collect();
    let findings: Vec<_> =
        input.functions().iter().flat_map(|function| finish::lint(&baseline(function))).collect();
    let count = findings.len() as u64;
    messages.extend(findings.into_iter().map(|finding| input.problem(finding).headline()));
    Ok((messages, count))
}
