//! The terms of values, while the function is lifted.

use egg::Id;
use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::ValueTerm;
use super::oracle::Oracle;
use crate::asm::{self, BlockId, Inst, Operand};
use crate::cfg::{MaskFact, MaskId, MaskState};
use crate::ir::{Function, InstId, Origin, Ssa, ValueId};
use crate::isa::{Form, MaskOp, Reg, Regs, Target};
use crate::rules::{Engine, Facts, Graph, Head, Node, Output, Sort};

/// How an operand is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Each lane of the mask reads its own lane.
    OwnLane(MaskId),
    /// Each lane of the mask reads its own bit of a scalar.
    OwnBit(MaskId),
    AnyLane,
}

/// All that tells one uninterpreted instruction from another, its registers aside.
#[derive(PartialEq, Eq, Hash)]
struct Uninterpreted {
    form: *const Form,
    operands: SmallVec<[Operand; 4]>,
    modifiers: Option<std::sync::Arc<str>>,
}

/// How many function symbols an uninterpreted instruction gets, one for each result.
pub const RESULTS: u32 = 4;
/// How many `write`s deep a variable's older lanes are spelled out.
const WRITE_DEPTH: u32 = 3;

pub struct Terms<'a> {
    pub target: Target,
    pub ssa: &'a Ssa,
    pub engine: &'a Engine,
    pub oracle: Oracle<'a>,
    pub graph: Graph,
    pub values: IndexVec<ValueId, ValueTerm>,
    /// The 64-bit class that a value is the low half of, if the next value is its high half.
    wide: IndexVec<ValueId, Option<Id>>,
    /// EXEC when a vector value was written.
    written_under: IndexVec<ValueId, Option<Id>>,
    symbols: FxHashMap<Uninterpreted, u32>,
    /// The first symbols are those of the masks.
    next_symbol: u32,
    /// The facts that the graph has been told.
    tagged: FxHashSet<(Id, MaskFact)>,
    imported: FxHashSet<(ValueId, MaskFact)>,
}

