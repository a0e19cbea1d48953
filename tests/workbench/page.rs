//! The HTML page, in a real browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::Desk;
use crate::common::run;
use crate::timings::trace;

/// Uses the page as a reader would, and leaves what it saw in place of the page.
const READER: &str = r##"<script>
const texts = (selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent);
const press = (selector, part) => [...document.querySelectorAll(selector)].find((found) => found.textContent.includes(part)).click();
const names = () => texts("tr.function td:first-child");
const seen = { names: names(), cards: texts("#metrics strong"), targets: texts("#targets span"), rules: texts("#rules span") };
seen.bars = [...document.querySelectorAll("#targets .bar")].map((bar) => bar.getBoundingClientRect().width);
press("#metrics button", "cycles");
seen.cycleTargets = texts("#targets span");
press("th button", "cycles");
press("th button", "cycles");
seen.byCyclesDescending = names();
press("tr.function", "</");
seen.diff = texts("tr.detail pre span");
document.querySelector("#filter").value = "SKIPPED";
document.querySelector("#filter").dispatchEvent(new Event("input"));
seen.filtered = names();
seen.refused = texts("#refused li");
seen.injected = document.querySelectorAll("img, b").length;
seen.requests = performance.getEntriesByType("resource").length;
document.documentElement.textContent = encodeURIComponent(JSON.stringify(seen));
</script>"##;

fn percent_decoded(text: &str) -> Vec<u8> {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}

/// What `reader` leaves in place of the page.
fn seen_by(reader: &str, desk: &Desk, page: String) -> Value {
    desk.write("page.html", page + reader);
    let mut browser = Command::new("chromium");
    // Its sandbox does not start as root, as in a container. No name resolves, so it reaches no network.
    browser.args(["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]);
    browser.args(["--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", desk.path("profile").display())).arg(desk.path("page.html"));
    let dom = run(&mut browser).success();
    let left = dom.split_once("\">%7B").and_then(|(_, rest)| rest.split_once('<'));
    let (encoded, _) = left.unwrap_or_else(|| panic!("a script failed:\n{dom}"));
    serde_json::from_slice(&percent_decoded(&format!("{{{encoded}"))).unwrap()
}

#[test]
fn the_page_draws_sorts_filters_and_keeps_names_as_text() {
    let desk = Desk::new();
    let page = desk.sample("report.json").run("report report.json --html -").success();
    let seen = seen_by(READER, &desk, page);

    let markup = "</script><img src=x>";
    assert_eq!(seen["names"], json!([markup, "blur", "tail"]));
    assert_eq!(seen["cards"][0], "−15.79%");
    assert_eq!(seen["targets"], json!(["gfx1100", "−18.18%", "gfx1200", "−12.50%"]));
    let ratio = seen["bars"][1].as_f64().unwrap() / seen["bars"][0].as_f64().unwrap();
    assert!((ratio - 12.5 / 18.18).abs() < 0.01, "{ratio}");
    assert_eq!(seen["rules"], json!(["vopd", "30"]));
    assert_eq!(seen["cycleTargets"], json!(["gfx1100", "−9.09%", "gfx1200", "+6.25%"]));
    assert_eq!(seen["byCyclesDescending"], json!(["blur", "tail", markup]));
    assert_eq!(seen["diff"], json!(["@@ -1 +1 @@", "-  s_call_b64 s[0:1], <b>", "+  <!--"]));
    assert_eq!(seen["filtered"], json!(["tail"]));
    assert_eq!(seen["refused"], json!(["broken.s: 3:1: <b>bad</b>"]));
    assert_eq!((&seen["injected"], &seen["requests"]), (&json!(0), &json!(0)));
}

/// Where each dot lies against the diagonal, and what the table says.
const PLOT_READER: &str = r##"<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const diagonal = document.querySelector("#plot .diagonal");
const [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map((name) => diagonal?.[name].baseVal.value);
const above = (dot) => y1 + (dot.cx.baseVal.value - x1) * (y2 - y1) / (x2 - x1) - dot.cy.baseVal.value;
const seen = {
  dots: all("#plot circle").map((dot) => [dot.parentNode.getAttribute("class"), Math.round(above(dot))]),
  rows: all("tr.kernel").map((row) => [0, 2, 6, 8].map((at) => row.cells[at].textContent)),
  functions: all("tr.function").length,
  injected: all("img").length,
};
document.documentElement.textContent = encodeURIComponent(JSON.stringify(seen));
</script>"##;

#[test]
fn measured_times_are_plotted_against_predicted_ones() {
    let (desk, markup) = (Desk::new(), "</script><img src=x>");
    let report = desk.sample("report.json").json("report.json");
    let mut functions =
        report["files"].as_array().unwrap().iter().flat_map(|file| file["functions"].as_array().unwrap());
    let function = functions.find(|function| function["name"] == markup).unwrap();
    let [before, after] = ["before", "after"].map(|side| 100 * function[side]["score"].as_u64().unwrap());
    desk.write("before.csv", trace(&[(markup, 64, before), (markup, 128, 1000), ("other", 64, 900)]));
    desk.write("after.csv", trace(&[(markup, 64, after), (markup, 128, 1100), ("other", 64, 900)]));
    let seen = |options: &str| {
        seen_by(
            PLOT_READER,
            &desk,
            desk.run(&format!("timings before.csv after.csv --html - {options}")).success(),
        )
    };
    let with = seen(&format!("--predicted report.json --target {}", function["target"].as_str().unwrap()));
    assert_eq!((&with["dots"][0], &with["dots"][1][0]), (&json!(["better", 0]), &json!("worse")));
    assert!(with["dots"][1][1].as_i64() > Some(100), "{with}");
    assert_eq!(with["rows"][1], json!([markup, "slower", "+10.0%", with["rows"][0][2]]));
    assert_eq!((&with["functions"], &with["injected"]), (&json!(3), &json!(0)));
    let without = seen("");
    assert_eq!(
        (&without["dots"], &without["rows"][2]),
        (&json!([]), &json!(["other", "within noise", "+0.0%", ""]))
    );
}
