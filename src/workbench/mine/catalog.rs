//! The integer operations of one target, with what they compute and what they cost.

use std::ops::Index;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::term::{Input, Kind, Term};
use crate::asm::{Inst, Operand, Value};
use crate::check::interpreter::{Alu, Mode};
use crate::cost::{CostModel, Work};
use crate::isa::{MaskOp, Op, Reg, Regs, Target, Unit, vopd};
use crate::rules::{Head, Output, Place, Signature, meaning};

/// How much of its price an instruction that may pair is expected to save, in percent.
const PAIRING_DISCOUNT: u64 = 25;

/// A place in a [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Vector,
    Scalar,
    /// A scalar instruction on lane masks.
    Mask,
    /// No instruction: halves, pairs, and what an instruction gives beside its value.
    Free,
}

pub struct Operation {
    pub head: Head,
    /// As rules spell it.
    pub name: String,
    pub args: SmallVec<[Kind; 3]>,
    pub result: Kind,
    pub role: Role,
    pub price: u64,
    semantics: Semantics,
}

enum Semantics {
    Alu(Alu, Output),
    Free(fn(u64, u64) -> u64),
}

impl Operation {
    #[inline]
    pub fn run(&self, args: [u64; 3]) -> u64 {
        let result = match &self.semantics {
            Semantics::Free(run) => run(args[0], args[1]),
            Semantics::Alu(alu, output) => {
                let outputs = alu.eval(&args, Mode::DEFAULT);
                match output {
                    Output::Value => outputs.value,
                    Output::Carry => outputs.carry.into(),
                    Output::Scc => outputs.scc.into(),
                }
            }
        };
        result & self.result.ones()
    }

    pub fn is_compare(&self) -> bool {
        self.role == Role::Vector && self.result == Kind::Mask
    }
}

pub struct Catalog {
    pub target: Target,
    operations: Vec<Operation>,
    /// By head, result and first argument.
    index: FxHashMap<(Head, Kind, Kind), OpId>,
    prices: FxHashMap<Head, u64>,
    /// Those that a replacement may have, cheapest first.
    pub choices: Vec<OpId>,
    /// `(and EXEC compare)`, which is what a compare leaves in its register.
    pub active_bits: OpId,
}

impl Index<OpId> for Catalog {
    type Output = Operation;

    fn index(&self, id: OpId) -> &Operation {
        &self.operations[id.0]
    }
}

impl Catalog {
    pub fn new(target: Target, model: &dyn CostModel) -> Catalog {
        let free = |head: Head, args: &[Kind], result, run| {
            let (name, semantics) = (head.to_string(), Semantics::Free(run));
            Operation { head, name, args: args.into(), result, role: Role::Free, price: 0, semantics }
        };
        let and = Head::Op(MaskOp::And.op(target.wave), Output::Value);
        let mut operations = vec![
            Operation {
                name: MaskOp::And.name().into(),
                ..free(and, &[Kind::Mask; 2], Kind::Mask, |a, b| a & b)
            },
            free(Head::Lo, &[Kind::Wide], Kind::Word, |a, _| a),
            free(Head::Hi, &[Kind::Wide], Kind::Word, |a, _| a >> 32),
            free(Head::Pair, &[Kind::Word; 2], Kind::Wide, |a, b| a | b << 32),
            free(Head::NonZero, &[Kind::Word], Kind::Scc, |a, _| (a != 0).into()),
            free(Head::NonZero, &[Kind::Wide], Kind::Scc, |a, _| (a != 0).into()),
        ];
        for op in Op::all() {
            let outputs = [Output::Value, Output::Carry, Output::Scc];
            operations
                .extend(outputs.into_iter().filter_map(|output| instruction(op, output, target, model)));
        }
        for op in [MaskOp::And, MaskOp::Or, MaskOp::Xor, MaskOp::AndN2, MaskOp::OrN2, MaskOp::Not] {
            operations.extend(instruction(op.op(target.wave), Output::Value, target, model).map(|plain| {
                let args = plain.args.iter().map(|_| Kind::Mask).collect();
                Operation { name: op.name().into(), args, result: Kind::Mask, role: Role::Mask, ..plain }
            }));
        }
        // Of two with one key the later stays, so `and` is the instruction.
        let all = || operations.iter().enumerate().map(|(at, operation)| (OpId(at), operation));
        let index = all().map(|(id, it)| ((it.head, it.result, it.args[0]), id)).collect();
        let prices = all().map(|(_, it)| (it.head, it.price)).collect();
        let choices = choices(all().collect(), target);
        Catalog { target, operations, index, prices, choices, active_bits: OpId(0) }
    }

    /// The operation with this head and result. Only `nonzero` has two, and `first` tells them apart.
    pub fn find(&self, head: Head, result: Kind, first: Kind) -> Option<OpId> {
        let kinds = [first, Kind::Word, Kind::Wide, Kind::Mask];
        kinds.into_iter().find_map(|first| self.index.get(&(head, result, first)).copied())
    }

    pub fn price(&self, head: Head) -> Option<u64> {
        self.prices.get(&head).copied()
    }

    /// The size of the instruction at the root of `term`; `None` if no encoding takes its operands.
    pub fn bytes(&self, term: &Term, inputs: &[Input]) -> Option<u32> {
        let Term::Apply(id, args) = term else { return Some(0) };
        let op = match self[*id].head {
            _ if *id == self.active_bits => return self.bytes(&args[1], inputs),
            Head::Op(op, _) => op,
            _ => return Some(0),
        };
        let source = |at: usize| match args[at] {
            Term::Number(1, Kind::Mask) => Source::Bits(Kind::Mask.sort(self.target.wave).ones()),
            Term::Number(bits, _) => Source::Bits(bits),
            // Equal arguments share a register, and so one place on the constant bus.
            ref arg => Source::Registers {
                number: args.iter().position(|other| other == arg).unwrap_or(at),
                is_scalar: self.is_scalar(arg, inputs),
            },
        };
        Some(example(op, self.target, source)?.bytes(self.target))
    }

