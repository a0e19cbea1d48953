//! Which lanes of which registers are still needed, for the steps that work on text and have no `ir`.
//!
//! A vector write leaves the inactive lanes as they were, so it ends a need only for the lanes of EXEC.
//! The masks above EXEC in the [`Masks`] tree cut the wave into rings: ring `k` is the mask at depth `k`
//! less the next one, and the last ring is EXEC itself. Needs are tracked per ring, backwards.

use super::{Cfg, Exit, MaskId, Masks};
use crate::asm::{BlockId, Function, Hwreg, Inst, PerBlock};
use crate::isa::{Flags, Kind, Reg, RegSet};

/// The registers whose values may still be read, at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Needs {
    exec: MaskId,
    /// Scalar registers are in the last ring alone.
    rings: Vec<RegSet>,
}

fn scalars() -> RegSet {
    const SCALARS: crate::isa::Regs = crate::isa::Regs::new(Reg::from_index(0), Reg::SCALARS as u8);
    static SET: std::sync::LazyLock<RegSet> = std::sync::LazyLock::new(|| [SCALARS].into_iter().collect());
    *SET
}

/// Whether the instruction may use any register, whatever its text names.
pub fn may_touch_any_register(inst: &Inst) -> bool {
    // A trap handler takes arguments in registers.
    let traps = || inst.is_a(Kind::Trap);
    // The status register shows SCC, and whether VCC and EXEC are zero.
    let names_status = || inst.hwreg_field().is_some_and(|field| field.may_be(Hwreg::Status));
    inst.touches_everything() || inst.is(Flags::INDEXED) || traps() || names_status()
}

/// Whether the inactive lanes of the instruction's vector operands matter to it.
pub fn sees_inactive_lanes(inst: &Inst) -> bool {
    inst.is(Flags::CROSS_LANE | Flags::WRITES_INACTIVE | Flags::NEEDS_WQM)
}

impl Needs {
    fn none(masks: &Masks, exec: MaskId) -> Needs {
        Needs { exec, rings: vec![RegSet::default(); masks.depth(exec) + 1] }
    }

    /// The scalar registers that are live, and the vector registers that are live in an active lane.
    pub fn active(&self) -> &RegSet {
        &self.rings[self.rings.len() - 1]
    }

    /// The vector registers that are live in an inactive lane.
    pub fn inactive(&self) -> RegSet {
        self.inactive_in(0..self.rings.len() - 1)
    }

    /// The vector registers that are live in the inactive rings among `rings`.
    pub fn inactive_in(&self, rings: std::ops::Range<usize>) -> RegSet {
        let mut set = RegSet::default();
        self.rings[..self.rings.len() - 1]
            .iter()
            .take(rings.end)
            .skip(rings.start)
            .for_each(|ring| set |= ring);
        set
    }

    /// The smallest known mask that holds all the lanes in which a register is live.
    #[cfg(test)]
    pub fn lanes(&self, masks: &Masks, reg: Reg) -> Option<MaskId> {
        self.rings.iter().position(|ring| ring.contains(reg)).map(|depth| masks.ancestor(self.exec, depth))
    }

    /// Moves from after `inst` to before it, where EXEC is `exec`.
    pub fn step_back(&mut self, masks: &Masks, inst: &Inst, exec: MaskId) {
        self.change_exec(masks, exec);
        if may_touch_any_register(inst) {
            return self.need_everywhere(&RegSet::ALL);
        }
        let all_lanes = sees_inactive_lanes(inst);
        let active = self.rings.len() - 1;
        for regs in inst.writes() {
            if !(regs.first.is_vector() && inst.is(Flags::WRITES_INACTIVE)) {
                self.rings[active].remove(regs);
            }
        }
        for regs in inst.reads() {
            let outermost = if all_lanes && regs.first.is_vector() { 0 } else { active };
            self.rings[outermost..].iter_mut().for_each(|ring| ring.insert(regs));
        }
    }

    /// Moves back over a write of EXEC, which held `before`. Only the rings outside both masks keep
    /// their meaning; a lane of any other ring may have been in any of the others.
    pub fn change_exec(&mut self, masks: &Masks, before: MaskId) {
        if before != self.exec {
            let shared = masks.depth(masks.common(before, self.exec));
            let mut merged = RegSet::default();
            self.rings.drain(shared..).for_each(|ring| merged |= &ring);
            let mut vectors = merged;
            vectors -= &scalars();
            self.rings.resize(masks.depth(before), vectors);
            self.rings.push(merged);
            self.exec = before;
        }
    }

    fn need_everywhere(&mut self, regs: &RegSet) {
        let mut vectors = *regs;
        vectors -= &scalars();
        self.rings.iter_mut().for_each(|ring| *ring |= &vectors);
        self.rings.last_mut().into_iter().for_each(|active| *active |= regs);
    }

    /// Adds the needs at the entry of a successor. If that block `merges` masks, its EXEC is a new name
    /// for the same lanes.
    fn add_successor(&mut self, next: &Needs, merges: bool) {
        let (active, next_active) = (self.rings.len() - 1, next.rings.len() - 1);
        for (depth, ring) in self.rings[..active].iter_mut().enumerate() {
            *ring |= &next.rings[if merges { depth.min(next_active - 1) } else { depth }];
        }
        self.rings[active] |= next.active();
    }
}

/// The needs at each block's entry.
pub struct Liveness {
    entries: PerBlock<Needs>,
    /// EXEC before each instruction of each block, and after its last.
    execs: PerBlock<Vec<MaskId>>,
}

impl Liveness {
    pub fn new(function: &Function, cfg: &Cfg, masks: &Masks) -> Liveness {
        let blocks = function.blocks.iter_enumerated();
        let execs: PerBlock<_> =
            blocks.map(|(id, block)| masks.exec_through(id, block.insts.iter())).collect();
        let entries = execs.iter().map(|execs| Needs::none(masks, execs[0])).collect();
        let mut liveness = Liveness { entries, execs };
        let mut stale = function.per_block(true);
        while stale.contains(&true) {
            for &block in cfg.order.iter().rev() {
                if !std::mem::take(&mut stale[block]) {
                    continue;
                }
                let mut needs = liveness.at_exit(function, cfg, masks, block);
                for (inst, &exec) in function.blocks[block].insts.iter().zip(&liveness.execs[block]).rev() {
                    needs.step_back(masks, inst, exec);
                }
                if needs != liveness.entries[block] {
                    liveness.entries[block] = needs;
                    cfg.preds[block].iter().for_each(|&pred| stale[pred] = true);
                }
            }
        }
        liveness
    }

    #[cfg(test)]
    pub fn at_entry(&self, block: BlockId) -> &Needs {
        &self.entries[block]
    }

    /// EXEC before each instruction of the block, and after its last.
    pub fn execs(&self, block: BlockId) -> &[MaskId] {
        &self.execs[block]
    }

    /// The needs after the block's last instruction.
    pub fn at_exit(&self, function: &Function, cfg: &Cfg, masks: &Masks, block: BlockId) -> Needs {
        let execs = &self.execs[block];
        let mut needs = Needs::none(masks, execs[execs.len() - 1]);
        match cfg.exits[block] {
            Some(Exit::End) => return needs,
            Some(Exit::Return) => needs.need_everywhere(&RegSet::ALL),
            Some(Exit::FallOff) => {
                needs.need_everywhere(&function.live_out);
                needs.need_everywhere(&[function.target.exec()].into_iter().collect());
            }
            None => {}
        }
        for &next in &cfg.succs[block] {
            needs.add_successor(&self.entries[next], masks.merges_at(next));
        }
        needs
    }
}
