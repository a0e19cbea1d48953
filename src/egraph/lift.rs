//! Turns each instruction into terms.

use smallvec::SmallVec;

use super::block::{DefId, Slot, SlotId};
use super::numbering::{RESULTS, forgets_everything};
use super::registers::{Lanes, Registers, Term};
use crate::asm::{Inst, Operand, Part, Value};
use crate::cfg::{MaskId, MaskState, sees_inactive_lanes};
use crate::isa::{Flags, Reg, RegSet, Regs, Unit};
use crate::rules::{Arg, Head, MaskOp, Output, Place, Scc, Signature, Sort};

/// What an instruction leaves in some registers.
struct Written {
    regs: Regs,
    term: Option<Term>,
    /// The mask over all lanes, of which `term` keeps the active ones.
    condition: Option<Term>,
}

type Results = SmallVec<[Written; 2]>;

fn written(regs: impl Into<Regs>, term: Term) -> Written {
    Written { regs: regs.into(), term: Some(term), condition: None }
}

/// Lifts one instruction, and steps `state` past it.
pub fn lift(registers: &mut Registers, state: &mut MaskState, id: SlotId, inst: &Inst) -> Slot {
    let (target, masks) = (registers.target, registers.oracle.masks);
    let exec = registers.peek(target.exec(), Lanes::Any);
    let exec_defs = target.exec().iter().map(|reg| registers.def_of(reg)).collect();
    let mut lifter = Lifter { registers, inst, mask: state.exec(), exec };
    let as_term = lifter.as_term().or_else(|| lifter.as_saveexec());
    let is_term = as_term.is_some();
    let results = as_term.unwrap_or_else(|| lifter.as_opaque());

    let (mask, first_def) = (state.exec(), registers.defs.len() as DefId);
    let is_masked = !inst.is(Flags::WRITES_INACTIVE) && !forgets_everything(inst);
    masks.step(state, inst);
    for result in &results {
        registers.write(id, result.regs, result.term, is_masked.then_some((mask, exec)));
        if let Some(condition) = result.condition {
            registers.note_condition(result.regs, condition, mask);
        }
        if result.regs.len == target.wave.dwords()
            && result.regs.first < Reg::SCC
            && !forgets_everything(inst)
        {
            registers.tag(result.regs, state.fact(result.regs.first));
        }
    }
    if forgets_everything(inst) {
        registers.import_masks(state, &RegSet::ALL);
    }
    // A move that fills the lanes outside an earlier write may be a set_inactive.
    if masks.is_inverse(mask) && is_term {
        (first_def..registers.defs.len() as DefId).for_each(|def| _ = registers.whole(def));
    }
    Slot {
        exec: mask,
        exec_class: exec.class,
        exec_defs,
        reads: std::mem::take(&mut registers.reads),
        defs: first_def..registers.defs.len() as DefId,
        results: results.iter().filter_map(|result| Some((result.regs, result.term?.class))).collect(),
        is_term,
    }
}

struct Lifter<'r, 'a> {
    registers: &'r mut Registers<'a>,
    inst: &'r Inst,
    mask: MaskId,
    exec: Term,
}

impl Lifter<'_, '_> {
    fn is_plain(&self) -> bool {
        let inst = self.inst;
        let is_whole = |operand: &Operand| operand.part == Part::Whole && !operand.sext;
        inst.is(Flags::PURE)
            && !inst.frozen
            && inst.dual.is_none()
            && inst.is_bare()
            && inst
                .operands
                .iter()
                .all(|operand| is_whole(operand) && !matches!(operand.value, Value::Text(_)))
    }

    fn operand_at(&self, place: Place) -> Option<&Operand> {
        match place {
            Place::Operand(at) => self.inst.operands.get(usize::from(at)),
            Place::Scc => None,
        }
    }

    fn fits(&self, signature: &Signature) -> bool {
        let fits = |arg: &Arg| {
            self.operand_at(arg.place).map_or(arg.place == Place::Scc, |operand| {
                let has_width = operand
                    .regs()
                    .is_none_or(|regs| (regs.len == 2) == (arg.sort == Sort::Wide) && regs.len <= 2);
                let is_modified = operand.neg || operand.abs;
                has_width
                    && operand.access.reads()
                    && !(is_modified && (arg.sort != Sort::Word || arg.register_only))
                    && !(arg.register_only && operand.regs().is_none())
            })
        };
        let reads = self.inst.operands.iter().filter(|operand| operand.access.reads()).count();
        signature.args.iter().all(fits)
            && reads == signature.args.iter().filter(|arg| arg.place != Place::Scc).count()
    }

    fn argument(&mut self, arg: &Arg) -> Term {
        let Place::Operand(at) = arg.place else {
            return self.registers.read(Reg::SCC.into(), Lanes::Any, None);
        };
        let operand = &self.inst.operands[usize::from(at)];
        let lanes = if arg.lane_mask { Lanes::Bit(self.mask) } else { Lanes::Own(self.mask) };
        let mut term = match operand.value {
            Value::Regs(regs) => self.registers.read(regs, lanes, Some(at)),
            Value::Bits(bits) => self.registers.constant(bits, arg.sort),
            _ => self.registers.constant(0, arg.sort),
        };
        for (head, _) in
            [(Head::Abs, operand.abs), (Head::Neg, operand.neg)].into_iter().filter(|(_, on)| *on)
        {
            term = self.registers.term(head, &[term]);
        }
        term
    }

