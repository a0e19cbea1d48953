//! The terms that pure instructions compute.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::diagram::Diagram;
use super::laws::{self, Law};
use super::machine::{MODE, Machine, Writes};
use super::terms::{Application, Kind, Term};
use super::{Effort, Pass};
use crate::asm::{Fields, Inst, Operand, Part, Value};
use crate::isa::{Access, DataType, Encoding, Flags, MaskOp, Op, Reg, Regs, Unit};
use crate::rules::{Head, Output, Place, Scc, Signature, Sort};

/// Opaque heads below this number pick one result of their argument.
const RESULT_HEADS: u32 = 1 << 16;
/// The lanes beyond EXEC that an instruction writes.
const EXTRA_LANES: Head = Head::Opaque(RESULT_HEADS - 1);
/// The 32-bit float for the 16-bit one in the low half of its argument.
pub const WIDEN: Head = Head::Opaque(RESULT_HEADS - 2);

/// Everything about an operand, but its value, that can change what an instruction does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Decoration {
    access: Access,
    part: Part,
    neg_abs_sext: [bool; 3],
    /// How many values it supplies.
    words: u8,
    /// Where a constant may mean something else than a register with the same bits, its encoding.
    constant_in: Option<Encoding>,
}

impl Decoration {
    pub fn of(inst: &Inst, operand: &Operand) -> Decoration {
        let is_plain = matches!(inst.spec(operand).data, DataType::B32 | DataType::F32 | DataType::LaneMask);
        let is_constant = operand.regs().is_none() && operand.access.reads();
        Decoration {
            access: operand.access,
            part: operand.part,
            neg_abs_sext: [operand.neg, operand.abs, operand.sext],
            words: if operand.access.reads() { words(inst, operand) } else { 0 },
            constant_in: (is_constant && !is_plain).then_some(inst.form.encoding),
        }
    }
}

fn words(inst: &Inst, operand: &Operand) -> u8 {
    match operand.value {
        Value::Regs(regs) => regs.len,
        Value::Bits(bits) if bits > u32::MAX.into() => 2,
        _ => inst.spec(operand).dwords.clamp(1, 2),
    }
}

/// An instruction that the rules know nothing about, as a function of its operands.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Unexplained {
    op: Op,
    encoding: Option<Encoding>,
    modifiers: Option<Arc<str>>,
    operands: SmallVec<[Decoration; 4]>,
}

/// What a lane can work out from its own part of an operation's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanewise {
    Value,
    /// Only its bit of a mask.
    OwnBit,
    Nothing,
}

#[derive(Default)]
pub struct Opaques {
    heads: FxHashMap<Unexplained, u32>,
    lanewise: Vec<Lanewise>,
    texts: FxHashMap<Arc<str>, Term>,
}

/// Whether a lane's result depends only on that lane of the vector operands.
pub fn is_lanewise(inst: &Inst) -> bool {
    !matches!(inst.unit(), Unit::Salu | Unit::Smem | Unit::Control)
        && !inst.is(Flags::CROSS_LANE | Flags::WRITES_INACTIVE | Flags::NEEDS_WQM)
}

/// The lanes in which `inst` reads the vector registers of `operand`.
pub fn lanes_read(inst: &Inst, operand: &Operand, exec: Diagram) -> Diagram {
    let is_dpp_result = inst.form.encoding == Encoding::Dpp && operand.access.writes();
    if is_lanewise(inst) || is_dpp_result { exec } else { Diagram::ALL }
}

/// Whether this instruction, or half of a pair, is a move that changes nothing, as some hazards ask for.
pub fn is_copy_to_itself(inst: &Inst) -> bool {
    let is_plain =
        |operand: &Operand| operand.part == Part::Whole && !(operand.neg || operand.abs || operand.sext);
    matches!(&inst.operands[..], [to, from] if to.value == from.value && is_plain(to) && is_plain(from))
        && laws::of(inst.op()) == Some(Law::Copies)
        && inst.is_bare()
}

