//! The rules against what LLVM put into the project's corpus.

use std::path::Path;

use super::listing;
use crate::asm::{Function, Module, ReadOptions};
use crate::finish::{run, strip};
use crate::hazards::{lint, new_fault, wait_states};
use crate::isa::{Flags, Wave};

fn functions() -> Vec<Function> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let entries = walkdir::WalkDir::new(corpus).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "s"));
    let functions = files.flat_map(|file| {
        let options = ReadOptions {
            default_mcpu: file.path().iter().nth_back(1).map(|folder| folder.to_string_lossy().into()),
            default_wave: file.file_name().to_string_lossy().ends_with(".w64.s").then_some(Wave::W64),
            ..ReadOptions::default()
        };
        Module::read(&std::fs::read_to_string(file.path()).unwrap(), &options).unwrap().functions
    });
    functions.collect()
}

fn count(function: &Function, flags: Flags) -> u32 {
    function.insts().filter(|inst| inst.is(flags)).map(|inst| u32::from(wait_states(inst).max(1))).sum()
}

#[test]
fn finishing_stripped_code_needs_no_more_than_llvm_did() {
    let (mut before, mut bare, mut after) = (0, 0, 0);
    for function in functions() {
        let mut finished = function.clone();
        strip(&mut finished).unwrap();
        bare += count(&finished, Flags::HAZARD_WAIT);
        run(&mut finished, true);
        assert_eq!(new_fault(&function, &finished), None, "{} on {}", function.name, function.target.name);
        let once = listing(&finished);
        run(&mut finished, true);
        assert_eq!(listing(&finished), once);
        before += count(&function, Flags::HAZARD_WAIT | Flags::HINT);
        after += count(&finished, Flags::HAZARD_WAIT | Flags::HINT);
    }
    assert!(after < before && bare * 20 < before, "{before} before, {bare} stripped, {after} after");
}

#[test]
fn a_wait_that_llvm_added_is_missed_when_it_is_deleted() {
    let mut random = fastrand::Rng::with_seed(4);
    let (mut deleted, mut missed) = (0, 0);
    for function in functions() {
        let known = lint(&function).len();
        let places = function.blocks.iter_enumerated().flat_map(|(block, code)| {
            let waits = code.insts.iter().enumerate().filter(|(_, inst)| inst.is(Flags::HAZARD_WAIT));
            waits.map(move |(at, _)| (block, at))
        });
        for (block, at) in random.choose_multiple(places, 4) {
            let mut mutant = function.clone();
            mutant.blocks[block].insts.remove(at);
            deleted += 1;
            missed += usize::from(lint(&mutant).len() > known);
        }
    }
    // LLVM's own waits are not all needed.
    assert!(deleted > 100 && missed * 10 >= deleted * 9, "{missed} of {deleted}");
}
