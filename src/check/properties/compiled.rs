//! Branchy programs, as clang compiles them, go through the optimizer and the checker.

use std::sync::Arc;

use rayon::prelude::*;

use super::setting;
use super::structured::{Build, source};
use crate::asm::{Function, Module, ReadOptions};
use crate::check::interpreter::{first_difference, first_lost_wait};
use crate::pipeline::compare::{Verdict, compare};
use crate::pipeline::default_settings;
use crate::pipeline::{Optimizer, Status};
use crate::rules::{Engine, RuleSet};

const FUNCTIONS_PER_FILE: u64 = 4;
const FILES: u32 = 7;
/// On gfx1100 in wave64, the only write between the read of a lane mask and an `s_getpc` there becomes dead.
const MASK_BEFORE_GETPC: u64 = 16_777_570;
const STATEMENTS: usize = 30;

fn read(text: &str) -> Module {
    Module::read(text, &ReadOptions::default()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The number picks the programs, the chip and the optimization level.
pub fn file(number: u64, statements: usize) -> Module {
    let first = number * FUNCTIONS_PER_FILE;
    read(&Build::numbered(number).compile(&source(first..first + FUNCTIONS_PER_FILE, statements)))
}

#[test]
fn no_rewrite_of_a_branchy_program_fails() {
    let files = setting("WAVESAT_CASES").map_or(FILES, |cases| cases.div_ceil(FUNCTIONS_PER_FILE as u32));
    let first = u64::from(setting("WAVESAT_SEED").unwrap_or(0)) << 24;
    let optimizer = Optimizer::new(default_settings());
    let engine = |target| Arc::new(Engine::new(&RuleSet::shipped(), target));
    let improved =
        (first..first + u64::from(files)).into_par_iter().chain([MASK_BEFORE_GETPC]).map(|number| {
            let input = file(number, STATEMENTS);
            let (mut results, mut improved): (Vec<Function>, u32) = (Vec::new(), 0);
            for function in &input.functions {
                let outcome = optimizer.function(function).unwrap();
                assert_eq!(outcome.warnings(), [], "{:?}", Build::numbered(number));
                let difference = first_difference(function, &outcome.function, 1..3);
                assert!(difference.is_none(), "{}: {difference:?}", function.name);
                assert_eq!(first_lost_wait(function, &outcome.function, 1..3), None, "{}", function.name);
                improved += u32::from(outcome.status == Status::Improved);
                results.push(outcome.function);
            }
            // Read back from text, the results no longer say which line each instruction came from.
            for finding in compare(&input, &read(&input.print(&results)), engine, false).unwrap() {
                assert_eq!(finding.verdict, Verdict::Equivalent, "{}", finding.name);
            }
            improved
        });
    let improved: u32 = improved.sum();
    assert!(2 * improved > files * FUNCTIONS_PER_FILE as u32, "only {improved} functions changed");
}
