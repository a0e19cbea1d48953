//! Control flow, checked as a step of its own before any value is compared.
//!
//! 1. Each function becomes a [`Graph`], which does not say where a block stands or how a branch is spelled.
//! 2. The caller may name *detours*: other routes for some blocks. They are hints, and [`detours`] proves that
//!    each leads where the old route did.
//! 3. [`product`] walks both graphs together, and gives two functions whose blocks correspond one to one.

mod detours;
mod flags;
mod product;

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::{Mismatch, shape, waits};
use crate::asm::{Block, BlockId, Function, Inst, PerBlock};
use crate::cfg::flow::{Detour, Route};
use crate::cfg::{Cfg, Exit};
use crate::isa::{BranchTest, Flags};

/// A function, with other routes that are claimed to do the same as its own.
#[derive(Clone, Copy)]
pub struct Rerouted<'a> {
    pub function: &'a Function,
    pub detours: &'a [Detour],
}

impl<'a> From<&'a Function> for Rerouted<'a> {
    fn from(function: &'a Function) -> Rerouted<'a> {
        Rerouted { function, detours: &[] }
    }
}

/// The routes of a function. One more block, which is empty, stands for the end of the text.
#[derive(Clone)]
struct Graph<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    routes: PerBlock<Route>,
    /// Each block's instructions, without a branch that its route stands for.
    bodies: PerBlock<&'a [Inst]>,
}

/// What a conditional branch tests, and whether it is taken where that is zero.
fn condition(inst: &Inst) -> Option<(BranchTest, bool)> {
    Some(match inst.op().name().strip_prefix("s_cbranch_")? {
        "scc0" => (BranchTest::Scc, true),
        "scc1" => (BranchTest::Scc, false),
        "vccz" => (BranchTest::Vcc, true),
        "vccnz" => (BranchTest::Vcc, false),
        "execz" => (BranchTest::Exec, true),
        "execnz" => (BranchTest::Exec, false),
        _ => return None,
    })
}

fn last_branch(block: &Block) -> Option<&Inst> {
    block.insts.last().filter(|last| last.is(Flags::BRANCH | Flags::NO_FALL_THROUGH | Flags::ENDS_PROGRAM))
}

impl<'a> Graph<'a> {
    fn new(function: &'a Function, cfg: &'a Cfg) -> Graph<'a> {
        let mut graph = Graph { function, cfg, routes: PerBlock::new(), bodies: PerBlock::new() };
        for (id, block) in function.blocks.iter_enumerated() {
            let stays_inside = block.jump.is_some() && cfg.exits[id] != Some(Exit::Return);
            let taken = cfg.succs[id].last().copied().filter(|_| stays_inside);
            let route = match (last_branch(block), taken) {
                (None, _) if block.jump.is_none() => Route::To(id + 1),
                (Some(last), Some(taken)) => match condition(last) {
                    Some((test, true)) => Route::Fork { test, zero: taken, nonzero: id + 1 },
                    Some((test, false)) => Route::Fork { test, zero: id + 1, nonzero: taken },
                    None if last.op().name() == "s_branch" => Route::To(taken),
                    None => Route::Fixed,
                },
                _ => Route::Fixed,
            };
            let has_branch = route != Route::Fixed && block.jump.is_some();
            graph.bodies.push(&block.insts[..block.insts.len() - usize::from(has_branch)]);
            graph.routes.push(route);
        }
        graph.bodies.push(&[]);
        graph.routes.push(Route::Fixed);
        graph
    }

    fn successors(&self, block: BlockId) -> SmallVec<[BlockId; 2]> {
        match self.routes[block] {
            Route::To(next) => smallvec![next],
            Route::Fork { zero, nonzero, .. } => smallvec![zero, nonzero],
            Route::Fixed => self.cfg.succs.get(block).cloned().unwrap_or_default(),
        }
    }

    fn exit(&self, block: BlockId) -> Option<Exit> {
        let exit = self.cfg.exits.get(block).copied().unwrap_or(Some(Exit::FallOff));
        exit.filter(|_| self.routes[block] == Route::Fixed)
    }

    /// The blocks that control can come to from outside.
    fn entries(&self) -> impl Iterator<Item = BlockId> {
        self.function
            .blocks
            .indices()
            .filter(|&block| block == BlockId::FIRST || self.function.blocks[block].is_entry)
    }

    /// The line at which control leaves the block.
    fn line(&self, block: BlockId) -> u32 {
        let last = self.function.blocks.get(block).and_then(|block| block.insts.last());
        last.map_or(self.function.line, |inst| inst.origin.line)
    }
}

/// The functions with blocks that correspond one to one, and their edges.
pub fn align<'a>(sides: [Rerouted<'a>; 2]) -> Result<([Cow<'a, Function>; 2], Cfg), Mismatch> {
    let functions @ [before, after] = sides.map(|side| side.function);
    let [old, new] = functions.map(Cfg::new);
    let branch = |block| last_branch(block).map(Inst::op);
    if sides.iter().all(|side| side.detours.is_empty())
        && shape::check_edges(before, after, &old, &new).is_ok()
        && before.blocks.iter().map(branch).eq(after.blocks.iter().map(branch))
    {
        return Ok((functions.map(Cow::Borrowed), old));
    }
    check_modes(before, after)?;
    let may_drain = waits::may_need_drain(before, &old);
    let old =
        detours::take(Graph::new(before, &old), sides[0].detours).map_err(|line| unjustified([line, 0]))?;
    let new =
        detours::take(Graph::new(after, &new), sides[1].detours).map_err(|line| unjustified([0, line]))?;
    let (aligned, cfg) = product::build([&old, &new], &may_drain)?;
    Ok((aligned.map(Cow::Owned), cfg))
}

fn unjustified(lines: [u32; 2]) -> Mismatch {
    Mismatch::in_control_flow(lines, "this branch was changed, and may now lead somewhere else")
}

/// The `s_set_vgpr_msb` mode follows the order of the text, which the graphs do not show.
fn check_modes(before: &Function, after: &Function) -> Result<(), Mismatch> {
    let modes =
        [before, after].map(|function| function.exposed_vgpr_msb().into_iter().find(|it| it.mode != 0));
    if modes.iter().any(Option::is_some) {
        let lines = modes.map(|exposed| exposed.map_or(0, |exposed| exposed.line));
        return Err(Mismatch::new(lines, "control flow has changed, and the s_set_vgpr_msb mode shows here"));
    }
    Ok(())
}
