//! Builds the [`Ssa`] in one pass over the blocks. A loop's header gets a phi for each live variable that
//! the loop writes, so no block is visited twice.

use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

use super::ssa::{BlockValues, Epoch};
use super::{
    Function, Instruction, Lanes, Live, Origin, Read, Ssa, Use, Value, ValueId, VarId, forgets_values,
};
use crate::asm::{BlockId, PerBlock};
use crate::cfg::{Exit, MaskId, may_touch_any_register, sees_inactive_lanes};
use crate::isa::Flags;

/// What a variable holds at a block's end, and which of its lanes are needed there.
type ExitEntry = (VarId, ValueId, Lanes);

pub(super) struct Builder {
    ssa: Ssa,
    live: Live,
    current: IndexVec<VarId, Option<ValueId>>,
    /// The variables that have a current value.
    known: Vec<VarId>,
    epoch: Epoch,
    epochs: usize,
    /// For each block that is done, in the order of the variables.
    exits: PerBlock<Vec<ExitEntry>>,
    /// The last loop header in whose loop each variable was found to be written.
    written_in: IndexVec<VarId, Option<BlockId>>,
    /// How many writes of each variable are still to come. Its dead value may spare one of them.
    writes_left: IndexVec<VarId, u32>,
}

fn find(exit: &[ExitEntry], var: VarId) -> Option<ExitEntry> {
    exit.binary_search_by_key(&var, |&(var, ..)| var).ok().map(|at| exit[at])
}

impl Builder {
    pub fn new(function: &Function, ssa: Ssa) -> Builder {
        let count = function.variables.count();
        let mut writes_left = index_vec![0; count];
        let footprints = function.blocks.iter().flat_map(|block| &block.footprints);
        for touch in footprints.flat_map(|footprint| &footprint.touches).filter(|it| it.kind == Use::Write) {
            writes_left[touch.var] += 1;
        }
        Builder {
            writes_left,
            ssa,
            live: Live::new(function),
            current: index_vec![None; count],
            known: Vec::new(),
            epoch: Epoch::new(0),
            epochs: 0,
            exits: function.code.per_block(Vec::new()),
            written_in: index_vec![None; count],
        }
    }

    pub fn number(&mut self, function: &mut Function, block: BlockId) {
        let first = self.ssa.insts.len();
        self.live.go_to_exit(function, block);
        let needed: Vec<(VarId, Lanes)> = self.live.iter().collect();
        let mut survivors = self.walk_back(function, block);
        self.enter(function, block);
        let mut at_entry: Vec<_> =
            self.known.iter().filter_map(|&var| Some((var, self.current[var]?))).collect();
        at_entry.sort();
        for index in 0..function.blocks[block].footprints.len() {
            self.add_code(function, block, index, &mut survivors);
        }
        let (insts, exec_at_exit) = (first..self.ssa.insts.len(), self.exec_values(function));
        self.ssa.blocks[block] =
            BlockValues { insts, at_entry, exec_at_exit, epoch_at_exit: Some(self.epoch) };

        let mut exit = Vec::with_capacity(needed.len());
        exit.extend(
            needed.into_iter().filter_map(|(var, lanes)| Some((var, self.current[var].take()?, lanes))),
        );
        for var in self.known.drain(..) {
            let unneeded = self.current[var].take().filter(|_| var.is_pinned() || self.writes_left[var] > 0);
            exit.extend(unneeded.map(|value| (var, value, Lanes::default())));
        }
        exit.sort_unstable_by_key(|&(var, ..)| var);
        self.exits[block] = exit;
    }

    /// Marks the writes that start a range. Returns what is live after each instruction that forgets
    /// values, last first.
    fn walk_back(&mut self, function: &mut Function, block: BlockId) -> Vec<Vec<VarId>> {
        let mut survivors = Vec::new();
        let mut footprints = std::mem::take(&mut function.blocks[block].footprints);
        for (inst, footprint) in function.code.blocks[block].insts.iter().zip(&mut footprints).rev() {
            if forgets_values(inst) {
                survivors.push(self.live.iter().map(|(var, _)| var).collect());
            }
            self.live.change_exec(function, footprint.exec);
            for touch in footprint.touches.iter_mut().rev() {
                self.live.touch(&function.masks, inst, touch);
                touch.starts_range |= touch.kind == Use::Write && !self.live.lanes(touch.var).any();
            }
            self.live.touch_unnamed(function, inst);
        }
        function.blocks[block].footprints = footprints;
        survivors
    }

