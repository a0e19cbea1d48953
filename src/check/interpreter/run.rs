//! Control flow: one run of a function, from an entry to an exit.

use rustc_hash::FxHashMap;

use super::effects::Effect;
use super::memory::Memory;
use super::pure::Pure;
use super::seed::Seed;
use super::state::State;
use super::trace::Event;
use crate::asm::{BlockId, Function, Inst, PerBlock};
use crate::isa::{Flags, Reg, RegSet};

/// Instructions that change no value, beyond waits and hints. The reader has already applied
/// `s_set_vgpr_msb` to the register numbers.
const IDLE: [&str; 4] = ["s_set_vgpr_msb", "s_setprio", "s_set_inst_prefetch_distance", "s_code_end"];

enum Step<'a> {
    Pure(Vec<Pure<'a>>),
    Effect(Effect<'a>),
    /// A branch, a return or `s_endpgm`.
    Leave(&'a Inst),
}

/// A decoded function.
pub struct Program<'a> {
    function: &'a Function,
    blocks: PerBlock<Vec<Step<'a>>>,
    labels: FxHashMap<&'a str, BlockId>,
}

pub struct Run {
    pub events: Vec<Event>,
    /// False if the step budget ran out first.
    pub ended: bool,
    /// The blocks that it went through.
    #[cfg_attr(not(test), expect(dead_code, reason = "only tests follow the waits along it"))]
    pub path: Vec<BlockId>,
}

impl<'a> Program<'a> {
    pub fn new(function: &'a Function) -> Program<'a> {
        let decode = |inst: &'a Inst| {
            if inst.is(Flags::COUNTER_WAIT | Flags::HAZARD_WAIT | Flags::HINT)
                || IDLE.contains(&inst.op().name())
            {
                return None;
            }
            if inst.is(Flags::BRANCH | Flags::NO_FALL_THROUGH) {
                return Some(Step::Leave(inst));
            }
            let halves: Option<_> = inst.halves().map(|half| Pure::decode(half, function.target)).collect();
            Some(halves.map_or_else(|| Step::Effect(Effect::decode(inst)), Step::Pure))
        };
        let blocks = function.blocks.iter_enumerated();
        Program {
            function,
            blocks: function
                .blocks
                .iter()
                .map(|block| block.insts.iter().filter_map(decode).collect())
                .collect(),
            labels: blocks
                .flat_map(|(id, block)| block.labels.iter().map(move |label| (&**label, id)))
                .collect(),
        }
    }

    /// Runs for about `budget` instructions. Only the registers in `used` are seeded and observed.
    pub fn run(&self, mut state: State, used: &RegSet, mut budget: usize) -> Run {
        let (mut events, mut memory, mut writes) = (Vec::new(), Memory::default(), Vec::new());
        let (mut block, mut path) = (self.entry(state.seed), Vec::new());
        while let Some(steps) = self.blocks.get(block) {
            let Some(left) = budget.checked_sub(steps.len() + 1) else {
                return Run { events, ended: false, path };
            };
            path.push(block);
            let jump = self.function.blocks[block].jump.as_deref();
            (budget, block) = (left, block + 1);
            for step in steps {
                match step {
                    Step::Pure(halves) => {
                        halves.iter().for_each(|half| half.evaluate(&state, &mut writes));
                        writes.drain(..).for_each(|write| write.commit(&mut state));
                    }
                    Step::Effect(effect) => {
                        events.push(effect.observe(&state, used));
                        effect.apply(&mut state, &mut memory, events.len() as u64);
                    }
                    Step::Leave(inst) if !is_taken(inst, &state) => {}
                    Step::Leave(inst) => match jump.and_then(|label| self.labels.get(label)) {
                        Some(&target) => block = target,
                        None => {
                            let mut exit = Event::new(inst.origin.line, inst.op().name());
                            exit.see_whole(&state, used.iter().filter(|_| !inst.is(Flags::ENDS_PROGRAM)));
                            events.push(exit);
                            return Run { events, ended: true, path };
                        }
                    },
                }
            }
        }
        let line = self.function.insts().last().map_or(self.function.line, |inst| inst.origin.line);
        let mut exit = Event { exec: Some(state.exec()), ..Event::new(line, "the end of the code") };
        exit.see_whole(&state, used.iter().filter(|&reg| self.function.live_out.contains(reg)));
        events.push(exit);
        Run { events, ended: true, path }
    }

    fn entry(&self, seed: Seed) -> BlockId {
        let later = self.blocks.indices().skip(1).filter(|&block| self.function.blocks[block].is_entry);
        let entries: Vec<_> = std::iter::once(BlockId::FIRST).chain(later).collect();
        entries[seed.hash(0) as usize % entries.len()]
    }
}

fn is_taken(inst: &Inst, state: &State) -> bool {
    let vcc = state.value(state.target.vcc(), 0);
    match inst.op().name().strip_prefix("s_cbranch_") {
        None => true,
        Some("scc0") => state.get(Reg::SCC, 0) == 0,
        Some("scc1") => state.get(Reg::SCC, 0) != 0,
        Some("vccz") => vcc == 0,
        Some("vccnz") => vcc != 0,
        Some("execz") => state.exec() == 0,
        Some("execnz") => state.exec() != 0,
        // The others ask whether a debugger is attached.
        Some(_) => false,
    }
}
