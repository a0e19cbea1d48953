//! The instructions that are not pure: both functions must issue the same ones, with equal operands.

use smallvec::SmallVec;

use super::alu::{Decoration, is_lanewise, lanes_read};
use super::diagram::Diagram;
use super::machine::{MODE, Machine, Writes};
use super::terms::{Application, Kind, Term};
use super::{Mismatch, Pass, Side};
use crate::asm::{Hwreg, Inst, Operand, Value};
use crate::cfg::pending::plain_wait;
use crate::diagnostic::{Line, message};
use crate::isa::{DataType, Flags, Op, Reg, Regs, Target, Unit};
use crate::rules::{Head, Output};

/// Which registers an instruction can touch beyond those that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Named,
    /// It reads any vector register, in the active lanes.
    ReadsVectors,
    /// It reads and writes any vector register, in the active lanes.
    Vectors,
    /// It reads any register, in every lane.
    ReadsEverything,
    Everything,
}

impl Reach {
    pub fn reads(self, reg: Reg) -> bool {
        self.reads_everything() || (self != Reach::Named && reg.is_vector())
    }

    pub fn writes(self, reg: Reg) -> bool {
        self == Reach::Everything || (self == Reach::Vectors && reg.is_vector())
    }

    fn reads_everything(self) -> bool {
        matches!(self, Reach::ReadsEverything | Reach::Everything)
    }
}

pub enum Treatment {
    /// Hints, hazard waits, and the high bits of register numbers, which the operands already have.
    Ignored,
    Pure,
    Observed(Reach),
}

/// `is_indexing` follows `s_set_gpr_idx_on` and `_off` through a block.
pub fn treatment(inst: &Inst, is_indexing: &mut bool) -> Treatment {
    if inst.touches_everything() {
        Treatment::Observed(Reach::Everything)
    } else if inst.is_a(crate::isa::Kind::Trap) {
        // A trap handler takes its arguments in registers, and restores them if it returns.
        Treatment::Observed(Reach::ReadsEverything)
    } else if inst.is(Flags::INDEXED) {
        let name = inst.op().name();
        *is_indexing = name == "s_set_gpr_idx_on" || (*is_indexing && name != "s_set_gpr_idx_off");
        Treatment::Observed(match name {
            "v_movrels_b32" if is_lanewise(inst) => Reach::ReadsVectors,
            "v_movreld_b32" if is_lanewise(inst) => Reach::Vectors,
            _ => Reach::Everything,
        })
    } else if inst.is(Flags::HINT | Flags::HAZARD_WAIT) || sets_high_bits(inst) {
        Treatment::Ignored
    } else if *is_indexing {
        Treatment::Observed(Reach::Everything)
    } else if inst.is(Flags::PURE) {
        Treatment::Pure
    } else {
        Treatment::Observed(Reach::Named)
    }
}

/// What it writes without the tables saying so.
pub fn hidden_writes(inst: &Inst) -> impl Iterator<Item = Reg> + use<> {
    let scc = inst.write_of(Hwreg::Status).map(|_| Reg::SCC);
    inst.is(Flags::WRITES_MODE).then_some(MODE).into_iter().chain(scc)
}

/// The status register shows SCC, and whether VCC and EXEC are zero.
pub fn hidden_reads(inst: &Inst, target: Target) -> impl Iterator<Item = Regs> + use<> {
    let names_status = inst.hwreg_field().is_some_and(|field| field.may_be(Hwreg::Status));
    names_status.then(|| [Reg::SCC.into(), target.vcc(), target.exec()]).into_iter().flatten()
}

fn sets_high_bits(inst: &Inst) -> bool {
    inst.unit() == Unit::Control && inst.form.mnemonic == "s_set_vgpr_msb"
}

/// A value that an instruction reads.
#[derive(Clone, Copy)]
struct Input {
    value: Term,
    lanes: Diagram,
    reg: Option<Reg>,
}

struct Effect<'a> {
    inst: &'a Inst,
    reach: Reach,
    inputs: SmallVec<[Input; 8]>,
    /// Its results are the terms from this one on.
    first_result: Term,
}

/// What a block of `after` does, and how much of that `before` has done so far.
#[derive(Default)]
pub struct Script<'a> {
    effects: Vec<Effect<'a>>,
    matched: usize,
}

