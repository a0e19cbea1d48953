//! What each instruction does to registers, with the part that waits play.
//!
//! A wait redefines each register whose load it retires and reads each register that it releases, so
//! ordinary dependences keep a consumer below its wait.

use crate::asm::Inst;
use crate::cfg::may_touch_any_register;
use crate::cfg::pending::InFlight;
use crate::isa::{Flags, Reg, RegSet, Regs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// A memory instruction starts to hold the register.
    Acquire,
    /// The register is no longer held.
    Release,
    /// A load has arrived in the register.
    Land,
}

impl Use {
    pub fn writes(self) -> bool {
        matches!(self, Use::Write | Use::Land)
    }

    pub fn reads(self) -> bool {
        matches!(self, Use::Read | Use::Release)
    }
}

/// A place that holds one value at a time: a register's index, or past those a renamable live range.
pub type Cell = u32;

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub reg: Reg,
    pub kind: Use,
    /// The operand that names the register, if one does.
    pub operand: Option<u8>,
    pub cell: Cell,
    /// A write before which no lane of the cell is live.
    pub starts_range: bool,
}

/// The touches of a block's instructions. Those of one instruction come in the order they happen.
#[derive(Clone, Default)]
pub struct Footprints {
    touches: Vec<Touch>,
    ends: Vec<u32>,
    /// The instructions that keep their order among each other.
    pub ordered: Vec<bool>,
    pub held_at_exit: RegSet,
}

/// Whether nothing may move across the instruction.
pub fn is_barrier(inst: &Inst) -> bool {
    let flags = Flags::BARRIER | Flags::WRITES_MODE | Flags::BRANCH | Flags::NO_FALL_THROUGH;
    inst.frozen || inst.is(flags | Flags::ENDS_PROGRAM | Flags::HAZARD_WAIT) || may_touch_any_register(inst)
}

/// Whether the instruction may move or go: it only computes registers from registers.
fn is_movable(inst: &Inst) -> bool {
    inst.is(Flags::PURE) && !is_barrier(inst) && !InFlight::is_affected_by(inst)
}

/// Whether the instruction is needed even if nothing reads its results.
pub fn must_stay(inst: &Inst) -> bool {
    let is_ordinary = |reg: Reg| {
        reg.is_vector() || reg.is_sgpr() || reg.is_vcc() || reg.is_exec() || reg == Reg::M0 || reg == Reg::SCC
    };
    // Nobody writes an instruction without a result for its result.
    !is_movable(inst) || inst.writes().next().is_none() || !inst.writes().all(|regs| is_ordinary(regs.first))
}

fn held(in_flight: &InFlight) -> RegSet {
    let mut held = *in_flight.loading();
    held |= in_flight.reading();
    held
}

impl Footprints {
    pub fn new(insts: &[Inst], at_entry: &InFlight) -> Footprints {
        let mut prints = Footprints {
            touches: Vec::with_capacity(insts.len() * 5),
            ends: Vec::with_capacity(insts.len()),
            ordered: Vec::with_capacity(insts.len()),
            held_at_exit: RegSet::default(),
        };
        let mut in_flight = at_entry.clone();
        for inst in insts {
            let mut acquired = None;
            if InFlight::is_affected_by(inst) {
                let (mut landed, before) = (*in_flight.loading(), held(&in_flight));
                let mut released = *in_flight.reading();
                in_flight.step(inst);
                landed -= in_flight.loading();
                released -= in_flight.reading();
                released |= &landed;
                released.iter().for_each(|reg| prints.add(reg.into(), Use::Release, None));
                landed.iter().for_each(|reg| prints.add(reg.into(), Use::Land, None));
                let mut now_held = held(&in_flight);
                now_held -= &before;
                acquired = Some(now_held);
            }
            let first = prints.touches.len();
            prints.add_operands(inst);
            // The input may rely on a wait that the counter model does not credit.
            let meets_held = prints.touches[first..].iter().any(|touch| {
                in_flight.loading().contains(touch.reg)
                    || (touch.kind == Use::Write && in_flight.reading().contains(touch.reg))
            });
            acquired.iter().flat_map(RegSet::iter).for_each(|reg| prints.add(reg.into(), Use::Acquire, None));
            prints.ordered.push(meets_held || !is_movable(inst));
            if inst.is(Flags::INTERP) && acquired.is_some() {
                prints.keep_from_wait(insts);
            }
            prints.ends.push(prints.touches.len() as u32);
        }
        prints.held_at_exit = held(&in_flight);
        prints
    }

    pub fn of(&self, index: usize) -> &[Touch] {
        &self.touches[self.span(index)]
    }

    pub fn of_mut(&mut self, index: usize) -> &mut [Touch] {
        let span = self.span(index);
        &mut self.touches[span]
    }

    pub fn all_mut(&mut self) -> &mut [Touch] {
        &mut self.touches
    }

    /// Where an instruction's touches stand among [`Footprints::all_mut`].
    pub fn span(&self, index: usize) -> std::ops::Range<usize> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start as usize..self.ends[index] as usize
    }

    /// LLVM takes a counter wait directly before a `v_interp` as the place for that instruction's own
    /// `wait_exp`, and would find it wanting. So whatever stands between the two stays there.
    fn keep_from_wait(&mut self, insts: &[Inst]) {
        let interp = self.ordered.len() - 1;
        if self.ordered[..interp]
            .iter()
            .rposition(|&ordered| ordered)
            .is_some_and(|at| insts[at].is(Flags::COUNTER_WAIT))
        {
            self.ordered[interp - 1] = true;
        }
    }

    fn add_operands(&mut self, inst: &Inst) {
        for kind in [Use::Read, Use::Write] {
            let mut index = 0;
            for half in inst.halves() {
                for operand in &half.operands {
                    let applies =
                        if kind == Use::Read { operand.access.reads() } else { operand.access.writes() };
                    if let Some(regs) = operand.regs().filter(|_| applies) {
                        self.add(regs, kind, Some(index));
                    }
                    index += 1;
                }
            }
            for form in inst.halves().map(|half| half.form) {
                let implicit = if kind == Use::Read { &form.implicit_reads } else { &form.implicit_writes };
                implicit.iter().for_each(|&regs| self.add(regs, kind, None));
            }
        }
    }

    fn add(&mut self, regs: Regs, kind: Use, operand: Option<u8>) {
        let touch = |reg: Reg| Touch { reg, kind, operand, cell: reg.index() as Cell, starts_range: false };
        self.touches.extend(regs.iter().map(touch));
    }
}
