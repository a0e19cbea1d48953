//! Faults are planted in the optimizer's output for `corpus/`. The checker must accept none that the
//! interpreter can see. For a longer search: `WAVESAT_MUTANTS=50000 cargo test --profile quick --lib mutation`.

#![expect(clippy::ptr_arg, reason = "all mutations have one signature, and some change the length")]

use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;

use super::{SHIPPED, equivalent};
use crate::asm::{Function, Inst, Module, ReadOptions, Value};
use crate::check::interpreter::first_difference;
use crate::driver::default_settings;
use crate::isa::{Flags, Regs, Target, Unit, Wave};
use crate::optimize::Optimizer;
use crate::rules::Engine;

const MUTANTS: usize = 2100;
/// Larger functions would only make the test slow.
const MAX_INSTRUCTIONS: usize = 200;
/// The interpreter also runs one in this many of the refused mutants, to show that the faults are real.
const SAMPLE: usize = 10;

/// Changes a block at one instruction; `None` if it does not apply there.
type Mutation = fn(&mut Vec<Inst>, usize, Target, &mut Rng) -> Option<()>;

const MUTATIONS: [(&str, Mutation); 6] = [
    ("wrong register", wrong_register),
    ("swapped dependent instructions", swap_dependent),
    ("dropped restore", drop_restore),
    ("swapped operands of a subtraction", swap_subtraction),
    ("write moved across an EXEC change", cross_exec_change),
    ("pair with a true dependence", pair_dependent),
];

fn wrong_register(insts: &mut Vec<Inst>, at: usize, target: Target, random: &mut Rng) -> Option<()> {
    let named: Vec<Regs> =
        insts.iter().flat_map(|inst| &inst.operands).filter_map(|operand| operand.regs()).collect();
    let operand = random.choice(insts[at].operands.iter_mut())?;
    let old = operand.regs()?;
    let is_like =
        |new: &Regs| *new != old && new.len == old.len && new.first.is_vector() == old.first.is_vector();
    operand.value = Value::Regs(random.choice(named.into_iter().filter(is_like).collect::<Vec<_>>())?);
    insts[at].is_encodable(target).then_some(())
}

fn feeds(first: &Inst, second: &Inst) -> bool {
    first.writes().any(|written| second.reads().any(|read| read.overlaps(written)))
}

/// The next instruction that is neither a hint nor the end of the block.
fn next(insts: &[Inst], at: usize) -> Option<usize> {
    let next = (at + 1..insts.len()).find(|&next| !insts[next].is(Flags::HINT | Flags::HAZARD_WAIT))?;
    (!insts[next].is(Flags::BRANCH | Flags::NO_FALL_THROUGH)).then_some(next)
}

fn swap_dependent(insts: &mut Vec<Inst>, at: usize, _: Target, _: &mut Rng) -> Option<()> {
    let next =
        next(insts, at).filter(|&next| feeds(&insts[at], &insts[next]) || feeds(&insts[next], &insts[at]))?;
    insts.swap(at, next);
    Some(())
}

fn drop_restore(insts: &mut Vec<Inst>, at: usize, _: Target, _: &mut Rng) -> Option<()> {
    let name = insts[at].op().name();
    (insts[at].writes_exec() && (name.starts_with("s_mov") || name.starts_with("s_or_b")))
        .then(|| _ = insts.remove(at))
}

fn swap_subtraction(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    let inst = Some(&insts[at]).filter(|inst| inst.is(Flags::PURE) && inst.op().name().contains("_sub"))?;
    let mut operands = inst.operands.clone();
    let first = operands.iter().position(|operand| !operand.access.writes())?;
    operands.swap(first, first + 1);
    let swapped = Inst::build(target, inst.op(), &operands)?;
    insts[at] = Inst { dual: inst.dual.clone(), origin: inst.origin.clone(), ..swapped };
    Some(())
}

fn cross_exec_change(insts: &mut Vec<Inst>, at: usize, _: Target, random: &mut Rng) -> Option<()> {
    let writes_vector =
        |inst: &Inst| inst.unit() == Unit::Valu && inst.writes().any(|regs| regs.first.is_vector());
    let is_write = |&other: &usize| writes_vector(&insts[other]);
    let write = if random.bool() { (0..at).rfind(is_write) } else { (at + 1..insts.len()).find(is_write) };
    let moved = insts.remove(write.filter(|_| insts[at].writes_exec())?);
    insts.insert(at, moved);
    Some(())
}

