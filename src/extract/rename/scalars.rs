//! New SGPRs for values that live inside one block.
//!
//! A select's mask goes to VCC, which the short and the dual encodings need. On gfx120x a register pair
//! that a VALU has once read needs a wait after every later write, so values go to pairs that none has.

use smallvec::SmallVec;

use crate::asm::{Function, Inst, Value};
use crate::cfg::may_touch_any_register;
use crate::extract::draft::Flow;
use crate::extract::footprint::{Footprints, Use};
use crate::isa::{Family, Flags, Reg, RegSet, Regs, Target, Unit};

/// The most instructions that a renamed value may live across.
const REACH: usize = 64;

/// A value, from the instruction that writes it to its last reader.
struct Local {
    regs: Regs,
    writer: usize,
    readers: SmallVec<[usize; 4]>,
}

impl Local {
    fn last(&self) -> usize {
        self.readers.last().copied().unwrap_or(self.writer)
    }
}

struct Block<'a> {
    target: Target,
    insts: &'a mut [Inst],
    prints: Footprints,
    live_out: RegSet,
}

/// The pairs of SGPRs that gfx120x does not track.
struct Untracked {
    /// Kept for values that only scalar instructions read.
    scalar: Vec<Reg>,
    /// Each serves one value that a VALU reads, which makes it tracked.
    once: Vec<Reg>,
}

/// How many pairs are kept for scalar work.
const SCALAR_PAIRS: usize = 4;

impl Untracked {
    fn new(function: &Function) -> Untracked {
        let named: RegSet = function.insts().flat_map(|inst| inst.reads().chain(inst.writes())).collect();
        // A call leaves every pair tracked, and so does the entry of a function that is called.
        let is_worthwhile = function.target.family == Family::Gfx120x
            && function.kind == crate::asm::FunctionKind::Entry
            && !function.insts().any(may_touch_any_register);
        let is_spare = |reg: Reg| {
            function.budget.writable.contains(reg) && !named.contains(reg) && !function.live_out.contains(reg)
        };
        let pairs = (2..Reg::SGPRS)
            .step_by(2)
            .map(Reg::sgpr)
            .filter(|&reg| is_worthwhile && is_spare(reg) && is_spare(reg.offset(1)));
        let mut scalar: Vec<Reg> = pairs.collect();
        let mut once = scalar.split_off(SCALAR_PAIRS.min(scalar.len()));
        once.reverse();
        Untracked { scalar, once }
    }
}

pub fn rename_scalars(function: &mut Function, flow: &Flow) {
    let target = function.target;
    let may_write_vcc = target.vcc().iter().all(|reg| function.budget.writable.contains(reg));
    let mut untracked = Untracked::new(function);
    let valu_reads = function.insts().filter(|inst| inst.unit() == Unit::Valu).flat_map(Inst::reads);
    let tracked: RegSet = valu_reads
        .flat_map(Regs::iter)
        .filter(|reg| reg.is_sgpr())
        .map(|reg| Regs::new(Reg::sgpr(reg.number() & !1), 2))
        .collect();
    for id in 0..function.blocks.len() {
        let has_select = function.blocks[id]
            .insts
            .iter()
            .any(|inst| select_mask(inst).is_some_and(|mask| mask.first.is_sgpr()));
        if !(may_write_vcc && has_select) && untracked.scalar.is_empty() {
            continue;
        }
        let (prints, mut live_out) =
            (flow.footprints(function, id), *flow.needs_at_exit(function, id).active());
        live_out |= &prints.held_at_exit;
        let mut block = Block { target, insts: &mut function.blocks[id].insts, prints, live_out };
        for writer in 0..block.insts.len() {
            let Some(local) = block.local(writer) else { continue };
            let readers = || local.readers.iter().map(|&at| &block.insts[at]);
            let is_vector_read = readers().any(|inst| inst.unit() == Unit::Valu);
            if may_write_vcc
                && readers().any(|inst| select_mask(inst) == Some(local.regs))
                && block.try_move(&local, Reg::VCC_LO)
            {
                continue;
            }
            if !tracked.contains(local.regs.first) || local.readers.is_empty() {
                continue;
            }
            if !is_vector_read {
                let mut homes =
                    untracked.scalar.iter().flat_map(|&pair| Regs::new(pair, 3 - local.regs.len).iter());
                homes.any(|home| block.try_move(&local, home));
            } else if flow.cfg.depth[id] == 0
                && untracked.once.last().is_some_and(|&home| block.try_move(&local, home))
            {
                untracked.once.pop();
            }
        }
    }
}