    fn is_scalar(&self, term: &Term, inputs: &[Input]) -> bool {
        match term {
            Term::Input(at) => inputs[*at].is_scalar,
            Term::Number(..) => true,
            Term::Apply(op, args) => match self[*op].role {
                Role::Vector => self[*op].is_compare(),
                Role::Scalar | Role::Mask => true,
                Role::Free => args.iter().all(|arg| self.is_scalar(arg, inputs)),
            },
        }
    }
}

/// `None` unless the interpreter and the proofs both know this result.
fn instruction(op: Op, output: Output, target: Target, model: &dyn CostModel) -> Option<Operation> {
    meaning::of(op, output)?;
    let signature = Signature::of(op, target).filter(|it| it.op == op && (1..=3).contains(&it.args.len()))?;
    let inst = example(op, target, |number| Source::Registers { number, is_scalar: false })?;
    let work = Work::of(&inst, target);
    let cycles = u64::from(model.cycle_price()) * u64::from(model.issue_cycles(work, target));
    let mut price = u64::from(model.price(work, target)) + cycles;
    if vopd::has_pairs(target) && inst.as_half(target).is_some() {
        price -= price * PAIRING_DISCOUNT / 100;
    }
    let head = Head::Op(op, output);
    Some(Operation {
        head,
        name: head.to_string(),
        args: signature.args.iter().map(|arg| Kind::of(arg.sort, arg.lane_mask)).collect(),
        result: Kind::of(signature.sort(output, target.wave)?, signature.is_mask(output)),
        role: if inst.unit() == Unit::Valu { Role::Vector } else { Role::Scalar },
        price: price + u64::from(model.byte_price()) * u64::from(inst.bytes(target)),
        semantics: Semantics::Alu(Alu::of(op, target)?, output),
    })
}

/// The instructions that compute something new into a free destination, and one of each that agree.
fn choices(mut all: Vec<(OpId, &Operation)>, target: Target) -> Vec<OpId> {
    // Of `v_cmp_eq_i32` and `v_cmp_eq_u32`, LLVM writes the second.
    all.sort_by_key(|(_, it)| (it.price, it.name.len(), !it.name.contains("_u")));
    let mut rng = fastrand::Rng::with_seed(0);
    let probes: Vec<[u64; 3]> =
        (0..256).map(|_| [(); 3].map(|()| super::samples::value(&mut rng, &[]))).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    let is_choice = |(_, operation): &(OpId, &Operation)| {
        let Head::Op(op, Output::Value) = operation.head else { return false };
        let is_tied = |it: Signature| {
            it.args.iter().any(|arg| Some(arg.place) == it.value_at && arg.place != Place::Scc)
        };
        let cut =
            |probe: &[u64; 3], at: usize| operation.args.get(at).map_or(0, |kind| probe[at] & kind.ones());
        let results: Vec<u64> =
            probes.iter().map(|probe| operation.run([0, 1, 2].map(|at| cut(probe, at)))).collect();
        operation.role != Role::Free
            && !operation.name.contains("_mov")
            && !Signature::of(op, target).is_some_and(is_tied)
            && seen.insert((operation.role as u8, operation.args.clone(), operation.result, results))
    };
    all.into_iter().filter(is_choice).map(|(id, _)| id).collect()
}

enum Source {
    Bits(u64),
    Registers { number: usize, is_scalar: bool },
}

/// An instruction with made-up registers, and with these sources by argument.
fn example(op: Op, target: Target, source: impl Fn(usize) -> Source) -> Option<Inst> {
    let signature = Signature::of(op, target)?;
    let vcc = Regs::new(Reg::VCC_LO, target.wave.dwords());
    let registers = |kind: Kind, number: usize, is_scalar: bool| {
        let first = if is_scalar { Reg::sgpr(2 * number as u16) } else { Reg::vgpr(2 * number as u16) };
        Operand::from(if kind == Kind::Mask {
            vcc
        } else {
            Regs::new(first, if kind == Kind::Wide { 2 } else { 1 })
        })
    };
    let mut operands = Vec::new();
    for (index, arg) in signature.args.iter().enumerate() {
        let at = match arg.place {
            Place::Operand(at) => at,
            Place::Scc => continue,
            Place::Table => return None,
        };
        operands.push((
            at,
            match source(index) {
                Source::Bits(bits) => Operand::new(Value::Bits(bits)),
                // These take nothing but a short constant there.
                _ if index == 0 && op.name().ends_with("k_i32") => Operand::new(Value::Bits(0)),
                Source::Registers { number, is_scalar } => {
                    registers(Kind::of(arg.sort, arg.lane_mask), number + 1, is_scalar || arg.scalar)
                }
            },
        ));
    }
    if let Some(Place::Operand(at)) = signature.value_at {
        let is_scalar = op.forms(target).first()?.unit != Unit::Valu;
        operands.insert(0, (at, registers(Kind::of(signature.value, signature.value_is_mask), 0, is_scalar)));
    }
    operands.extend(signature.carry.map(|at| (at, vcc.into())));
    operands.sort_by_key(|(at, _)| *at);
    operands.dedup_by_key(|(at, _)| *at);
    Inst::build(target, op, &operands.into_iter().map(|(_, operand)| operand).collect::<Vec<_>>())
}