fn pair_dependent(insts: &mut Vec<Inst>, at: usize, target: Target, _: &mut Rng) -> Option<()> {
    let is_half = |inst: &Inst| inst.dual.is_none() && inst.as_half(target).is_some();
    let next = next(insts, at)
        .filter(|&next| is_half(&insts[at]) && is_half(&insts[next]) && feeds(&insts[at], &insts[next]))?;
    insts[at].dual = Some(Box::new(insts.remove(next)));
    Some(())
}

struct Subject {
    before: Function,
    after: Function,
}

fn subjects() -> Vec<Subject> {
    let optimizer = Optimizer::new(default_settings());
    let files =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus")).sort_by_file_name();
    let paths = files
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("s".as_ref()));
    let functions = paths.flat_map(|path| {
        let options = ReadOptions {
            default_mcpu: path
                .parent()
                .and_then(Path::file_name)
                .map(|name| name.to_string_lossy().into_owned()),
            default_wave: path.to_string_lossy().ends_with(".w64.s").then_some(Wave::W64),
            ..ReadOptions::default()
        };
        Module::read(&std::fs::read_to_string(&path).unwrap(), &options).unwrap().functions
    });
    let small = functions.filter(|function| function.insts().count() <= MAX_INSTRUCTIONS);
    small.map(|before| Subject { after: optimizer.function(&before).unwrap().function, before }).collect()
}

/// A subject's place, and a mutant of its output.
fn mutate(subjects: &[Subject], mutation: Mutation, random: &mut Rng) -> (usize, Function) {
    loop {
        let index = random.usize(..subjects.len());
        let function = &subjects[index].after;
        let sites = function
            .blocks
            .iter()
            .enumerate()
            .flat_map(|(id, block)| (0..block.insts.len()).map(move |at| (id, at)));
        let mut sites: Vec<(usize, usize)> = sites.collect();
        random.shuffle(&mut sites);
        let mut mutant = function.clone();
        for (block, at) in sites {
            let insts = &mut mutant.blocks[block].insts;
            if mutation(insts, at, function.target, random).is_some() {
                return (index, mutant);
            }
            insts[at].clone_from(&function.blocks[block].insts[at]);
        }
    }
}

#[test]
fn no_mutant_that_the_interpreter_tells_apart_is_accepted() {
    let count =
        std::env::var("WAVESAT_MUTANTS").map_or(MUTANTS, |text| text.parse().expect("it is a number"));
    let subjects = subjects();
    let mut engines = rustc_hash::FxHashMap::default();
    for target in subjects.iter().map(|subject| subject.before.target) {
        engines.entry(target).or_insert_with(|| Engine::new(&SHIPPED, target));
    }
    for (seed, (kind, mutation)) in (0..).zip(MUTATIONS) {
        let try_one = |number: usize| {
            let (index, mutant) =
                mutate(&subjects, mutation, &mut Rng::with_seed(seed << 32 | number as u64));
            let before = &subjects[index].before;
            let is_accepted = equivalent(before, &mutant, &engines[&before.target], false).is_ok();
            let seeds =
                if is_accepted { 0..16 } else { 1..if number.is_multiple_of(SAMPLE) { 5 } else { 1 } };
            let difference = first_difference(before, &mutant, seeds);
            assert!(
                !is_accepted || difference.is_none(),
                "{kind} {number} in {} passed: {difference:?}",
                before.name
            );
            (usize::from(is_accepted), usize::from(difference.is_some()))
        };
        let each = count.div_ceil(MUTATIONS.len());
        let (accepted, seen) =
            (0..each).into_par_iter().map(try_one).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let sampled = each.div_ceil(SAMPLE);
        println!(
            "{kind}: {accepted} of {each} accepted; the interpreter sees {seen} of a sample of {sampled}"
        );
        assert!(seen * 3 >= sampled, "{kind}: the interpreter sees only {seen} of {sampled} faults");
    }
}
