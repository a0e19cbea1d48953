//! `wavesat opt` and `wavesat batch`.

use std::path::{Path, PathBuf};

use super::destination::{Plan, is_stdout};
use super::files::{Found, each_file, find};
use super::input::{self, InputArgs, is_input};
use super::options::RunArgs;
use super::problem::{Problem, guarded, tell, warning, warning_at};
use super::progress::Progress;
use super::report::ReportFiles;
use super::{Exit, output};
use crate::diagnostic::Diagnostic;
use crate::files::{Done, File, Reader, Run};
use crate::pipeline::Driver;
use crate::pipeline::record::{FileReport, Report, RuleReport, Shard};
use crate::report::View;
use crate::rules::RuleStats;

/// A library may have thousands. Its report has every reason.
const MOST_WARNINGS: usize = 30;

#[derive(clap::Args)]
pub struct OptArgs {
    /// Assembly, a code object, a bundle, a program, a library, an object or an archive; - for stdin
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
    job.plan.must_spare([&args.file])?;
    job.must_spare_settings()?;
    let mut run = job.run();
    run.measures = args.job.reports.paths().next().is_some();
    let (done, is_container) = guarded(&args.file, || {
        let file = job.open(&args.file)?;
        args.job.input.must_have_selected(&file)?;
        let (is_container, advance) = (file.is_container(), Progress::for_file("optimizing", &file));
        Ok((run.optimize(file, &advance).map_err(|error| Problem::at(&args.file, error))?, is_container))
    })?;
    tell(warnings(&args.file, &done, is_container));
    output::write_result(&args.out, &done.bytes, &args.file)?;
    let file =
        FileReport { path: args.file.to_string_lossy().into_owned(), error: None, functions: done.functions };
    let report = job.report(vec![file], &[done.rules], None)?;
    if is_container && !is_stdout(&args.out) {
        args.job.reports.print_summary(&View::of_run(&report), 0)?;
    }
    Ok(Exit::Done)
}

fn warnings(path: &Path, done: &Done, is_container: bool) -> String {
    let shown = if is_container { MOST_WARNINGS } else { usize::MAX };
    let mut text: String = done.warnings.iter().take(shown).map(|found| warning_at(path, found)).collect();
    if let Some(more @ 1..) = done.warnings.len().checked_sub(shown) {
        let message =
            format!("and {more} more warnings; --csv lists each function with its status and reason");
        text += &warning(path, &Diagnostic::on_line(0, message));
    }
    text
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
    job.plan.must_spare(files.iter().map(|file| &file.path))?;
    job.must_spare_settings()?;
    create_folder(&args.out)?;
    if let Some(shard) = args.shard {
        files = share_of(files, shard);
    }
    let progress = Progress::new("optimizing", files.iter().map(|file| file.bytes).sum());
    let run = job.run();
    let results = each_file(&files, |file| job.optimize_into(&run, file, &args.out, &progress));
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
    reader: Reader,
    driver: Driver,
    plan: Plan,
}

impl Job<'_> {
    fn new(args: &JobArgs) -> Result<Job<'_>, Problem> {
        let (reader, driver) = (args.input.reader()?, Driver::new(args.run.settings()?));
        Ok(Job { args, reader, driver, plan: args.reports.plan()? })
    }

    fn must_spare_settings(&self) -> Result<(), Problem> {
        self.plan.must_spare(self.args.run.files()?.into_iter().chain(self.args.input.files()))
    }

    fn run(&self) -> Run<'_> {
        let mut run = Run::new(&self.reader, &self.driver);
        run.keeps_diffs = self.args.diffs || self.args.reports.wants_page();
        run
    }

    fn open(&self, path: &Path) -> Result<File, Problem> {
        let file = input::open(path, &self.reader)?;
        self.plan.must_spare(file.included())?;
        Ok(file)
    }

    /// Optimizes one file of a batch. A failure is told and recorded, and stops nothing else, unless
    /// the command line is at fault.
    fn optimize_into(
        &self,
        run: &Run,
        file: &Found,
        out: &Path,
        progress: &Progress,
    ) -> Result<(FileReport, Vec<RuleStats>), Problem> {
        let destination = out.join(&file.relative);
        let result = guarded(&file.path, || {
            let opened = self.open(&file.path).inspect_err(|_| progress.advance(file.bytes))?;
            let is_container = opened.is_container();
            let done = run.optimize(opened, &progress.within(file.bytes));
            let done = done.map_err(|error| Problem::at(&file.path, error))?;
            progress.tell(warnings(&file.path, &done, is_container));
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
        stats.iter().for_each(|stats| crate::pipeline::record::add_rule_stats(&mut total, stats));
        let rules = RuleReport::all(&settings.rules, &total);
        let report = Report::new(self.args.run.optimizer.describe(settings), shard, files, rules);
        self.args.reports.write(&report, self.args.diffs)?;
        Ok(report)
    }
}
