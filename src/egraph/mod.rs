//! Lifts blocks to e-graphs, in which EXEC is a value like any other, and saturates them.

mod block;
mod credit;
mod lift;
mod numbering;
mod oracle;
mod registers;

pub use block::{Def, DefId, Lifted, Read, Slot, SlotId, halves, visible_defs};
pub use credit::Credits;

use crate::asm::{BlockId, Function, Inst};
use crate::cfg::{Cfg, Liveness, Masks};
use crate::isa::Target;
use crate::rules::{Engine, Limits, RuleStats, Sort};
use numbering::{Known, Numbering};
use oracle::Oracle;
use registers::Registers;

/// How far saturation may go.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub iterations: u32,
    /// The most nodes for each one that was lifted.
    pub growth: usize,
    pub timed: bool,
}

/// Lifts the blocks of one function. They must come in the order of [`Cfg::order`].
pub struct Lifter<'a> {
    target: Target,
    cfg: &'a Cfg,
    masks: &'a Masks,
    liveness: &'a Liveness,
    engine: &'a Engine,
    budget: Budget,
    numbering: Numbering,
    /// The block in hand, and what it starts with.
    entry: Option<(BlockId, Vec<Known>)>,
}

impl<'a> Lifter<'a> {
    pub fn new(
        function: &Function,
        cfg: &'a Cfg,
        masks: &'a Masks,
        liveness: &'a Liveness,
        engine: &'a Engine,
        budget: Budget,
    ) -> Self {
        let numbering = Numbering::new(function, masks);
        Lifter { target: function.target, cfg, masks, liveness, engine, budget, numbering, entry: None }
    }

    /// The saturated e-graph of a block. A block may be lifted again, changed, before the next one is.
    pub fn lift(&mut self, block: BlockId, insts: &[Inst], stats: &mut Vec<RuleStats>) -> Lifted {
        let entry = match self.entry.take() {
            Some((last, entry)) if last == block => entry,
            _ => self.numbering.at_entry(self.cfg, block),
        };
        let all_lanes = Sort::of_mask(self.target.wave).ones();
        let oracle = Oracle { masks: self.masks, tags: Default::default(), all_lanes };
        let mut registers = Registers::new(self.target, self.engine, &mut self.numbering, oracle, &entry);
        let mut state = self.masks.at_entry(block).clone();
        registers.import_masks(&state, self.liveness.at_entry(block).active());
        let mut slots: Vec<Slot> =
            (0..).zip(insts).map(|(id, inst)| lift::lift(&mut registers, &mut state, id, inst)).collect();

        let nodes_lifted = registers.graph.nodes().len();
        let Budget { iterations, growth, timed } = self.budget;
        let limits = Limits { iterations, nodes: growth * (nodes_lifted + 32), timed };
        registers.graph.rebuild();
        let saturation = self.engine.saturate(&mut registers.graph, &registers.oracle, limits, stats);
        let exit = registers.settle();
        let Registers { graph, defs, current, .. } = registers;
        for slot in &mut slots {
            slot.exec_class = graph.find(slot.exec_class);
            slot.results.iter_mut().for_each(|(_, class)| *class = graph.find(*class));
        }
        self.numbering.set_exit(block, exit);
        self.entry = Some((block, entry));
        Lifted { graph, saturation, defs, slots, at_exit: current, nodes_lifted }
    }
}
