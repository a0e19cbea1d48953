//! Which lanes of which variables are still needed.
//!
//! A vector write leaves the inactive lanes as they were, so it ends a need only for the lanes of EXEC.
//! The masks above EXEC in the [`Masks`] tree cut the wave into rings: ring `k` is the mask at depth `k`
//! less the next one. Needs are tracked backwards, for each ring and for EXEC itself.

use index_vec::{IndexVec, index_vec};

use super::{Footprint, Function, Touch, Use, VarId};
use crate::asm::{BlockId, Inst};
use crate::cfg::{Exit, MaskId, Masks, may_touch_any_register, sees_inactive_lanes};
use crate::isa::{Flags, Reg};

/// A bit for each ring, and one for the active lanes. A live scalar has only that one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u32);

const ACTIVE: u32 = 1 << 31;
/// In a [`Live`]: the variable is on its list.
const LISTED: u32 = 1 << 30;

fn rings_below(depth: usize) -> u32 {
    (1 << depth) - 1
}

impl Lanes {
    pub fn any(self) -> bool {
        self.0 != 0
    }

    pub fn has_active(self) -> bool {
        self.0 & ACTIVE != 0
    }

    pub fn has_inactive(self) -> bool {
        self.0 & !ACTIVE != 0
    }

    /// Its active and its inactive part.
    pub(super) fn parts(self) -> [Lanes; 2] {
        [Lanes(self.0 & ACTIVE), Lanes(self.0 & !ACTIVE)]
    }

    /// Whether it has a ring outside the mask at `depth`, and whether it has one inside.
    pub(super) fn rings_around(self, depth: usize) -> (bool, bool) {
        (self.0 & rings_below(depth) != 0, self.0 & !ACTIVE & !rings_below(depth) != 0)
    }

    /// The smallest known mask that holds them all, where EXEC is `exec`.
    pub(super) fn bound(self, masks: &Masks, exec: MaskId) -> MaskId {
        masks.ancestor(exec, self.0.trailing_zeros() as usize)
    }
}

/// The live variables at one point of a backward walk.
pub struct Live {
    exec: MaskId,
    lanes: IndexVec<VarId, u32>,
    /// Every live variable, and some that no longer are.
    listed: Vec<VarId>,
}

impl Live {
    pub fn new(function: &Function) -> Live {
        Live { exec: MaskId::ALL, lanes: index_vec![0; function.variables.count()], listed: Vec::new() }
    }

    pub fn exec(&self) -> MaskId {
        self.exec
    }

    pub fn lanes(&self, var: VarId) -> Lanes {
        Lanes(self.lanes[var] & !LISTED)
    }