impl Script<'_> {
    pub fn clear(&mut self) {
        self.effects.clear();
        self.matched = 0;
    }

    /// Fails if `after` does more than `before`. It may wait more.
    pub fn finish(&self, [before_line, _]: [u32; 2]) -> Result<(), Mismatch> {
        match self.effects[self.matched..].iter().find(|effect| !effect.inst.is(Flags::COUNTER_WAIT)) {
            Some(Effect { inst, .. }) => Err(Mismatch::new(
                [before_line, inst.origin.line],
                format!("`{}` was added", inst.form.mnemonic),
            )),
            None => Ok(()),
        }
    }
}

/// The modifiers, but for the fields of parameter loads that cure hazards.
fn modifiers(inst: &Inst) -> impl Iterator<Item = &str> {
    let is_cure = |word: &str| {
        inst.unit() == Unit::LdsDirect
            && ["wait_vdst:", "wait_va_vdst:", "wait_vm_vsrc:"].iter().any(|field| word.starts_with(field))
    };
    inst.modifiers.as_deref().unwrap_or_default().split_whitespace().filter(move |word| !is_cure(word))
}

/// Its operands, but for those at the places of a global address.
fn other_operands(inst: &Inst, address: Option<[usize; 2]>) -> impl Iterator<Item = &Operand> {
    let all = inst.operands.iter().enumerate();
    all.filter(move |(at, _)| address.is_none_or(|places| !places.contains(at))).map(|(_, operand)| operand)
}

/// Whether two instructions are the same but for the registers that they name, and the form of an address.
fn is_same_action(before: &Inst, after: &Inst, reach: Reach, target: Target) -> bool {
    let is_same_operand = |(old, new): (&Operand, &Operand)| {
        let size =
            |operand: &Operand| operand.regs().filter(|_| operand.access.writes()).map(|regs| regs.len);
        let is_text = |operand: &Operand| matches!(operand.value, Value::Text(_));
        Decoration::of(before, old) == Decoration::of(after, new)
            && size(old) == size(new)
            && is_text(old) == is_text(new)
            && (old.value == Value::Null) == (new.value == Value::Null)
    };
    match reach {
        Reach::Named => {
            let address = before.global_address(target);
            before.op() == after.op()
                && address == after.global_address(target)
                && before.form.encoding == after.form.encoding
                && before.operands.len() == after.operands.len()
                && other_operands(before, address).zip(other_operands(after, address)).all(is_same_operand)
                && (before.modifiers == after.modifiers || modifiers(before).eq(modifiers(after)))
        }
        // The numbers of its registers are where the index counts from.
        _ => before == after,
    }
}

