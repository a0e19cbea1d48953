//! `wavesat cost`, and what a cost model changes.

use crate::common::{repo, run};
use crate::rules::NEEDS_LITERAL;
use crate::{Desk, assert_has, row};

#[test]
fn shipped_models_are_listed_and_shown_with_sources() {
    let desk = Desk::new();
    let list = desk.run("cost list").success();
    for name in ["throughput", "latency", "size"] {
        assert_eq!(row(&list, name)[0], "Fewest");
        assert_eq!(
            row(&desk.run(&format!("cost show {name}")).success(), "latency.vmem")[..2],
            ["320", "believed:"]
        );
    }
}

#[test]
fn a_stored_cost_file_of_format_1_opens_and_changes_the_output() {
    let desk = Desk::new();
    let text = desk.sample("cost.toml").run("cost show cost.toml").success();
    assert_eq!(row(&text, "price.salu"), ["200", "a", "guess"]);
    assert_eq!(row(&text, "price.valu"), ["100", "another", "guess"]);
    assert_eq!(row(&text, "latency.gfx11.lds"), ["64"]);
    desk.write("a.s", NEEDS_LITERAL);
    let optimize =
        |cost: &str| desk.run(&format!("opt a.s -O1 --mcpu gfx1250 --wave 32 --cost {cost}")).success();
    assert_has(&optimize("throughput"), "s_mov_b32");
    assert_eq!([optimize("cost.toml"), optimize("size")], [NEEDS_LITERAL; 2]);
}

#[test]
fn a_mistake_in_a_cost_file_is_pointed_at() {
    let desk = Desk::new();
    desk.write("bad.toml", "format = 1\nname = 'bad'\nprice.vlau = 3\n");
    desk.refuses("cost show bad.toml", 1, "bad.toml:3:14: error: unknown key `price.vlau`");
}

#[test]
fn each_shipped_model_wins_or_ties_on_its_own_score() {
    // The search is heuristic, so on a few functions one model may beat another at its own game.
    let desk = Desk::new();
    run(desk.command("cost compare --no-check --report r.json").arg(repo("corpus"))).success();
    let report = desk.json("r.json");
    let outputs = report["outputs"].as_array().unwrap();
    assert_eq!(report["models"], serde_json::json!(["throughput", "latency", "size"]));
    for (model, own) in outputs.iter().enumerate() {
        let best = outputs.iter().map(|output| output["scores"][model].as_u64()).min().unwrap();
        assert_eq!(own["scores"][model].as_u64(), best, "{}", report["models"][model]);
    }
    assert!(outputs[2]["metrics"]["bytes"].as_u64() < outputs[0]["metrics"]["bytes"].as_u64());
}

#[test]
fn a_sweep_varies_one_number() {
    let desk = Desk::new();
    desk.write("a.s", NEEDS_LITERAL);
    let command = "cost compare a.s -O1 --mcpu gfx1250 --wave 32";
    desk.run(&format!("{command} --sweep price.salu=0,1000 --report r.json")).success();
    let report = desk.json("r.json");
    assert_eq!(report["models"][1], "throughput[price.salu=1000]");
    assert_eq!([0, 1].map(|model| &report["outputs"][model]["metrics"]["pairs"]), [1, 0]);
    desk.refuses(&format!("{command} --sweep price.nothing=1"), 2, "unknown key");
    desk.refuses(&format!("{command} --sweep price.salu=x"), 2, "not a whole number");
}