/// How a `saveexec` or `wrexec` instruction makes the new EXEC: the operation, whether EXEC is its first
/// argument, and whether the named result is the old EXEC.
fn exec_update(inst: &Inst, lanes: u32) -> Option<(MaskOp, bool, bool)> {
    let name = inst.op().name().strip_suffix(if lanes == 32 { "_b32" } else { "_b64" })?;
    let (logic, saves) = match name.rsplit_once('_')? {
        (logic, "saveexec") => (logic, true),
        (logic, "wrexec") => (logic, false),
        _ => return None,
    };
    Some(match logic {
        "s_and" => (MaskOp::And, false, saves),
        "s_or" => (MaskOp::Or, false, saves),
        "s_xor" => (MaskOp::Xor, false, saves),
        "s_and_not1" => (MaskOp::AndN2, false, saves),
        "s_and_not0" => (MaskOp::AndN2, true, saves),
        "s_or_not1" => (MaskOp::OrN2, false, saves),
        "s_or_not0" => (MaskOp::OrN2, true, saves),
        _ => return None,
    })
}

/// Whether the signature of its operation describes this instruction.
pub fn is_term(inst: &Inst, signature: &Signature) -> bool {
    let is_plain = |operand: &Operand| operand.part == Part::Whole && !operand.sext;
    let fits = |arg: &crate::rules::Arg| match arg.place {
        Place::Scc | Place::Table => true,
        Place::Operand(slot) => inst.operands.get(usize::from(slot)).is_some_and(|operand| {
            let size = if arg.sort == Sort::Wide { 2 } else { 1 };
            match operand.value {
                Value::Regs(regs) => regs.len == size && !(arg.register_only && (operand.neg || operand.abs)),
                Value::Bits(_) | Value::Null => !arg.register_only,
                Value::Text(_) => size == 1 && !arg.register_only,
            }
        }),
    };
    (inst.is_bare() || inst.truth_table().is_some())
        && inst.operands.len() == inst.form.operands.len()
        && inst.operands.iter().all(is_plain)
        && signature.args.iter().all(fits)
}

fn reads_scc_soon(rest: &[Inst]) -> bool {
    const LOOKAHEAD: usize = 24;
    let is_scc = |regs: Regs| regs.first == Reg::SCC;
    let mut scalars = rest.iter().take(LOOKAHEAD).filter(|inst| inst.unit() != Unit::Valu);
    let next = scalars.find(|inst| inst.reads().chain(inst.writes()).any(is_scc));
    next.map_or(rest.len() > LOOKAHEAD, |inst| inst.reads().any(is_scc))
}

/// One instruction as it is being evaluated.
pub struct Step<'s> {
    machine: &'s Machine,
    inst: &'s Inst,
    rest: &'s [Inst],
    /// The lanes in which its result counts.
    lanes: Diagram,
    /// The registers that it has read and found undefined.
    undefined: SmallVec<[Reg; 2]>,
    /// What it takes for the first operand that it reads, in place of that operand.
    pub first: Option<Term>,
    pub fields: Fields,
}

impl<'s> Step<'s> {
    /// For a lanewise vector instruction.
    pub fn new(machine: &'s Machine, inst: &'s Inst) -> Step<'s> {
        let (undefined, fields) = (SmallVec::new(), Fields::default());
        Step { machine, inst, rest: &[], lanes: machine.exec, undefined, first: None, fields }
    }
}

