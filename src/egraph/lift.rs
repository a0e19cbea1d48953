//! Turns each instruction into terms.

use egg::Id;
use smallvec::SmallVec;

use super::InstTerm;
use super::terms::{RESULTS, Reading, Terms};
use crate::asm::{Inst, Operand, Part, Value};
use crate::cfg::{MaskFact, MaskId, MaskState, sees_inactive_lanes};
use crate::ir::{InstId, Instruction, ValueId, forgets_values};
use crate::isa::{Flags, MaskOp, Reg, Regs, Unit};
use crate::rules::{Arg, Head, Output, Place, Scc, Signature, Sort};

/// What an instruction leaves in some registers.
struct Written {
    regs: Regs,
    term: Option<Id>,
    /// The mask over all lanes, of which `term` keeps the active ones.
    condition: Option<Id>,
}

type Results = SmallVec<[Written; 2]>;
type Values = SmallVec<[ValueId; 4]>;

fn written(regs: impl Into<Regs>, term: Id) -> Written {
    Written { regs: regs.into(), term: Some(term), condition: None }
}

/// Lifts one instruction, and steps `state` past it.
pub fn lift(terms: &mut Terms, state: &mut MaskState, id: InstId, inst: &Inst) -> InstTerm {
    let (ssa, target, masks) = (terms.ssa, terms.target, terms.oracle.masks);
    let own = &ssa.insts[id];
    let exec = terms.read(&own.exec_values, Reading::AnyLane);
    masks.step(state, inst);
    // The last, where an instruction writes one register twice.
    let results_in = |regs: Regs| -> Values {
        regs.iter().filter_map(|reg| own.results().rfind(|&value| ssa.values[value].reg == reg)).collect()
    };
    if forgets_values(inst) {
        for first in own.results().map(|value| ssa.values[value].reg).take_while(|&reg| reg < Reg::SCC) {
            let fact = state.fact(first);
            if fact != MaskFact::Within(MaskId::ALL) {
                let values = results_in(Regs::new(first, target.wave.dwords()));
                if values.len() == usize::from(target.wave.dwords()) {
                    terms.import_mask(&values, fact);
                }
            }
        }
        return InstTerm { exec, ..InstTerm::default() };
    }
    let mut lifter = Lifter { terms, inst, own, exec };
    let as_term = lifter.as_term().or_else(|| lifter.as_saveexec());
    let is_term = as_term.is_some();
    let results = as_term.unwrap_or_else(|| lifter.as_opaque());
    for result in &results {
        let values = results_in(result.regs);
        terms.write(&values, result.term, exec);
        terms.values[values[0]].condition = result.condition.map(|condition| (condition, own.exec));
        if result.regs.len == target.wave.dwords() && result.regs.first < Reg::SCC {
            terms.tag(&values, state.fact(result.regs.first));
        }
    }
    // A move that fills the lanes outside an earlier write may be a set_inactive.
    if masks.is_inverse(own.exec) && is_term {
        own.results().for_each(|value| _ = terms.whole(value));
    }
    let results = results.iter().filter_map(|result| Some((result.regs, result.term?))).collect();
    InstTerm { exec, results, is_term }
}

struct Lifter<'t, 'a> {
    terms: &'t mut Terms<'a>,
    inst: &'t Inst,
    own: &'t Instruction,
    exec: Id,
}

impl Lifter<'_, '_> {
    /// The term for one or two registers that the instruction reads.
    fn read(&mut self, regs: Regs, reading: Reading, operand: Option<u8>) -> Id {
        let ssa = self.terms.ssa;
        let newest = |reg: Reg| {
            let mut reads =
                self.own.reads.iter().filter(|read| read.operand == operand).map(|read| read.value);
            reads.find(|&value| ssa.values[value].reg == reg).expect("each register that is read has a value")
        };
        self.terms.read(&regs.iter().map(newest).collect::<Values>(), reading)
    }

    fn is_plain(&self) -> bool {
        let inst = self.inst;
        let is_whole = |operand: &Operand| operand.part == Part::Whole && !operand.sext;
        inst.is(Flags::PURE)
            && !inst.frozen
            && inst.dual.is_none()
            && (inst.is_bare() || inst.truth_table().is_some())
            && inst
                .operands
                .iter()
                .all(|operand| is_whole(operand) && !matches!(operand.value, Value::Text(_)))
    }

    fn operand_at(&self, place: Place) -> Option<&Operand> {
        match place {
            Place::Operand(at) => self.inst.operands.get(usize::from(at)),
            Place::Scc | Place::Table => None,
        }
    }