    pub fn iter(&self) -> impl Iterator<Item = (VarId, Lanes)> + '_ {
        self.listed.iter().map(|&var| (var, self.lanes(var))).filter(|(_, lanes)| lanes.any())
    }

    fn add(&mut self, var: VarId, lanes: u32) {
        if self.lanes[var] & LISTED == 0 {
            self.listed.push(var);
        }
        self.lanes[var] |= lanes | LISTED;
    }

    fn add_everywhere(&mut self, function: &Function, regs: impl Iterator<Item = Reg>) {
        let rings = rings_below(function.masks.depth(self.exec));
        regs.for_each(|reg| self.add(VarId::of(reg), ACTIVE | if reg.is_vector() { rings } else { 0 }));
    }

    /// Goes to the point after the block's last instruction.
    pub fn go_to_exit(&mut self, function: &Function, block: BlockId) {
        let (masks, universe) = (&function.masks, &function.universe);
        self.listed.drain(..).for_each(|var| self.lanes[var] = 0);
        self.exec = function.blocks[block].exec_at_exit;
        match function.cfg.exits[block] {
            Some(Exit::End) => return,
            Some(Exit::Return) => self.add_everywhere(function, universe.iter()),
            Some(Exit::FallOff) => {
                let live_out = universe.iter().filter(|&reg| function.code.live_out.contains(reg));
                self.add_everywhere(function, live_out.chain(function.code.target.exec().iter()));
            }
            None => {}
        }
        let own_rings = rings_below(masks.depth(self.exec));
        for &next in &function.cfg.succs[block] {
            // Where masks merge, EXEC is a new name for the same lanes, and the innermost ring stands for
            // all that this block has from there on.
            let merged = masks.merges_at(next).then(|| masks.depth(masks.at_entry(next).exec()) - 1);
            for &(var, Lanes(lanes)) in &function.blocks[next].live_in {
                let inner =
                    merged.filter(|&ring| lanes >> ring & 1 == 1).map_or(0, |ring| !rings_below(ring));
                self.add(var, lanes & ACTIVE | (lanes | inner) & own_rings);
            }
        }
    }

    /// Moves back over a write of EXEC, which held `before`. Only the rings outside both masks keep
    /// their meaning; a lane of any other ring may have been in any of the others.
    pub fn change_exec(&mut self, function: &Function, before: MaskId) {
        if before == self.exec {
            return;
        }
        let masks = &function.masks;
        let outer = rings_below(masks.depth(masks.common(before, self.exec)));
        let merged = ACTIVE | rings_below(masks.depth(before)) & !outer;
        self.listed.retain(|&var| {
            let lanes = &mut self.lanes[var];
            if *lanes == LISTED {
                *lanes = 0;
            } else if *lanes & !(outer | LISTED) != 0 && function.variables.reg(var).is_vector() {
                *lanes = *lanes & (outer | LISTED) | merged;
            }
            *lanes != 0
        });
        self.exec = before;
    }

    /// Moves back over one touch of `inst`.
    pub fn touch(&mut self, masks: &Masks, inst: &Inst, touch: &Touch) {
        let is_vector = touch.reg.is_vector();
        match touch.kind {
            Use::Write if touch.starts_range => self.lanes[touch.var] &= LISTED,
            Use::Write if !(is_vector && inst.is(Flags::WRITES_INACTIVE)) => self.lanes[touch.var] &= !ACTIVE,
            Use::Read if is_vector && sees_inactive_lanes(inst) => {
                self.add(touch.var, ACTIVE | rings_below(masks.depth(self.exec)))
            }
            Use::Read => self.add(touch.var, ACTIVE),
            _ => {}
        }
    }

    /// Moves back over what `inst` reads without naming it.
    pub fn touch_unnamed(&mut self, function: &Function, inst: &Inst) {
        if may_touch_any_register(inst) {
            self.add_everywhere(function, function.universe.iter());
        }
    }

    /// Moves from after `inst` to before it.
    pub fn step_back(&mut self, function: &Function, inst: &Inst, footprint: &Footprint) {
        self.change_exec(function, footprint.exec);
        footprint.touches.iter().rev().for_each(|touch| self.touch(&function.masks, inst, touch));
        self.touch_unnamed(function, inst);
    }
}

impl Function<'_> {
    pub(super) fn find_liveness(&mut self) {
        let cfg = self.cfg;
        self.blocks.iter_mut().for_each(|block| block.live_in.clear());
        let (mut live, mut is_stale) = (Live::new(self), self.code.per_block(true));
        // Needs only grow, so their number tells whether they have changed.
        let mut counts = self.code.per_block(0);
        while is_stale.contains(&true) {
            for &block in cfg.order.iter().rev() {
                if !std::mem::take(&mut is_stale[block]) {
                    continue;
                }
                live.go_to_exit(self, block);
                self.insts(block).rev().for_each(|(inst, footprint)| live.step_back(self, inst, footprint));
                live.change_exec(self, self.masks.at_entry(block).exec());
                let live_in = &mut self.blocks[block].live_in;
                live_in.clear();
                live_in.extend(live.iter());
                let count: u32 = live_in.iter().map(|(_, lanes)| lanes.0.count_ones()).sum();
                if std::mem::replace(&mut counts[block], count) != count {
                    cfg.preds[block].iter().for_each(|&pred| is_stale[pred] = true);
                }
            }
        }
    }

    /// The variables that are live where the block starts. One may be listed twice.
    pub fn live_in(&self, block: BlockId) -> &[(VarId, Lanes)] {
        &self.blocks[block].live_in
    }
}
