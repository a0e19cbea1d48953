//! A function as values.
//!
//! Each write makes a *value* ([`Ssa`]). Values that must share a register form a *variable*: those that
//! meet at a join, and those of which one shows through the inactive lanes of another. Variables that stand
//! side by side in an operand form a *group*. wavesat adds no copies, so a variable is what gets a register.
//!
//! At first each register is one variable, which is *pinned* there. [`Function::split`] frees the live
//! ranges that may move, and [`Function::pin`] puts them back into registers. In between, an operand
//! spells its variable by the register that it came in. That name is only a hint; its [`Touch`] tells which
//! variable it is.

mod coalesce;
mod footprint;
mod liveness;
mod numbering;
mod pins;
mod print;
mod ranges;
mod sink;
mod ssa;
#[cfg(test)]
mod tests;
mod variables;
mod verify;
mod webs;

pub use footprint::{Footprint, Touch, Use, is_barrier, must_stay};
pub use liveness::{Lanes, Live};
pub use pins::pins_operands;
pub use ranges::{Exposure, Ranges, Spans};
pub use ssa::{InstId, Instruction, Origin, Read, Ssa, Value, ValueId, forgets_values};
pub use variables::{File, Group, GroupId, VarId, Variables};
pub use webs::Freedom;

use crate::asm::{self, BlockId, Inst, PerBlock};
use crate::cfg::pending::in_flight_at_entries;
use crate::cfg::{Cfg, Exit, MaskId, Masks, may_touch_any_register};
use crate::isa::{Flags, Reg, RegSet, Regs};

/// What is known about one block of [`Function::code`].
pub struct Block {
    /// One for each instruction.
    pub footprints: Vec<Footprint>,
    pub exec_at_exit: MaskId,
    /// The variables that a memory instruction still holds at its end.
    pub held_at_exit: Vec<VarId>,
    live_in: Vec<(VarId, Lanes)>,
}

pub struct Function<'a> {
    pub code: asm::Function,
    pub cfg: &'a Cfg,
    pub masks: Masks,
    pub blocks: PerBlock<Block>,
    pub variables: Variables,
    /// The registers that the code names or may be given.
    universe: RegSet,
    assumes_whole_quads: bool,
}

