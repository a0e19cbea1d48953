//! Where an instruction can get the value of a class.

use egg::Id;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Selector;
use crate::asm::{BlockId, Operand, Value};
use crate::egraph::{Lifted, halves};
use crate::ir::{InstId, Origin, Ssa, ValueId};
use crate::isa::{Reg, Regs, Unit};
use crate::rules::{Arg, Facts, Head, Sort};

/// An operand, and the values that it reads.
#[derive(Clone, Debug)]
pub struct Source {
    pub operand: Operand,
    pub values: SmallVec<[ValueId; 2]>,
}

impl Source {
    pub fn constant(bits: u64) -> Source {
        Source { operand: Operand::new(Value::Bits(bits)), values: SmallVec::new() }
    }

    pub fn modified(self, neg: bool, abs: bool) -> Source {
        Source { operand: Operand { neg, abs, ..self.operand }, ..self }
    }
}

pub type Sources = SmallVec<[Source; 3]>;

/// How many of a class's first holders and of its latest are looked at, and how many are offered.
const FIRST_HOLDERS: usize = 4;
const HOLDERS: usize = 8;
const OFFERED: usize = 3;
/// A value that was overwritten more often than this is not worth a trial.
const OVERWRITES: usize = 3;

/// Through how many dead phis a value may be fetched.
const PHI_DEPTH: usize = 3;

type Index = FxHashMap<Id, SmallVec<[ValueId; 4]>>;

/// The values that hold each class, in order.
#[derive(Default)]
pub struct Holders {
    by_class: Index,
    by_condition: Index,
    /// For each value: how many ordinary registers held its class before, up to [`FIRST_HOLDERS`].
    pub seniors: IndexVec<ValueId, u8>,
}

impl Holders {
    pub fn new(ssa: &Ssa, lifted: &Lifted) -> Holders {
        let mut holders = Holders::default();
        holders.by_class.reserve(lifted.values.len());
        for (id, term) in lifted.values.iter_enumerated() {
            let earlier = term.class.and_then(|class| holders.by_class.get(&class)).into_iter().flatten();
            let seniors = earlier.take(2 * FIRST_HOLDERS).filter(|&&value| !ssa.values[value].reg.is_exec());
            holders.seniors.push(seniors.count().min(FIRST_HOLDERS) as u8);
            for class in term.class.into_iter().chain(term.whole.filter(|&whole| Some(whole) != term.class)) {
                holders.by_class.entry(class).or_default().push(id);
            }
            if let Some((class, _)) = term.condition {
                holders.by_condition.entry(class).or_default().push(id);
            }
        }
        holders
    }
}

/// The instruction that asks for a value.
#[derive(Clone, Copy)]
pub struct Reader {
    pub inst: InstId,
    /// One that is being done away with, and whose values it may not use.
    pub shunned: Option<InstId>,
}

impl Selector<'_, '_> {
    /// Whether the class is a constant, or has more than one holder.
    pub(super) fn has_alternative(&self, class: Id) -> bool {
        Facts::constant(self.graph, class).is_some()
            || self.holders.by_class.get(&class).is_some_and(|values| values.len() > 1)
    }

    /// The classes that give `class` through source modifiers, with `neg` and `abs` for each.
    pub(super) fn under_modifiers(&self, arg: &Arg, class: Id) -> SmallVec<[(Id, bool, bool); 2]> {
        if arg.sort != Sort::Word || arg.scalar || arg.register_only {
            return SmallVec::new();
        }
        let under = |class: Id, head: Head| {
            let node = self.graph[class].nodes.iter().find(|node| node.head == head)?;
            Some(self.graph.find(node.args[0]))
        };
        let negated = under(class, Head::Neg);
        let inner = [
            (negated, true, false),
            (under(class, Head::Abs), false, true),
            (negated.and_then(|it| under(it, Head::Abs)), true, true),
        ];
        inner.into_iter().filter_map(|(class, neg, abs)| Some((class?, neg, abs))).collect()
    }

    /// The operands that give `class` as this argument, without source modifiers.
    pub(super) fn sources(&self, reader: Reader, arg: &Arg, class: Id) -> Sources {
        let mut sources = match arg.sort {
            Sort::Wide => halves(self.graph, class)
                .map_or_else(Sources::new, |(low, high)| self.pair_sources(reader, low, high)),
            _ => self.word_sources(reader, class, arg.sort == Sort::Bit),
        };
        sources.retain(|source| {
            source.operand.regs().is_some_and(|regs| !(arg.scalar && regs.first.is_vector()))
        });
        let constant = Facts::wide_constant(self.graph, class);
        sources
            .extend(constant.filter(|_| arg.sort != Sort::Bit && !arg.register_only).map(Source::constant));
        if !arg.lane_mask {
            return sources;
        }
        for value in self.latest(&self.holders.by_condition, reader, class) {
            let values: SmallVec<_> =
                [value, value + 1].into_iter().take(1 + usize::from(arg.sort == Sort::Wide)).collect();
            let exec = self.ssa.insts[reader.inst].exec;
            let agrees = self.lifted.values[value]
                .condition
                .is_some_and(|(_, valid)| self.function.masks.is_subset(exec, valid));
            if agrees && values.iter().all(|&value| self.is_usable(reader, value)) {
                sources
                    .push(Source { operand: Regs::new(self.reg(value), values.len() as u8).into(), values });
            }
        }
        sources
    }