    fn as_term(&mut self) -> Option<Results> {
        let signature =
            self.registers.engine.signature(self.inst.op()).filter(|it| self.is_plain() && self.fits(it))?;
        let exec = self.registers.target.exec();
        if self.inst.form.implicit_reads.contains(&exec) {
            exec.iter().for_each(|reg| self.registers.depend_on(reg, Lanes::Any, None));
        }
        let args: SmallVec<[Term; 4]> = signature.args.iter().map(|arg| self.argument(arg)).collect();
        let value = self.registers.term(Head::Op(signature.op, Output::Value), &args);
        let place = |place: Place| self.operand_at(place).map_or(Some(Reg::SCC.into()), Operand::regs);
        let homes = [signature.value_at.and_then(place), signature.writes_exec.then_some(exec)];
        let carry = signature.carry.and_then(|at| place(Place::Operand(at)));
        let mut results = Results::new();
        for regs in homes.into_iter().flatten() {
            results.push(if signature.value_is_mask {
                self.active_bits(regs, value)
            } else {
                written(regs, value)
            });
        }
        if let Some(regs) = carry {
            let carry = self.registers.term(Head::Op(signature.op, Output::Carry), &args);
            results.push(self.active_bits(regs, carry));
        }
        let scc = signature.scc.map(|scc| match scc {
            Scc::NonZero => self.registers.term(Head::NonZero, &[value]),
            Scc::Own => self.registers.term(Head::Op(signature.op, Output::Scc), &args),
        });
        results.extend(scc.map(|scc| written(Reg::SCC, scc)));
        Some(results)
    }

    /// A compare or a carry writes 0 for the inactive lanes.
    fn active_bits(&mut self, regs: Regs, condition: Term) -> Written {
        let term = self.registers.mask_term(MaskOp::And, &[self.exec, condition]);
        Written { regs, term: Some(term), condition: Some(condition) }
    }

    fn as_saveexec(&mut self) -> Option<Results> {
        let (inst, target) = (self.inst, self.registers.target);
        let saved = inst
            .operands
            .first()?
            .regs()
            .filter(|regs| regs.len == target.wave.dwords() && !regs.first.is_exec())?;
        let stem =
            (inst.unit() == Unit::Salu && self.is_plain()).then(|| inst.op().name())?.rsplit_once('_')?.0;
        let op = match stem.strip_suffix("_saveexec")? {
            "s_and" => MaskOp::And,
            "s_or" => MaskOp::Or,
            "s_xor" => MaskOp::Xor,
            "s_and_not1" => MaskOp::AndN2,
            "s_or_not1" => MaskOp::OrN2,
            _ => return None,
        };
        let sort = Sort::of_mask(target.wave);
        let source = self.argument(&Arg {
            place: Place::Operand(1),
            sort,
            scalar: true,
            lane_mask: false,
            register_only: false,
        });
        let old = self.registers.read(target.exec(), Lanes::Any, None);
        let new = self.registers.mask_term(op, &[source, old]);
        let scc = self.registers.term(Head::NonZero, &[new]);
        Some([written(saved, old), written(target.exec(), new), written(Reg::SCC, scc)].into_iter().collect())
    }

    /// An unknown function of what it reads if it is pure, and else a source of fresh values.
    fn as_opaque(&mut self) -> Results {
        let (inst, registers) = (self.inst, &mut *self.registers);
        if forgets_everything(inst) {
            let regs = registers.numbering.regs.clone();
            regs.iter().for_each(|&reg| registers.depend_on(reg, Lanes::Any, None));
            return regs
                .into_iter()
                .map(|reg| Written { regs: reg.into(), term: None, condition: None })
                .collect();
        }
        let is_function = inst.is(Flags::PURE)
            && !(inst.frozen || inst.dual.is_some() || inst.is(Flags::WRITES_INACTIVE | Flags::MATRIX))
            && inst.reads().chain(inst.writes()).all(|regs| regs.len <= 2)
            && inst.writes().count() <= RESULTS as usize
            // A relocation's value may depend on where it stands.
            && !inst.operands.iter().any(|operand| matches!(operand.value, Value::Text(_)));
        let lanes = if sees_inactive_lanes(inst) { Lanes::Any } else { Lanes::Own(self.mask) };
        let named = (0..).zip(inst.halves().flat_map(|half| &half.operands)).filter_map(|(at, operand)| {
            let regs = operand.regs()?;
            let keeps_lanes = regs.first.is_vector() && inst.is(Flags::WRITES_INACTIVE);
            (operand.access.reads() || keeps_lanes).then_some((regs, Some(at)))
        });
        let implicit = inst.halves().flat_map(|half| &half.form.implicit_reads).map(|&regs| (regs, None));
        // A lanewise result is the same under any mask, and the mask is kept with its register.
        let ignores_mask = lanes != Lanes::Any && inst.writes().all(|regs| regs.first.is_vector());
        let mut args: SmallVec<[Term; 4]> = SmallVec::new();
        for (regs, operand) in named.chain(implicit) {
            if is_function && !(ignores_mask && operand.is_none() && regs.first.is_exec()) {
                args.push(registers.read(regs, lanes, operand));
            } else {
                regs.iter().for_each(|reg| registers.depend_on(reg, lanes, operand));
            }
        }
        let symbol = is_function.then(|| registers.numbering.of_shape(inst));
        let result = |(at, regs)| {
            let term = symbol.map(|symbol| registers.term(Head::Opaque(symbol + at), &args));
            Written { regs, term, condition: None }
        };
        (0..).zip(inst.writes()).map(result).collect()
    }
}
