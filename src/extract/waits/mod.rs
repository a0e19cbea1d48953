//! Lets counter waits come later, now that each value has a variable of its own and no longer waits for a
//! register. Both steps only reorder or drop waits, and colouring then finds the registers that this takes.

mod addresses;
mod early_loads;

use rustc_hash::{FxHashMap, FxHashSet};

use super::spelling::Note;
use crate::asm::{BlockId, Inst, PerBlock};
use crate::cfg::pending::Backlog;
use crate::cost::CostModel;
use crate::ir::{Exposure, Footprint, Function, Live, VarId};
use crate::isa::{Family, Flags, Target};
use crate::rules::{Engine, RuleId, Transform};

/// How many VGPRs of the budget stay unused, so that tuples and banks still find room.
const MARGIN: i32 = 8;

/// One block, with what runs alongside its instructions.
struct Code<'a> {
    target: Target,
    insts: &'a mut Vec<Inst>,
    footprints: &'a mut Vec<Footprint>,
    notes: &'a mut Vec<Note>,
    /// The VGPR variables that outlive it.
    live_out: FxHashSet<VarId>,
    most_vgprs: i32,
}

/// An estimate that takes a variable to be live from its first touch to its last.
struct Pressure {
    /// For each VGPR variable, the last instruction that touches it; past the end if it outlives the block.
    last_touch: FxHashMap<VarId, usize>,
    /// How many VGPRs are taken at each instruction.
    taken: Vec<i32>,
}

/// Returns the source lines of the waits that are gone, each with its rule.
pub fn delay(
    function: &mut Function,
    notes: &mut PerBlock<Vec<Note>>,
    engine: &Engine,
    model: &dyn CostModel,
) -> Vec<(u32, Vec<RuleId>)> {
    let (target, kind) = (function.code.target, function.code.kind);
    let early = engine.transform(Transform::EarlyLoads);
    let merge = engine.transform(Transform::MergeWaits).filter(|_| target.family == Family::Gfx125x);
    let has_work = |&block: &BlockId| {
        let mut insts = function.code.blocks[block].insts.iter();
        insts.any(|inst| inst.is(Flags::COUNTER_WAIT))
            && insts.any(|inst| inst.is(Flags::LOADS) || (merge.is_some() && inst.is(Flags::COUNTER_WAIT)))
    };
    let blocks: Vec<BlockId> =
        notes.indices().filter(|_| early.or(merge).is_some()).filter(has_work).collect();
    let mut removed = Vec::new();
    if blocks.is_empty() {
        return removed;
    }
    let backlogs = Backlog::at_entries(&function.code, function.cfg);
    let (mut live, exposure) = (Live::new(function), Exposure::new(function));
    let budget = i32::from(function.vgpr_budget());
    for block in blocks {
        live.go_to_exit(function, block);
        let needed = live.iter().filter(|&(var, lanes)| exposure.occupies(var, lanes)).map(|(var, _)| var);
        let live_out = needed.chain(function.blocks[block].held_at_exit.iter().copied());
        let mut code = Code {
            target,
            live_out: live_out.filter(|&var| function.variables.reg(var).is_vgpr()).collect(),
            insts: &mut function.code.blocks[block].insts,
            footprints: &mut function.blocks[block].footprints,
            notes: &mut notes[block],
            most_vgprs: budget - MARGIN,
        };
        if let Some(rule) = merge {
            let lines = addresses::drop_waits(&mut code, backlogs[block], kind);
            removed.extend(lines.into_iter().map(|line| (line, vec![rule])));
        }
        if let Some(rule) = early {
            early_loads::hoist(&mut code, backlogs[block], model, rule);
        }
    }
    function.checkpoint("delaying waits");
    removed
}

impl Code<'_> {
    /// Keeps the instructions that `order` lists, in that order.
    fn reorder(&mut self, order: &[u32]) {
        self.notes.resize_with(self.insts.len(), Note::default);
        crate::ir::permute(self.insts, order);
        crate::ir::permute(self.footprints, order);
        crate::ir::permute(self.notes, order);
    }

    fn pressure(&self) -> Pressure {
        let end = self.insts.len();
        let (mut changes, mut last_touch) = (vec![0; end + 2], FxHashMap::default());
        for (at, footprint) in self.footprints.iter().enumerate() {
            for touch in footprint.touches.iter().filter(|touch| touch.reg.is_vgpr()) {
                if last_touch.insert(touch.var, at).is_none() {
                    changes[if touch.starts_range { at } else { 0 }] += 1;
                }
            }
        }
        for &var in &self.live_out {
            changes[0] += i32::from(last_touch.insert(var, end).is_none());
        }
        last_touch.values().for_each(|&last| changes[last + 1] -= 1);
        let sums = changes.into_iter().scan(0, |sum, change| {
            *sum += change;
            Some(*sum)
        });
        Pressure { last_touch, taken: sums.collect() }
    }
}
