//! One pass over the blocks of both functions, predecessors first.

use super::diagram::Diagram;
use super::effects::{Script, Treatment, treatment};
use super::machine::{MODE, Machine, State};
use super::{Mismatch, Pass, Side};
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::Exit;
use crate::isa::{Flags, RegSet};

/// What evaluating an instruction costs, apart from its diagrams and searches.
const STEPS_PER_INSTRUCTION: usize = 8;

/// For a branch on EXEC, whether it is taken when no lane is active.
fn is_taken_if_empty(inst: &Inst) -> Option<bool> {
    match inst.is(Flags::BRANCH).then(|| inst.op().name())? {
        "s_cbranch_execz" => Some(true),
        "s_cbranch_execnz" => Some(false),
        _ => None,
    }
}

/// What the edges so far bring to a block.
#[derive(Clone)]
struct Arrival {
    state: State,
    /// If another block has been brought the same registers: the last block that both were reached from, and
    /// what was known to be empty before its branch.
    shared: Option<(BlockId, Diagram)>,
}

impl<'a> Pass<'a> {
    /// Compares everything that can be observed, taking the guesses about loops for granted.
    pub(super) fn walk(&mut self) -> Result<(), Mismatch> {
        let (cfg, before) = (&self.context.cfg, self.context.functions[0]);
        let mut arriving: PerBlock<Option<Arrival>> = before.per_block(None);
        let mut script = Script::default();
        for &block in &cfg.order {
            if cfg.is_root[block] {
                let undefined = if block == BlockId::FIRST {
                    before.budget.undefined_at_entry
                } else {
                    RegSet::default()
                };
                let state = self.unknown_state(&undefined);
                self.arrive(&mut arriving[block], Arrival { state, shared: None });
            }
            let Some(Arrival { state, .. }) = arriving[block].take() else { continue };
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
            if !self.diagrams.spend(STEPS_PER_INSTRUCTION) {
                break;
            }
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

    fn follow_edges(&mut self, block: BlockId, mut state: State, arriving: &mut PerBlock<Option<Arrival>>) {
        let cfg = &self.context.cfg;
        let exec = state.machines[0].exec;
        let branch = self.context.functions[0].blocks[block].insts.last().and_then(is_taken_if_empty);
        if self.context.whole_quads && branch.is_some() {
            for outer in state.machines.iter().filter_map(|machine| machine.earlier_exec) {
                self.assume_branch_keeps_quads(outer, exec);
            }
        }
        let succs = &cfg.succs[block];
        let closes_loop = succs.iter().any(|&next| cfg.is_back_edge(block, next));
        let mut empties = [state.empty; 2];
        if let Some(edge) = branch.filter(|_| succs.len() == 2).map(usize::from) {
            // What a loop's exit shows is of no use later.
            if !closes_loop || cfg.is_back_edge(block, succs[edge]) {
                empties[edge] = exec;
            }
        }

        // Tail duplication gives two blocks the same two successors. One join serves both; with a join each,
        // they would never agree on a register again.
        if let &[first, second] = &succs[..]
            && let (Some(one), Some(other)) = (&arriving[first], &arriving[second])
            && let Some((_, empty)) = one.shared.filter(|_| one.shared == other.shared)
        {
            let earlier = [one.state.empty, other.state.empty];
            state = self.merge(&State { empty, ..one.state.clone() }, state);
            (arriving[first], arriving[second]) = (None, None);
            empties =
                [0, 1].map(|edge| if earlier[edge] == empties[edge] { empties[edge] } else { state.empty });
        }
        let shared = Some((block, state.empty));
        for ((&next, mut state), empty) in
            succs.iter().zip(std::iter::repeat_n(state, succs.len())).zip(empties)
        {
            state.empty = empty;
            if cfg.is_back_edge(block, next) {
                self.close_loop(next, state);
            } else {
                self.arrive(&mut arriving[next], Arrival { state, shared });
            }
        }
    }

    fn arrive(&mut self, so_far: &mut Option<Arrival>, arrival: Arrival) {
        *so_far = Some(match so_far.take() {
            Some(first) => Arrival { state: self.merge(&first.state, arrival.state), shared: None },
            None => arrival,
        });
    }
}
