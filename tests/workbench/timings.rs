//! `wavesat timings`, on traces that are made up here.

use serde_json::json;

use crate::{Desk, PAIRABLE, assert_has, row};

const HEADER: &str = "\"Kind\",\"Agent_Id\",\"Kernel_Name\",\"Start_Timestamp\",\"End_Timestamp\",\
    \"Workgroup_Size_X\",\"Workgroup_Size_Y\",\"Workgroup_Size_Z\",\"Grid_Size_X\",\"Grid_Size_Y\",\"Grid_Size_Z\"\n";
const SYMBOL: &str = "_ZN2ns5scaleILj16EEEvPfi";
const DEMANGLED: &str = "void ns::scale<16u>(float*, int)";

/// 21 dispatches of each kernel, with its grid and its median in nanoseconds. The first is cold.
pub fn trace(kernels: &[(&str, u32, u64)]) -> String {
    let (mut text, mut now) = (HEADER.to_owned(), 1_551_000_000_000_007);
    for round in 0..21 {
        for (name, grid, median) in kernels {
            let end = now + if round == 0 { 5 * median } else { median * (998 + round % 5) / 1000 };
            text += &format!("\"KERNEL_DISPATCH\",\"Agent 1\",\"{name}\",{now},{end},64,1,1,{grid},1,1\n");
            now = end + 3001;
        }
    }
    text
}

fn desk() -> Desk {
    let desk = Desk::new();
    let before = [("blur", 512, 100_000), (DEMANGLED, 64, 50_000), ("copy", 64, 20_000), ("gone", 64, 9000)];
    let after = [("blur.kd", 512, 90_000), (DEMANGLED, 64, 53_000), ("copy", 64, 20_100)];
    desk.write("before.csv", trace(&before)).write("after.csv", trace(&after));
    desk
}

#[test]
fn each_kernel_gets_a_verdict_and_the_times_add_up() {
    let text = desk().run("timings before.csv after.csv").success();
    assert_eq!(row(&text, "blur").join(" "), "512 / 64 21 100.00 us 90.00 us -10.0% -10.1% to -9.9% faster");
    assert_eq!(row(&text, DEMANGLED).last(), Some(&"slower"));
    assert_has(&row(&text, "copy").join(" "), "+0.5% +0.4% to +0.6% within noise");
    assert_eq!(row(&text, "total").join(" "), "3 3.57 ms 3.43 ms -4.1%");
    assert_has(&text, "ran only before: gone.");
    let finer = desk().run("timings before.csv after.csv --threshold 0.2%").success();
    assert_eq!(row(&finer, "copy").last(), Some(&"slower"));
}

#[test]
fn the_slower_list_is_what_skip_takes() {
    let desk = desk();
    let function = |name| format!(".type {name},@function\n{name}:\n{PAIRABLE}s_setpc_b64 s[30:31]\n");
    desk.write("a.s", function("blur") + &function(SYMBOL));
    let build = |options: &str| {
        desk.run(&format!("opt a.s -o b.s --mcpu gfx1100 --wave 32 --report run.json {options}")).success();
        desk.json("run.json")["files"][0]["functions"].clone()
    };
    let blur = build("")[0].clone();
    let predicted = blur["after"]["score"].as_f64().unwrap() / blur["before"]["score"].as_f64().unwrap();
    // With --mangled-kernels and with --truncate-kernels.
    for name in [format!("{SYMBOL}.kd"), "scale".into()] {
        for side in ["before", "after"] {
            desk.write(&format!("{side}2.csv"), desk.read(&format!("{side}.csv")).replace(DEMANGLED, &name));
        }
        let text = desk.run("timings before2.csv after2.csv --predicted run.json --slower list").success();
        assert_eq!(desk.read("list"), format!("{SYMBOL}\n"));
        assert_has(&row(&text, "blur").join(" "), &format!("{:+.1}% faster", 100.0 * (predicted - 1.0)));
        assert_has(&text, "The report has 2 of 3 kernels; of the 2 that changed, 1 went the predicted way.");
    }
    desk.refuses("timings before.csv after.csv --report run.json", 2, "--predicted reads one");
    desk.run("timings before.csv after.csv --slower list").success();
    let functions = build("--skip @list");
    assert_eq!([&functions[0]["status"], &functions[1]["status"]], ["improved", "skipped"]);
}