impl<'a> Function<'a> {
    /// With every value pinned to its register.
    pub fn new(code: asm::Function, cfg: &'a Cfg, assumes_whole_quads: bool) -> Function<'a> {
        let mut universe = code.budget.writable;
        universe.extend(code.insts().flat_map(|inst| inst.reads().chain(inst.writes())));
        universe.insert(code.target.exec());
        let in_flight = in_flight_at_entries(&code, cfg);
        let blocks = code.blocks.iter().zip(in_flight);
        let blocks =
            blocks.map(|(block, in_flight)| Block::new(&block.insts, in_flight, &universe)).collect();
        let (masks, variables) = (Masks::new(&code, cfg, assumes_whole_quads), Variables::registers());
        let mut function = Function { code, cfg, masks, blocks, variables, universe, assumes_whole_quads };
        function.note_masks();
        function.find_liveness();
        function
    }

    /// A block's instructions with their footprints.
    pub fn insts(
        &self,
        block: BlockId,
    ) -> impl DoubleEndedIterator<Item = (&Inst, &Footprint)> + ExactSizeIterator {
        self.code.blocks[block].insts.iter().zip(&self.blocks[block].footprints)
    }

    /// Brings the analyses up to date after instructions were replaced or moved. The tree of masks is kept
    /// unless a write of EXEC has come or gone, or an instruction has crossed one. Its facts about SGPRs then
    /// still describe the old code.
    pub fn refresh(&mut self, masks_changed: bool) {
        if masks_changed {
            self.masks = Masks::new(&self.code, self.cfg, self.assumes_whole_quads);
            self.note_masks();
        }
        self.find_liveness();
        self.find_groups(File::Vector);
    }

    fn note_masks(&mut self) {
        for (id, block) in self.blocks.iter_mut_enumerated() {
            let mut state = self.masks.at_entry(id).clone();
            for (inst, footprint) in self.code.blocks[id].insts.iter().zip(&mut block.footprints) {
                footprint.exec = state.exec();
                self.masks.step(&mut state, inst);
            }
            block.exec_at_exit = state.exec();
        }
    }

    /// The analyses are stale until [`Function::refresh`].
    pub fn insert(&mut self, block: BlockId, index: usize, inst: Inst, footprint: Footprint) {
        self.code.blocks[block].insts.insert(index, inst);
        self.blocks[block].footprints.insert(index, footprint);
    }

    /// The one block from which a loop is entered, if an instruction may stand at its end, above any branch.
    pub fn hoisting_block(&self, header: BlockId) -> Option<BlockId> {
        let cfg = self.cfg;
        let mut outside = cfg.preds[header].iter().copied().filter(|&pred| !cfg.dominates(header, pred));
        let block = outside.next().filter(|&it| outside.next().is_none() && cfg.dominates(it, header))?;
        let ends_plainly = self.code.blocks[block].insts.last().is_none_or(|last| {
            !last.frozen
                && (!is_barrier(last) || last.writes().next().is_none() && !last.touches_everything())
        });
        (ends_plainly && !cfg.is_root[header]).then_some(block)
    }

    /// The index of a block's branch, or else its length.
    pub fn end_of(&self, block: BlockId) -> usize {
        let insts = &self.code.blocks[block].insts;
        insts.len() - usize::from(insts.last().is_some_and(|last| last.is(Flags::BRANCH)))
    }

    /// The registers other than VCC that may be written and that hold nothing, anywhere in the function.
    pub fn unused_registers(&self) -> RegSet {
        let mut unused = self.code.budget.writable;
        unused.remove(Regs::new(Reg::VCC_LO, 2));
        for (id, block) in self.blocks.iter_enumerated() {
            let is_open = self.cfg.exits[id] == Some(Exit::Return);
            if is_open || self.insts(id).any(|(inst, _)| may_touch_any_register(inst)) {
                return RegSet::default();
            }
            block
                .footprints
                .iter()
                .flat_map(|footprint| &footprint.touches)
                .for_each(|touch| unused.remove(touch.reg));
            block.held_at_exit.iter().for_each(|&var| unused.remove(self.variables.reg(var)));
            if self.cfg.exits[id] == Some(Exit::FallOff) {
                unused -= &self.code.live_out;
            }
        }
        unused
    }

    /// Puts a block's instructions in another order, which keeps their dependences.
    pub fn reorder(&mut self, block: BlockId, order: &[u32]) {
        permute(&mut self.code.blocks[block].insts, order);
        permute(&mut self.blocks[block].footprints, order);
    }

    /// Replaces each variable by another, which must be free wherever it is live.
    pub fn substitute(&mut self, new: impl Fn(VarId) -> VarId) {
        for (code, block) in self.code.blocks.iter_mut().zip(&mut self.blocks) {
            for (inst, footprint) in code.insts.iter_mut().zip(&mut block.footprints) {
                // Backwards, so that an operand takes its name from its first register.
                for touch in footprint.touches.iter_mut().rev() {
                    let var = new(touch.var);
                    if var == touch.var {
                        continue;
                    }
                    (touch.var, touch.reg) = (var, self.variables.reg(var));
                    let operand = touch.operand.and_then(|at| inst.operands.get_mut(usize::from(at)));
                    if let Some(asm::Operand { value: asm::Value::Regs(regs), .. }) = operand {
                        *regs = Regs::new(touch.reg, regs.len);
                    }
                }
            }
            block.held_at_exit.iter_mut().for_each(|var| *var = new(*var));
            block.live_in.iter_mut().for_each(|(var, _)| *var = new(*var));
        }
    }

    /// Pins every free variable, to a register that is free wherever it is live.
    pub fn pin(&mut self, register: impl Fn(VarId) -> Reg) {
        self.substitute(|var| VarId::of(register(var)));
        self.variables.truncate(Reg::COUNT);
        // A register may now hold a resting value in the lanes that a write leaves alone.
        let footprints = self.blocks.iter_mut().flat_map(|block| &mut block.footprints);
        footprints.flat_map(|footprint| &mut footprint.touches).for_each(|touch| touch.starts_range = false);
    }

    /// How many VGPRs may be written.
    pub fn vgpr_budget(&self) -> u16 {
        self.code.budget.writable.iter().filter(|reg| reg.is_vgpr()).count() as u16
    }

    /// Whether the variable takes one of those.
    pub fn takes_vgpr(&self, var: VarId) -> bool {
        let reg = self.variables.reg(var);
        reg.is_vgpr() && (!var.is_pinned() || self.code.budget.writable.contains(reg))
    }

    /// Ends a step of the optimizer: logs the function, and verifies it in a debug build.
    pub fn checkpoint(&self, step: &str) {
        log::debug!("`{}` after {step}:\n{self}", self.code.name);
        if cfg!(debug_assertions)
            && let Err(fault) = self.verify()
        {
            panic!("the IR is broken after {step}: {fault}\n{self}");
        }
    }
}

/// Puts `items` in the given order.
pub fn permute<T>(items: &mut Vec<T>, order: &[u32]) {
    let mut old: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.iter().filter_map(|&index| old[index as usize].take()));
}
