//! Faults are planted in the optimizer's output, for `corpus/` and for generated branchy programs. The checker
//! must accept none that the interpreter can see. For a longer search:
//! `WAVESAT_MUTANTS=20000 cargo test --profile quick --lib mutation`.

#![expect(clippy::ptr_arg, reason = "all mutations have one signature, and some change the length")]

use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;

use super::SHIPPED;
use super::control_faults::{MUTATIONS_OF_CONTROL, MUTATIONS_OF_WAITS};
use crate::asm::{BlockId, Function, Inst, Module, Operand, ReadOptions, Value};
use crate::cfg::Cfg;
use crate::check::interpreter::{first_difference, first_lost_wait};
use crate::check::properties::compiled;
use crate::hazards;
use crate::isa::{Flags, Op, Regs, Target, Unit, Wave, errata};
use crate::pipeline::Optimizer;
use crate::pipeline::compare::equivalent_by_any_route;
use crate::pipeline::default_settings;
use crate::rules::Engine;

/// How many mutants each test makes.
const CONTROL_MUTANTS: usize = 320;
const WAIT_MUTANTS: usize = 600;
const CORPUS_MUTANTS: usize = 2100;
const BRANCHY_MUTANTS: usize = 480;
/// The generated functions have this many statements, and there is a file of them for each so many mutants.
const STATEMENTS: usize = 14;
const MUTANTS_PER_FILE: usize = 160;
/// Larger functions would only make the test slow.
const MAX_INSTRUCTIONS: usize = 200;
/// The interpreter also runs one in this many of the refused mutants, to show that the faults are real.
const SAMPLE: usize = 10;

/// Changes a block at one instruction; `None` if it does not apply there.
pub type Mutation = fn(&mut Vec<Inst>, usize, Target, &mut Rng) -> Option<()>;

const MUTATIONS: [(&str, Mutation); 6] = [
    ("wrong register", wrong_register),
    ("swapped dependent instructions", swap_dependent),
    ("dropped restore", drop_restore),
    ("swapped operands of a subtraction", swap_subtraction),
    ("write moved across an EXEC change", cross_exec_change),
    ("pair with a true dependence", pair_dependent),
];

/// These are made only where paths meet or leave a loop, and on the way there.
const MUTATIONS_AT_EDGES: [(&str, Mutation); 6] = [
    ("wrong register", wrong_register),
    ("dropped instruction", drop_instruction),
    ("dropped restore", drop_restore),
    ("other mask operation", other_mask_operation),
    ("write moved across an EXEC change", cross_exec_change),
    ("overwritten register", overwrite),
];

fn drop_instruction(insts: &mut Vec<Inst>, at: usize, _: Target, _: &mut Rng) -> Option<()> {
    insts[at].is(Flags::PURE).then(|| _ = insts.remove(at))
}

fn other_mask_operation(insts: &mut Vec<Inst>, at: usize, target: Target, random: &mut Rng) -> Option<()> {
    const LOGIC: [&str; 5] = ["s_and_not1_", "s_or_not1_", "s_and_", "s_or_", "s_xor_"];
    let rest = LOGIC.iter().find_map(|logic| insts[at].op().name().strip_prefix(logic))?;
    let op = Op::named(&format!("{}{rest}", random.choice(LOGIC)?)).filter(|&op| op != insts[at].op())?;
    insts[at] = Inst { origin: insts[at].origin.clone(), ..Inst::build(target, op, &insts[at].operands)? };
    Some(())
}

/// That is harmless just where the register is dead in the active lanes.
fn overwrite(insts: &mut Vec<Inst>, at: usize, target: Target, random: &mut Rng) -> Option<()> {
    let is_vgpr = |operand: &&Operand| operand.regs().is_some_and(|regs| regs.first.is_vgpr());
    let named: Vec<&Operand> = insts.iter().flat_map(|inst| &inst.operands).filter(is_vgpr).collect();
    let model = random.choice(named)?;
    let victim = Operand { value: Value::Regs(model.regs()?.first.into()), ..model.clone() };
    let junk = Operand { value: Value::Bits(0x1234_5678), ..model.clone() };
    insts.insert(at, Inst::build(target, Op::named("v_mov_b32")?, &[victim, junk])?);
    Some(())
}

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
    /// The blocks that get faults.
    blocks: Vec<BlockId>,
}