impl<'a> Terms<'a> {
    pub fn new(function: &'a Function, ssa: &'a Ssa, engine: &'a Engine) -> Terms<'a> {
        let (target, masks) = (function.code.target, &function.masks);
        let unknown = |mask| ValueTerm { class: None, mask, condition: None, whole: None };
        Terms {
            target,
            ssa,
            engine,
            oracle: Oracle {
                masks,
                tags: FxHashMap::default(),
                all_lanes: Sort::of_mask(target.wave).ones(),
            },
            graph: engine.graph(),
            values: ssa.values.iter().map(|value| unknown(value.mask)).collect(),
            wide: index_vec![None; ssa.values.len()],
            written_under: index_vec![None; ssa.values.len()],
            symbols: FxHashMap::default(),
            next_symbol: masks.count(),
            tagged: FxHashSet::default(),
            imported: FxHashSet::default(),
        }
    }

    pub fn term(&mut self, head: Head, args: &[Id]) -> Id {
        self.graph.add(Node::new(head, args.iter().copied()))
    }

    pub fn mask_term(&mut self, op: MaskOp, args: &[Id]) -> Id {
        self.term(Head::Op(self.engine.mask_op(op), Output::Value), args)
    }

    pub fn constant(&mut self, bits: u64, sort: Sort) -> Id {
        let low = self.term(Head::Const(bits as u32), &[]);
        if sort != Sort::Wide {
            return low;
        }
        let high = self.term(Head::Const((bits >> 32) as u32), &[]);
        self.term(Head::Pair, &[low, high])
    }

    fn fresh(&mut self) -> Id {
        self.next_symbol += 1;
        self.term(Head::Opaque(self.next_symbol - 1), &[])
    }

    /// The first of [`RESULTS`] function symbols for an instruction that rules cannot see into.
    pub fn symbol(&mut self, inst: &Inst) -> u32 {
        let anonymous = |operand: &Operand| match operand.value {
            asm::Value::Regs(regs) => {
                let file = if regs.first.is_vector() { Reg::vgpr(0) } else { Reg::sgpr(0) };
                Operand { value: asm::Value::Regs(Regs::new(file, regs.len)), ..operand.clone() }
            }
            _ => operand.clone(),
        };
        let operands = inst.operands.iter().map(anonymous).collect();
        let key = Uninterpreted { form: inst.form, operands, modifiers: inst.modifiers.clone() };
        let next = &mut self.next_symbol;
        *self.symbols.entry(key).or_insert_with(|| std::mem::replace(next, *next + RESULTS))
    }

    /// What a value is in the lanes of its mask.
    fn class(&mut self, value: ValueId) -> Id {
        let class = self.values[value].class.unwrap_or_else(|| self.fresh());
        self.note_register(value, class);
        *self.values[value].class.insert(class)
    }

    fn note_register(&mut self, value: ValueId, class: Id) {
        if !self.ssa.values[value].reg.is_vector() {
            Facts::assume_uniform(&mut self.graph, class);
        }
    }

    /// What a variable holds in every lane, once `value` is written.
    pub fn whole(&mut self, value: ValueId) -> Id {
        self.whole_within(value, WRITE_DEPTH)
    }

    fn whole_within(&mut self, value: ValueId, depth: u32) -> Id {
        if self.values[value].mask == MaskId::ALL {
            return self.class(value);
        }
        let whole = match (self.written_under[value], self.values[value].whole) {
            (Some(exec), _) if depth > 0 => {
                let older = self.ssa.layers(self.oracle.masks, value, MaskId::ALL, None).nth(1);
                let rest = match (older, self.values[value].whole) {
                    (Some(older), _) => self.whole_within(older, depth - 1),
                    (None, Some(whole)) => return whole,
                    (None, None) => self.fresh(),
                };
                let args = [exec, self.class(value), rest];
                self.term(Head::Write, &args)
            }
            (_, Some(whole)) => whole,
            (_, None) => self.fresh(),
        };
        *self.values[value].whole.insert(whole)
    }

    /// The term for the values of one or two registers, as a reader sees them.
    pub fn read(&mut self, values: &[ValueId], reading: Reading) -> Id {
        let (masks, low, high) = (self.oracle.masks, values[0], values.get(1).copied());
        let is_one_result =
            high.map_or(self.wide[low].is_none(), |it| it == low + 1 && self.wide[low].is_some());
        let lanes = if let Reading::OwnLane(mask) = reading { mask } else { MaskId::ALL };
        let covers = |term: &ValueTerm| masks.is_subset(lanes, term.mask);
        if let (Reading::OwnBit(mask), Some((condition, valid))) = (reading, self.values[low].condition)
            && is_one_result
            && masks.is_subset(mask, valid)
        {
            return condition;
        }
        if let Some(wide) = self.wide[low].filter(|_| is_one_result && covers(&self.values[low])) {
            return wide;
        }
        let mut half = |it: ValueId| if covers(&self.values[it]) { self.class(it) } else { self.whole(it) };
        match (half(low), high.map(half)) {
            (low, Some(high)) => self.term(Head::Pair, &[low, high]),
            (low, None) => low,
        }
    }

    /// Records that one or two values are `class`, or that any number are unknown. `exec` is their EXEC.
    pub fn write(&mut self, values: &[ValueId], class: Option<Id>, exec: Id) {
        values.iter().for_each(|&value| self.written_under[value] = Some(exec));
        class.into_iter().for_each(|class| self.note_register(values[0], class));
        match (values, class) {
            (&[value], _) => self.values[value].class = class,
            (&[low, high], Some(class)) => {
                self.wide[low] = Some(class);
                self.values[low].class = Some(self.term(Head::Lo, &[class]));
                self.values[high].class = Some(self.term(Head::Hi, &[class]));
            }
            _ => {}
        }
    }

    /// Gives a phi the class of its inputs, if they all have the same one in the same lanes.
    pub fn join(&mut self, phi: InstId) {
        let (ssa, phi) = (self.ssa, &self.ssa.insts[phi]);
        let term = |value: ValueId| {
            let is_comparable =
                value < phi.results.start && ssa.insts[ssa.values[value].inst].epoch == phi.epoch;
            let class = self.values[value].class.filter(|_| is_comparable)?;
            Some((self.graph.find(class), self.values[value].mask))
        };
        let mut inputs = phi.reads.iter().map(|read| term(read.value));
        if phi.origin == (Origin::Phi { is_plain: true })
            && let Some(Some((class, mask))) = inputs.next()
            && inputs.all(|other| other == Some((class, mask)))
        {
            self.values[phi.results.start] =
                ValueTerm { class: Some(class), mask, condition: None, whole: None };
        }
    }

    fn mask_leaf(&mut self, mask: MaskId) -> Id {
        if mask == MaskId::ALL {
            return self.constant(self.oracle.all_lanes, Sort::of_mask(self.target.wave));
        }
        self.oracle.tags.insert(mask.number(), MaskFact::Exactly(mask));
        self.term(Head::Opaque(mask.number()), &[])
    }

    /// Tells the graph what is known about the masks that registers bring into the block.
    pub fn import_masks(&mut self, block: BlockId, state: &MaskState) {
        let (ssa, width) = (self.ssa, usize::from(self.target.wave.dwords()));
        let table = &ssa.blocks[block].at_entry;
        for held in table.windows(width).take_while(|held| held[width - 1].0.index() < Reg::SCC.index()) {
            if held[width - 1].0 == held[0].0 + (width - 1) {
                let values: SmallVec<[ValueId; 2]> = held.iter().map(|&(_, value)| value).collect();
                self.import_mask(&values, state.fact(ssa.values[values[0]].reg));
            }
        }
    }

    pub fn import_mask(&mut self, values: &[ValueId], fact: MaskFact) {
        let says_nothing =
            matches!(fact, MaskFact::Exactly(MaskId::ALL) | MaskFact::Within(MaskId::ALL) | MaskFact::Empty);
        if says_nothing || !self.imported.insert((values[0], fact)) {
            return;
        }
        let same = match fact {
            MaskFact::Exactly(mask) => Some(self.mask_leaf(mask)),
            MaskFact::RestOf(mask) => {
                let args = [self.mask_leaf(self.oracle.masks.parent(mask)), self.mask_leaf(mask)];
                Some(self.mask_term(MaskOp::AndN2, &args))
            }
            _ => None,
        };
        self.tag(values, fact);
        if let Some(same) = same {
            let held = self.read(values, Reading::AnyLane);
            self.graph.union(held, same);
        }
    }

    /// Files a fact about a mask for the guards of rules.
    pub fn tag(&mut self, values: &[ValueId], fact: MaskFact) {
        if fact == MaskFact::Within(MaskId::ALL) {
            return;
        }
        let held = self.read(values, Reading::AnyLane);
        if self.tagged.insert((self.graph.find(held), fact)) {
            self.oracle.tags.insert(self.next_symbol, fact);
            let tag = self.fresh();
            self.graph.union(held, tag);
        }
    }
}
