//! One pass over the blocks of both functions, predecessors first.

use super::diagram::Diagram;
use super::effects::{Script, Treatment, treatment};
use super::machine::{MODE, Machine, State};
use super::{Mismatch, Pass, Side};
use crate::asm::{BlockId, Inst};
use crate::cfg::Exit;
use crate::isa::{Flags, RegSet};

/// For a branch on EXEC, whether it is taken when no lane is active.
fn is_taken_if_empty(inst: &Inst) -> Option<bool> {
    match inst.is(Flags::BRANCH).then(|| inst.op().name())? {
        "s_cbranch_execz" => Some(true),
        "s_cbranch_execnz" => Some(false),
        _ => None,
    }
}

impl<'a> Pass<'a> {
    /// Compares everything that can be observed, taking the guesses about loops for granted.
    pub(super) fn walk(&mut self) -> Result<(), Mismatch> {
        let (cfg, before) = (&self.context.cfg, self.context.functions[0]);
        let mut arriving: Vec<Option<State>> = vec![None; before.blocks.len()];
        let mut script = Script::default();
        for &block in &cfg.order {
            if cfg.is_root[block] {
                let undefined = if block == 0 { before.budget.undefined_at_entry } else { RegSet::default() };
                let state = self.unknown_state(&undefined);
                self.arrive(&mut arriving[block], state);
            }
            let Some(state) = arriving[block].take() else { continue };
            let mut state = self.enter_block(block, state);
            self.search.start_block();
            script.clear();
            for side in [Side::After, Side::Before] {
                self.run_block(block, &mut state.machines[side as usize], &mut script)?;
            }
            script.finish(self.last_lines(block))?;
            self.check_exit(block, &state)?;
            self.leave_block(block, &state);
            self.follow_edges(block, state, &mut arriving);
            if self.diagrams.is_exhausted() {
                break;
            }
        }
        Ok(())
    }

    fn run_block(
        &mut self,
        block: BlockId,
        machine: &mut Machine,
        script: &mut Script<'a>,
    ) -> Result<(), Mismatch> {
        let function = self.context.functions[machine.side as usize];
        let has_target = self.context.cfg.exits[block] != Some(Exit::Return);
        let mut is_indexing = false;
        machine.earlier_exec = None;
        let insts = &function.blocks[block].insts;
        for (at, inst) in insts.iter().enumerate() {
            match treatment(inst, &mut is_indexing) {
                Treatment::Ignored => {}
                Treatment::Pure => {
                    self.search.site = (block, at);
                    self.run_pure(machine, inst, &insts[at + 1..]);
                }
                Treatment::Observed(reach) => self.run_effect(machine, inst, reach, has_target, script)?,
            }
        }
        Ok(())
    }

    fn last_lines(&self, block: BlockId) -> [u32; 2] {
        self.context.functions.map(|function| {
            let block = &function.blocks[block];
            block
                .insts
                .iter()
                .map(|inst| inst.origin.line)
                .rfind(|&line| line != 0)
                .unwrap_or(block.lines.start)
        })
    }

    fn check_exit(&mut self, block: BlockId, state: &State) -> Result<(), Mismatch> {
        let context = self.context;
        let live = match context.cfg.exits[block] {
            None | Some(Exit::End) => return Ok(()),
            Some(Exit::Return) => &RegSet::ALL,
            Some(Exit::FallOff) => &context.functions[0].live_out,
        };
        for (slot, &reg) in context.slots.regs.iter().enumerate() {
            let contents = state.machines.each_ref().map(|machine| machine.contents[slot]);
            // MODE follows from the instructions that write it, which were compared.
            if (live.contains(reg) || reg.is_exec()) && reg != MODE && contents[0] != contents[1] {
                let values = contents.map(|content| self.read(content, Diagram::ALL));
                if !self.are_equal_in(values, Diagram::ALL, Some(reg)) {
                    let what = format!("{reg} is live where control leaves, and its value is not matched");
                    return Err(self.blame(values, self.last_lines(block), what));
                }
            }
        }
        Ok(())
    }

    fn follow_edges(&mut self, block: BlockId, state: State, arriving: &mut [Option<State>]) {
        let cfg = &self.context.cfg;
        let exec = state.machines[0].exec;
        let branch = self.context.functions[0].blocks[block].insts.last().and_then(is_taken_if_empty);
        if self.context.whole_quads && branch.is_some() {
            for outer in state.machines.iter().filter_map(|machine| machine.earlier_exec) {
                self.assume_branch_keeps_quads(outer, exec);
            }
        }
        // What a loop's exit shows is of no use later, and would pile up.
        let closes_loop = cfg.succs[block].iter().any(|&next| cfg.is_back_edge(block, next));
        let empty_edge = branch.filter(|_| cfg.succs[block].len() == 2).map(usize::from);
        let copies = std::iter::repeat_n(state, cfg.succs[block].len());
        for (edge, (&next, mut state)) in cfg.succs[block].iter().zip(copies).enumerate() {
            let is_back_edge = cfg.is_back_edge(block, next);
            if empty_edge == Some(edge) && (is_back_edge || !closes_loop) {
                state.known = self.diagrams.without(state.known, exec);
            }
            if is_back_edge {
                self.close_loop(next, state);
            } else {
                self.arrive(&mut arriving[next], state);
            }
        }
    }

    fn arrive(&mut self, so_far: &mut Option<State>, state: State) {
        *so_far = Some(match so_far.take() {
            Some(first) => self.merge(&first, state),
            None => state,
        });
    }
}
