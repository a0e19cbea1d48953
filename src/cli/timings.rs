//! `wavesat timings`.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::destination::{Plan, is_stdout};
use super::files::{find, has_extension};
use super::problem::Problem;
use super::{Exit, output};
use crate::report::{View, timings_html, timings_summary};
use crate::workbench::timings::trace::{self, Run};
use crate::workbench::timings::{Predictions, Timings};

#[derive(clap::Args)]
#[command(override_usage = "wavesat timings [OPTIONS] BEFORE.csv AFTER.csv\n       \
                            wavesat timings [OPTIONS] --before TRACE... --after TRACE...")]
pub struct TimingsArgs {
    /// The trace of `rocprofv3 --kernel-trace` before, and that after; or a folder of repeated runs for each
    #[arg(value_name = "TRACE", required_unless_present_any = ["before", "after"])]
    traces: Vec<PathBuf>,
    /// The runs of the old build
    #[arg(long, value_name = "TRACE", num_args = 1.., requires = "after", conflicts_with = "traces")]
    before: Vec<PathBuf>,
    /// The runs of the new build
    #[arg(long, value_name = "TRACE", num_args = 1.., requires = "before", conflicts_with = "traces")]
    after: Vec<PathBuf>,
    /// Count a smaller change as noise, however sure it is
    #[arg(long, value_name = "PERCENT", default_value = "1", value_parser = share)]
    threshold: f64,
    /// Show what the cost model expected, from the --report of the build
    #[arg(long, value_name = "RUN.json")]
    predicted: Option<PathBuf>,
    /// The chip that ran the traces, where the report has several
    #[arg(long, value_name = "CHIP", requires = "predicted")]
    target: Option<String>,
    /// How many of the longest-running kernels to list; slower ones are always listed
    #[arg(long, value_name = "N", default_value_t = 30)]
    top: usize,
    /// Write the kernels that got slower, as a list for --skip @FILE
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    slower: Option<PathBuf>,
    /// Write the figures as JSON
    #[arg(long, value_name = "FILE.json", help_heading = "Reports")]
    report: Option<PathBuf>,
    /// Write one self-contained page; with --predicted it plots predicted against measured
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent =
        text.trim_end_matches('%').parse::<f64>().ok().filter(|percent| (0.0..100.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or("expected a percentage, such as 0.5")
}

pub fn timings(args: &TimingsArgs) -> Result<Exit, Problem> {
    let (before, after) = match args.traces.len() {
        0 => (&args.before[..], &args.after[..]),
        2 => args.traces.split_at(1),
        _ => {
            return Err(Problem::usage(
                "give two traces, or several with --before TRACE... --after TRACE...",
            ));
        }
    };
    let (before, after) = (trace_files(before)?, trace_files(after)?);
    let outputs: Vec<&PathBuf> = [&args.slower, &args.report, &args.html].into_iter().flatten().collect();
    let mut plan = Plan::default();
    outputs.iter().try_for_each(|path| plan.add_report(path))?;
    plan.must_spare(before.iter().chain(&after).chain(&args.predicted))?;
    must_not_replace_a_build_report(args)?;

    let report = args.predicted.as_deref().map(super::report::load).transpose()?;
    let predictions = report.as_ref().map(|report| Predictions::new(report, args.target.as_deref()));
    let predictions = predictions.transpose().map_err(Problem::usage)?;
    let (before, after) = rayon::join(|| runs(&before), || runs(&after));
    let timings = Timings::compare([before?, after?], args.threshold, predictions.as_ref());
    if timings.kernels.is_empty() {
        let [before, after] = timings.unmatched.each_ref().map(|names| &names[0]);
        return Err(Problem::new(format!(
            "no kernel ran on both sides with one launch shape: before has `{before}`, and after has `{after}`"
        )));
    }

    if !outputs.iter().any(|path| is_stdout(path)) {
        output::print(timings_summary(&timings, args.top))?;
    }
    if let Some(path) = &args.slower {
        let names = timings.slower(predictions.as_ref());
        output::write(path, names.iter().flat_map(|name| [name, "\n"]).collect::<String>())?;
    }
    if let Some(path) = &args.report {
        output::store(&timings, path)?;
    }
    if let Some(path) = &args.html {
        output::write(path, timings_html(&timings, report.as_ref().map(View::of_run).as_ref()))?;
    }
    Ok(Exit::Done)
}

/// `--report` writes, here as everywhere, but it is an easy slip for `--predicted`.
fn must_not_replace_a_build_report(args: &TimingsArgs) -> Result<(), Problem> {
    match &args.report {
        Some(path) if path.is_file() && !is_stdout(path) && super::report::load(path).is_ok() => {
            Err(Problem::usage(format!(
                "--report would overwrite the report of a build in {}; --predicted reads one",
                path.display()
            )))
        }
        _ => Ok(()),
    }
}

/// The files themselves, and the traces below folders, where rocprofv3 also leaves other tables.
fn trace_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut files = Vec::new();
    for path in paths {
        let none =
            |_| Problem::of_file(path, "no .csv file in this folder; give rocprofv3 `--output-format csv`");
        let listing = find(path, |path| has_extension(path, &["csv"]), None).map_err(none)?;
        if let Some(problem) = listing.problems.into_iter().next() {
            return Err(problem);
        }
        let mut found: Vec<PathBuf> = listing.files.into_iter().map(|file| file.path).collect();
        let is_named_so = |file: &PathBuf| {
            file.file_name().is_some_and(|name| name.to_string_lossy().contains("kernel_trace"))
        };
        if found.iter().any(is_named_so) {
            found.retain(is_named_so);
        }
        files.extend(found);
    }
    Ok(files)
}

fn runs(files: &[PathBuf]) -> Result<Vec<Run>, Problem> {
    let read: Vec<_> = files.par_iter().map(|path| runs_in(path)).collect();
    Ok(read.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

fn runs_in(path: &Path) -> Result<Vec<Run>, Problem> {
    let runs = if path == Path::new("-") {
        trace::read(std::io::stdin().lock())
    } else {
        trace::read(
            File::open(path).map_err(|error| Problem::of_file(path, format!("cannot read: {error}")))?,
        )
    };
    runs.map_err(|error| Problem::in_text(path, "", error))
}
