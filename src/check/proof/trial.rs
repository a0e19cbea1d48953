//! Runs both sides of a claim on the interpreter's ALU.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Verdict;
use super::claim::{Claim, Inputs, Machine};
use super::sample::Sampler;
use crate::check::interpreter::{Alu, Mode};
use crate::isa::{Op, Target};
use crate::rules::{Concrete, Output, Sort};

/// How many lanes are evaluated for one claim.
const LANES_TO_TEST: usize = 4096;
/// With fewer than one sample in this many passing the guards, a test says too little.
const RAREST_PASS: usize = 32;

/// Computes with numbers.
pub struct Interpreter {
    target: Target,
    pub mode: Mode,
    alus: FxHashMap<Op, Option<Alu>>,
    /// An operation that the ALU lacks, and for which a hash stood in.
    unmodelled: Option<Op>,
}

impl Interpreter {
    pub fn new(target: Target) -> Interpreter {
        Interpreter { target, mode: Mode::DEFAULT, alus: FxHashMap::default(), unmodelled: None }
    }
}

impl Concrete for Interpreter {}

impl Machine for Interpreter {
    fn execute(&mut self, op: Op, output: Output, args: &[u64]) -> u64 {
        let Some(alu) = self.alus.entry(op).or_insert_with(|| Alu::of(op, self.target)) else {
            self.unmodelled = Some(op);
            return FxBuildHasher.hash_one((op, output, args));
        };
        let outputs = alu.eval(args, self.mode);
        match output {
            Output::Value => outputs.value,
            Output::Carry => outputs.carry.into(),
            Output::Scc => outputs.scc.into(),
        }
    }
}

pub fn test(claim: &Claim) -> Verdict {
    let modes: Vec<_> = if claim.reads_mode() { Mode::all().collect() } else { vec![Mode::DEFAULT] };
    let mut sampler = Sampler::new(claim);
    let mut machine = Interpreter::new(claim.target);
    let samples = (LANES_TO_TEST / claim.lanes).max(512);
    let mut passed = 0;
    for &mode in modes.iter().cycle().take(samples) {
        machine.mode = mode;
        let inputs = sampler.inputs();
        if claim.conditions(&mut machine, &inputs).contains(&0) {
            continue;
        }
        passed += 1;
        if let Some(counterexample) = difference(claim, &mut machine, &inputs) {
            return match machine.unmodelled {
                Some(op) => Verdict::Untestable(format!(
                    "it depends on what `{}` computes, which is not modelled",
                    op.name()
                )),
                None => Verdict::Refuted(counterexample),
            };
        }
    }
    if passed * RAREST_PASS < samples {
        return Verdict::Untestable(format!("only {passed} of {samples} random inputs pass its guards"));
    }
    let floats =
        if claim.reads_mode() { ", with zeros, denormals, infinities and NaNs in each MODE" } else { "" };
    Verdict::Tested(format!("no difference on {passed} inputs{floats}"))
}

/// [`Verdict::Refuted`], if the sides really differ on `inputs`.
pub fn refute(claim: &Claim, inputs: &Inputs<u64>) -> Option<Verdict> {
    let mut machine = Interpreter::new(claim.target);
    let counterexample = difference(claim, &mut machine, inputs)?;
    let is_real = !claim.conditions(&mut machine, inputs).contains(&0) && machine.unmodelled.is_none();
    is_real.then_some(Verdict::Refuted(counterexample))
}

/// Describes the first lane in which the sides differ.
fn difference(claim: &Claim, machine: &mut Interpreter, inputs: &Inputs<u64>) -> Option<String> {
    let rewrite = &claim.rewrite;
    let left = claim.evaluate(machine, &rewrite.left, inputs);
    let right = claim.evaluate(machine, &rewrite.right, inputs);
    let lane = (0..claim.lanes).find(|&lane| left[lane] != right[lane])?;

    let show = |bits: u64, sort| match sort {
        Sort::Word if claim.reads_mode() => format!("{bits:#x} ({:?})", f32::from_bits(bits as u32)),
        _ => format!("{bits:#x}"),
    };
    let names = rewrite.variables.iter().map(|variable| (variable.name.as_str(), variable.sort));
    let describe = |((name, sort), lanes): ((&str, Sort), &Vec<u64>)| {
        // Where lanes interact, any lane of an input may matter.
        let shown = if lanes.iter().all(|&bits| bits == lanes[0]) { &lanes[..1] } else { lanes };
        let values: Vec<_> = shown.iter().map(|&bits| show(bits, sort)).collect();
        if let [value] = &values[..] {
            format!("{name} = {value}")
        } else {
            format!("{name} = [{}]", values.join(" "))
        }
    };
    let names = names.chain(claim.has_undef().then_some(("undef", Sort::Word)));
    let mut given: Vec<_> = names.zip(inputs).map(describe).collect();
    given.push(format!("on {} wave{}", claim.target.name, claim.target.wave.lanes()));
    given.extend(claim.reads_mode().then(|| machine.mode.to_string()));
    given.extend((claim.lanes > 1).then(|| format!("in lane {lane}")));
    let (left, right) = (show(left[lane], rewrite.sort), show(right[lane], rewrite.sort));
    Some(format!(
        "{} gives {left}, but {} gives {right}, for {}",
        rewrite.text[0],
        rewrite.text[1],
        given.join(", ")
    ))
}
