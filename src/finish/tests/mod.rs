//! In these programs `;` separates instructions, and `+` marks one that finishing must add.

mod corpus;
mod finishing;
mod rules;

use crate::asm::{Function, Module, ReadOptions};
use crate::hazards::{lint, new_fault};
use crate::isa::Wave;

/// Reads one function for a chip such as `gfx1100` or `gfx1100/64`.
pub fn function(chip: &str, program: &str) -> Function {
    let name = chip.trim_end_matches("/64");
    let wave = if name != chip || name.starts_with("gfx9") { Wave::W64 } else { Wave::W32 };
    let options = ReadOptions { mcpu: Some(name.into()), wave: Some(wave), ..ReadOptions::default() };
    let text: String = program.split(';').map(|line| line.trim().replace('#', ";") + "\n").collect();
    let mut module = Module::read(&text, &options).unwrap_or_else(|error| panic!("{program}: {error}"));
    assert_eq!(module.functions.len(), 1, "{program}");
    module.functions.remove(0)
}

fn listing(function: &Function) -> Vec<String> {
    function.insts().map(|inst| inst.print(function.target)).collect()
}

/// The program without and with its marked instructions, both ending in `s_endpgm`.
fn both(chip: &str, program: &str) -> (Function, Function) {
    let unmarked: Vec<&str> = program.split(';').filter(|line| !line.trim().starts_with('+')).collect();
    let whole = |program: String| function(chip, &(program + "; s_endpgm"));
    (whole(unmarked.join(";")), whole(program.replace('+', "")))
}

/// Finishing adds exactly the marked instructions, and then nothing more.
#[track_caller]
fn finishes(chip: &str, program: &str) {
    let (bare, cured) = both(chip, program);
    let mut finished = bare.clone();
    for _ in 0..2 {
        super::run(&mut finished, false);
        assert_eq!(listing(&finished), listing(&cured), "on {chip}");
    }
    assert_eq!(new_fault(&bare, &finished), None, "{program} on {chip}");
}

/// The marked instructions cure a fault that is found without them, and stripping takes them out again.
#[track_caller]
fn cures(chip: &str, program: &str) {
    finishes(chip, program);
    let (bare, mut cured) = both(chip, program);
    assert!(lint(&bare).len() > lint(&cured).len(), "{program} on {chip}");
    assert!(new_fault(&cured, &bare).is_some(), "{program} on {chip}");
    super::strip(&mut cured).unwrap();
    assert_eq!(listing(&cured), listing(&bare), "on {chip}");
}

/// The program needs nothing.
#[track_caller]
fn is_safe(chip: &str, program: &str) {
    finishes(chip, program);
    assert_eq!(lint(&both(chip, program).0), [], "{program} on {chip}");
}
