//! Translation validation: shows that two functions do the same, given nothing but the two.
//!
//! # The argument
//!
//! Blocks are first made to correspond one to one ([`control`]). Both functions are evaluated together, block by block, into
//! one store of terms, so that equal terms are equal values. By induction over a run, both take the same
//! path and issue the same memory, export and control instructions in the same order, if each such
//! instruction has equal operands in the lanes that it reads and an equal EXEC ([`effects`]). Its results
//! are then the same unknown on both sides. Where control leaves, the live registers must be equal.
//!
//! - **Lanes.** Everything is said of one arbitrary lane. A mask is a Boolean function of that lane's
//!   conditions ([`diagram`], [`masks`]). A register holds layers of masked writes, and a read resolves only
//!   the lanes that it sees ([`contents`]). The values of EXEC form a tree, which cuts the wave into rings
//!   ([`nesting`]).
//! - **Joins** are cut points. What differs between two paths becomes a phi of its two inputs, ring by ring,
//!   and of a mask only a bound is kept ([`joins`]).
//! - **Loops.** Registers that enter a loop equal are assumed equal at its head, ring by ring, and masks are
//!   assumed to keep their bounds. A pass proves something only if each back edge bears out each assumption;
//!   otherwise the guesses are weakened and the pass is repeated ([`loops`]).
//! - **Rewrites.** `after` is evaluated first. Where `before` then computes a term that `after` did not,
//!   the rules are run on the few terms around it to find its other name ([`search`]). A later attempt
//!   also notes all its spellings, for `after` to meet in a block to come. Terms that still differ
//!   where they are observed are taken apart ([`cases`]).
//! - **Waits.** Terms take a load's result as there at once. That is justified by checking that `after`
//!   touches no register that a memory instruction still holds ([`waits`]), and that it has waited for
//!   as much as `before` wherever a wait may be a fence ([`fences`]).
//!
//! # The cost
//!
//! No value or mask grows without bound: past a small size it is replaced by an unknown that stands for it,
//! which only forgets facts. So a pass takes about a fixed number of [`Steps`] for each instruction. Guesses,
//! limits and source lines steer only what is tried, never what is accepted.
//!
//! # The limits
//!
//! It trusts the reader, the instruction tables, the block graph, the decoding of wait counts, the rules with
//! their matcher and known bits, and [`laws`]. Hints and hazard waits are not compared. Registers that are
//! undefined at entry all hold the same junk, except within one subtraction, xor or compare. A failure means
//! only "not shown".

mod alu;
mod cases;
mod compares;
mod compound;
mod contents;
mod control;
mod diagram;
mod effects;
mod fences;
mod joins;
mod laws;
mod loops;
mod machine;
mod masks;
mod neighbourhood;
mod nesting;
mod rewrites;
mod search;
mod shape;
mod steps;
mod terms;
#[cfg(test)]
mod tests;
mod waits;
mod walk;

use std::borrow::Cow;

pub use self::control::Rerouted;
use self::loops::{Guesses, Loop};
use self::machine::Slots;
pub use self::shape::is_identical;
pub use self::steps::Steps;
use crate::asm::Function;
use crate::cfg::Cfg;
use crate::diagnostic::{Message, message};
use crate::isa::Target;
use crate::rules::Engine;

/// The first value that the checker could not match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// Its line in the first function; 0 if it has none there.
    pub before_line: u32,
    /// Its line in the second function; 0 if it has none there.
    pub after_line: u32,
    /// What was not matched.
    pub what: Message,
    /// The check did not find a difference, but spent its [`Steps`].
    pub is_out_of_steps: bool,
    /// The blocks could not be made to correspond, so no value was compared.
    pub is_in_control_flow: bool,
}

impl Mismatch {
    pub fn new([before_line, after_line]: [u32; 2], what: impl Into<Message>) -> Mismatch {
        Mismatch {
            before_line,
            after_line,
            what: what.into(),
            is_out_of_steps: false,
            is_in_control_flow: false,
        }
    }

    fn in_control_flow(lines: [u32; 2], what: &str) -> Mismatch {
        Mismatch { is_in_control_flow: true, ..Mismatch::new(lines, what) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Side {
    Before,
    After,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Before, Side::After];
}

/// Nearly every function passes the quick attempt. The thorough one also tries that registers which a loop
/// writes keep their values, and shows the rules more terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Quick,
    Thorough,
    /// Thorough, but `before` is not simplified. Where more is known than the optimizer knew, simplifying
    /// can take away the very operations that it fused.
    Literal,
}

/// Where `after` is expected to compute a value of `before`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Placement {
    /// In the same block or an earlier one, and alike on all paths.
    Near,
    /// Perhaps in a later block, or in another way on each path.
    Anywhere,
}

const ATTEMPTS: [(Effort, Placement); 5] = [
    (Effort::Quick, Placement::Near),
    (Effort::Quick, Placement::Anywhere),
    (Effort::Thorough, Placement::Near),
    // This takes several times the steps of the one before, and would leave it none.
    (Effort::Thorough, Placement::Anywhere),
    (Effort::Literal, Placement::Near),
];

/// What all passes over two functions share.
struct Context<'a> {
    /// By [`Side`].
    functions: [&'a Function; 2],
    target: Target,
    rules: &'a Engine,
    whole_quads: bool,
    cfg: Cfg,
    slots: Slots,
    loops: Vec<Loop>,
    /// Instructions and blocks, of both functions.
    size: usize,
}

/// One evaluation of both functions, under one set of guesses about their loops.
struct Pass<'a> {
    context: &'a Context<'a>,
    effort: Effort,
    placement: Placement,
    guesses: &'a mut Guesses,
    diagrams: diagram::Diagrams,
    terms: terms::Terms,
    masks: masks::Masks,
    nesting: nesting::Nesting,
    layers: contents::Layers,
    joins: joins::Joins,
    opaques: alu::Opaques,
    heads: loops::Heads,
    search: search::Search<'a>,
    comparisons: cases::Comparisons,
}

