//! `wavesat report`, and the report files of other commands.

use std::path::{Path, PathBuf};

use super::destination::{Plan, is_stdout};
use super::files::read_text;
use super::problem::Problem;
use super::{Exit, output};
use crate::pipeline::record::Report;
use crate::report::{self, View};

/// The files that a run's figures go to.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportFiles {
    /// Write the figures as JSON, which `wavesat report` reads
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    /// Write one row per function as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one self-contained page with charts, a table and diffs
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl ReportFiles {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.report, &self.csv, &self.html].into_iter().filter_map(Option::as_deref)
    }

    pub fn wants_page(&self) -> bool {
        self.html.is_some()
    }

    /// A plan that has these files.
    pub fn plan(&self) -> Result<Plan, Problem> {
        let mut plan = Plan::default();
        self.paths().try_for_each(|path| plan.add_report(path))?;
        Ok(plan)
    }

    /// Writes every file that was asked for. The JSON keeps its diffs only if `keep_diffs` is set.
    pub fn write(&self, report: &Report, keep_diffs: bool) -> Result<(), Problem> {
        if let Some(path) = &self.report {
            output::write(
                path,
                if keep_diffs { report.to_json() } else { report.without_diffs().to_json() },
            )?;
        }
        self.write_view(&View::of_run(report))
    }

    fn write_view(&self, view: &View) -> Result<(), Problem> {
        self.csv.iter().try_for_each(|path| output::write(path, report::csv(view)))?;
        self.html.iter().try_for_each(|path| output::write(path, report::html(view)))
    }

    /// Prints the tables, unless a report has taken stdout.
    pub fn print_summary(&self, view: &View, top: usize) -> Result<(), Problem> {
        if self.paths().any(is_stdout) { Ok(()) } else { output::print(report::summary(view, top)) }
    }
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// One report to show, two to compare, or any number to merge
    #[arg(required = true, value_name = "RUN.json")]
    runs: Vec<PathBuf>,
    /// Join the reports of `batch --shard`; --report stores the result
    #[arg(long)]
    merge: bool,
    /// How many of the largest gains and losses to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    files: ReportFiles,
}

pub fn report(args: &ReportArgs) -> Result<Exit, Problem> {
    let compares = !args.merge && args.runs.len() > 1;
    if compares && args.runs.len() > 2 {
        return Err(Problem::usage("only two runs can be compared; to join shards, add --merge"));
    }
    if compares && args.files.report.is_some() {
        return Err(Problem::usage(
            "a comparison has no JSON form; use --csv or --html, or --merge to join shards",
        ));
    }
    args.files.plan()?.must_spare(&args.runs)?;
    let mut runs = args.runs.iter().map(|path| load(path)).collect::<Result<Vec<Report>, Problem>>()?;
    if args.merge {
        runs = vec![Report::merge(runs).map_err(|why| Problem::new(format!("cannot merge: {why}")))?];
    }
    if let [a, b] = &runs[..] {
        let view = View::of_two_runs(a, b);
        args.files.write_view(&view)?;
        args.files.print_summary(&view, args.top)?;
    } else {
        args.files.write(&runs[0], true)?;
        args.files.print_summary(&View::of_run(&runs[0]), args.top)?;
    }
    Ok(Exit::Done)
}

pub fn load(path: &Path) -> Result<Report, Problem> {
    let text = read_text(path)?;
    Report::from_json(&text).map_err(|error| Problem::in_text(path, &text, error))
}
