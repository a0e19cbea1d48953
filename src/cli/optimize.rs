//! `wavesat opt` and `wavesat batch`.

use std::path::{Path, PathBuf};

use super::destination::Plan;
use super::files::{Found, find};
use super::input::{Input, InputArgs, is_input};
use super::options::RunArgs;
use super::problem::{Problem, guarded, tell};
use super::progress::Progress;
use super::report::ReportFiles;
use super::{Exit, output};
use crate::asm::Function;
use crate::driver::{self, Driver, largest_first};
use crate::optimize::Outcome;
use crate::report::{self, FileReport, FunctionReport, Report, RuleReport, Shard, View, baseline};
use crate::rules::RuleStats;

#[derive(clap::Args)]
pub struct OptArgs {
    /// The file to optimize, or - for stdin
    file: PathBuf,
    /// Where the result goes; it may be FILE itself
    #[arg(short, long = "out", value_name = "OUT", default_value = "-")]
    out: PathBuf,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(clap::Args)]
pub struct BatchArgs {
    /// The folder to search for inputs
    dir: PathBuf,
    /// The folder for the results, which keep their relative paths
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Do only part I of N, counted from 1; `wavesat report --merge` joins the reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(clap::Args)]
struct JobArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    reports: ReportFiles,
    /// Store each function's diff in the JSON report, for a page that is made later
    #[arg(long, requires = "report", help_heading = "Reports")]
    diffs: bool,
}

pub fn opt(args: &OptArgs) -> Result<Exit, Problem> {
    let mut job = Job::new(&args.job)?;
    job.plan.add_result(&args.out, &args.file)?;
    job.plan.must_spare(args.job.run.files()?.iter().chain([&args.file]))?;
    let done = job.optimize(&args.file, args.job.reports.paths().next().is_some(), true)?;
    tell(&done.warnings);
    output::write_result(&args.out, &done.bytes, &args.file)?;
    let file =
        FileReport { path: args.file.to_string_lossy().into_owned(), error: None, functions: done.functions };
    job.report(vec![file], &[done.rules], None)?;
    Ok(Exit::Done)
}

pub fn batch(args: &BatchArgs) -> Result<Exit, Problem> {
    let mut job = Job::new(&args.job)?;
    if !args.dir.is_dir() {
        return Err(Problem::of_file(&args.dir, "not a folder; `wavesat opt` takes a single file"));
    }
    let listing = find(&args.dir, is_input, Some(&args.out))?;
    listing.problems.iter().for_each(tell);
    let mut files = Vec::new();
    for file in listing.files {
        if job.plan.add_result(&args.out.join(&file.relative), &file.path)? {
            files.push(file);
        }
    }
    job.plan.must_spare(args.job.run.files()?.iter().chain(files.iter().map(|file| &file.path)))?;
    create_folder(&args.out)?;
    if let Some(shard) = args.shard {
        files = share_of(files, shard);
    }
    let progress = Progress::new("optimizing", files.iter().map(|file| file.bytes).sum());
    let results = largest_first(
        &files,
        |file| file.bytes,
        |file| {
            let result = job.optimize_into(file, &args.out, &progress);
            progress.advance(file.bytes);
            result
        },
    );
    drop(progress);
    let (files, rules): (Vec<_>, Vec<_>) = results.into_iter().collect::<Result<_, _>>()?;
    let report = job.report(files, &rules, args.shard)?;
    args.job.reports.print_summary(&View::of_run(&report), 5)?;
    Ok(Exit::unless(report.totals.files_refused > 0 || !listing.problems.is_empty()))
}

/// Deals the files out in turn, by name: sizes would change under a shard that writes in place.
fn share_of(files: Vec<Found>, shard: Shard) -> Vec<Found> {
    files.into_iter().skip(shard.index - 1).step_by(shard.count).collect()
}

fn create_folder(path: &Path) -> Result<(), Problem> {
    std::fs::create_dir_all(path)
        .map_err(|error| Problem::of_file(path, format!("cannot create this folder: {error}")))
}

struct Job<'a> {
    args: &'a JobArgs,
    driver: Driver,
    plan: Plan,
}

/// One optimized file.
#[derive(Default)]
struct Done {
    bytes: Vec<u8>,
    warnings: String,
    functions: Vec<FunctionReport>,
    rules: Vec<RuleStats>,
}

impl Job<'_> {
    fn new(args: &JobArgs) -> Result<Job<'_>, Problem> {
        Ok(Job { args, driver: Driver::new(args.run.settings()?), plan: args.reports.plan()? })
    }

    fn optimize(&self, path: &Path, measure: bool, is_only_file: bool) -> Result<Done, Problem> {
        guarded(path, || {
            let input = Input::load(path, &self.args.input)?;
            self.plan.must_spare(input.included())?;
            if is_only_file {
                input.must_have_selected(&self.args.input)?;
            }
            let mut outcomes =
                self.driver.functions(input.functions()).map_err(|error| input.problem(error))?;
            let bytes = input.render(&mut outcomes)?;
            let warnings =
                input.warnings().iter().cloned().chain(outcomes.iter().filter_map(driver::warning));
            let mut done = Done {
                bytes,
                warnings: warnings.map(|found| input.warning(&found)).collect(),
                ..Done::default()
            };
            for (function, outcome) in input.functions().iter().zip(&outcomes).filter(|_| measure) {
                done.functions.push(self.measure(function, outcome));
                report::add_rule_stats(&mut done.rules, &outcome.rules);
            }
            Ok(done)
        })
    }

    fn measure(&self, function: &Function, outcome: &Outcome) -> FunctionReport {
        let before = baseline(function);
        let wants_diff = self.args.diffs || self.args.reports.wants_page();
        FunctionReport {
            diff: wants_diff.then(|| report::diff(&before, &outcome.function)).flatten(),
            ..FunctionReport::new(&before, outcome, &*self.driver.settings.cost)
        }
    }

    /// Optimizes one file of a batch. A failure is told and recorded, and stops nothing else, unless
    /// the command line is at fault.
    fn optimize_into(
        &self,
        file: &Found,
        out: &Path,
        progress: &Progress,
    ) -> Result<(FileReport, Vec<RuleStats>), Problem> {
        let destination = out.join(&file.relative);
        let result = self.optimize(&file.path, true, false).and_then(|done| {
            progress.tell(&done.warnings);
            create_folder(destination.parent().unwrap_or(out))?;
            output::write_result(&destination, &done.bytes, &file.path)?;
            Ok(done)
        });
        if let Err(problem @ Problem { is_usage: true, .. }) = result {
            return Err(problem);
        }
        let error = result.as_ref().err().inspect(|problem| progress.tell(problem));
        let error = error.map(|problem| problem.diagnostic().to_string());
        let done = result.unwrap_or_default();
        Ok((FileReport { path: file.name(), error, functions: done.functions }, done.rules))
    }

    /// Builds the report, and writes the files that were asked for.
    fn report(
        &self,
        files: Vec<FileReport>,
        stats: &[Vec<RuleStats>],
        shard: Option<Shard>,
    ) -> Result<Report, Problem> {
        let settings = &self.driver.settings;
        let mut total = Vec::new();
        stats.iter().for_each(|stats| report::add_rule_stats(&mut total, stats));
        let rules = RuleReport::all(&settings.rules, &total);
        let report = Report::new(self.args.run.optimizer.describe(settings), shard, files, rules);
        self.args.reports.write(&report, self.args.diffs)?;
        Ok(report)
    }
}