impl Pass<'_> {
    /// `rest` is the rest of its block.
    pub(super) fn run_pure(&mut self, machine: &mut Machine, inst: &Inst, rest: &[Inst]) {
        let mut writes = Writes::new();
        for half in inst.halves() {
            self.evaluate(machine, half, rest, &mut writes);
        }
        self.commit(machine, &writes, inst.origin.line);
    }

    pub(super) fn evaluate(&mut self, machine: &Machine, inst: &Inst, rest: &[Inst], writes: &mut Writes) {
        if is_copy_to_itself(inst) || self.evaluate_in_steps(machine, inst, writes).is_some() {
            return;
        }
        let is_vector_result = |operand: &Operand| {
            let is_vector = operand.regs().is_some_and(|regs| regs.first.is_vector());
            operand.access.writes() && (is_vector || inst.spec(operand).data == DataType::LaneMask)
        };
        let follows_exec =
            is_lanewise(inst) && (inst.is(Flags::COMPARE) || inst.operands.iter().any(is_vector_result));
        let lanes = if follows_exec { machine.exec } else { Diagram::ALL };
        let mut step = Step { rest, lanes, ..Step::new(machine, inst) };
        if let Some(signature) = self.context.rules.signature(inst.op()).filter(|found| is_term(inst, found))
        {
            self.evaluate_term(&mut step, signature, writes);
        } else if let Some(update) = exec_update(inst, self.context.target.wave.lanes()) {
            self.evaluate_exec_update(&mut step, update, writes);
        } else {
            self.evaluate_unexplained(&mut step, follows_exec, writes);
        }
    }

    pub(super) fn evaluate_term(&mut self, step: &mut Step, signature: &Signature, writes: &mut Writes) {
        let (inst, machine) = (step.inst, step.machine);
        let mut application = Application::new(Head::Op(signature.op, Output::Value), []);
        application.mode = signature.reads_mode.then(|| self.read_reg(machine, MODE, Diagram::ALL));
        for arg in &signature.args {
            if let Some(first) = step.first.take() {
                application.args.push(first);
                continue;
            }
            application.args.push(match arg.place {
                Place::Scc => self.read_reg(machine, Reg::SCC, Diagram::ALL),
                Place::Table => self.terms.constant(inst.truth_table().map_or(0, u32::from)),
                Place::Operand(slot) if arg.lane_mask => {
                    self.own_bit(step, &inst.operands[usize::from(slot)])
                }
                Place::Operand(slot) => self.source(step, &inst.operands[usize::from(slot)], arg.sort),
            });
        }
        let other = |output| Application { head: Head::Op(signature.op, output), ..application.clone() };
        let carry = signature.carry.and_then(|slot| inst.operands[usize::from(slot)].regs());
        let carry = carry.map(|regs| (regs, other(Output::Carry)));
        let own_scc = (signature.scc == Some(Scc::Own)).then(|| other(Output::Scc));

        if signature.writes_exec {
            self.offer_inverse(&application, machine, inst.origin.line);
        }
        let mut value = self.result(step, application);
        if signature.value_is_mask {
            value = self.within_exec(step, value);
        }
        let named = match signature.value_at {
            Some(Place::Operand(slot)) => inst.operands[usize::from(slot)].regs(),
            Some(Place::Scc) => Some(Reg::SCC.into()),
            Some(Place::Table) | None => None,
        };
        for regs in named.into_iter().chain(signature.writes_exec.then(|| self.context.target.exec())) {
            self.split(regs, value, machine.exec, writes);
        }
        if let Some((regs, carry)) = carry {
            // The carry of a sum that is gone is matched along with what reads it.
            let is_minor = self.effort == Effort::Quick && !self.is_wanted(value);
            let carry = self.compute(carry, machine, step.lanes, inst.origin.line, is_minor);
            let carry = self.within_exec(step, carry);
            self.split(regs, carry, Diagram::ALL, writes);
        }
        if signature.scc.is_some() {
            let scc = self.result(step, own_scc.unwrap_or_else(|| Application::new(Head::NonZero, [value])));
            writes.push((Reg::SCC, scc, Diagram::ALL));
        }
    }

    fn evaluate_exec_update(&mut self, step: &mut Step, update: (MaskOp, bool, bool), writes: &mut Writes) {
        let (op, exec_first, saves) = update;
        let (inst, target) = (step.inst, self.context.target);
        let old = self.read_scalar(step.machine, target.exec());
        let source = self.source(step, &inst.operands[1], Sort::of_mask(target.wave));
        let head = Head::Op(self.context.rules.mask_op(op), Output::Value);
        let new =
            self.result(step, Application::new(head, if exec_first { [old, source] } else { [source, old] }));
        self.split(target.exec(), new, Diagram::ALL, writes);
        if let Some(regs) = inst.operands[0].regs() {
            self.split(regs, if saves { old } else { new }, Diagram::ALL, writes);
        }
        writes.push((Reg::SCC, self.result(step, Application::new(Head::NonZero, [new])), Diagram::ALL));
    }

    pub(super) fn evaluate_unexplained(&mut self, step: &mut Step, follows_exec: bool, writes: &mut Writes) {
        let (inst, machine) = (step.inst, step.machine);
        let mut application = Application::new(self.opaque_head(inst, follows_exec), []);
        application.mode = inst.is(Flags::READS_MODE).then(|| self.read_reg(machine, MODE, Diagram::ALL));
        for operand in inst.operands.iter().filter(|operand| operand.access.reads()) {
            if let Some(first) = step.first.take() {
                application.args.push(first);
                continue;
            } else if follows_exec && inst.spec(operand).data == DataType::LaneMask {
                application.args.push(self.own_bit(step, operand));
                continue;
            }
            let is_old_value =
                operand.access.writes() && operand.regs().is_some_and(|regs| regs.first.is_vector());
            let lanes = if is_old_value { lanes_read(inst, operand, machine.exec) } else { step.lanes };
            for word in 0..words(inst, operand) {
                application.args.push(self.word(step, operand, word, lanes));
            }
        }
        for &regs in &inst.form.implicit_reads {
            if !regs.first.is_exec() || inst.unit() != Unit::Valu {
                application.args.push(self.read_scalar(machine, regs));
            } else if !follows_exec {
                application.args.push(self.mask_term(machine.exec));
            }
        }
        let call = self.result(step, application);

        let lanes = self.lanes_written(inst, machine.exec, call);
        let named = inst.operands.iter().map(|operand| {
            let is_mask = inst.unit() == Unit::Valu && inst.spec(operand).data == DataType::LaneMask;
            operand.regs().filter(|_| operand.access.writes()).map(|regs| (regs, is_mask))
        });
        let is_mask = |regs: Regs| inst.is(Flags::COMPARE) && regs.first.is_exec();
        let implicit = inst.form.implicit_writes.iter().map(|&regs| Some((regs, is_mask(regs))));
        for (place, (regs, is_mask)) in
            (0..).zip(named.chain(implicit)).filter_map(|(at, regs)| Some((at, regs?)))
        {
            let mut pick = |word: u32| match place << 8 | word {
                0 => call,
                index => self.terms.unary(Head::Opaque(index), call),
            };
            if is_mask {
                let mask = pick(0);
                let mask = self.within_exec(step, mask);
                self.split(regs, mask, Diagram::ALL, writes);
            } else {
                writes.extend((0..).zip(regs.iter()).map(|(word, reg)| (reg, pick(word), lanes)));
            }
        }
    }

    /// EXEC, and for some instructions other lanes that depend on `cause`.
    pub(super) fn lanes_written(&mut self, inst: &Inst, exec: Diagram, cause: Term) -> Diagram {
        if !inst.is(Flags::WRITES_INACTIVE) {
            return exec;
        } else if inst.operands.iter().all(|operand| operand.access != Access::Write) {
            return Diagram::ALL;
        }
        // A matrix instruction writes the same lanes whatever its operands hold.
        let extra = if inst.is(Flags::MATRIX) {
            let args = [self.mask_term(exec), self.terms.constant(inst.op().index() as u32)];
            self.terms.apply(Application::new(EXTRA_LANES, args))
        } else {
            self.terms.unary(EXTRA_LANES, cause)
        };
        let extra = self.lanes_of(extra);
        self.diagrams.or(exec, extra)
    }

    fn opaque_head(&mut self, inst: &Inst, is_lanewise: bool) -> Head {
        let has_own_syntax = !inst.is_bare();
        let key = Unexplained {
            op: inst.op(),
            encoding: has_own_syntax.then_some(inst.form.encoding),
            modifiers: inst.modifiers.clone(),
            operands: inst.operands.iter().map(|operand| Decoration::of(inst, operand)).collect(),
        };
        Head::Opaque(*self.opaques.heads.entry(key).or_insert_with(|| {
            let is_mask =
                |operand: &Operand| operand.access.writes() && inst.spec(operand).data == DataType::LaneMask;
            self.opaques.lanewise.push(match is_lanewise {
                true if inst.is(Flags::COMPARE) || inst.operands.iter().any(is_mask) => Lanewise::OwnBit,
                true => Lanewise::Value,
                false => Lanewise::Nothing,
            });
            RESULT_HEADS + self.opaques.lanewise.len() as u32 - 1
        }))
    }

    /// What a term with this head takes, in each lane, from only that lane of its arguments.
    pub(super) fn lanewise(&self, head: Head) -> Lanewise {
        match head {
            Head::Opaque(number) => match number.checked_sub(RESULT_HEADS) {
                Some(at) => self.opaques.lanewise[at as usize],
                None => Lanewise::Value,
            },
            Head::Op(op, output) => match (self.context.rules.signature(op), op.name().starts_with("v_")) {
                (Some(signature), true) if signature.is_mask(output) => Lanewise::OwnBit,
                (Some(_), true) => Lanewise::Value,
                _ => Lanewise::Nothing,
            },
            Head::Neg | Head::Abs | Head::Lo | Head::Hi | Head::Pair => Lanewise::Value,
            _ => Lanewise::Nothing,
        }
    }

    pub(super) fn result(&mut self, step: &Step, application: Application) -> Term {
        // Most values of SCC are never read.
        let is_scc = matches!(application.head, Head::NonZero | Head::Op(_, Output::Scc));
        let is_minor = self.effort == Effort::Quick && is_scc && !reads_scc_soon(step.rest);
        self.compute(application, step.machine, step.lanes, step.inst.origin.line, is_minor)
    }

    fn within_exec(&mut self, step: &Step, mask: Term) -> Term {
        let exec = self.mask_term(step.machine.exec);
        let head = Head::Op(self.context.rules.mask_op(MaskOp::And), Output::Value);
        let masked = self.apply(Application::new(head, [exec, mask]));
        self.terms.note_line(masked, step.machine.side, step.inst.origin.line);
        masked
    }

    /// A mask that has the operand's bits in the active lanes.
    fn own_bit(&mut self, step: &mut Step, operand: &Operand) -> Term {
        let lanes = std::mem::replace(&mut step.lanes, Diagram::ALL);
        let mask = self.source(step, operand, Sort::of_mask(self.context.target.wave));
        step.lanes = lanes;
        let set = self.lanes_of(mask);
        let set = self.diagrams.restrict(set, lanes);
        self.mask_term(set)
    }

    fn source(&mut self, step: &mut Step, operand: &Operand, sort: Sort) -> Term {
        let is_wide = sort == Sort::Wide;
        let mut signed = self.word(step, operand, u8::from(is_wide), step.lanes);
        if let Some(&Some(field)) = step.fields.get(usize::from(operand.slot)) {
            signed = self.field_of(step, field, signed);
        }
        for (_, modifier) in
            [(operand.abs, Head::Abs), (operand.neg, Head::Neg)].into_iter().filter(|(on, _)| *on)
        {
            signed = self.terms.unary(modifier, signed);
            self.terms.note_line(signed, step.machine.side, step.inst.origin.line);
        }
        if !is_wide {
            return signed;
        }
        let low = self.word(step, operand, 0, step.lanes);
        self.terms.pair(low, signed)
    }

    fn word(&mut self, step: &mut Step, operand: &Operand, word: u8, lanes: Diagram) -> Term {
        let value = self.operand_word(step.machine, operand, word, lanes);
        let Some(reg) =
            operand.regs().filter(|_| value == Term::UNDEFINED).map(|regs| regs.first.offset(word.into()))
        else {
            return value;
        };
        // `x ^ x` is zero and `x ^ y` is not, so such an instruction tells its undefined registers apart.
        if !["_xor_", "_xnor_", "_sub", "_cmp"].iter().any(|kind| step.inst.op().name().contains(kind)) {
            return value;
        }
        if !step.undefined.contains(&reg) {
            step.undefined.push(reg);
        }
        match step.undefined.iter().take_while(|&&other| other != reg).count() {
            0 => value,
            others => self.terms.unary(Head::Opaque(others as u32), value),
        }
    }

    /// The values that an operand supplies, 32 bits at a time.
    pub(super) fn operand_words(
        &mut self,
        machine: &Machine,
        inst: &Inst,
        operand: &Operand,
        lanes: Diagram,
    ) -> SmallVec<[Term; 4]> {
        (0..words(inst, operand)).map(|word| self.operand_word(machine, operand, word, lanes)).collect()
    }

    pub(super) fn operand_word(
        &mut self,
        machine: &Machine,
        operand: &Operand,
        word: u8,
        lanes: Diagram,
    ) -> Term {
        match &operand.value {
            Value::Regs(regs) if word < regs.len => {
                self.read_reg(machine, regs.first.offset(word.into()), lanes)
            }
            Value::Bits(bits) => self.terms.constant((bits >> (32 * word)) as u32),
            Value::Regs(_) | Value::Null => Term::ZERO,
            Value::Text(text) => {
                let value =
                    *self.opaques.texts.entry(text.clone()).or_insert_with(|| self.terms.add(Kind::Unknown));
                if word == 0 { value } else { self.terms.unary(Head::Opaque(word.into()), value) }
            }
        }
    }
}
