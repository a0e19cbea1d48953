//! `s_delay_alu`, which tells the hardware to run another wave while a result is on its way.
//!
//! It is only a hint (RDNA3 ISA 5.7). The latencies are those of LLVM's SISchedule.td. Time spent in one
//! delay counts towards the next, so a result that must have arrived gets no hint.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::asm::{BlockId, Function, Inst, Operand};
use crate::hazards::{drains_valu, groups, wait_states};
use crate::isa::{Family, Flags, Kind, Regs, Takes, Target, Unit};

/// How far back a hint can point, by kind.
const VALU_REACH: u32 = 4;
const TRANS_REACH: u32 = 3;
/// How many instructions after the first the second half of a hint can apply.
const SKIP_REACH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pipe {
    Trans,
    Valu,
    Salu,
}

/// The nth last instruction of a vector pipe, or n cycles for the scalar one.
type Delay = (Pipe, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hint {
    first: Delay,
    /// With how many instructions later it applies.
    second: Option<(usize, Delay)>,
}

impl Hint {
    fn text(self) -> String {
        let name = |(pipe, n): Delay| match pipe {
            Pipe::Trans => format!("TRANS32_DEP_{n}"),
            Pipe::Valu => format!("VALU_DEP_{n}"),
            Pipe::Salu => format!("SALU_CYCLE_{n}"),
        };
        let rest = match self.second {
            None => String::new(),
            Some((0, delay)) => format!(" | instid1({})", name(delay)),
            Some((1, delay)) => format!(" | instskip(NEXT) | instid1({})", name(delay)),
            Some((later, delay)) => format!(" | instskip(SKIP_{}) | instid1({})", later - 1, name(delay)),
        };
        format!("{} instid0({}){rest}", Kind::DelayAlu.name(), name(self.first))
    }
}

/// A result on its way.
#[derive(Clone, Copy)]
struct Outstanding {
    regs: Regs,
    pipe: Pipe,
    /// How many instructions its pipe had issued before it.
    number: u32,
    issued: u32,
    ready: u32,
}

#[derive(Default)]
struct Pipes {
    now: u32,
    issued: [u32; 3],
    outstanding: Vec<Outstanding>,
}

impl Pipes {
    /// Issues `inst`, and returns up to two delays for it.
    fn step(&mut self, inst: &Inst, target: Target) -> SmallVec<[Delay; 3]> {
        let mut delays = SmallVec::new();
        if matches!(inst.unit(), Unit::Salu | Unit::Smem) {
            self.await_scalar_results(inst);
        }
        if let Some((pipe, latency)) = timing(inst, target) {
            self.forget_arrived();
            if !self.outstanding.is_empty() {
                delays = self.await_sources(inst);
            }
            let number = self.issued[pipe as usize];
            self.issued[pipe as usize] += 1;
            for regs in operands(inst).filter(|op| op.access.writes()).filter_map(Operand::regs) {
                self.outstanding.retain(|older| !older.regs.overlaps(regs));
                self.outstanding.push(Outstanding {
                    regs,
                    pipe,
                    number,
                    issued: self.now,
                    ready: self.now + latency,
                });
            }
        } else if inst.touches_everything()
            || matches!(inst.unit(), Unit::Vmem | Unit::Flat | Unit::Ds | Unit::Export)
            || drains_valu(inst, target)
        {
            self.outstanding.clear();
        }
        self.now += u32::from(wait_states(inst));
        delays
    }

    fn distance(&self, result: &Outstanding) -> u32 {
        match result.pipe {
            Pipe::Salu => result.ready.saturating_sub(self.now).min(3),
            pipe => self.issued[pipe as usize] - result.number,
        }
    }

    fn forget_arrived(&mut self) {
        let (now, issued) = (self.now, self.issued);
        self.outstanding.retain(|result| {
            let distance = issued[result.pipe as usize] - result.number;
            result.ready > now
                && distance <= if result.pipe == Pipe::Trans { TRANS_REACH } else { VALU_REACH }
        });
    }

    /// A scalar instruction that uses an SGPR waits by itself for VALU writes of SGPRs.
    fn await_scalar_results(&mut self, inst: &Inst) {
        let is_scalar_from_valu =
            |result: &&Outstanding| result.pipe == Pipe::Valu && !result.regs.first.is_vector();
        if let Some(&last) = self.outstanding.iter().rfind(is_scalar_from_valu)
            && inst.operands.iter().any(|operand| operand.regs().is_some())
        {
            self.complete(last);
        }
    }

    /// A pipe finishes in order.
    fn complete(&mut self, done: Outstanding) {
        self.outstanding.retain(|result| result.pipe != done.pipe || result.number > done.number);
    }

    fn await_sources(&mut self, inst: &Inst) -> SmallVec<[Delay; 3]> {
        // `v_writelane` does not wait for the lanes that it keeps.
        let keeps_lanes = |operand: &Operand| operand.access.writes() && inst.is_a(Kind::WriteLane);
        let mut newest: [Option<Outstanding>; 3] = [None; 3];
        for regs in
            operands(inst).filter(|op| op.access.reads() && !keeps_lanes(op)).filter_map(Operand::regs)
        {
            for result in self.outstanding.iter().filter(|result| result.regs.overlaps(regs)) {
                let known = &mut newest[result.pipe as usize];
                *known = known.filter(|known| known.issued > result.issued).or(Some(*result));
            }
        }
        if let [Some(trans), valu, _] = &mut newest {
            valu.take_if(|valu| valu.issued < trans.issued);
        }
        let awaited = newest.into_iter().flatten().take(2);
        let delays = awaited.clone().map(|result| (result.pipe, self.distance(&result))).collect();
        for result in awaited {
            self.now = self.now.max(result.ready);
            self.complete(result);
        }
        delays
    }
}

/// The operands that have a field of their own: the hardware forwards an implied VCC without a stall.
fn operands(inst: &Inst) -> impl Iterator<Item = &Operand> {
    inst.halves()
        .flat_map(|half| half.operands.iter().filter(|op| !half.spec(op).takes.contains(Takes::VCC_ONLY)))
}

fn timing(inst: &Inst, target: Target) -> Option<(Pipe, u32)> {
    let is_gfx125x = target.family == Family::Gfx125x;
    Some(match inst.unit() {
        Unit::Valu if inst.is(Flags::F64) => (Pipe::Valu, 32),
        Unit::Valu if inst.is(Flags::MATRIX) => (if is_gfx125x { Pipe::Trans } else { Pipe::Valu }, 8),
        Unit::Valu if inst.is(Flags::TRANS) => (Pipe::Trans, if is_gfx125x { 7 } else { 10 }),
        Unit::Valu => (Pipe::Valu, 5),
        Unit::Salu if inst.is(Flags::READS_MODE) => (Pipe::Salu, 4),
        Unit::Salu => (Pipe::Salu, 2),
        _ => return None,
    })
}

/// Replaces the hints of each block that has some, or of every block if `everywhere` is set.
pub fn run(function: &mut Function, everywhere: bool) {
    let target = function.target;
    if target.generation() < 11 {
        return;
    }
    let mut spelled: FxHashMap<Hint, Option<Inst>> = FxHashMap::default();
    // Results arrive while a jump is taken, so only falling through carries them into a block.
    let mut pipes = Pipes::default();
    for block in function.blocks.indices() {
        let had_hints = remove(function, block);
        if !everywhere && !had_hints {
            pipes = Pipes::default();
            continue;
        }
        let closed = groups::closed_places(function, block);
        let insts = &mut function.blocks[block].insts;
        let hints = plan(insts, &closed, &mut pipes, target).into_iter().filter_map(|(at, hint)| {
            let inst = spelled.entry(hint).or_insert_with(|| Inst::parse(target, &hint.text(), 0).ok());
            Some((at, inst.clone()?))
        });
        super::insert(insts, hints.collect());
    }
}

/// Removes the hints of a block that may go; returns whether there were any.
fn remove(function: &mut Function, block: BlockId) -> bool {
    if !function.blocks[block].insts.iter().any(|inst| inst.is_a(Kind::DelayAlu) && !inst.frozen) {
        return false;
    }
    let closed = groups::closed_places(function, block);
    let mut is_inside = closed.into_iter();
    function.blocks[block]
        .insts
        .retain(|inst| is_inside.next() == Some(true) || inst.frozen || !inst.is_a(Kind::DelayAlu));
    true
}

fn plan(insts: &[Inst], closed: &[bool], pipes: &mut Pipes, target: Target) -> Vec<(usize, Hint)> {
    let mut hints: Vec<(usize, Hint)> = Vec::new();
    // The second half of a hint cannot reach past here.
    let mut fence = 0;
    for (at, inst) in insts.iter().enumerate() {
        let delays = pipes.step(inst, target);
        match (&delays[..], hints.last_mut()) {
            (&[delay], Some((from, Hint { second: second @ None, .. })))
                if *from >= fence && at - *from <= SKIP_REACH =>
            {
                *second = Some((at - *from, delay));
            }
            (&[first, ref rest @ ..], _) if !closed[at] => {
                hints.push((at, Hint { first, second: rest.first().map(|&delay| (0, delay)) }));
            }
            _ => {}
        }
        if inst.touches_everything() || wait_states(inst) == 0 {
            fence = at + 1;
        }
        if inst.is(Flags::NO_FALL_THROUGH) {
            *pipes = Pipes::default();
        }
    }
    hints
}