    /// Takes over the values on which the predecessors agree, and adds phis for the rest that may be read.
    fn enter(&mut self, function: &Function, block: BlockId) {
        let cfg = function.cfg;
        let mut is_blank = cfg.is_root[block]
            || cfg.preds[block].iter().any(|&it| cfg.is_back_edge(it, block) && !cfg.dominates(block, it));
        for (inst, footprint) in cfg.loops[block].iter().flat_map(|&member| function.insts(member)) {
            is_blank |= forgets_values(inst);
            let writes = footprint.touches.iter().filter(|touch| touch.kind == Use::Write);
            writes.for_each(|touch| self.written_in[touch.var] = Some(block));
        }
        let earlier: SmallVec<[BlockId; 2]> = cfg.preds[block]
            .iter()
            .copied()
            .filter(|&pred| !is_blank && !cfg.is_back_edge(pred, block))
            .collect();
        let epoch_of = |&pred: &BlockId| self.ssa.blocks[pred].epoch_at_exit;
        let shared =
            earlier.first().and_then(epoch_of).filter(|&it| earlier.iter().all(|p| epoch_of(p) == Some(it)));
        self.epoch = shared.unwrap_or_else(|| self.new_epoch());

        let mut joining = SmallVec::<[VarId; 16]>::new();
        if let ([first, others @ ..], Some(_)) = (&earlier[..], shared) {
            for &(var, value, _) in &self.exits[*first] {
                let agrees = |&other: &BlockId| find(&self.exits[other], var).is_some_and(|it| it.1 == value);
                let is_copy = |&pred: &BlockId| {
                    find(&self.exits[pred], var).is_some_and(|it| self.is_copy(function, it.1))
                };
                if self.written_in[var] == Some(block) {
                    continue;
                } else if others.iter().all(agrees) {
                    self.current[var] = Some(value);
                    self.known.push(var);
                } else if self.writes_left[var] > 0 && earlier.iter().all(is_copy) {
                    // They may all be one constant.
                    joining.push(var);
                }
            }
        }
        let exec = function.code.target.exec().iter().map(VarId::of);
        joining.extend(function.live_in(block).iter().map(|it| it.0).chain(exec));
        joining.retain(|var| self.current[*var].is_none());
        // The halves of a pair get consecutive values.
        joining.sort_unstable();
        joining.dedup();
        for var in joining {
            let (origin, exec) = (Origin::Phi { is_plain: false }, function.masks.at_entry(block).exec());
            let start = self.ssa.values.next_idx();
            self.define(function, var, MaskId::ALL, false);
            let (exec_values, reads, results) = (SmallVec::new(), SmallVec::new(), start..start + 1);
            self.ssa.insts.push(Instruction {
                block,
                origin,
                exec,
                epoch: self.epoch,
                exec_values,
                reads,
                results,
            });
        }
    }

    /// Whether a move, or a phi of a free variable, has made the value.
    fn is_copy(&self, function: &Function, value: ValueId) -> bool {
        let maker = &self.ssa.insts[self.ssa.values[value].inst];
        let Origin::Code(index) = maker.origin else { return !self.ssa.values[value].var.is_pinned() };
        function.code.blocks[maker.block].insts[index as usize].op().is_move()
    }

    fn new_epoch(&mut self) -> Epoch {
        self.epochs += 1;
        Epoch::new(self.epochs)
    }

    fn exec_values(&self, function: &Function) -> SmallVec<[ValueId; 2]> {
        function.code.target.exec().iter().filter_map(|reg| self.current[VarId::of(reg)]).collect()
    }

    /// Adds a result of the next instruction.
    fn define(&mut self, function: &Function, var: VarId, mask: MaskId, keeps_old: bool) {
        let (reg, inst, prev) = (function.variables.reg(var), self.ssa.insts.next_idx(), self.current[var]);
        let value = self.ssa.values.push(Value { var, reg, inst, mask, prev, keeps_old });
        self.ssa.by_var[var].push(value);
        self.current[var] = Some(value);
        if prev.is_none() {
            self.known.push(var);
        }
    }