impl Pass<'_> {
    /// `has_target`: a branch here goes to a block, so the name of its label does not matter.
    pub(super) fn run_effect<'f>(
        &mut self,
        machine: &mut Machine,
        inst: &'f Inst,
        reach: Reach,
        has_target: bool,
        script: &mut Script<'f>,
    ) -> Result<(), Mismatch> {
        let inputs = self.inputs(machine, inst, reach, has_target);
        let first_result = match machine.side {
            Side::After => {
                let first_result = self.terms.add(Kind::Unknown);
                for _ in 1..self.outputs(inst, reach).count() {
                    self.terms.add(Kind::Unknown);
                }
                script.effects.push(Effect { inst, reach, inputs, first_result });
                first_result
            }
            Side::Before if inst.is(Flags::COUNTER_WAIT) && reach == Reach::Named => {
                return self.match_wait(inst, &inputs, script);
            }
            Side::Before => self.match_effect(inst, reach, &inputs, script)?,
        };
        let lanes = match reach {
            Reach::Everything => Diagram::ALL,
            _ => self.lanes_written(inst, machine.exec, first_result),
        };
        let results = (first_result.0..).map(Term);
        let writes: Writes =
            self.outputs(inst, reach).zip(results).map(|(reg, value)| (reg, value, lanes)).collect();
        self.commit(machine, &writes, inst.origin.line);
        Ok(())
    }

    fn outputs(&self, inst: &Inst, reach: Reach) -> impl Iterator<Item = Reg> {
        let unnamed = if reach == Reach::Named { &[][..] } else { &self.context.slots.regs };
        let named = inst.writes().flat_map(|regs| regs.iter()).chain(hidden_writes(inst));
        named.chain(unnamed.iter().copied().filter(move |&reg| reach.writes(reg)))
    }

    fn inputs(
        &mut self,
        machine: &Machine,
        inst: &Inst,
        reach: Reach,
        has_target: bool,
    ) -> SmallVec<[Input; 8]> {
        let mut inputs = SmallVec::new();
        let address = inst.global_address(self.context.target);
        if let Some([vector, base]) = address {
            let (vector, base) = (&inst.operands[vector], &inst.operands[base]);
            let (value, reg) =
                (self.effective_address(machine, inst, vector, base), vector.regs().map(|it| it.first));
            inputs.push(Input { value, lanes: machine.exec, reg });
        }
        for operand in other_operands(inst, address).filter(|operand| operand.access.reads()) {
            if has_target
                && inst.is(Flags::BRANCH)
                && inst.spec(operand).data == DataType::Other
                && operand.regs().is_none()
            {
                continue;
            }
            let regs = operand.regs();
            let is_vector = regs.is_some_and(|regs| regs.first.is_vector());
            let lanes = if is_vector { lanes_read(inst, operand, machine.exec) } else { Diagram::ALL };
            for (word, value) in (0..).zip(self.operand_words(machine, inst, operand, lanes)) {
                inputs.push(Input { value, lanes, reg: regs.map(|regs| regs.first.offset(word)) });
            }
        }
        let hidden =
            || inst.form.implicit_reads.iter().copied().chain(hidden_reads(inst, self.context.target));
        let (implicit, reads_exec) =
            (hidden().flat_map(Regs::iter), hidden().any(|regs| regs.first.is_exec()));
        let unnamed = if reach == Reach::Named { &[][..] } else { &self.context.slots.regs };
        for reg in implicit.chain(unnamed.iter().copied().filter(|&reg| reach.reads(reg) && reg != MODE)) {
            let lanes =
                if reg.is_vector() && !reach.reads_everything() { machine.exec } else { Diagram::ALL };
            if !reg.is_exec() || reach.reads_everything() {
                inputs.push(Input { value: self.read_reg(machine, reg, lanes), lanes, reg: Some(reg) });
            }
        }
        // First, because operands can agree only where the masks do.
        let is_vector = !matches!(inst.unit(), Unit::Salu | Unit::Smem | Unit::Control);
        if is_vector || reads_exec {
            let value = self.mask_term(machine.exec);
            inputs.insert(0, Input { value, lanes: Diagram::NONE, reg: None });
        }
        inputs
    }

    /// A global address, whichever way the instruction takes it.
    fn effective_address(
        &mut self,
        machine: &Machine,
        inst: &Inst,
        vector: &Operand,
        base: &Operand,
    ) -> Term {
        let mut word = |operand, word| self.operand_word(machine, operand, word, machine.exec);
        let first = word(vector, 0);
        if base.regs().is_none() {
            let second = word(vector, 1);
            return self.terms.pair(first, second);
        }
        let [low, high] = [0, 1].map(|at| word(base, at));
        let args = [first, self.terms.constant(1), self.terms.pair(low, high)];
        let sum = self.terms.apply(Application::new(Head::Op(Op::wide_product(), Output::Value), args));
        let words = [Head::Lo, Head::Hi].map(|half| self.terms.unary(half, sum));
        for term in words.into_iter().chain([sum]) {
            self.note_computed(term, machine.side, inst.origin.line);
        }
        // The halves may have other names by now, which are what registers would hold.
        self.terms.pair(words[0], words[1])
    }

    /// A wait whose counts cannot be read stays between the same other effects. The rest are left to `fences`.
    fn match_wait(&mut self, inst: &Inst, inputs: &[Input], script: &Script) -> Result<(), Mismatch> {
        let rest = &script.effects[script.matched..];
        let waits = &rest[..rest.iter().take_while(|effect| effect.inst.is(Flags::COUNTER_WAIT)).count()];
        let is_same = |wait: &Effect| {
            let values = wait.inputs.iter().map(|input| input.value);
            is_same_action(inst, wait.inst, Reach::Named, self.context.target)
                && values.eq(inputs.iter().map(|input| input.value))
        };
        if plain_wait(inst, self.context.target).is_some() || waits.iter().any(is_same) {
            return Ok(());
        }
        let lines = [inst.origin.line, rest.first().map_or(0, |effect| effect.inst.origin.line)];
        Err(Mismatch::new(
            lines,
            format!("`{}` is missing or waits for less", inst.print(self.context.target)),
        ))
    }

    fn match_effect(
        &mut self,
        inst: &Inst,
        reach: Reach,
        inputs: &[Input],
        script: &mut Script,
    ) -> Result<Term, Mismatch> {
        let name = inst.form.mnemonic;
        let is_plain_wait =
            |effect: &&Effect| effect.inst.is(Flags::COUNTER_WAIT) && effect.reach == Reach::Named;
        script.matched += script.effects[script.matched..].iter().take_while(is_plain_wait).count();
        let Some(effect) = script.effects.get(script.matched) else {
            return Err(Mismatch::new([inst.origin.line, 0], format!("`{name}` is missing")));
        };
        script.matched += 1;
        let lines = [inst.origin.line, effect.inst.origin.line];
        if reach != effect.reach
            || !is_same_action(inst, effect.inst, reach, self.context.target)
            || inputs.len() != effect.inputs.len()
        {
            let what = "memory, export and control instructions must stay the same, and in their order";
            return Err(Mismatch::new(lines, what));
        }
        for (old, new) in inputs.iter().zip(&effect.inputs).filter(|(old, new)| old.value != new.value) {
            let values = [old.value, new.value];
            let what = match (old.reg, new.reg) {
                (None, _) if old.lanes == Diagram::NONE => format!("EXEC at `{name}` is not matched"),
                _ if self.have_equal_halves(values, old.lanes)
                    || self.are_equal_in(values, old.lanes, old.reg) =>
                {
                    continue;
                }
                (Some(old), Some(new)) if old != new => {
                    format!("{old}, as `{name}` reads it, is not matched by {new}")
                }
                (Some(reg), _) => format!("{reg}, as `{name}` reads it, is not matched"),
                (None, _) => format!("a constant operand of `{name}` is not matched"),
            };
            return Err(self.blame(values, lines, what));
        }
        Ok(effect.first_result)
    }

    /// False unless one of the values is a pair of words.
    fn have_equal_halves(&mut self, values: [Term; 2], lanes: Diagram) -> bool {
        if values.iter().all(|&value| self.terms.args_of(value, Head::Pair).is_none()) {
            return false;
        }
        [Head::Lo, Head::Hi].into_iter().all(|half| {
            let halves = values.map(|value| self.terms.unary(half, value));
            self.are_equal_in(halves, lanes, None)
        })
    }

    /// A mismatch at the first place where two values part ways. They were found to differ at `lines`.
    pub(super) fn blame(&self, mut values: [Term; 2], lines: [u32; 2], what: String) -> Mismatch {
        let line_of =
            |term: Term, side: Side| self.terms[term].lines[side as usize].filter(|&line| line != 0);
        let mut cause = lines;
        loop {
            if let (Some(old), Some(new)) =
                (line_of(values[0], Side::Before), line_of(values[1], Side::After))
            {
                cause = [old, new];
            }
            if let [Some(old), Some(new)] = values.map(|term| self.terms.phi(term))
                && old.join == new.join
            {
                let path = usize::from(old.inputs[0] == new.inputs[0]);
                values = [old.inputs[path], new.inputs[path]];
                continue;
            }
            let [Some(old), Some(new)] =
                values.map(|term| self.terms.application(term).map(|found| found.normal()))
            else {
                break;
            };
            let only_old = old.args.iter().find(|arg| !new.args.contains(arg));
            let only_new = new.args.iter().find(|arg| !old.args.contains(arg));
            match (only_old, only_new) {
                // Where both functions have both arguments, this is where the wrong one was taken.
                (Some(&a), Some(&b))
                    if old.head == new.head
                        && !self.terms.is_computed_by(a, Side::After)
                        && !self.terms.is_computed_by(b, Side::Before) =>
                {
                    values = [a, b]
                }
                _ => break,
            }
        }
        match cause == lines {
            true => Mismatch::new(lines, what),
            false => Mismatch::new(
                cause,
                message![
                    what,
                    " (",
                    Line::Input(lines[0]),
                    " and ",
                    Line::Edited(lines[1]),
                    "); it comes from here"
                ],
            ),
        }
    }
}
