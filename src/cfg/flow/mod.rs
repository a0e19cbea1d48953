//! Control flow apart from its spelling: where each block leads, whichever stands next in the text.
//!
//! `detours` sends edges past code that would do nothing, and `layout` spells the routes as branches again.

mod detours;
mod flags;
mod layout;

pub use detours::{Detour, Skips};

use index_vec::index_vec;

use super::Cfg;
use crate::asm::{Block, BlockId, Function, Inst, PerBlock, Value};
use crate::isa::BranchTest;

/// A branch reaches 128 KiB each way. In a function of up to this size it reaches any block, with room for
/// the hints and waits that are still to come.
const MOST_BYTES: u32 = 64 << 10;

/// Where control goes from the end of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    To(BlockId),
    Fork {
        test: BranchTest,
        zero: BlockId,
        nonzero: BlockId,
    },
    /// Wherever its last instruction leads, which must stay as it is: out of the function, say.
    Fixed,
}

/// The rule that a change is credited to, as [`Origin::rules`](crate::asm::Origin) has it.
pub type Cause = u16;

/// The routes of a function, as they are being changed.
pub struct Flow<'a> {
    /// Of the function as it was read.
    cfg: &'a Cfg,
    original: PerBlock<Route>,
    routes: PerBlock<Route>,
    /// Why each block's route has changed.
    causes: PerBlock<Option<Cause>>,
    /// Any branch can reach any block.
    is_small: bool,
}

impl<'a> Flow<'a> {
    /// `None` where no route may change.
    pub fn new(function: &Function, cfg: &'a Cfg) -> Option<Flow<'a>> {
        // What `1f` means depends on where it stands.
        let is_named = |label: &std::sync::Arc<str>| !label.contains('#');
        if !function.blocks.iter().flat_map(|block| &block.labels).all(is_named)
            || !function.wave_is_known
            || function.exposed_vgpr_msb().iter().any(|exposed| exposed.mode != 0)
        {
            return None;
        }
        let original: PerBlock<Route> =
            function.blocks.iter_enumerated().map(|(id, block)| route_of(id, block, cfg)).collect();
        // No instruction takes over 20 bytes.
        let is_small = function.insts().count() < MOST_BYTES as usize / 20
            || function.insts().map(|inst| inst.bytes(function.target)).sum::<u32>() < MOST_BYTES;
        Some(Flow {
            cfg,
            routes: original.clone(),
            causes: index_vec![None; original.len()],
            original,
            is_small,
        })
    }

    fn successors(&self, block: BlockId) -> smallvec::SmallVec<[BlockId; 2]> {
        match self.routes[block] {
            Route::To(next) => smallvec::smallvec![next],
            Route::Fork { zero, nonzero, .. } => smallvec::smallvec![zero, nonzero],
            Route::Fixed => self.cfg.succs[block].clone(),
        }
    }

    fn set(&mut self, block: BlockId, route: Route, cause: Cause) {
        if self.routes[block] != route {
            self.routes[block] = route;
            self.causes[block].get_or_insert(cause);
        }
    }

    /// A block's instructions, without a branch that its route stands for.
    fn body<'f>(&self, function: &'f Function, block: BlockId) -> &'f [Inst] {
        let Block { insts, jump, .. } = &function.blocks[block];
        &insts[..insts.len() - usize::from(jump.is_some() && self.original[block] != Route::Fixed)]
    }

    fn is_header(&self, block: BlockId) -> bool {
        !self.cfg.loops[block].is_empty()
    }
}

impl Route {
    /// The same with other successors.
    fn map(self, mut new: impl FnMut(BlockId) -> BlockId) -> Route {
        match self {
            Route::To(next) => Route::To(new(next)),
            Route::Fork { test, zero, nonzero } => {
                Route::Fork { test, zero: new(zero), nonzero: new(nonzero) }
            }
            Route::Fixed => Route::Fixed,
        }
    }
}

fn route_of(id: BlockId, block: &Block, cfg: &Cfg) -> Route {
    let last = block.insts.last();
    if cfg.exits[id].is_some() || last.is_some_and(|last| last.frozen) {
        return Route::Fixed;
    }
    let (Some(label), Some(last)) = (&block.jump, last) else { return Route::To(id + 1) };
    let taken = cfg.succs[id][cfg.succs[id].len() - 1];
    match last.op().branch_test() {
        _ if last.operands.first().is_none_or(|goal| goal.value != Value::Text(label.clone())) => {
            Route::Fixed
        }
        Some((test, true)) => Route::Fork { test, zero: taken, nonzero: id + 1 },
        Some((test, false)) => Route::Fork { test, zero: id + 1, nonzero: taken },
        None if last.op().is_jump() => Route::To(taken),
        None => Route::Fixed,
    }
}