fn branchy_subjects(files: usize) -> Vec<Subject> {
    let optimizer = Optimizer::new(default_settings());
    let subject = |before: Function| {
        let after = optimizer.function(&before).unwrap().function;
        let cfg = Cfg::new(&after);
        let is_cut = |block: BlockId| {
            cfg.preds[block].len() > 1
                || cfg.preds[block].iter().any(|&pred| cfg.depth[pred] > cfg.depth[block])
        };
        let is_near_cut =
            |&block: &BlockId| is_cut(block) || cfg.succs[block].iter().any(|&next| is_cut(next));
        Subject { blocks: after.blocks.indices().filter(is_near_cut).collect(), before, after }
    };
    let functions =
        (0..files as u64).into_par_iter().flat_map(|file| compiled::file(file, STATEMENTS).functions);
    functions.map(subject).collect()
}

fn corpus_subjects() -> Vec<Subject> {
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
    small
        .map(|before| {
            let after = optimizer.function(&before).unwrap().function;
            Subject { blocks: after.blocks.indices().collect(), before, after }
        })
        .collect()
}

/// A subject's place, and a mutant of its output.
fn mutate(subjects: &[Subject], mutation: Mutation, random: &mut Rng) -> (usize, Function) {
    loop {
        let index = random.usize(..subjects.len());
        let function = &subjects[index].after;
        let blocks = subjects[index].blocks.iter();
        let sites = blocks.flat_map(|&id| (0..function.blocks[id].insts.len()).map(move |at| (id, at)));
        let mut sites: Vec<(BlockId, usize)> = sites.collect();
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

/// The interpreter has no timing, so the lint says whether a register is used before its load has arrived.
fn early_use(before: &Function, mutant: &Function) -> Option<String> {
    let found = hazards::new_error(before, mutant).filter(|found| found.erratum == errata::BUSY_REGISTER)?;
    Some(found.diagnostic.to_string())
}

fn mutants(by_default: usize) -> usize {
    std::env::var("WAVESAT_MUTANTS").map_or(by_default, |text| text.parse().expect("it is a number"))
}

#[test]
fn no_mutant_that_the_interpreter_tells_apart_is_accepted() {
    assert_none_accepted(&corpus_subjects(), &MUTATIONS, mutants(CORPUS_MUTANTS));
}

#[test]
fn nor_is_one_at_a_join_or_a_loop_exit() {
    let count = mutants(BRANCHY_MUTANTS);
    assert_none_accepted(&branchy_subjects(count.div_ceil(MUTANTS_PER_FILE)), &MUTATIONS_AT_EDGES, count);
}

#[test]
fn nor_is_a_wrong_branch_or_mask() {
    let count = mutants(CONTROL_MUTANTS);
    let mut subjects = branchy_subjects(count.div_ceil(MUTANTS_PER_FILE));
    subjects.extend(corpus_subjects());
    assert_none_accepted(&subjects, &MUTATIONS_OF_CONTROL, count);
}

#[test]
fn nor_is_a_wait_that_comes_too_late() {
    assert_none_accepted(&corpus_subjects(), &MUTATIONS_OF_WAITS, mutants(WAIT_MUTANTS));
}

fn assert_none_accepted(subjects: &[Subject], mutations: &[(&str, Mutation)], count: usize) {
    let mut engines = rustc_hash::FxHashMap::default();
    for target in subjects.iter().map(|subject| subject.before.target) {
        engines.entry(target).or_insert_with(|| Engine::new(&SHIPPED, target));
    }
    let (mut all_seen, mut all_sampled) = (0, 0);
    for (seed, &(kind, mutation)) in (0..).zip(mutations) {
        let try_one = |number: usize| {
            let (index, mutant) = mutate(subjects, mutation, &mut Rng::with_seed(seed << 32 | number as u64));
            let before = &subjects[index].before;
            let is_accepted =
                equivalent_by_any_route(before, &mutant, &engines[&before.target], false).is_ok();
            let seeds =
                if is_accepted { 0..16 } else { 1..if number.is_multiple_of(SAMPLE) { 5 } else { 1 } };
            let difference = first_difference(before, &mutant, seeds.clone())
                .map(|difference| difference.to_string())
                .or_else(|| first_lost_wait(before, &mutant, seeds.clone()))
                .or_else(|| early_use(before, &mutant).filter(|_| !seeds.is_empty()));
            assert!(
                !is_accepted || difference.is_none(),
                "{kind} {number} in {} passed: {difference:?}",
                before.name
            );
            (usize::from(is_accepted), usize::from(difference.is_some()))
        };
        let each = count.div_ceil(mutations.len());
        let (accepted, seen) =
            (0..each).into_par_iter().map(try_one).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let sampled = each.div_ceil(SAMPLE);
        println!(
            "{kind}: {accepted} of {each} accepted; the interpreter sees {seen} of a sample of {sampled}"
        );
        (all_seen, all_sampled) = (all_seen + seen, all_sampled + sampled);
        assert!(seen > 0, "{kind}: the interpreter sees no fault");
    }
    assert!(all_seen * 4 >= all_sampled, "the interpreter sees only {all_seen} of {all_sampled} faults");
}
