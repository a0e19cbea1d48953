//! Imports run one way, from the command down to the instruction tables, which alone name opcodes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::isa::spelling;

/// What any module may use.
const PLUMBING: [&str; 3] = ["diagnostic", "names", "text"];

/// Each module with those that it may use directly. It may also use whatever they may.
const LAYERS: [(&str, &[&str]); 21] = [
    ("isa", &[]),
    ("asm", &["isa"]),
    ("rules", &["isa"]),
    ("cfg", &["asm"]),
    ("hazards", &["cfg"]),
    ("cost", &["hazards"]),
    ("modes", &["hazards"]),
    ("ir", &["cfg"]),
    ("egraph", &["ir", "rules"]),
    ("extract", &["egraph", "cost"]),
    ("control", &["cost", "rules"]),
    ("finish", &["hazards"]),
    // The checker shares no decision with the optimizer.
    ("check", &["cfg", "rules"]),
    ("pipeline", &["modes", "extract", "control", "finish", "check"]),
    ("container", &["cfg"]),
    ("files", &["pipeline", "container"]),
    ("workbench", &["pipeline"]),
    ("report", &["workbench"]),
    ("api", &["files"]),
    ("stages", &["api"]),
    ("cli", &["api", "report"]),
];

fn may_use(module: &str, other: &str) -> bool {
    let below = LAYERS.iter().find(|(name, _)| *name == module).map_or(&[][..], |(_, below)| below);
    module == other || PLUMBING.contains(&other) || below.iter().any(|lower| may_use(lower, other))
}

/// The source files under `path`, without tests, which may drive the whole pipeline.
fn sources(path: &Path) -> Vec<PathBuf> {
    let name = path.file_stem().unwrap().to_str().unwrap();
    if name.ends_with("tests") || name == "properties" {
        return Vec::new();
    }
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|it| *it == "rs").map(|_| path.to_owned()).into_iter().collect(),
    }
}

/// The modules that `crate::` leads to.
fn imports(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let heads = paths.map(|path| path.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap());
    heads.filter(|head| head.starts_with(char::is_lowercase)).collect()
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in sources(&root) {
        let top = Path::new(file.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        if module == "lib" || module == "main" {
            continue;
        }
        assert!(PLUMBING.contains(&module) || LAYERS.iter().any(|(name, _)| *name == module), "{module}");
        let source = fs::read_to_string(&file).unwrap();
        let wrong = imports(&source).into_iter().filter(|other| !may_use(module, other));
        faults.extend(wrong.map(|other| format!("{} uses {other}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_import_against_the_grain_is_seen() {
    assert_eq!(imports("use crate::ir::Ssa;\nuse crate::{Target, cost, finish};"), ["ir", "cost", "finish"]);
    assert!(may_use("extract", "isa") && !may_use("check", "ir") && !may_use("extract", "pipeline"));
}

/// The string literals in `source` that start as an instruction's name does.
fn opcodes_in(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let literals = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
    // `lds_direct` is an operand.
    literals.filter(|text| spelling::looks_like_instruction(text) && *text != "lds_direct").collect()
}

#[test]
fn only_isa_names_opcodes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    // The checker and the interpreter give instructions their meaning by name, apart from the optimizer's tables.
    let is_exempt =
        |file: &PathBuf| ["isa", "check"].iter().any(|module| file.starts_with(root.join(module)));
    for file in sources(&root).iter().filter(|file| !is_exempt(file)) {
        assert_eq!(opcodes_in(&fs::read_to_string(file).unwrap()), [""; 0], "{}", file.display());
    }
    assert_eq!(opcodes_in(r#"code.text("s_nop 0", "slot"); // of v_nop"#), ["s_nop 0"]);
}