/// The mask of a select that would have a short encoding if that were VCC.
fn select_mask(inst: &Inst) -> Option<Regs> {
    let [_, _, second, mask] = &inst.operands[..] else { return None };
    let is_plain =
        || inst.modifiers.is_none() && inst.operands.iter().all(|operand| !operand.neg && !operand.abs);
    let is_short = second.regs().is_some_and(|regs| regs.first.is_vgpr())
        && inst.op().name() == "v_cndmask_b32"
        && is_plain();
    mask.regs().filter(|_| is_short)
}

impl Block<'_> {
    /// The SGPR value that the instruction writes, if only plain ALU instructions of this block see it.
    fn local(&self, writer: usize) -> Option<Local> {
        let mut results = self.insts[writer].operands.iter().filter(|operand| operand.access.writes());
        let regs = results.find_map(|operand| {
            operand.regs().filter(|regs| regs.first.is_sgpr() && regs.len <= 2 && !operand.access.reads())
        })?;
        let is_plain = |at: usize| {
            !self.prints.ordered[at] && self.insts[at].dual.is_none() && !self.insts[at].is(Flags::MATRIX)
        };
        let (mut local, mut left) =
            (Local { regs, writer, readers: SmallVec::new() }, RegSet::from_iter([regs]));
        for at in (writer + 1..self.insts.len()).take(REACH) {
            let inst = &self.insts[at];
            if inst.reads().any(|read| left.contains_any(read)) {
                let mut reads = inst
                    .operands
                    .iter()
                    .filter(|it| it.access.reads() && it.regs().is_some_and(|it| it.overlaps(regs)));
                let is_whole = regs.iter().all(|reg| left.contains(reg))
                    && reads.all(|it| it.regs() == Some(regs) && !it.access.writes());
                (is_plain(at) && is_whole).then(|| local.readers.push(at))?;
            }
            if may_touch_any_register(inst) {
                return None;
            }
            inst.writes().filter(|written| written.overlaps(regs)).for_each(|written| left.remove(written));
            if !left.contains_any(regs) {
                return is_plain(writer).then_some(local);
            }
        }
        (is_plain(writer) && self.insts.len() <= writer + 1 + REACH && !left.intersects(&self.live_out))
            .then_some(local)
    }

    /// Whether `reg` holds nothing of use from after the value's writer until its last reader.
    fn is_free(&self, reg: Reg, local: &Local) -> bool {
        for at in local.writer..self.insts.len() {
            let inst = &self.insts[at];
            let names = |regs: Regs| regs.contains(reg);
            let is_awaited =
                self.prints.of(at).iter().any(|touch| touch.reg == reg && touch.kind == Use::Release);
            if at > local.writer && (is_awaited || inst.reads().any(names) || may_touch_any_register(inst)) {
                return false;
            }
            if inst.writes().any(names) {
                return at >= local.last() && at > local.writer;
            }
            if at > local.last() + REACH {
                // Only ranges of this length are moved, so a spare register is dead by now.
                return reg.is_sgpr();
            }
        }
        !self.live_out.contains(reg)
    }

    fn try_move(&mut self, local: &Local, first: Reg) -> bool {
        let home = Regs::new(first, local.regs.len);
        if !home.iter().all(|reg| self.is_free(reg, local)) {
            return false;
        }
        let moved = |(at, is_writer): (usize, bool)| {
            let mut inst = self.insts[at].clone();
            let named = inst
                .operands
                .iter_mut()
                .filter(|it| it.regs() == Some(local.regs) && it.access.writes() == is_writer);
            named.for_each(|operand| operand.value = Value::Regs(home));
            let is_bare = inst.modifiers.is_none() && first.is_vcc();
            let shorter = is_bare.then(|| Inst::build(self.target, inst.op(), &inst.operands)).flatten();
            let inst = shorter
                .map_or_else(|| inst.clone(), |shorter| Inst { origin: inst.origin.clone(), ..shorter });
            inst.is_encodable(self.target).then_some((at, inst))
        };
        let places = std::iter::once((local.writer, true)).chain(local.readers.iter().map(|&at| (at, false)));
        let Some(changes) = places.map(moved).collect::<Option<Vec<_>>>() else { return false };
        changes.into_iter().for_each(|(at, inst)| self.insts[at] = inst);
        true
    }
}
