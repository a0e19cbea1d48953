//! What each movable scalar range is used for.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::tracking::Tracking;
use crate::asm::{BlockId, Inst, PerBlock, Value};
use crate::cfg::Cfg;
use crate::cost::CostModel;
use crate::hazards::{pairs_tracked_by, sgprs, whole_pairs};
use crate::ir::{Function, GroupId, Ranges, Use, VarId, Variables};
use crate::isa::vopd::{Layout, Role};
use crate::isa::{DataType, Reg, Regs, Target, Unit};

/// An operand that names some of a value's registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Site {
    pub block: BlockId,
    pub inst: u32,
    pub operand: u8,
}

/// A group of scalar variables, which moves as one.
pub struct Scalar {
    /// The registers that it came with.
    pub origin: Regs,
    /// The first of those that it has now.
    pub home: Reg,
    pub vars: SmallVec<[VarId; 2]>,
    pub alignment: u16,
    pub sites: SmallVec<[Site; 4]>,
    /// The points of its block, if it stays inside one.
    pub block: Option<Range<u32>>,
    pub last_write: u32,
    /// The first point that may run after a VALU instruction has read it.
    pub tracks_from: Option<u32>,
    is_read_by_alu: bool,
    is_written_by_salu: bool,
    pub meets_valu: bool,
    /// Some VALU instruction has it as a lane mask, and may have a shorter encoding for VCC.
    pub is_mask: bool,
    /// The selects that could pair if it were in VCC.
    pub selects: u32,
    /// The loop weight of its hottest use.
    pub weight: u64,
}

pub type Scalars = IndexMap<GroupId, Scalar, FxBuildHasher>;

/// Whether the instruction is a select that could pair with VCC as its mask.
fn is_pairable_select(target: Target, inst: &Inst) -> bool {
    if inst.operands.len() != 4 || Role::of(inst.op()).is_none_or(|role| role.layout != Layout::Select) {
        return false;
    }
    let mut on_vcc = inst.clone();
    on_vcc.operands[3].value = Value::Regs(target.vcc());
    on_vcc.as_half(target).is_some_and(|half| half.has_one_scalar_at_most())
}

/// The first point of the outermost loop around each block.
fn loop_starts(cfg: &Cfg, ranges: &Ranges) -> PerBlock<u32> {
    let mut starts = cfg.per_block(u32::MAX);
    for members in &cfg.loops {
        let Some(&first) = members.iter().min() else { continue };
        members.iter().for_each(|&block| starts[block] = starts[block].min(ranges.block_starts[first]));
    }
    starts
}

/// The value of each free group of scalars. `tracking` learns what the pinned ones do.
pub fn survey(
    function: &Function,
    model: &dyn CostModel,
    ranges: &Ranges,
    mut tracking: Option<&mut Tracking>,
) -> Scalars {
    let (cfg, variables, target) = (function.cfg, &function.variables, function.code.target);
    let groups = variables.groups.iter_enumerated();
    let groups =
        groups.filter(|(_, group)| group.vars.first().is_some_and(|&var| !variables.reg(var).is_vector()));
    let mut scalars: Scalars = groups.map(|(id, group)| (id, Scalar::new(variables, &group.vars))).collect();

    for (block, loop_start) in loop_starts(cfg, ranges).into_iter_enumerated() {
        let points = ranges.block_starts[block]..ranges.block_starts[block + 1];
        let weight = model.loop_weight(cfg.depth[block]);
        for (index, (inst, footprint)) in function.insts(block).enumerate() {
            let (point, is_valu) = (points.start + 1 + 2 * index as u32, inst.unit() == Unit::Valu);
            let mut moving = 0;
            for touch in footprint.touches.iter().filter(|touch| !touch.reg.is_vector()) {
                let Some(operand) = touch.operand.filter(|_| !touch.var.is_pinned()) else { continue };
                let (scalar, named) =
                    (&mut scalars[&variables.group(touch.var)], &inst.operands[usize::from(operand)]);
                if touch.kind == Use::Write {
                    scalar.last_write = point + 1;
                    scalar.is_written_by_salu |= !is_valu;
                } else if is_valu {
                    moving |= sgprs(touch.reg.into());
                    scalar.tracks_from.get_or_insert(point.min(loop_start));
                }
                scalar.is_read_by_alu |= touch.kind == Use::Read && (is_valu || inst.unit() == Unit::Salu);
                let site = Site { block, inst: index as u32, operand };
                if scalar.sites.iter().rev().take(inst.operands.len()).any(|&known| known == site) {
                    continue;
                }
                let is_mask = is_valu
                    && inst.spec(named).data == DataType::LaneMask
                    && scalar.origin.len == target.wave.dwords();
                let alignment = named.regs().map_or(1, |regs| target.alignment(regs.first, regs.len));
                scalar.sites.push(site);
                scalar.block = Some(points.clone()).filter(|_| !ranges.cross_blocks(&scalar.vars));
                scalar.alignment = scalar.alignment.max(alignment);
                scalar.weight = scalar.weight.max(weight);
                scalar.meets_valu |= is_valu;
                scalar.is_mask |= is_mask;
                scalar.selects += u32::from(is_mask && is_pairable_select(target, inst));
            }
            if let Some(tracking) = &mut tracking {
                tracking.track(pairs_tracked_by(inst) & !whole_pairs(moving), point.min(loop_start));
            }
        }
    }
    scalars
}

impl Scalar {
    fn new(variables: &Variables, vars: &[VarId]) -> Scalar {
        let mut vars = SmallVec::<[VarId; 2]>::from_slice(vars);
        vars.sort_by_key(|&var| variables.reg(var));
        let home = variables.reg(vars[0]);
        Scalar {
            origin: Regs::new(home, vars.len() as u8),
            home,
            vars,
            alignment: 1,
            sites: SmallVec::new(),
            block: None,
            last_write: 0,
            tracks_from: None,
            is_read_by_alu: false,
            is_written_by_salu: false,
            meets_valu: false,
            is_mask: false,
            selects: 0,
            weight: 0,
        }
    }

    /// Whether it needs a wait in a tracked pair, and none in an untracked one.
    pub fn can_be_spared_a_wait(&self) -> bool {
        match self.tracks_from {
            Some(point) => point > self.last_write,
            None => self.is_written_by_salu && self.is_read_by_alu,
        }
    }

    pub fn regs(&self) -> Regs {
        Regs::new(self.home, self.origin.len)
    }
}