    fn fits(&self, signature: &Signature) -> bool {
        let fits = |arg: &Arg| {
            self.operand_at(arg.place).map_or(!matches!(arg.place, Place::Operand(_)), |operand| {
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
            && reads == signature.args.iter().filter(|arg| matches!(arg.place, Place::Operand(_))).count()
    }

    fn argument(&mut self, arg: &Arg) -> Id {
        let at = match arg.place {
            Place::Operand(at) => at,
            Place::Scc => return self.read(Reg::SCC.into(), Reading::AnyLane, None),
            Place::Table => {
                return self.terms.constant(self.inst.truth_table().map_or(0, u64::from), arg.sort);
            }
        };
        let operand = &self.inst.operands[usize::from(at)];
        let lanes =
            if arg.lane_mask { Reading::OwnBit(self.own.exec) } else { Reading::OwnLane(self.own.exec) };
        let mut term = match operand.value {
            Value::Regs(regs) => self.read(regs, lanes, Some(at)),
            Value::Bits(bits) => self.terms.constant(bits, arg.sort),
            _ => self.terms.constant(0, arg.sort),
        };
        for (head, _) in
            [(Head::Abs, operand.abs), (Head::Neg, operand.neg)].into_iter().filter(|(_, on)| *on)
        {
            term = self.terms.term(head, &[term]);
        }
        term
    }

    fn as_term(&mut self) -> Option<Results> {
        let signature =
            self.terms.engine.signature(self.inst.op()).filter(|it| self.is_plain() && self.fits(it))?;
        let exec = self.terms.target.exec();
        let args: SmallVec<[Id; 4]> = signature.args.iter().map(|arg| self.argument(arg)).collect();
        let value = self.terms.term(Head::Op(signature.op, Output::Value), &args);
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
            let carry = self.terms.term(Head::Op(signature.op, Output::Carry), &args);
            results.push(self.active_bits(regs, carry));
        }
        let scc = signature.scc.map(|scc| match scc {
            Scc::NonZero => self.terms.term(Head::NonZero, &[value]),
            Scc::Own => self.terms.term(Head::Op(signature.op, Output::Scc), &args),
        });
        results.extend(scc.map(|scc| written(Reg::SCC, scc)));
        Some(results)
    }

    /// A compare or a carry writes 0 for the inactive lanes.
    fn active_bits(&mut self, regs: Regs, condition: Id) -> Written {
        let term = self.terms.mask_term(MaskOp::And, &[self.exec, condition]);
        Written { regs, term: Some(term), condition: Some(condition) }
    }

    fn as_saveexec(&mut self) -> Option<Results> {
        let (inst, target) = (self.inst, self.terms.target);
        let saved = inst
            .operands
            .first()?
            .regs()
            .filter(|regs| regs.len == target.wave.dwords() && !regs.first.is_exec())?;
        if inst.unit() != Unit::Salu || !inst.writes_exec() || !self.is_plain() {
            return None;
        }
        let logic = inst.op().logic_of_saveexec()?;
        let mut ops = [MaskOp::And, MaskOp::Or, MaskOp::Xor, MaskOp::AndN2, MaskOp::OrN2].into_iter();
        let op = ops.find(|&op| self.terms.engine.mask_op(op) == logic)?;
        let sort = Sort::of_mask(target.wave);
        let source = self.argument(&Arg {
            place: Place::Operand(1),
            sort,
            scalar: true,
            lane_mask: false,
            register_only: false,
        });
        let old = self.exec;
        let new = self.terms.mask_term(op, &[source, old]);
        let scc = self.terms.term(Head::NonZero, &[new]);
        Some([written(saved, old), written(target.exec(), new), written(Reg::SCC, scc)].into_iter().collect())
    }

    /// An unknown function of what it reads if it is pure, and else a source of fresh values.
    fn as_opaque(&mut self) -> Results {
        let inst = self.inst;
        let is_function = inst.is(Flags::PURE)
            && !(inst.frozen || inst.dual.is_some() || inst.is(Flags::WRITES_INACTIVE | Flags::MATRIX))
            && inst.reads().chain(inst.writes()).all(|regs| regs.len <= 2)
            && inst.writes().count() <= RESULTS as usize
            // A relocation's value may depend on where it stands.
            && !inst.operands.iter().any(|operand| matches!(operand.value, Value::Text(_)));
        if !is_function {
            return inst.writes().map(|regs| Written { regs, term: None, condition: None }).collect();
        }
        let lanes =
            if sees_inactive_lanes(inst) { Reading::AnyLane } else { Reading::OwnLane(self.own.exec) };
        let named = (0..).zip(&inst.operands).filter(|(_, operand)| operand.access.reads());
        let named = named.filter_map(|(at, operand)| Some((operand.regs()?, Some(at))));
        // A lanewise result is the same under any mask, and the mask is kept with its value.
        let ignores_mask = lanes != Reading::AnyLane && inst.writes().all(|regs| regs.first.is_vector());
        let implicit = inst.form.implicit_reads.iter().filter(|regs| !(ignores_mask && regs.first.is_exec()));
        let sources = named.chain(implicit.map(|&regs| (regs, None)));
        let args: SmallVec<[Id; 4]> =
            sources.map(|(regs, operand)| self.read(regs, lanes, operand)).collect();
        let symbols = self.terms.symbol(inst)..;
        let result =
            |(symbol, regs): (u32, Regs)| written(regs, self.terms.term(Head::Opaque(symbol), &args));
        symbols.zip(inst.writes()).map(result).collect()
    }
}
