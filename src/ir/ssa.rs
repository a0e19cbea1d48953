//! The values of a function: lane-aware static single assignment.
//!
//! A vector write sets the lanes of its mask. Where the other lanes are still needed, the value says so with
//! [`Value::keeps_old`], and a reader under a wider mask depends on each layer that shows through. Where
//! different values of a variable meet, a phi stands for all its lanes.

use std::ops::Range;

use index_vec::{IndexVec, define_index_type, index_vec};
use smallvec::SmallVec;

use super::{Function, VarId};
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::{MaskId, Masks, may_touch_any_register};
use crate::isa::{Flags, Reg};

define_index_type! {
    /// Values are numbered in the order of their instructions.
    pub struct ValueId = u32;
}

define_index_type! {
    /// Instructions are numbered block by block in reverse postorder, each block's phis first.
    pub struct InstId = u32;
}

define_index_type! {
    /// A stretch of the function in which nothing [forgets values](forgets_values).
    pub struct Epoch = u32;
}

/// How many later masks are tried as cover for an older layer, so that the walk stays linear.
const COVERS: usize = 8;

#[derive(Clone, Debug)]
pub struct Value {
    pub var: VarId,
    /// The name of `var`, which also tells its register class.
    pub reg: Reg,
    pub inst: InstId,
    /// The lanes that it sets.
    pub mask: MaskId,
    /// What its variable held before.
    pub prev: Option<ValueId>,
    /// `prev` is still needed in the other lanes.
    pub keeps_old: bool,
}

/// A value that an instruction reads, and through which operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    pub value: ValueId,
    pub operand: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Reads what its variable holds at the end of each predecessor. It `is_plain` if that is exactly one
    /// value from each, and control cannot come from elsewhere.
    Phi { is_plain: bool },
    /// The instruction with this index in its block.
    Code(u32),
    /// Selection has added it, right before this one.
    Before(InstId),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub block: BlockId,
    pub origin: Origin,
    pub exec: MaskId,
    /// The epoch of its results.
    pub epoch: Epoch,
    /// The values in EXEC, low half first.
    pub exec_values: SmallVec<[ValueId; 2]>,
    /// The layers of each register come newest first.
    pub reads: SmallVec<[Read; 6]>,
    pub results: Range<ValueId>,
}

impl Instruction {
    pub fn results(&self) -> impl DoubleEndedIterator<Item = ValueId> + Clone + use<> {
        (self.results.start.index()..self.results.end.index()).map(ValueId::new)
    }
}

#[derive(Clone, Default)]
pub struct BlockValues {
    pub(super) insts: Range<usize>,
    /// What the registers and the live variables hold after the phis, in the order of the variables.
    pub at_entry: Vec<(VarId, ValueId)>,
    /// The values in EXEC at its end, and the epoch there.
    pub exec_at_exit: SmallVec<[ValueId; 2]>,
    pub epoch_at_exit: Option<Epoch>,
}

pub struct Ssa {
    pub values: IndexVec<ValueId, Value>,
    pub insts: IndexVec<InstId, Instruction>,
    pub blocks: PerBlock<BlockValues>,
    /// The values that are live where control leaves the function.
    pub live_out: Vec<ValueId>,
    /// Each variable's values, in order.
    pub(super) by_var: IndexVec<VarId, SmallVec<[ValueId; 2]>>,
    /// The variables that more than one block writes.
    pub(super) is_global: IndexVec<VarId, bool>,
}

/// Whether no value is known to survive the instruction. Terms do not name MODE, so a float result of
/// one MODE must never stand in for one of another.
pub fn forgets_values(inst: &Inst) -> bool {
    may_touch_any_register(inst) || inst.is(Flags::WRITES_MODE)
}

impl Ssa {
    /// Also marks the function's writes that start a live range.
    pub fn new(function: &mut Function) -> Ssa {
        let (count, blocks) = (function.variables.count(), function.blocks.len());
        let size: usize = function.blocks.iter().map(|block| block.footprints.len()).sum();
        let ssa = Ssa {
            values: IndexVec::with_capacity(2 * size),
            insts: IndexVec::with_capacity(size + size / 4),
            blocks: index_vec![BlockValues::default(); blocks],
            live_out: Vec::new(),
            by_var: index_vec![SmallVec::new(); count],
            is_global: index_vec![false; count],
        };
        let mut builder = super::numbering::Builder::new(function, ssa);
        for &block in &function.cfg.order {
            builder.number(function, block);
        }
        builder.finish(function)
    }

    /// A block's phis and instructions.
    pub fn insts_of(&self, block: BlockId) -> impl DoubleEndedIterator<Item = InstId> + Clone + use<> {
        self.blocks[block].insts.clone().map(InstId::new)
    }

    pub fn values_of(&self, var: VarId) -> &[ValueId] {
        self.by_var.get(var).map_or(&[], |values| values)
    }

    pub fn at_entry(&self, block: BlockId, var: VarId) -> Option<ValueId> {
        let table = &self.blocks[block].at_entry;
        table.binary_search_by_key(&var, |&(var, _)| var).ok().map(|at| table[at].1)
    }

    /// Whether a value from a dominating block is still in its variable when `block` starts.
    pub fn reaches(&self, value: ValueId, block: BlockId) -> bool {
        let var = self.values[value].var;
        let is_last_word = !var.is_pinned()
            && self.is_global.get(var).is_none_or(|is_global| !is_global)
            && self.values_of(var).last().is_none_or(|&last| last == value);
        is_last_word || self.at_entry(block, var) == Some(value)
    }

    /// The values that the block writes to the variable of `value` after it.
    pub fn overwrites_in(&self, value: ValueId, block: BlockId) -> &[ValueId] {
        let values = self.values_of(self.values[value].var);
        let first = self.insts[self.blocks[block].insts.start].results.start;
        &values[values.partition_point(|&other| other <= value || other < first)..]
    }

    /// What a variable holds right before an instruction.
    pub fn value_at(&self, var: VarId, inst: InstId) -> Option<ValueId> {
        let (values, at) = (self.values_of(var), &self.insts[inst]);
        let earlier = values[..values.partition_point(|&value| value < at.results.start)].last().copied();
        let in_block = earlier.filter(|&value| self.insts[self.values[value].inst].block == at.block);
        in_block.or_else(|| self.at_entry(at.block, var))
    }

    /// The values whose lanes show through to a reader under `mask`, from `newest` back. Lanes of
    /// `hidden` are not read.
    pub fn layers<'s>(
        &'s self,
        masks: &'s Masks,
        newest: ValueId,
        mask: MaskId,
        hidden: Option<MaskId>,
    ) -> impl Iterator<Item = ValueId> + 's {
        let mut covers: SmallVec<[MaskId; 2]> = hidden.into_iter().collect();
        let older = move |&id: &ValueId| {
            let value = &self.values[id];
            value.prev.filter(|_| value.keeps_old && !masks.is_subset(mask, value.mask))
        };
        std::iter::successors(Some(newest), older).filter(move |&id| {
            let own = self.values[id].mask;
            let shows = own == MaskId::ALL || !covers.iter().any(|&later| masks.is_subset(own, later));
            if shows && covers.len() < COVERS {
                covers.push(own);
            }
            shows
        })
    }
}
