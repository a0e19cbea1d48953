//! The tables of `wavesat timings`.

use std::fmt::Write;

use super::table::{Table, counted, grouped, printable, shortened};
use crate::workbench::timings::{Agreement, Kernel, Timings, Verdict};

const LONGEST_NAME: usize = 56;
/// How many of the kernels that one side lacks are named.
const MOST_UNMATCHED: usize = 5;

/// Lists the `top` kernels that take longest, and every slower one.
pub fn timings_summary(timings: &Timings, top: usize) -> String {
    let headers = ["kernel", "grid / workgroup", ">dispatches", ">before", ">after", ">change", ">interval"];
    let predicted = timings.model.as_ref().map(|_| ">predicted");
    let mut table = Table::new(headers.into_iter().chain(predicted).chain(["verdict"]));
    let mut left_out = 0;
    for (rank, kernel) in timings.kernels.iter().enumerate() {
        if rank < top || kernel.verdict == Verdict::Slower {
            table.row(row(kernel, predicted.is_some()));
        } else {
            left_out += 1;
        }
    }
    let mut text = table.to_string();
    if left_out > 0 {
        let _ = writeln!(text, "{} more took less time, and none is slower; see --top.", grouped(left_out));
    }
    let _ = writeln!(text, "\n{}", totals(timings));
    timings_notes(timings).iter().for_each(|note| _ = writeln!(text, "{}", printable(note)));
    text
}

fn row(kernel: &Kernel, shows_prediction: bool) -> Vec<String> {
    let [before, after] = kernel.dispatches.map(|count| grouped(count as u64));
    let interval = |[least, most]: [f64; 2]| format!("{} to {}", percent(least), percent(most));
    let mut cells = vec![
        shortened(&kernel.name, LONGEST_NAME),
        format!("{} / {}", extent(kernel.grid), extent(kernel.workgroup)),
        if before == after { before } else { format!("{before} / {after}") },
        time(kernel.median_ns[0]),
        time(kernel.median_ns[1]),
        percent(kernel.ratio.value),
        kernel.ratio.interval.map_or("-".into(), interval),
    ];
    cells.extend(shows_prediction.then(|| kernel.predicted.map_or("-".into(), percent)));
    cells.push(words(kernel.verdict).into());
    cells
}

fn totals(timings: &Timings) -> Table {
    let mut table = Table::new(["time in one run", ">kernels", ">before", ">after", ">change"]);
    let all = [0, 1].map(|side| timings.totals.iter().map(|total| total.total_ns[side]).sum());
    let by_verdict = timings.totals.iter().map(|total| (words(total.verdict), total.kernels, total.total_ns));
    for (name, kernels, [before, after]) in by_verdict.chain([("total", timings.kernels.len(), all)]) {
        table.row([name.into(), grouped(kernels as u64), time(before), time(after), percent(after / before)]);
    }
    table
}

/// The sentences that go with the figures.
pub(super) fn timings_notes(timings: &Timings) -> Vec<String> {
    let [before, after] = timings.runs.map(|runs| counted(runs as u64, "run"));
    let (confidence, threshold) = (100.0 * timings.confidence, (1e4 * timings.threshold).round() / 100.0);
    let mut notes = vec![format!(
        "Medians of {before} before and {after} after, with {confidence:.0}% intervals. \
         A change under {threshold}% counts as noise."
    )];
    if timings.runs == [1, 1] {
        notes.push("One run a side cannot show how runs differ from each other: give several.".into());
    }
    for (side, names) in
        ["before", "after"].iter().zip(&timings.unmatched).filter(|(_, names)| !names.is_empty())
    {
        let mut listed: Vec<_> =
            names.iter().take(MOST_UNMATCHED).map(|name| shortened(name, LONGEST_NAME)).collect();
        listed
            .extend((names.len() > MOST_UNMATCHED).then(|| format!("{} more", names.len() - MOST_UNMATCHED)));
        notes.push(format!("Left out, with a launch shape that ran only {side}: {}.", listed.join("; ")));
    }
    notes.extend(timings.model.as_ref().map(|model| agreement(model, timings.kernels.len())));
    notes
}

fn agreement(Agreement { kernels, changed, as_predicted, correlation }: &Agreement, all: usize) -> String {
    let correlation =
        correlation.map(|r| format!(" Predicted and measured changes have a correlation of {r:.2}."));
    format!(
        "The report has {kernels} of {}; of the {changed} that changed, {as_predicted} went the predicted way.{}",
        counted(all as u64, "kernel"),
        correlation.unwrap_or_default()
    )
}

fn words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Faster => "faster",
        Verdict::Slower => "slower",
        Verdict::WithinNoise => "within noise",
        Verdict::TooFewDispatches => "too few dispatches",
    }
}

/// Such as `1024x768`.
fn extent(sizes: [u64; 3]) -> String {
    let dimensions = sizes.iter().rposition(|&size| size > 1).map_or(1, |last| last + 1);
    let sizes: Vec<String> = sizes[..dimensions].iter().map(u64::to_string).collect();
    if sizes == ["0"] { "?".into() } else { sizes.join("x") }
}

fn time(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e6 => format!("{:.2} us", nanoseconds / 1e3),
        ..1e9 => format!("{:.2} ms", nanoseconds / 1e6),
        _ => format!("{:.2} s", nanoseconds / 1e9),
    }
}

fn percent(ratio: f64) -> String {
    if ratio > 100.0 { ">100x".into() } else { format!("{:+.1}%", 100.0 * (ratio - 1.0)) }
}
