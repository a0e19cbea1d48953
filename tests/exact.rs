//! `--extractor exact` from the command line: its output, its report and its line in the table.

mod common;

use std::fs;
use std::path::Path;

use common::{repo, run, wavesat};
use serde_json::Value;

/// The totals of a run over the shipped gfx1250 files, which leaves its report at `report`.
fn totals(extractor: &[&str], report: &Path) -> Value {
    let mut command = wavesat();
    command.arg("batch").arg(repo("corpus/gfx1250")).args(["--mcpu", "gfx1250"]).args(extractor);
    run(command.arg("--out").arg(report.with_extension("out")).arg("--report").arg(report)).success();
    serde_json::from_slice::<Value>(&fs::read(report).unwrap()).unwrap()["totals"].take()
}

#[test]
fn only_an_exact_run_reports_the_gap() {
    let folder = tempfile::tempdir().unwrap();
    let (default, exact) = (folder.path().join("default.json"), folder.path().join("exact.json"));
    let table = |report: &Path| run(wavesat().arg("report").arg(report)).success();
    let by_default = totals(&[], &default);
    assert!(by_default.get("exact").is_none());
    assert!(!table(&default).contains("exact extractor"));

    let totals = totals(&["--extractor", "exact"], &exact);
    let figure = |name: &str| totals["exact"][name].as_u64().unwrap();
    assert_eq!(totals["check_failures"], by_default["check_failures"]);
    assert!(figure("not_proved") < figure("blocks"));
    assert!((1..=figure("default_cost")).contains(&figure("exact_cost")));
    assert_eq!(figure("improved") > 0, figure("exact_cost") < figure("default_cost"));
    assert!(table(&exact).contains(&format!("exact extractor: {} blocks", figure("blocks"))));
}
