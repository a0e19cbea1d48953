//! `wavesat check`.

use std::path::{Path, PathBuf};

use super::input::{self, InputArgs};
use super::options::{AssumeArgs, RuleArgs};
use super::problem::{Problem, guarded, name, tell, warning_at};
use super::progress::Progress;
use super::{Exit, output};
use crate::files::{Comparer, Difference, Side, compare};
use crate::report::{counted, printable};

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The original file
    before: PathBuf,
    /// The file that should compute the same
    after: PathBuf,
    #[command(flatten)]
    assume: AssumeArgs,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl CheckArgs {
    fn path(&self, side: Side) -> &Path {
        match side {
            Side::Before => &self.before,
            Side::After => &self.after,
        }
    }
}

pub fn check(args: &CheckArgs) -> Result<Exit, Problem> {
    if [&args.before, &args.after].iter().all(|path| *path == Path::new("-")) {
        return Err(Problem::usage("only one of the files can be stdin"));
    }
    let rules = args.rules.vetted()?;
    let (reader, comparer) = (args.input.reader()?, Comparer::new(&rules, args.assume.whole_quads()));
    let open = |path: &Path| guarded(path, || input::open(path, &reader));
    let (before, after) = (open(&args.before)?, open(&args.after)?);
    let result = guarded(&args.after, || {
        let compared = compare(before, &after, &reader, &comparer, &Progress::for_file("checking", &after));
        compared.map_err(|(side, error)| Problem::at(args.path(side), error))
    })?;
    result.warnings.iter().for_each(|(side, found)| tell(warning_at(args.path(*side), found)));
    result.differences.iter().for_each(|difference| tell(described(difference, args)));
    let functions = counted(result.functions, "function");
    let findings = counted(result.differences.len() as u64, "finding");
    output::print(if result.differences.is_empty() {
        format!("equivalent: {functions}\n")
    } else if result.differences.iter().any(|difference| difference.is_certain) {
        format!("different: {findings} in {functions}\n")
    } else {
        format!("not shown: {findings} in {functions}\n")
    })?;
    Ok(Exit::unless(!result.differences.is_empty()))
}

/// The cause, then the line on each side.
fn described(Difference { message: (side, message), lines, .. }: &Difference, args: &CheckArgs) -> String {
    let mut text = Problem::at(args.path(*side), message.clone()).headline();
    for (side, at) in lines {
        let file = name(at.included.as_deref().unwrap_or(args.path(*side)));
        let place = match at.diagnostic.line {
            0 => file,
            line => format!("{file}:{line}"),
        };
        let side = if *side == Side::Before { "before" } else { "after" };
        text += &format!("  {side:6} {place}: {}\n", printable(&at.diagnostic.message.replace('\t', " ")));
    }
    text
}
