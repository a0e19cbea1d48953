//! New registers for scalar live ranges, across the whole function.
//!
//! Each value starts where it is and moves only to a free register, so the function is right at every step.
//! It has three reasons to move:
//!
//! - A select's mask goes to VCC, which the short and the dual encodings need.
//! - On gfx120x a pair that a VALU has read needs a wait after every later write, so values go to pairs
//!   that none has read yet.
//! - A register that is reused at once, as VCC is in a run of 64-bit sums, ties the scheduler's hands.

mod file;
mod tracking;
mod values;

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::asm::{Function, Inst, Value};
use crate::cost::CostModel;
use crate::hazards::Sgprs;
use crate::ir::{self, File, Freedom, Ranges, VarId};
use crate::isa::{Reg, Regs, Unit, vopd};
use crate::rules::Engine;
use file::ScalarFile;
use tracking::Tracking;
use values::{Scalar, Scalars, Site, survey};

const VCC: Sgprs = 1 << Reg::VCC_LO.index();

struct Mover<'a> {
    function: &'a mut Function,
    engine: &'a Engine,
    file: ScalarFile<'a>,
    /// The values that keep their registers, and the masks that are meant to get VCC.
    plan: ScalarFile<'a>,
    tracking: Option<Tracking>,
    /// Whether a false dependence costs more than a long encoding.
    spreads: bool,
}

/// Where the function stands on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Blocks are still to be scheduled, so false dependences matter.
    Open,
    /// They no longer do, and masks go back to VCC wherever it is free.
    Final,
}

pub fn rename_scalars(function: &mut ir::Function, engine: &Engine, model: &dyn CostModel, order: Order) {
    // Without the wave size, the width of a mask is a guess.
    // Where pairs need VCC, their masks have it already, and another round would find little.
    if !function.code.wave_is_known || (order == Order::Final && vopd::selects_need_vcc(function.code.target))
    {
        return;
    }
    let count = function.variables.count();
    function.split(Freedom::Scalars);
    let ranges = Ranges::new(function, File::Scalar, None);
    let mut tracking = Tracking::new(&function.code, function.cfg);
    let mut scalars = survey(function, model, &ranges, tracking.as_mut());
    let plan = ScalarFile::new(&ranges, &function.code.budget.writable);
    let mut file = plan.clone();
    scalars.values().for_each(|scalar| file.flip(scalar, scalar.home));
    let spreads = order == Order::Open && model.cycle_price() > model.byte_price();
    Mover { function: &mut function.code, engine, file, plan, tracking, spreads }.move_all(&mut scalars);

    let mut homes = vec![Reg::SCC; function.variables.count() - count];
    for scalar in scalars.values() {
        scalar.vars.iter().zip(scalar.regs().iter()).for_each(|(var, reg)| homes[var.index() - count] = reg);
    }
    function.substitute(|var| var.index().checked_sub(count).map_or(var, |at| VarId::of(homes[at])));
    function.variables.truncate(count);
}

impl Mover<'_> {
    fn move_all(mut self, scalars: &mut Scalars) {
        let mut queue: Vec<&mut Scalar> = scalars.values_mut().collect();
        let needs_vcc = vopd::selects_need_vcc(self.function.target);
        let mut masks: Vec<_> = queue.extract_if(.., |scalar| needs_vcc && scalar.selects > 0).collect();
        masks.sort_by_cached_key(|mask| Reverse(self.file.selects_for_length(mask)));
        queue.extend(masks.extract_if(.., |mask| !self.reserve_vcc(mask)));
        // Values that no VALU reads share their untracked pairs, and so gain most from one.
        queue.sort_by_key(|scalar| (scalar.tracks_from.is_some(), Reverse(scalar.weight)));
        queue.into_iter().for_each(|scalar| self.settle(scalar, false));
        masks.into_iter().for_each(|mask| self.settle(mask, true));
    }

    fn reserve_vcc(&mut self, mask: &Scalar) -> bool {
        let is_free = self.plan.homes(mask).0 & VCC != 0;
        if is_free {
            self.plan.flip(mask, Reg::VCC_LO);
        }
        is_free
    }

    /// Moves the value to the best home that is free.
    fn settle(&mut self, scalar: &mut Scalar, is_meant_for_vcc: bool) {
        let wants_room = self.spreads && scalar.meets_valu;
        if !(wants_room || scalar.is_mask || scalar.home.is_vcc() || self.tracking.is_some()) {
            return;
        }
        self.file.flip(scalar, scalar.home);
        let (mut free, roomy) = self.file.homes(scalar);
        let suits_vcc = scalar.is_mask || scalar.home == Reg::VCC_LO;
        let may_take_vcc =
            free & VCC != 0 && (is_meant_for_vcc || (suits_vcc && self.plan.homes(scalar).0 & VCC != 0));
        let numbered = (1 << (Reg::SGPRS + 1 - u16::from(scalar.origin.len))) - 1;
        free &= numbered | if may_take_vcc { VCC } else { 0 };

        let mut narrow = |wish: Sgprs| free = if free & wish == 0 { free } else { free & wish };
        narrow(if is_meant_for_vcc { VCC } else { 0 });
        let (needed, thrifty) = self.tracking.as_ref().map_or(([0; 2], 0), |it| it.wishes(scalar));
        needed.into_iter().for_each(&mut narrow);
        narrow(if wants_room { roomy } else { 0 });
        narrow(VCC);
        narrow(thrifty);
        narrow(1 << scalar.home.index());
        if free != 0 {
            self.move_to(scalar, Reg::from_index(free.trailing_zeros() as usize));
        }
        self.file.flip(scalar, scalar.home);
        self.tracking.iter_mut().for_each(|tracking| tracking.note(scalar));
    }

    /// Does nothing if some instruction has no safe encoding for the new registers.
    fn move_to(&mut self, scalar: &mut Scalar, home: Reg) {
        if home == scalar.home {
            return;
        }
        let moved = |sites: &[Site]| {
            let mut inst = self.function.blocks[sites[0].block].insts[sites[0].inst as usize].clone();
            for site in sites {
                let operand = &mut inst.operands[usize::from(site.operand)];
                let old = operand.regs()?;
                let first = home.offset((old.first.index() - scalar.home.index()) as u16);
                operand.value = Value::Regs(Regs::new(first, old.len));
            }
            let inst = if home.is_vcc() || scalar.home.is_vcc() { self.encoded_anew(inst)? } else { inst };
            inst.erratum(self.function.target).is_none().then_some((sites[0], inst))
        };
        let by_inst = scalar.sites.chunk_by(|a, b| (a.block, a.inst) == (b.block, b.inst));
        let Some(changes) = by_inst.map(moved).collect::<Option<SmallVec<[_; 4]>>>() else { return };
        for (site, inst) in changes {
            self.function.blocks[site.block].insts[site.inst as usize] = inst;
        }
        scalar.home = home;
    }

    /// The shortest encoding. Only a term is known to mean the same in each.
    fn encoded_anew(&self, inst: Inst) -> Option<Inst> {
        let target = self.function.target;
        let is_term =
            inst.unit() == Unit::Valu && inst.is_bare() && self.engine.signature(inst.op()).is_some();
        if !is_term {
            return inst.is_encodable(target).then_some(inst);
        }
        let built = Inst::build(target, inst.op(), &inst.operands)?;
        Some(Inst { origin: inst.origin, ..built })
    }
}
