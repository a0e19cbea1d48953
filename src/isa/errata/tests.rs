use std::fs;
use std::path::Path;

use super::*;

fn repo(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whole generations go by their own names.
fn chips(families: &[Family]) -> String {
    if families == Family::ALL {
        return "all".into();
    }
    let mut names: Vec<String> = Vec::new();
    for family in families {
        let mut siblings = Family::ALL.iter().filter(|other| other.generation() == family.generation());
        names.push(match siblings.all(|sibling| families.contains(sibling)) {
            true => format!("gfx{}", family.generation()),
            false => format!("{family:?}").to_lowercase(),
        });
    }
    names.dedup();
    names.join(", ")
}

fn row(erratum: &&Erratum) -> String {
    let Description { treatment, what, source } = erratum.description;
    let lint = erratum.severity.map_or(String::new(), |severity| severity.to_string());
    let opt = format!("{treatment:?}").to_lowercase();
    format!("| `{}` | {} | {what} | {opt} | {lint} | {source} |", erratum.name, chips(erratum.families))
}

#[test]
fn the_manual_shows_the_table() {
    let manual = fs::read_to_string(repo("docs/hazards.md")).unwrap();
    let shown: Vec<&str> = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Name | Chips |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .collect();
    let rows: Vec<String> = ALL.iter().map(row).collect();
    assert!(shown == rows, "docs/hazards.md should show these rows:\n{}\n", rows.join("\n"));
}

#[test]
fn each_row_has_a_case() {
    let cases = fs::read_dir(repo("tests/cases/errata")).unwrap();
    let paths = cases.map(|case| case.unwrap().path()).chain([repo("tests/code_objects.rs")]);
    let texts: Vec<String> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    let mut covered: Vec<&str> =
        lines.filter_map(|line| line.trim_start_matches([';', '/']).strip_prefix(" ERRATUM: ")).collect();
    covered.sort_unstable();
    covered.dedup();
    let mut names: Vec<&str> = ALL.iter().map(|erratum| erratum.name).collect();
    names.sort_unstable();
    assert_eq!(covered, names);
}

#[test]
fn a_generic_target_has_the_errata_of_all_its_chips() {
    let generics = [
        ("gfx9-generic", &["gfx900", "gfx902", "gfx904", "gfx906", "gfx909", "gfx90c"][..]),
        ("gfx9-4-generic", &["gfx942", "gfx950"]),
        ("gfx10-1-generic", &["gfx1010", "gfx1011", "gfx1012", "gfx1013"]),
        ("gfx10-3-generic", &["gfx1030", "gfx1036"]),
        ("gfx11-generic", &["gfx1100", "gfx1103", "gfx1150", "gfx1153"]),
        ("gfx12-generic", &["gfx1200", "gfx1201"]),
    ];
    assert_eq!(Target::names().filter(|name| name.ends_with("generic")).count(), generics.len());
    for (generic, chips) in generics {
        for erratum in ALL {
            let affects = |name: &&str| erratum.affects(Target::parse(name, None).unwrap());
            assert_eq!(affects(&generic), chips.iter().any(affects), "{} on {generic}", erratum.name);
        }
    }
}