#[test]
fn launch_shapes_stay_apart_and_a_kernel_is_slower_only_on_balance() {
    let desk = Desk::new();
    desk.write("before.csv", trace(&[(SYMBOL, 64, 10_000), (SYMBOL, 4096, 900_000)]));
    desk.write("after.csv", trace(&[(DEMANGLED, 64, 12_000), (DEMANGLED, 4096, 800_000)]));
    desk.run("timings before.csv after.csv --slower list --report out.json").success();
    let kernels = desk.json("out.json")["kernels"].clone();
    let verdicts = [0, 1].map(|at| json!([kernels[at]["grid"][0], kernels[at]["verdict"]]));
    assert_eq!(verdicts, [json!([4096, "faster"]), json!([64, "slower"])]);
    assert_eq!(desk.read("list"), "");
}

#[test]
fn runs_that_disagree_widen_the_interval() {
    let desk = Desk::new();
    for (name, median) in [("a/1", 100_000), ("a/2", 108_000), ("b/1", 97_000), ("b/2", 104_000)] {
        desk.write(&format!("{name}_kernel_trace.csv"), trace(&[("blur", 64, median)]));
        desk.write(&format!("{name}_agent_info.csv"), "\"Node_Id\"\n0\n");
    }
    let verdict = |traces: &str| row(&desk.run(&format!("timings {traces}")).success(), "blur").join(" ");
    assert_has(&verdict("a/1_kernel_trace.csv b/1_kernel_trace.csv"), "faster");
    assert_has(&verdict("a b"), "within noise");
    assert_eq!(verdict("--before a/1_kernel_trace.csv a/2_kernel_trace.csv --after b"), verdict("a b"));
    desk.write("joined.csv", desk.read("a/1_kernel_trace.csv") + &desk.read("a/2_kernel_trace.csv"));
    assert_eq!(verdict("joined.csv b"), verdict("a b"));
}

#[test]
fn a_trace_reads_the_same_as_a_spreadsheet_saves_it() {
    let desk = desk();
    let (clean, expected) = (desk.read("before.csv"), desk.run("timings before.csv after.csv").success());
    let parted_by = |mark: &str| clean.replace(", int", "# int").replace(',', mark).replace("# int", ", int");
    let utf16 = format!("\u{feff}{}", parted_by("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reversed: String =
        clean.lines().skip(1).collect::<Vec<_>>().iter().rev().flat_map(|line| [line, "\n"]).collect();
    let variants: [Vec<u8>; 5] = [
        format!("\u{feff}{}", parted_by(";").replace('"', "").replace('\n', "\r\n")).into(),
        format!("sep=;\nFirst try;;\n\n{};;;;\n", parted_by(";")).into(),
        clean.replace("Kernel_Name", " kernel name").replace('\n', "\r").into(),
        format!("{HEADER}{reversed}").into(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(desk.write("saved.csv", variant).run("timings saved.csv after.csv").success(), expected);
    }
}

#[test]
fn a_trace_that_cannot_be_read_gets_its_cause() {
    let desk = desk();
    let with = |times: &str| format!("{HEADER}KERNEL_DISPATCH,1,blur,{times}\n");
    let cases = [
        (
            with("1.55187E+15,1.55187E+15,64,1,1,512,1,1"),
            "bad.csv:2:1: error: Start_Timestamp is `1.55187E+15`: a spreadsheet",
        ),
        (with("1751874061244690000,1751874061254690000,64,1,1,512,1,1"), "a spreadsheet has rounded"),
        (with("900,800,64,1,1,512,1,1"), "ends before it starts"),
        (with("900,9"), "was the trace cut off?"),
        (with("900,990,64,1,1,7,1,1"), "no kernel ran on both sides"),
        (HEADER.into(), "no kernel dispatch"),
        (HEADER.replace("Kind", "Counter_Name"), "this lists counters"),
        ("SQLite format 3\0".into(), "this is a rocpd database"),
        ("\"Name\",\"Calls\"\nblur,3\n".into(), "no row names the columns"),
    ];
    for (text, cause) in cases {
        desk.write("bad.csv", text).refuses("timings bad.csv after.csv", 1, cause);
    }
    desk.refuses("timings before.csv after.csv --slower after.csv", 2, "would overwrite after.csv");
    desk.sample("report.json").refuses("timings before.csv after.csv --predicted report.json", 2, "--target");
}
