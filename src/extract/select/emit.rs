//! Writes the chosen plans back into the function.

use smallvec::SmallVec;

use super::Selector;
use super::ledger::Code;
use super::plans::Basis;
use crate::asm::{BlockId, Inst, PerBlock};
use crate::egraph::Credits;
use crate::extract::spelling::Note;
use crate::ir::{Footprint, InstId, Origin, Use};
use crate::isa::{Flags, Kind, Unit};
use crate::rules::RuleId;

pub struct Selection {
    /// For each instruction of each block.
    pub notes: PerBlock<Vec<Note>>,
    /// The source lines that are gone, with the rules behind that.
    pub removed: Vec<(u32, Vec<RuleId>)>,
}

impl Selector<'_, '_> {
    /// The instructions of each block that are left, each after its temporaries.
    pub(super) fn layout(&self) -> PerBlock<Vec<InstId>> {
        let mut live: Vec<InstId> = self.ssa.insts.indices().filter(|&inst| self.is_emitted(inst)).collect();
        live.sort_by_key(|&inst| (self.place(inst), self.place(inst) == inst));
        let mut layout = self.function.code.per_block(Vec::new());
        for inst in live {
            let block = &mut layout[self.ssa.insts[inst].block];
            let at = block.len() - self.accesses_to_pass(inst, block);
            block.insert(at, inst);
        }
        layout
    }

    /// How many of the instructions that end `block` a temporary goes above, so that it splits no clause.
    fn accesses_to_pass(&self, temporary: InstId, block: &[InstId]) -> usize {
        let is_access = |inst: InstId| {
            self.code(inst).is_some_and(|it| !it.frozen && (it.unit() == Unit::Flat || it.is_a(Kind::Clause)))
        };
        if self.place(temporary) == temporary || !is_access(self.place(temporary)) {
            return 0;
        }
        let vars = |inst: InstId| {
            let plan = self.ledger.plan(inst);
            let named = plan.reads.iter().filter(|read| read.operand.is_some()).map(|read| read.value);
            (named.map(|value| self.var(value)), plan.writes.iter().map(|&value| self.var(value)))
        };
        let (reads, writes) = vars(temporary);
        let is_independent = |&&other: &&InstId| {
            let (mut their_reads, mut their_writes) = vars(other);
            is_access(other)
                && !their_reads.any(|var| writes.clone().any(|own| own == var))
                && !their_writes.any(|var| reads.clone().chain(writes.clone()).any(|own| own == var))
        };
        block.iter().rev().take_while(is_independent).count()
    }

    fn is_emitted(&self, inst: InstId) -> bool {
        self.ledger.is_alive(inst) && self.code(inst).is_some()
    }

    pub(super) fn emit(self, layout: &PerBlock<Vec<InstId>>, is_greedy: bool) -> Selection {
        let credits = Credits::new(self.lifted);
        let (mut removed, mut masks_changed) = (Vec::new(), false);
        for (id, term) in self.lifted.insts.iter_enumerated() {
            let Some(original) = self.original(id) else { continue };
            let is_emitted = self.is_emitted(id);
            if !(is_emitted && matches!(self.ledger.plan(id).code, Code::Kept)) && original.writes_exec() {
                masks_changed |= !(is_emitted && self.code(id).is_some_and(Inst::writes_exec));
            }
            if !is_emitted {
                let rules = term.results.iter().flat_map(|&(_, class)| credits.of_class(class));
                removed.push((original.origin.line, rules.collect()));
            }
        }
        let (mut blocks, mut notes) = (PerBlock::new(), PerBlock::new());
        for (block, ids) in layout.iter_enumerated() {
            let (mut insts, mut footprints) = (Vec::with_capacity(ids.len()), Vec::with_capacity(ids.len()));
            let mut block_notes = Vec::with_capacity(ids.len());
            for &id in ids {
                let (mut inst, mut footprint) = self.written_out(id, block, &credits);
                let mut spellings = self.spellings(id, &inst, &credits);
                if is_greedy
                    && let Some(newest) = spellings.drain(..).next_back().filter(|it| it.suits(&footprint))
                    && let Some(respelled) = newest.apply(self.function.code.target, &inst)
                {
                    footprint = newest.footprint(&footprint, &respelled);
                    inst = respelled;
                }
                insts.push(inst);
                footprints.push(footprint);
                block_notes.push(Note { spellings, mated: false });
            }
            // The halves of a pair of the input.
            for (note, pair) in block_notes.iter_mut().zip(insts.windows(2)) {
                note.mated = pair[0].origin.line == pair[1].origin.line && pair[0].origin.line != 0;
            }
            blocks.push((insts, footprints));
            notes.push(block_notes);
        }
        for (block, (insts, footprints)) in blocks.into_iter_enumerated() {
            self.function.code.blocks[block].insts = insts;
            self.function.blocks[block].footprints = footprints;
        }
        self.function.refresh(masks_changed);
        Selection { notes, removed }
    }

    fn written_out(&self, id: InstId, block: BlockId, credits: &Credits) -> (Inst, Footprint) {
        let (own, plan) = (&self.ssa.insts[id], self.ledger.plan(id));
        let mut inst = self.code(id).expect("the layout has only instructions").clone();
        let exec = if block == own.block { own.exec } else { self.function.blocks[block].exec_at_exit };
        let mut footprint = match (own.origin, &plan.code) {
            (Origin::Code(index), code) => {
                let old = &self.function.blocks[own.block].footprints[index as usize];
                if matches!(code, Code::Kept) {
                    return (inst, Footprint { exec, ..old.clone() });
                }
                inst.origin = self.function.code.blocks[own.block].insts[index as usize].origin.clone();
                inst.origin.rules.extend(match self.bases[id] {
                    Basis::Node(node) => credits.of_node(node),
                    Basis::Fused(node, rule) => credits.of_node(node).into_iter().chain([rule]).collect(),
                    Basis::Class(class) => credits.of_class(class),
                    Basis::Nothing => SmallVec::new(),
                });
                Footprint { exec, ..old.replaced_by(&inst) }
            }
            _ => Footprint::of(&inst, exec),
        };
        for touch in footprint.touches.iter_mut().filter(|touch| touch.reg.is_vector()) {
            let reads = plan.reads.iter().filter(|read| read.operand == touch.operand).map(|read| read.value);
            let is_named = |value: &_| self.reg(*value) == touch.reg;
            let value = match touch.kind {
                Use::Read => reads.into_iter().find(is_named),
                Use::Write => plan.writes.iter().copied().find(is_named),
                _ => continue,
            };
            // Only an idle register of a packed operand has none.
            let Some(value) = value.map(|value| &self.ssa.values[value]) else { continue };
            touch.var = value.var;
            touch.starts_range =
                touch.kind == Use::Write && !value.keeps_old && !inst.is(Flags::WRITES_INACTIVE);
        }
        (inst, footprint)
    }
}
