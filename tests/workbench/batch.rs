//! Folders, threads and shards.

use crate::{Desk, PAIRABLE, assert_has, row};

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let desk = Desk::with_corpus();
    let tables = [1, 4]
        .map(|jobs| desk.run(&format!("batch in --out {jobs} -j {jobs} --report {jobs}/r.json")).success());
    assert_eq!(tables[0], tables[1]);
    desk.shell("diff -r 1 4").success();
    assert_eq!(desk.read("1/gfx1100/nbody.s"), desk.run("opt in/gfx1100/nbody.s").success());
    assert_ne!(desk.read("1/gfx1100/nbody.s"), desk.read("in/gfx1100/nbody.s"));
}

#[test]
fn a_bad_file_is_named_and_the_rest_finish() {
    let desk = Desk::new();
    desk.write("in/gfx1100/a.s", "v_add_f32 v0, v[1\n")
        .write("in/gfx1100/deep/b.s", PAIRABLE)
        .write("in/notes.txt", "");
    let finished = desk.run("batch in --out out --wave 32 --report r.json");
    assert_eq!(finished.code, Some(1));
    assert_has(&finished.stderr, "in/gfx1100/a.s:1:");
    assert_has(&finished.stdout, "2 files (1 refused)");
    assert_eq!(row(&finished.stdout, "VALU slots"), ["2", "1", "-50.00%", "1", "0"]);
    assert_eq!(desk.shell("find out -type f").success(), "out/gfx1100/deep/b.s\n");
    assert!(desk.json("r.json")["files"][0]["error"].as_str().unwrap().starts_with("1:"));
}

#[test]
fn results_inside_the_input_folder_are_not_read_again() {
    let desk = Desk::new();
    desk.write("gfx1100/a.s", PAIRABLE);
    for _ in 0..2 {
        assert_has(&desk.run("batch . --out out --wave 32").success(), "1 file,");
    }
    desk.run("batch gfx1100 --out gfx1100 --wave 32").success();
    assert_eq!(desk.read("gfx1100/a.s"), desk.read("out/gfx1100/a.s"));
}

#[test]
fn a_folder_without_inputs_is_refused() {
    let desk = Desk::new();
    desk.write("in/a.txt", "");
    desk.refuses("batch in --out out", 1, "no input files");
    desk.refuses("batch in/a.txt --out out", 1, "not a folder");
}

#[test]
fn merged_shards_equal_one_run() {
    let desk = Desk::with_corpus();
    let table = desk.run("batch in --out whole --report whole.json").success();
    for shard in 1..=5 {
        desk.run(&format!("batch in --out parts --shard {shard}/5 --report {shard}.json")).success();
    }
    let merged = desk.run("report --merge 3.json 1.json 5.json 2.json 4.json --report merged.json --top 5");
    assert_eq!(merged.success(), table);
    assert_eq!(desk.read("merged.json"), desk.read("whole.json"));
    desk.shell("diff -r whole parts").success();

    desk.refuses("report --merge 1.json 2.json 4.json 5.json", 1, "shard 3/5 is missing");
    desk.refuses("report --merge whole.json merged.json", 1, "is in two of the reports");
    desk.run("batch in --out parts --shard 5/5 -O0 --report 5.json").success();
    desk.refuses("report --merge 1.json 2.json 3.json 4.json 5.json", 1, "different settings");
}
