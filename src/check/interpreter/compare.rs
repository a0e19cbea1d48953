//! Runs two functions from the same states and compares their traces.

use std::cell::LazyCell;
use std::fmt;
use std::ops::Range;

use super::pure::Pure;
use super::run::{Program, Run};
use super::seed::Seed;
use super::state::State;
use super::trace::Event;
use crate::asm::{Function, Inst};
use crate::diagnostic::{Line, Message, message};
use crate::isa::RegSet;

/// How many instructions a run may take beyond one pass over the function; one seed in 16 gets more.
/// Traces that are cut short are compared as far as they go.
const LOOP_STEPS: usize = 3000;

/// The first thing that two functions do differently.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub seed: u64,
    pub before_line: u32,
    pub after_line: u32,
    pub what: String,
}

impl Difference {
    pub fn message(&self) -> Message {
        let (before, after) = (Line::Input(self.before_line), Line::Edited(self.after_line));
        message![before, " before and ", after, format!(" after, with seed {}: {}", self.seed, self.what)]
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// What a search for a run that tells two functions apart has found.
pub enum Witness {
    Found(Difference),
    /// They differ only by what stands in for opcodes without a model, such as this one.
    NotModelled(&'static str),
    None,
}

/// How many stand-ins for unmodelled opcodes a difference must survive. One that hangs on a single bit
/// of their results survives each with even odds.
const STAND_INS: u64 = 12;

/// A difference that is the same whatever the unmodelled opcodes compute.
pub fn find_witness(before: &Function, after: &Function, seeds: Range<u64>) -> Witness {
    let [old, new] = [before, after].map(unmodelled_opcodes);
    let unshared =
        new.iter().find(|name| !old.contains(name)).or(old.iter().find(|name| !new.contains(name)));
    let suspect = unshared.or(old.first());
    let mut witness = Witness::None;
    for seed in seeds {
        let with_stand_in = |stand_in| difference_with(before, after, seed..seed + 1, stand_in);
        let Some(found) = with_stand_in(0) else { continue };
        match suspect {
            Some(opcode)
                if (1..STAND_INS).any(|stand_in| with_stand_in(stand_in).as_ref() != Some(&found)) =>
            {
                witness = Witness::NotModelled(opcode);
            }
            _ => return Witness::Found(found),
        }
    }
    witness
}

fn unmodelled_opcodes(function: &Function) -> Vec<&'static str> {
    let is_unmodelled =
        |inst: &&Inst| Pure::decode(inst, function.target).is_some_and(|pure| !pure.is_modelled());
    let mut names: Vec<_> =
        function.insts().flat_map(Inst::halves).filter(is_unmodelled).map(|inst| inst.form.stem()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// A difference, even one that only says that an unmodelled opcode is used in another way.
#[cfg(test)]
pub fn first_difference(before: &Function, after: &Function, seeds: Range<u64>) -> Option<Difference> {
    difference_with(before, after, seeds, 0)
}

/// Each seed picks the registers, memory, MODE and EXEC at entry; four in a row cover every kind of EXEC.
/// What `before` computes from undefined registers may come out as anything.
fn difference_with(
    before: &Function,
    after: &Function,
    seeds: Range<u64>,
    stand_in: u64,
) -> Option<Difference> {
    let insts = before.insts().chain(after.insts());
    let mut used: RegSet = insts.flat_map(|inst| inst.reads().chain(inst.writes())).collect();
    used.insert(before.target.exec());
    let (old, new) = (Program::new(before), Program::new(after));
    let start = |number, junk| {
        State::new(before.target, Seed { number, junk, stand_in }, &used, &before.budget.undefined_at_entry)
    };
    let one_pass = before.insts().count() + before.blocks.len();
    seeds.into_iter().find_map(|seed| {
        let budget = one_pass + if seed.is_multiple_of(16) { 5 * LOOP_STEPS } else { LOOP_STEPS };
        let expected = old.run(start(seed, 0), &used, budget);
        // Code that grew needs more steps to get as far.
        let found = new.run(start(seed, 0), &used, if expected.ended { 8 * budget } else { budget });
        let rerun = |junk| old.run(start(seed, junk), &used, budget);
        let others = LazyCell::new(|| (1..Seed::JUNKS).map(rerun).collect::<Vec<_>>());
        let (before_line, after_line, what) = compare(&expected, &found, || &others)?;
        Some(Difference { seed, before_line, after_line, what })
    })
}

/// `others` are runs like `expected` with other junk. They show what depends on undefined registers.
fn compare<'a>(expected: &Run, found: &Run, others: impl Fn() -> &'a [Run]) -> Option<(u32, u32, String)> {
    let mut checked = 0;
    let mut junk_steers = |until: usize| {
        let strays =
            |at: usize, run: &Run| !run.events.get(at).is_some_and(|e| e.is_like(&expected.events[at]));
        (std::mem::replace(&mut checked, until)..=until).any(|at| others().iter().any(|run| strays(at, run)))
    };
    for (at, (old, new)) in expected.events.iter().zip(&found.events).enumerate() {
        let mut unequal = old.seen.iter().zip(&new.seen).enumerate().filter(|(_, (a, b))| a.value != b.value);
        if old.is_like(new) && unequal.clone().next().is_none() {
            continue;
        }
        if junk_steers(at) {
            return None;
        }
        if !old.is_like(new) {
            return Some((old.line, new.line, unlike(old, new)));
        }
        let is_defined =
            |n: usize| others().iter().all(|run| run.events[at].seen[n].value == old.seen[n].value);
        if let Some((_, (a, b))) = unequal.find(|&(n, _)| is_defined(n)) {
            return Some((old.line, new.line, format!("{old} sees {a} before, and {b} after")));
        }
    }
    let missing = expected.events.get(found.events.len()).filter(|_| expected.ended)?;
    let after_line = found.events.last().map_or(0, |event| event.line);
    (!junk_steers(found.events.len()))
        .then(|| (missing.line, after_line, format!("{missing} is never reached")))
}

fn unlike(old: &Event, new: &Event) -> String {
    if (old.name, old.exec) == (new.name, new.exec) {
        format!("{} has other modifiers or operands", old.name)
    } else {
        format!("{old} became {new}")
    }
}
