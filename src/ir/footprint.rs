//! What each instruction does to variables, with the part that waits play.
//!
//! A wait redefines each register whose load it retires and reads each register that it releases, so
//! ordinary dependences keep a consumer below its wait.

use smallvec::SmallVec;

use super::{Block, VarId};
use crate::asm::Inst;
use crate::cfg::pending::InFlight;
use crate::cfg::{MaskId, may_touch_any_register};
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

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub var: VarId,
    /// The name of `var`.
    pub reg: Reg,
    pub kind: Use,
    /// The operand that names the register, if one does.
    pub operand: Option<u8>,
    /// A write that no older value shows through, since nothing reads the lanes that it leaves alone.
    pub starts_range: bool,
}

#[derive(Clone, Debug)]
pub struct Footprint {
    /// In the order in which they happen.
    pub touches: SmallVec<[Touch; 5]>,
    /// EXEC before the instruction. Scheduling leaves this true only for those that read or write EXEC.
    pub exec: MaskId,
    /// It belongs to the skeleton of effects, whose members keep their order.
    pub is_ordered: bool,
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

fn held(in_flight: &InFlight, universe: &RegSet) -> RegSet {
    let mut held = *in_flight.loading();
    held |= in_flight.reading();
    held &= universe;
    held
}

impl Block {
    pub(super) fn new(insts: &[Inst], mut in_flight: InFlight, universe: &RegSet) -> Block {
        let mut footprints: Vec<Footprint> = Vec::with_capacity(insts.len());
        for inst in insts {
            let mut footprint = Footprint::empty(MaskId::ALL);
            let mut acquired = None;
            if InFlight::is_affected_by(inst) {
                let (mut landed, before) = (*in_flight.loading(), held(&in_flight, universe));
                let mut released = *in_flight.reading();
                in_flight.step(inst);
                landed -= in_flight.loading();
                landed &= universe;
                released -= in_flight.reading();
                released &= universe;
                released |= &landed;
                released.iter().for_each(|reg| footprint.add(reg.into(), Use::Release, None));
                landed.iter().for_each(|reg| footprint.add(reg.into(), Use::Land, None));
                let mut now_held = held(&in_flight, universe);
                now_held -= &before;
                acquired = Some(now_held);
            }
            let first = footprint.touches.len();
            footprint.add_operands(inst);
            // The input may rely on a wait that the counter model does not credit.
            let meets_held = footprint.touches[first..].iter().any(|touch| {
                in_flight.loading().contains(touch.reg)
                    || (touch.kind == Use::Write && in_flight.reading().contains(touch.reg))
            });
            for reg in acquired.iter().flat_map(RegSet::iter) {
                footprint.add(reg.into(), Use::Acquire, None);
            }
            footprint.is_ordered = meets_held || !is_movable(inst);
            if inst.is(Flags::INTERP) && acquired.is_some() {
                keep_from_wait(insts, &mut footprints);
            }
            footprints.push(footprint);
        }
        let held_at_exit = held(&in_flight, universe).iter().map(VarId::of).collect();
        Block { footprints, exec_at_exit: MaskId::ALL, held_at_exit, live_in: Vec::new() }
    }
}

/// LLVM takes a counter wait directly before a `v_interp` as the place for that instruction's own
/// `wait_exp`, and would find it wanting. So whatever stands between the two stays there.
fn keep_from_wait(insts: &[Inst], before_interp: &mut [Footprint]) {
    let last_ordered = before_interp.iter().rposition(|footprint| footprint.is_ordered);
    if last_ordered.is_some_and(|at| insts[at].is(Flags::COUNTER_WAIT)) {
        before_interp[before_interp.len() - 1].is_ordered = true;
    }
}

impl Footprint {
    fn empty(exec: MaskId) -> Footprint {
        Footprint { touches: SmallVec::new(), exec, is_ordered: false }
    }

    /// That of a new ALU instruction, with each register as its own variable.
    pub fn of(inst: &Inst, exec: MaskId) -> Footprint {
        let mut footprint = Footprint::empty(exec);
        footprint.add_operands(inst);
        footprint
    }

    /// That of `inst` in this one's place, where it waits for and holds the same.
    pub fn replaced_by(&self, inst: &Inst) -> Footprint {
        let of_kinds =
            |kinds: &'static [Use]| self.touches.iter().filter(|touch| kinds.contains(&touch.kind));
        let touches = of_kinds(&[Use::Release, Use::Land]).copied().collect();
        let mut footprint = Footprint { touches, ..*self };
        footprint.add_operands(inst);
        footprint.touches.extend(of_kinds(&[Use::Acquire]).copied());
        footprint
    }

    /// The variable that an operand starts with.
    pub fn var_at(&self, operand: u8) -> Option<VarId> {
        self.touches.iter().find(|touch| touch.operand == Some(operand)).map(|touch| touch.var)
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
        let touch = |reg: Reg| Touch { var: VarId::of(reg), reg, kind, operand, starts_range: false };
        self.touches.extend(regs.iter().map(touch));
    }
}
