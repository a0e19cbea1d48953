//! Tables, JSON and CSV.

use crate::{Desk, GFX1100, PAIRABLE, assert_has, row};

#[test]
fn a_report_has_the_promised_keys() {
    let desk = Desk::new();
    desk.write("a.s", PAIRABLE).run(&format!("opt a.s {GFX1100} --report r.json")).success();
    let report = desk.json("r.json");
    assert_eq!(report["format"], 1);
    let totals = [
        ("functions", 1),
        ("functions_skipped", 0),
        ("check_failures", 0),
        ("pairs_created", 1),
        ("literals_materialized", 0),
        ("candidates_without_free_sgpr", 0),
        ("exec_writes_removed", 0),
    ];
    totals.into_iter().for_each(|(key, value)| assert_eq!(report["totals"][key], value, "{key}"));
    assert_eq!(report["files"][0]["functions"][0]["after"]["bytes"], 8);
    let vopd = report["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == "vopd");
    assert_eq!(vopd.unwrap()["uses"], 1);
}

#[test]
fn diffs_are_stored_only_on_request() {
    let desk = Desk::new();
    let diff = |options: &str| {
        desk.write("a.s", PAIRABLE).run(&format!("opt a.s {GFX1100} --report r.json {options}")).success();
        desk.json("r.json")["files"][0]["functions"][0]["diff"].as_str().map(str::to_owned)
    };
    assert_eq!(diff("--html r.html"), None);
    assert_has(&desk.read("r.html"), "+  v_dual_");
    assert_has(&diff("--diffs").unwrap(), "\n+  v_dual_");
}

#[test]
fn a_stored_report_of_format_1_opens() {
    let text = Desk::new().sample("report.json").run("report report.json").success();
    assert_has(&text, "3 files (1 refused), 3 functions: 2 improved, 1 skipped, 0 check failures");
    assert_eq!(row(&text, "VALU slots"), ["190", "160", "-15.79%", "2", "0"]);
    assert_eq!(row(&text, "VOPD pairs"), ["10", "40", "+300.00%", "2", "0"]);
    assert_eq!(row(&text, "cycles, weighted"), ["1,900", "1,850", "-2.63%", "1", "1"]);
    assert_eq!(row(&text, "gfx1200")[..2], ["1", "-12.50%"]);
}

#[test]
fn other_files_are_refused_as_reports() {
    let desk = Desk::new();
    desk.write("new.json", r#"{"format": 2}"#).write("cut.json", "{\"format\": 1,\n \"files\": [");
    desk.refuses("report new.json", 1, "a report of format 2; this wavesat reads 1");
    desk.refuses("report cut.json", 1, "cut.json:2:");
    desk.refuses("report new.json new.json new.json", 2, "--merge");
}

#[test]
fn two_runs_are_compared_by_their_outputs() {
    let desk = Desk::new();
    desk.write("in/a.s", PAIRABLE).run(&format!("batch in --out out {GFX1100} --report a.json")).success();
    desk.write("in/b.s", PAIRABLE)
        .run(&format!("batch in --out out {GFX1100} --report b.json --disable fuse"))
        .success();
    let text = desk.run("report a.json b.json").success();
    assert_has(&text, "1 function in both, 0 only in A, 1 only in B");
    assert_eq!(row(&text, "VALU slots"), ["1", "2", "+100.00%", "0", "1"]);
    assert_has(&text, "most hurt");
}

#[test]
fn names_stay_text_in_csv() {
    let text = Desk::new().sample("report.json").run("report report.json --csv -").success();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    assert_eq!(&reader.headers().unwrap()[6], "valu_after");
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 3);
    assert_eq!((&rows[0][0], &rows[0][6]), ("'=1+1,\"a\".s", "80"));
}