/// Recursion is at most a few frames deep for each instruction or block.
const STACK_PER_ITEM: usize = 1024;
const BASE_STACK: usize = 256 << 10;

/// Shows that `after` computes what `before` does. Neither has pseudo-ops.
pub fn equivalent<'a>(
    before: impl Into<Rerouted<'a>>,
    after: impl Into<Rerouted<'a>>,
    rules: &Engine,
    whole_quads: bool,
) -> Result<(), Mismatch> {
    let (before, after) = (before.into(), after.into());
    let larger = std::cmp::max_by_key(before.function, after.function, |function| function.insts().count());
    equivalent_within(before, after, rules, whole_quads, &mut Steps::for_function(larger))
}

/// Shows that each block of `after` leaves every register as that of `before` does, from any state. That
/// serves a local change, however intricate the function around it is.
pub fn equivalent_block_by_block(
    before: &Function,
    after: &Function,
    rules: &Engine,
) -> Result<(), Mismatch> {
    shape::changed_blocks(before, after)?.iter().try_for_each(|[old, new]| equivalent(old, new, rules, false))
}

/// [`equivalent`], on a budget that several checks share.
pub fn equivalent_within(
    before: Rerouted,
    after: Rerouted,
    rules: &Engine,
    whole_quads: bool,
    steps: &mut Steps,
) -> Result<(), Mismatch> {
    shape::check_interface(before.function, after.function)?;
    if shape::is_identical(before.function, after.function) {
        return Ok(());
    }
    let ([before, after], cfg): ([Cow<Function>; 2], Cfg) = control::align([before, after])?;
    shape::check_blocks(&before, &after)?;
    let functions = [&*before, &*after];
    let slots = Slots::new(functions);
    let loops = Loop::find_all(functions, &cfg, &slots);
    let size =
        functions.iter().flat_map(|function| &function.blocks).map(|block| block.insts.len() + 1).sum();
    let context = Context { functions, target: before.target, rules, whole_quads, cfg, slots, loops, size };

    let stack = BASE_STACK + STACK_PER_ITEM * size;
    stacker::maybe_grow(stack, stack, || context.prove(steps))?;
    fences::check(&before, &after, &context.cfg)?;
    waits::check(&before, &after, &context.cfg)
}

impl Context<'_> {
    /// Makes each of the [`ATTEMPTS`] in turn.
    fn prove(&self, steps: &mut Steps) -> Result<(), Mismatch> {
        let mut guesses = Guesses::default();
        let mut unmatched = None;
        for (effort, placement) in ATTEMPTS {
            loop {
                let tracked = guesses.start_over();
                match self.attempt(effort, placement, &mut guesses, steps) {
                    None => return Err(self.out_of_steps(unmatched)),
                    Some(Ok(())) => return Ok(()),
                    // The thorough attempt gets furthest.
                    Some(Err(mismatch)) if effort != Effort::Literal => unmatched = Some(mismatch),
                    Some(Err(_)) => {}
                }
                // A value that was first read in a late pass missed the refinement of its counterpart.
                if effort == Effort::Quick || !guesses.has_latecomers(tracked) {
                    break;
                }
            }
        }
        Err(unmatched.expect("the quick attempt failed"))
    }

    /// `None` if the steps ran out.
    fn attempt(
        &self,
        effort: Effort,
        placement: Placement,
        guesses: &mut Guesses,
        steps: &mut Steps,
    ) -> Option<Result<(), Mismatch>> {
        let mut memory = search::Memory::default();
        // Each pass whose guesses do not hold weakens one.
        loop {
            let mut pass = Pass::new(self, effort, placement, guesses, &mut memory, steps);
            let holds = pass.walk().map(|()| pass.verify_loops());
            let outcome = holds.as_ref().map_err(|mismatch| (mismatch.before_line, &*mismatch.what));
            log::trace!(
                "{effort:?} pass, {placement:?}, {} steps: {outcome:?}",
                steps.left() - pass.diagrams.steps_left()
            );
            *steps = Steps::new(pass.diagrams.steps_left());
            if steps.are_spent() {
                return None;
            } else if holds != Ok(false) {
                return Some(holds.map(drop));
            }
        }
    }

    fn out_of_steps(&self, unmatched: Option<Mismatch>) -> Mismatch {
        const SPENT: &str = "the check spent its budget of steps";
        let mismatch = match unmatched {
            Some(mismatch) => Mismatch { what: message![&mismatch.what, "; then ", SPENT], ..mismatch },
            None => Mismatch::new(self.functions.map(|function| function.line), SPENT),
        };
        Mismatch { is_out_of_steps: true, ..mismatch }
    }
}

impl<'a> Pass<'a> {
    fn new(
        context: &'a Context<'a>,
        effort: Effort,
        placement: Placement,
        guesses: &'a mut Guesses,
        memory: &'a mut search::Memory,
        steps: &Steps,
    ) -> Pass<'a> {
        let mut diagrams = diagram::Diagrams::new(steps.left());
        Pass {
            context,
            effort,
            placement,
            guesses,
            masks: masks::Masks::new(context.target.wave, context.rules, &mut diagrams),
            diagrams,
            terms: terms::Terms::new(context.size + context.slots.regs.len()),
            nesting: nesting::Nesting::default(),
            layers: contents::Layers::default(),
            joins: joins::Joins::default(),
            opaques: alu::Opaques::default(),
            heads: loops::Heads::new(context),
            search: search::Search::new(memory),
            comparisons: cases::Comparisons::default(),
        }
    }
}