    /// The registers that hold a 32-bit class, or SCC if it is `in_scc`; the oldest first.
    pub(super) fn word_sources(&self, reader: Reader, class: Id, in_scc: bool) -> Sources {
        let holders = self.holders_of(reader, class).filter(|&value| (self.reg(value) == Reg::SCC) == in_scc);
        let source = |value| Source {
            operand: Regs::from(self.reg(value)).into(),
            values: self.layers(reader, value).collect(),
        };
        let mut sources: Sources = holders.map(source).collect();
        // The oldest holders are the likeliest to stay, and the newest is the one in use.
        while sources.len() > OFFERED {
            sources.remove(sources.len() - 2);
        }
        sources
    }

    /// The pairs of registers that hold these halves.
    pub(super) fn pair_sources(&self, reader: Reader, low: Id, high: Id) -> Sources {
        let pair = |low: ValueId| {
            let adjoins = |&high: &ValueId| self.function.variables.can_pair(self.var(low), self.var(high));
            let high = self.holders_of(reader, high).filter(adjoins).last()?;
            Some(Source {
                operand: Regs::new(self.reg(low), 2).into(),
                values: self.layers(reader, low).chain(self.layers(reader, high)).collect(),
            })
        };
        let lows = self.holders_of(reader, low).filter(|&value| self.reg(value) != Reg::SCC);
        lows.filter_map(pair).take(OFFERED).collect()
    }

    /// An earlier value of the same variable that is equal to `value`.
    pub(super) fn earlier_twin(&self, reader: Reader, value: ValueId) -> Option<ValueId> {
        let (own, terms) = (&self.lifted.values[value], &self.lifted.values);
        let prev = |&value: &ValueId| self.ssa.values[value].prev;
        let class = own.class?;
        std::iter::successors(prev(&value), prev).take(OVERWRITES + 1).find(|&twin| {
            terms[twin].class == Some(class)
                && self.function.masks.is_subset(own.mask, terms[twin].mask)
                && self.is_usable(reader, twin)
        })
    }

