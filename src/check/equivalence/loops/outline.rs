//! Which blocks make up each loop, and which registers they write.

use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::cfg::Cfg;
use crate::check::equivalence::effects::{Reach, Treatment, hidden_writes, treatment};
use crate::check::equivalence::machine::Slots;
use crate::isa::{Flags, RegSet};

pub struct Loop {
    pub head: BlockId,
    pub base: Base,
    /// The blocks on the paths from its base to its head.
    pub blocks: Vec<BlockId>,
    /// By `before`, and by `after`.
    pub written: [RegSet; 2],
    /// Whether it has a call or the like, which writes every lane of every register.
    pub writes_everything: bool,
    /// Whether it goes round by changing and testing EXEC, so that EXEC hardly stays the same.
    pub is_divergent: bool,
}

/// Where the registers that a loop does not write get their values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// On the way into its head, which dominates it.
    Entry,
    /// It has several entries: at the end of the nearest block above them all.
    Above(BlockId),
    Nowhere,
}

impl Loop {
    pub fn find_all(functions: [&Function; 2], cfg: &Cfg, slots: &Slots) -> Vec<Loop> {
        let mut written_in: PerBlock<Option<[RegSet; 2]>> = cfg.per_block(None);
        let blocks = functions[0].blocks.iter();
        let has_call: PerBlock<bool> =
            blocks.map(|block| block.insts.iter().any(Inst::touches_everything)).collect();
        let mut loops = Vec::new();
        for (rank, &head) in cfg.order.iter().enumerate().filter(|(_, head)| !cfg.loops[**head].is_empty()) {
            let latches = || cfg.preds[head].iter().copied().filter(|&pred| cfg.is_back_edge(pred, head));
            let above = || cfg.order[..rank].iter().copied().rfind(|&block| cfg.dominates(block, head));
            let (base, blocks) = if latches().all(|latch| cfg.dominates(head, latch)) {
                (Base::Entry, cfg.loops[head].clone())
            } else {
                above().map_or((Base::Nowhere, Vec::new()), |top| {
                    (Base::Above(top), blocks_between(cfg, top, head))
                })
            };
            let mut written = [if base == Base::Nowhere { RegSet::ALL } else { RegSet::default() }; 2];
            for &block in &blocks {
                let sets = written_in[block]
                    .get_or_insert_with(|| functions.map(|function| writes(function, block, slots)));
                written.iter_mut().zip(sets).for_each(|(all, more)| *all |= more);
            }
            let tests_exec = |block: BlockId| {
                let insts = &functions[0].blocks[block].insts;
                let reads_exec = |inst: &Inst| inst.reads().any(|regs| regs.first.is_exec());
                insts.last().is_some_and(|last| last.is(Flags::BRANCH) && reads_exec(last))
                    && insts.iter().any(Inst::writes_exec)
            };
            let is_divergent = latches().any(tests_exec);
            let writes_everything = blocks.iter().any(|&block| has_call[block]);
            loops.push(Loop { head, base, blocks, written, writes_everything, is_divergent });
        }
        loops
    }
}

fn blocks_between(cfg: &Cfg, top: BlockId, bottom: BlockId) -> Vec<BlockId> {
    let mut seen = cfg.per_block(false);
    seen[top] = true;
    let (mut work, mut blocks) = (cfg.preds[bottom].to_vec(), Vec::new());
    while let Some(block) = work.pop() {
        if !std::mem::replace(&mut seen[block], true) {
            blocks.push(block);
            work.extend(&cfg.preds[block]);
        }
    }
    blocks
}

fn writes(function: &Function, block: BlockId, slots: &Slots) -> RegSet {
    let (mut set, mut is_indexing) = (RegSet::default(), false);
    for inst in &function.blocks[block].insts {
        set.extend(inst.writes());
        set.extend(hidden_writes(inst));
        if let Treatment::Observed(reach) = treatment(inst, &mut is_indexing)
            && reach != Reach::Named
        {
            set.extend(slots.regs.iter().copied().filter(|&reg| reach.writes(reg)));
        }
    }
    set
}