    fn add_code(
        &mut self,
        function: &Function,
        block: BlockId,
        index: usize,
        survivors: &mut Vec<Vec<VarId>>,
    ) {
        let (inst, footprint) =
            (&function.code.blocks[block].insts[index], &function.blocks[block].footprints[index]);
        let (exec, exec_values, start) =
            (footprint.exec, self.exec_values(function), self.ssa.values.next_idx());
        let (forgets, keeps_lanes) = (forgets_values(inst), inst.is(Flags::WRITES_INACTIVE));
        let mut reads = SmallVec::new();
        let mut read = |var: VarId, mask: MaskId, operand: Option<u8>| {
            let Some(newest) = self.current[var] else { return };
            if !self.ssa.values[newest].keeps_old {
                return reads.push(Read { value: newest, operand });
            }
            reads.extend(
                self.ssa.layers(&function.masks, newest, mask, None).map(|value| Read { value, operand }),
            );
        };
        let mask = if forgets || sees_inactive_lanes(inst) { MaskId::ALL } else { exec };
        for touch in &footprint.touches {
            if touch.kind == Use::Read || (touch.kind == Use::Write && keeps_lanes && touch.reg.is_vector()) {
                read(touch.var, mask, touch.operand);
            }
        }
        let mut redefined = if forgets { survivors.pop().unwrap_or_default() } else { Vec::new() };
        if forgets {
            // EXEC has a value in each epoch, and so must arrive there even if it looks dead: a later write may go.
            let exec = function.code.target.exec().iter().map(VarId::of);
            let dead: SmallVec<[VarId; 2]> = exec.filter(|var| !redefined.contains(var)).collect();
            redefined.extend(dead);
        }
        if may_touch_any_register(inst) {
            function.universe.iter().for_each(|reg| read(VarId::of(reg), MaskId::ALL, None));
        } else {
            redefined.iter().for_each(|&var| read(var, MaskId::ALL, None));
        }

        let writes = footprint.touches.iter().filter(|touch| touch.kind == Use::Write);
        writes.clone().for_each(|touch| self.writes_left[touch.var] -= 1);
        if forgets {
            self.epoch = self.new_epoch();
            redefined.extend(writes.map(|touch| touch.var));
            redefined.sort_unstable();
            redefined.dedup();
            redefined.into_iter().for_each(|var| self.define(function, var, MaskId::ALL, false));
        } else {
            for touch in writes {
                let mask = if touch.reg.is_vector() && !keeps_lanes { exec } else { MaskId::ALL };
                self.define(function, touch.var, mask, mask != MaskId::ALL && !touch.starts_range);
            }
        }
        let (origin, results) = (Origin::Code(index as u32), start..self.ssa.values.next_idx());
        self.ssa.insts.push(Instruction {
            block,
            origin,
            exec,
            epoch: self.epoch,
            exec_values,
            reads,
            results,
        });
    }

    /// The values that hold the needed lanes of a variable at a block's end.
    fn needed_layers(&self, function: &Function, block: BlockId, entry: ExitEntry) -> SmallVec<[ValueId; 2]> {
        let ((_, newest, lanes), exec) = (entry, function.blocks[block].exec_at_exit);
        let hidden = (lanes.any() && !lanes.has_active()).then_some(exec);
        self.ssa.layers(&function.masks, newest, lanes.bound(&function.masks, exec), hidden).collect()
    }

    /// Gives the phis their inputs, now that all blocks have their values.
    pub fn finish(mut self, function: &Function) -> Ssa {
        let cfg = function.cfg;
        for block in function.blocks.indices() {
            for phi in self.ssa.insts_of(block) {
                let Origin::Phi { .. } = self.ssa.insts[phi].origin else { break };
                let var = self.ssa.values[self.ssa.insts[phi].results.start].var;
                let (mut reads, mut is_plain) = (SmallVec::new(), !cfg.is_root[block]);
                for &pred in &cfg.preds[block] {
                    let entry = find(&self.exits[pred], var);
                    let layers = entry.map(|it| self.needed_layers(function, pred, it)).unwrap_or_default();
                    is_plain &= entry.is_some_and(|(_, newest, _)| layers[..] == [newest]);
                    reads.extend(layers.into_iter().map(|value| Read { value, operand: None }));
                }
                (self.ssa.insts[phi].reads, self.ssa.insts[phi].origin) = (reads, Origin::Phi { is_plain });
            }
            if cfg.exits[block].is_some_and(|how| how != Exit::End) {
                for &entry in self.exits[block].iter().filter(|(.., lanes)| lanes.any()) {
                    let layers = self.needed_layers(function, block, entry);
                    self.ssa.live_out.extend(layers);
                }
            }
        }
        let mut ssa = self.ssa;
        for (var, values) in ssa.by_var.iter_enumerated() {
            let block_of = |value: Option<&ValueId>| value.map(|&it| ssa.insts[ssa.values[it].inst].block);
            ssa.is_global[var] = block_of(values.first()) != block_of(values.last());
        }
        ssa
    }
}