    fn latest<'m>(
        &self,
        index: &'m Index,
        reader: Reader,
        class: Id,
    ) -> impl Iterator<Item = ValueId> + use<'m> {
        let values = index.get(&class).map_or(&[][..], |values| values);
        let first_own = self.ssa.insts[reader.inst].results.start;
        let end = values.partition_point(|&value| value < first_own);
        let start = end.saturating_sub(HOLDERS);
        values[..start.min(FIRST_HOLDERS)].iter().chain(&values[start..end]).copied()
    }

    fn holders_of(&self, reader: Reader, class: Id) -> impl Iterator<Item = ValueId> {
        self.latest(&self.holders.by_class, reader, class)
            .filter(move |&value| self.holds(reader, value, class))
    }

    /// Whether the value has its class in every lane that is active for `inst`.
    pub(super) fn covers(&self, inst: InstId, value: ValueId) -> bool {
        let mask = self.lifted.values.get(value).map_or(self.ssa.values[value].mask, |term| term.mask);
        self.function.masks.is_subset(self.ssa.insts[inst].exec, mask)
    }

    /// The values that reading the variable of `value` depends on.
    fn layers(&self, reader: Reader, value: ValueId) -> impl Iterator<Item = ValueId> {
        let reads =
            if self.covers(reader.inst, value) { &[][..] } else { &self.ledger.plan(reader.inst).reads[..] };
        let others = reads.iter().map(|read| read.value);
        std::iter::once(value)
            .chain(others.filter(move |&other| other != value && self.var(other) == self.var(value)))
    }

    fn is_in_use(&self, inst: InstId, value: ValueId) -> bool {
        self.ledger.plan(inst).reads.iter().any(|read| read.value == value && read.operand.is_some())
    }

    fn holds(&self, reader: Reader, value: ValueId, class: Id) -> bool {
        let (reg, term) = (self.reg(value), &self.lifted.values[value]);
        let is_there = match self.covers(reader.inst, value) {
            true => term.class == Some(class),
            // A class that several writes make up is only where the reader has it already.
            false => {
                term.whole == Some(class)
                    && self.is_in_use(reader.inst, value)
                    && self.layers(reader, value).max() == Some(value)
            }
        };
        // Special registers have hazards of their own as operands, so they get no new readers.
        let is_ordinary =
            reg.is_sgpr() || reg.is_vcc() || reg == Reg::SCC || (reg.is_vgpr() && reg.number() < 256);
        let is_scalar_work =
            || reg.is_exec() && self.code(reader.inst).is_some_and(|it| it.unit() == Unit::Salu);
        is_there
            && (is_ordinary || self.is_in_use(reader.inst, value) || is_scalar_work())
            && self.is_usable(reader, value)
    }

    /// Whether the value is there, or might be if its overwriters died.
    pub(super) fn is_usable(&self, reader: Reader, value: ValueId) -> bool {
        Some(self.ledger.owner[value]) != reader.shunned
            && self.is_provided_before(value, reader.inst)
            && self.overwrites(value, reader.inst).nth(OVERWRITES).is_none()
            && self.has_arrived(value, reader.inst)
    }

    /// A load's result is known to be there in a later block that does not inherit the load, and after a reader.
    fn has_arrived(&self, value: ValueId, inst: InstId) -> bool {
        let owner = self.ledger.owner[value];
        if !self.is_fixed(owner)
            || self.code(owner).is_none_or(|it| matches!(it.unit(), Unit::Valu | Unit::Salu))
        {
            return true;
        }
        let (block, var) = (self.ssa.insts[inst].block, self.var(value));
        let is_held_in = |&pred: &BlockId| self.function.blocks[pred].held_at_exit.contains(&var);
        if self.ssa.insts[owner].block != block && !self.function.cfg.preds[block].iter().any(is_held_in) {
            return true;
        }
        let earlier = &self.readers[value][..self.readers[value].partition_point(|&reader| reader <= inst)];
        earlier.iter().rev().take(HOLDERS).any(|&reader| reader == inst || self.dominates(reader, inst))
            || self.is_in_use(inst, value)
    }

    /// The instruction of the input at whose place this one stands.
    pub(super) fn place(&self, inst: InstId) -> InstId {
        if let Origin::Before(anchor) = self.ssa.insts[inst].origin { anchor } else { inst }
    }

    /// Whether `first` runs before every run of `second`, which is an instruction of the input.
    pub(super) fn dominates(&self, first: InstId, second: InstId) -> bool {
        let (from, to) = (self.ssa.insts[first].block, self.ssa.insts[second].block);
        first != second && self.place(first) <= second && self.function.cfg.dominates(from, to)
    }

    /// Whether reading the value brings no instruction back to life. A phi may come back, as it emits nothing.
    fn is_at_hand(&self, value: ValueId, depth: usize) -> bool {
        let owner = &self.ssa.insts[self.ledger.owner[value]];
        self.ledger.is_provided(value)
            || (owner.origin == Origin::Phi { is_plain: true }
                && depth > 0
                && owner.reads.iter().all(|read| self.is_at_hand(read.value, depth - 1)))
    }

    /// Whether a value is made before `inst`, and no other block overwrites it on the way.
    pub(super) fn is_provided_before(&self, value: ValueId, inst: InstId) -> bool {
        let owner = self.ledger.owner[value];
        let (from, to) = (&self.ssa.insts[owner], &self.ssa.insts[inst]);
        // No temporary may find that SCC, which it took for dead at the end of its block, is needed after all.
        let is_unexpected = || {
            self.reg(value) == Reg::SCC
                && self.function.live_in(to.block).iter().all(|it| it.0 != self.var(value))
        };
        self.is_at_hand(value, PHI_DEPTH)
            && from.epoch == to.epoch
            && self.dominates(owner, inst)
            && (from.block == to.block || (self.ssa.reaches(value, to.block) && !is_unexpected()))
    }

    /// The later values of the same variable that the block of `inst` makes before it.
    fn overwrites(&self, value: ValueId, inst: InstId) -> impl Iterator<Item = ValueId> {
        let later = self.ssa.overwrites_in(value, self.ssa.insts[inst].block).iter().copied();
        later.take_while(move |&later| self.ledger.owner[later] < inst)
    }

    /// Whether a value is still in its variable when `inst` runs.
    pub(super) fn survives(&self, value: ValueId, inst: InstId) -> bool {
        let ledger = &self.ledger;
        let is_written = |later: ValueId| {
            let owner = ledger.owner[later];
            matches!(self.ssa.insts[owner].origin, Origin::Phi { .. })
                || (ledger.is_alive(owner) && ledger.plan(owner).writes.contains(&later))
        };
        self.is_provided_before(value, inst)
            && !self.overwrites(value, inst).any(is_written)
            && !(self.reg(value) == Reg::SCC && self.is_scc_clobbered(value, inst))
    }
}
